#!/usr/bin/env python3
"""Times whole commands from a default release build, and prints the rows of docs/performance.md.

Usage: benches/commands.py [--binary FILE] [GROUP ...]   (all groups by default; needs a Unix)
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BATCH_LINES = 100_000


@dataclass(frozen=True)
class Job:
    """A command to time. The median of its runs is reported, and the greatest memory."""

    arguments: str
    runs: int = 3
    # Commands that make its inputs, which are not timed.
    before: tuple[str, ...] = ()
    example: str | None = None


def solve(game: str, runs: int = 3, example: str | None = None) -> Job:
    """A solve from nothing, with the table written."""
    return Job(f"solve {game} --force --out solved.rgt", runs, example=example)


GOBBLERS = ("solve gobblers",)
CONNECT4 = "connect4:width=6,height=5"
GROUPS: dict[str, list[Job]] = {
    "solve": [
        solve("gobblers", runs=5),
        solve("gobblers:uncover=instant"),
        solve("gobblers:reserve=nested"),
        solve("gobblers:drop=guarded"),
        solve("ramsey", runs=21),
    ],
    "probe": [
        Job("probe gobblers", 21, GOBBLERS),
        Job("probe gobblers --json --positions --batch random.txt", before=GOBBLERS),
        Job("export gobblers --sample 1000000 --out sample.npz", 1, GOBBLERS),
        Job("verify gobblers", 1, GOBBLERS),
    ],
    "measure": [
        Job("count gobblet:reserve=free", 11),
        Job("count gobblet:reserve=free --out census"),
        Job("count gobblet:side=5,pieces=4,reserve=free"),
        Job("count gobblet:side=6,reserve=free"),
        Job("stats gobblers", 1, GOBBLERS),
    ],
    "search": [Job("search gobblers --depth 13")],
    "ramsey": [
        solve("ramsey:n=7"),
        solve("ramsey:n=8", runs=1),
        solve("ramsey:colours=1,n=12", runs=1),
    ],
    "proofs": [
        Job("search connect4 --exact --memory 1G", 1),
        Job("search ramsey:colours=1,n=13 --prove", 1),
        Job("search ramsey:colours=1,n=14 --prove", 1),
        Job("search breakthrough:width=5,height=5 --prove", 1),
        Job("search domineering:width=7,height=7 --prove", 1),
        Job("search hex:side=5 --prove", 1),
        Job("search ramsey:n=8,goal=clique --prove --certificate clique.cert", 1),
        Job("verify clique.cert", 1),
    ],
    "scores": [
        solve("kalah:holes=4,seeds=3"),
        solve("dots-and-boxes:width=3,height=3"),
        solve("othello:width=6,height=4", runs=1),
        Job("search othello:width=6,height=4 --exact"),
        Job("search kalah:holes=6,seeds=3 --exact", 1),
    ],
    "sums": [
        Job("search kayles:pins=63 --prove", 11),
        Job("sweep octal:code=0.007,heap=1..10000"),
        Job("search cram:width=3,height=13 --prove", 1),
        Job("search cram:width=4,height=8 --prove", 1),
        Job("search cram:width=5,height=6 --prove", 1),
    ],
    "games": [
        solve("quixo:side=4"),
        solve("connect4:width=5,height=5 --engine explored", runs=1),
        solve("dodgem:width=7,height=4,cars=3", runs=1, example="dodgem"),
    ],
    "sweeps": [
        solve("connect4:width=5,height=5"),
        solve("clobber:width=4,height=5"),
        solve("y:side=6", runs=1),
        solve("connect4:width=5,height=6", runs=1),
        solve(CONNECT4, runs=1),
        solve(shlex.quote(f"{ROOT}/examples/connect4.rules:width=6,height=5"), runs=1),
        solve("breakthrough:width=5,height=5 --memory 4G", runs=1),
        Job(f"count {CONNECT4}", 1),
        Job(f"stats {CONNECT4}", 1, (f"solve {CONNECT4}",)),
    ],
    "dobutsu": [solve("dobutsu", runs=1)],
    "rules": [
        solve("morris:men=6"),
        solve("teeko", runs=1),
        solve(shlex.quote(f"{ROOT}/examples/quixo.rules:side=4")),
    ],
    "rules-dobutsu": [solve(shlex.quote(f"{ROOT}/examples/dobutsu.rules"), runs=1)],
    "caps": [
        # Each cap is well below what the job takes with none.
        solve("gobblers --memory 64M"),
        solve("ramsey:n=8 --memory 48M", runs=1),
        solve("connect4:width=5,height=5 --memory 48M", runs=1),
        Job("stats gobblers --memory 128M", 1, GOBBLERS),
    ],
    "large": [
        Job("solve gobblers:pieces=3 --memory 4G", 1),
        Job("verify gobblers:pieces=3 --sample 1000000", 1),
    ],
}


def run(binary: Path, arguments: str) -> tuple[float, int]:
    """Runs a command, and gives its wall time in seconds and its peak memory in bytes."""
    command = [str(binary), *shlex.split(arguments), "--quiet", "--tables", "tables"]
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    if status != 0:
        sys.exit(f"failed: {arguments}")
    return seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def write_random_positions(binary: Path) -> None:
    """Distinct live positions of gobblers, drawn uniformly."""
    run(binary, f"export gobblers --sample {BATCH_LINES} --out sample.csv")
    # A line at a time, since a child's peak memory starts from this process's.
    with Path("sample.csv").open() as sample, Path("random.txt").open("w") as batch:
        next(sample)
        batch.writelines(line.split('"')[1] + "\n" for line in sample)


def measure(binary: Path, job: Job) -> str:
    """A row of the table."""
    for arguments in job.before:
        run(binary, arguments)
    if "random.txt" in job.arguments:
        write_random_positions(binary)
    program = binary.parent / "examples" / job.example if job.example else binary
    times, peaks = zip(*(run(program, job.arguments) for _ in range(job.runs)), strict=True)
    seconds = statistics.median(times)
    shown = f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"
    if "random.txt" in job.arguments:
        shown = f"{BATCH_LINES / seconds:,.0f} a second"
    table = Path("solved.rgt")
    size = f"{table.stat().st_size / 1e6:.3g} MB" if table.exists() else ""
    table.unlink(missing_ok=True)
    name = job.arguments.removesuffix(" --force --out solved.rgt")
    return f"| `{name}` | {shown} | {max(peaks) / 2**20:,.0f} MiB | {size} |"


def main() -> None:
    """Builds, then times the groups asked for in an empty folder."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--binary", type=Path, help="time this program instead of building one")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"there is no group {', '.join(sorted(unknown))}")
    if not options.binary:
        subprocess.run(["cargo", "build", "--release", "--bins", "--example", "dodgem"], cwd=ROOT, check=True)
    binary = (options.binary or ROOT / "target" / "release" / "retrograde").resolve()
    print("| command | time | peak memory | table |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for group in options.groups or GROUPS:
            for job in GROUPS[group]:
                print(measure(binary, job), flush=True)


if __name__ == "__main__":
    main()
