"""Telling how far long work has come."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Progress:
    """How far one stage of some work has come."""

    stage: str
    done: int
    total: int | None
    """The units in this stage, where that is known."""

    def __str__(self) -> str:
        if self.total is None:
            return f"{self.stage}: {self.done:,} so far"
        return f"{self.stage}: {self.done / max(self.total, 1):.0%}"


Watcher: TypeAlias = bool | Callable[[Progress], object] | None
"""True for a line on standard error, or a function that is called a few times a second."""
Report: TypeAlias = Callable[[str, int, int | None], object]


class _Line:
    """A line that is written over, in a terminal or a notebook."""

    def __init__(self) -> None:
        self.width = 0

    def show(self, text: object) -> None:
        print(f"\r{text!s:<{self.width}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self.width = len(str(text))


@contextlib.contextmanager
def reporting(watcher: Watcher) -> Iterator[Report | None]:
    """The function that the native module is to call."""
    if not (watcher is None or isinstance(watcher, bool) or callable(watcher)):
        raise TypeError(f"progress must be True or a function, not {watcher!r}")
    line = _Line()
    tell = watcher if callable(watcher) else line.show
    try:
        yield None if watcher is None or watcher is False else lambda *fields: tell(Progress(*fields))
    finally:
        if line.width:
            line.show("")
