"""Games with their open tables."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from types import EllipsisType
from typing import Any, Generic, TypeVar

from . import _native
from ._calls import File, figures, limits
from ._game import Game, Place, Position
from ._values import Evaluation, M, P, Probe, ValuedMove

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")

# Positions answered between chances to see Ctrl-C.
BATCH = 512


class Answers(ABC, Generic[Asked, P, M]):
    """What any solved game can be asked. A position left out is the one it was solved from."""

    def __init__(self, table: _native.Table) -> None:
        self._table = table

    @property
    @abstractmethod
    def root(self) -> Asked:
        """The position that the game was solved from."""

    @abstractmethod
    def _evaluate(self, positions: list[Asked]) -> list[Evaluation]: ...

    @abstractmethod
    def _probe(self, positions: list[Asked]) -> list[Probe[P, M]]: ...

    @abstractmethod
    def _best_line(self, position: Asked) -> list[ValuedMove[P, M]]: ...

    @property
    def path(self) -> Path:
        """Where the table is."""
        return self._table.path()

    @property
    def stored_positions(self) -> int:
        """The table's entries. Finished positions have none, and symmetric ones share one."""
        return self._table.stored_positions()

    def evaluate(self, position: Asked | EllipsisType = ...) -> Evaluation:
        """What a position is worth to the player to move."""
        return self._evaluate([self.root if isinstance(position, EllipsisType) else position])[0]

    def evaluate_many(self, positions: Iterable[Asked]) -> list[Evaluation]:
        """`evaluate` for each position, in order."""
        return _in_batches(self._evaluate, positions)

    def probe(self, position: Asked | EllipsisType = ...) -> Probe[P, M]:
        """What a position is worth, and every move from it."""
        return self._probe([self.root if isinstance(position, EllipsisType) else position])[0]

    def probe_many(self, positions: Iterable[Asked]) -> list[Probe[P, M]]:
        """`probe` for each position, in order."""
        return _in_batches(self._probe, positions)

    def best_line(self, position: Asked | EllipsisType = ...) -> list[ValuedMove[P, M]]:
        """Best play to the end of the game. A draw is followed until it ends or repeats, or for 40 plies."""
        return self._best_line(self.root if isinstance(position, EllipsisType) else position)


def _in_batches(answer: Callable[[list[Asked]], list[Answer]], positions: Iterable[Asked]) -> list[Answer]:
    if isinstance(positions, str):
        raise TypeError("expected several positions, such as a list, and got one string")
    remaining = iter(positions)
    answers: list[Answer] = []
    while batch := list(islice(remaining, BATCH)):
        answers += answer(batch)
    return answers


class Solution(Answers[Place, Position, str]):
    """A built-in game with its table. It takes a `Position`, or the moves that lead to one from the start."""

    def __init__(self, table: _native.Table) -> None:
        """Solutions come from `solve` and `load`."""
        super().__init__(table)
        self.game = Game._of(table.game())

    @property
    def root(self) -> Position:
        """The position that the game was solved from."""
        return Position(self._table.root())

    def stats(
        self,
        position: Place | None = None,
        *,
        full: bool = False,
        out: File | None = None,
        threads: int | None = None,
        memory: float | None = None,
    ) -> dict[str, Any]:
        """Exact figures of the reachable game: the fields of `retrograde stats --json`, counts as `int`.

        `position` is where to measure from, `full` adds what is costly, such as finished positions,
        and `out` is a folder for CSV files, plots and `report.html`.
        """
        handle = None if position is None else self.game._at(position)._handle
        return figures(self._table.stats(handle, full, out, limits(threads, memory)))

    def _evaluate(self, positions: list[Place]) -> list[Evaluation]:
        handles = [self.game._at(place)._handle for place in positions]
        return [Evaluation(*worth) for worth in self._table.evaluate(handles)]

    def _probe(self, positions: list[Place]) -> list[Probe[Position, str]]:
        asked = [self.game._at(place) for place in positions]
        answers = self._table.probe([position._handle for position in asked])
        return [
            Probe(
                *worth,
                position,
                position.to_move,
                tuple(ValuedMove(*its_worth, move, Position(after)) for move, its_worth, after in moves),
            )
            for position, (worth, moves) in zip(asked, answers, strict=True)
        ]

    def _best_line(self, position: Place) -> list[ValuedMove[Position, str]]:
        line = self._table.best_line(self.game._at(position)._handle)
        return [ValuedMove(*worth, move, Position(after)) for move, worth, after in line]

    def __repr__(self) -> str:
        return f"<Solution of {self.game.name}: {self.evaluate()}>"
