"""What passes to and from the native module."""

import contextlib
import json
import numbers
import weakref
from collections.abc import Callable, Generator, Iterable, Iterator
from decimal import Decimal
from os import PathLike
from typing import Any, TypeAlias, TypeVar

from . import _native
from ._errors import InvalidError
from ._progress import Report, Watcher, reporting

File: TypeAlias = str | PathLike[str]
Limits: TypeAlias = tuple[int | None, int | None, Report | None]
Work: TypeAlias = contextlib.AbstractContextManager[Limits]
T = TypeVar("T")

MOST_THREADS = 4096
# Fields that hold a game's own notation, which may be all digits and yet no count.
NOTATION = frozenset({"game", "line", "position", "table"})


@contextlib.contextmanager
def working(threads: int | None, memory: float | None, progress: Watcher) -> Iterator[Limits]:
    """The threads and bytes that work may use, and what it reports to."""
    if threads is not None and not 1 <= threads <= MOST_THREADS:
        raise InvalidError(f"threads must be from 1 to {MOST_THREADS}, not {threads}")
    if memory is not None and not 1 <= memory < 2**64:
        raise InvalidError(f"memory must be a positive number of bytes, not {memory}")
    with reporting(progress) as report:
        yield threads, None if memory is None else int(memory), report


def parts(work: Work, start: Callable[[Limits], _native.Stream]) -> Generator[Any, None, None]:
    """The parts of a stream, which stops when this does."""
    with work as limits:
        stream = start(limits)
        # Its thread may call Python, so it must stop before Python does, even if it is left half read.
        close = weakref.finalize(_native, stream.close)
        try:
            yield from iter(stream.take, None)
        finally:
            close()


def several(positions: Iterable[T]) -> Iterable[T]:
    """An argument that must be several positions. One string would be read as a position for each letter."""
    if isinstance(positions, str):
        raise TypeError("expected several positions, such as a list, and got one string")
    return positions


def whole(name: str, number: float, least: int = 0, most: int = 2**64 - 1) -> int:
    """An argument that must be a whole number. `1e6` is one."""
    is_number = isinstance(number, numbers.Real) and not isinstance(number, bool)
    if not (is_number and least <= number <= most and number == int(number)):
        bounds = f"from {least:,}" + (f" to {most:,}" if most < 2**32 else "")
        raise InvalidError(f"{name} must be a whole number {bounds}, not {number!r}")
    return int(number)


def seconds(name: str, time: float | None) -> float | None:
    """An argument that must be a time, if it is given."""
    if time is not None and not (isinstance(time, numbers.Real) and 0 < time < 1e9):
        raise InvalidError(f"{name} must be a positive number of seconds, not {time!r}")
    return time


def figures(text: str) -> dict[str, Any]:
    """A command's JSON, with the counts that it writes as decimal strings made `int`."""
    found: dict[str, Any] = json.loads(text, object_pairs_hook=_with_counts)
    return found


def _with_counts(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value if name in NOTATION else _count(value) for name, value in fields}


def _count(value: Any) -> Any:
    if isinstance(value, list):
        return [_count(item) for item in value]
    # `int` alone refuses a string of over 4,300 digits.
    return int(Decimal(value)) if isinstance(value, str) and value.isdecimal() else value
