"""Games with their open tables."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from types import EllipsisType
from typing import Any, Generic, TypeVar

from . import _native
from ._calls import File, figures, several, working
from ._game import Game, Place, Position
from ._progress import Watcher
from ._rules import CheckedRules, Rules
from ._values import Evaluation, M, P, Probe, ValuedMove

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")

# Positions answered between chances to see Ctrl-C.
BATCH = 512


class Answers(ABC, Generic[Asked, P, M]):
    """What any solved game can be asked. A position left out is the one it was solved from."""

    def __init__(self, table: _native.Table) -> None:
        self._table = table
        self.game = Game._of(table.game())

    @property
    @abstractmethod
    def root(self) -> Asked:
        """The position that the game was solved from."""

    @abstractmethod
    def _position(self, asked: Asked) -> Position: ...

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

    def stats(
        self,
        position: Asked | None = None,
        *,
        full: bool = False,
        out: File | None = None,
        threads: int | None = None,
        memory: float | None = None,
        progress: Watcher = None,
    ) -> dict[str, Any]:
        """Exact figures of the reachable game: the fields of `retrograde stats --json`, counts as `int`.

        `position` is where to measure from, `full` adds what is costly, such as finished positions,
        and `out` is a folder for CSV files, plots and `report.html`.
        """
        handle = None if position is None else self._position(position)._handle
        with working(threads, memory, progress) as limits:
            return figures(self._table.stats(handle, full, out, limits))


def _in_batches(answer: Callable[[list[Asked]], list[Answer]], positions: Iterable[Asked]) -> list[Answer]:
    remaining = iter(several(positions))
    answers: list[Answer] = []
    while batch := list(islice(remaining, BATCH)):
        answers += answer(batch)
    return answers


def as_probe(position: Position, probed: "_native._Probed") -> Probe[Position, str]:
    """From what the native module gives."""
    worth, moves = probed
    valued = tuple(_valued(its_worth, move, Position(after)) for move, its_worth, after in moves)
    return Probe(*worth[:3], position, position.to_move, valued, score=worth[3])


def _evaluation(worth: "_native._Worth") -> Evaluation:
    return Evaluation(*worth[:3], score=worth[3])


def _valued(worth: "_native._Worth", move: M, after: P) -> ValuedMove[P, M]:
    return ValuedMove(*worth[:3], move, after, score=worth[3])


class Solution(Answers[Place, Position, str]):
    """A `Game` with its table. It takes a `Position`, or the moves that lead to one from the start."""

    @property
    def root(self) -> Position:
        """The position that the game was solved from."""
        return Position(self._table.root())

    def _position(self, asked: Place) -> Position:
        return self.game._at(asked)

    def _evaluate(self, positions: list[Place]) -> list[Evaluation]:
        handles = [self.game._at(place)._handle for place in positions]
        return [_evaluation(worth) for worth in self._table.evaluate(handles)]

    def _probe(self, positions: list[Place]) -> list[Probe[Position, str]]:
        asked = [self.game._at(place) for place in positions]
        answers = self._table.probe([position._handle for position in asked])
        return [as_probe(position, probed) for position, probed in zip(asked, answers, strict=True)]

    def _best_line(self, position: Place) -> list[ValuedMove[Position, str]]:
        line = self._table.best_line(self.game._at(position)._handle)
        return [_valued(worth, move, Position(after)) for move, worth, after in line]

    def __repr__(self) -> str:
        return f"<Solution of {self.game.name}: {self.evaluate()}>"


class RulesSolution(Answers[P, P, M]):
    """A game written in Python, with its table. It takes and gives the game's own positions and moves."""

    def __init__(self, rules: Rules[P, M], table: _native.Table) -> None:
        """Solutions come from `solve` and `load`."""
        super().__init__(table)
        self.rules = rules

    @property
    def root(self) -> P:
        """The position in which play begins."""
        return self.rules.start()

    def _position(self, asked: P) -> Position:
        return self.game.wrap(asked)

    def _evaluate(self, positions: list[P]) -> list[Evaluation]:
        return [_evaluation(self._table.evaluate_own(position)) for position in positions]

    def _probe(self, positions: list[P]) -> list[Probe[P, M]]:
        return [self._probe_one(position) for position in positions]

    def _probe_one(self, position: P) -> Probe[P, M]:
        worth = self._table.evaluate_own(position)
        mover = CheckedRules.read_player(self.rules.to_move(position), position)
        moves = tuple(_valued(its, move, to) for move, its, to in self._table.own_moves(position))
        return Probe(*worth[:3], position, mover, moves, score=worth[3])

    def _best_line(self, position: P) -> list[ValuedMove[P, M]]:
        line = self._table.own_best_line(position)
        return [_valued(worth, move, after) for move, worth, after in line]

    def __repr__(self) -> str:
        return f"<Solution of {type(self.rules).__name__}: {self.evaluate()}>"
