"""The `retrograde` command, also run as `python -m retrograde`."""

import sys

from . import _native


def main() -> None:
    sys.exit(_native.run_command(["retrograde", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
