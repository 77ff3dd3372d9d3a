"""Grading an agent against perfect play."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ._data_set import DataSet, Source
from ._errors import InvalidError
from ._game import Position
from ._values import Probe, ValuedMove

USUAL_POSITIONS = 500


@dataclass(frozen=True, slots=True)
class Mistake:
    """A move that threw away a win or a draw."""

    probe: Probe[Any, Any]
    played: ValuedMove[Any, Any]

    def __str__(self) -> str:
        at, best = self.probe.position, self.probe.best_moves[0]
        return f"at {at}, {self.played.move} is a {self.played}, where {best} is a {self.probe}"


@dataclass(frozen=True, slots=True)
class Grade:
    """How an agent did in some positions."""

    positions: int
    kept: float
    """The share in which its move kept the result."""
    best: float
    """The share in which it also won soonest, or lost latest."""
    chance: float
    """The share in which a random move would be expected to keep the result."""
    mistakes: tuple[Mistake, ...] = field(repr=False)

    def __str__(self) -> str:
        return (
            f"keeps the result in {self.kept:.1%} of {self.positions:,} positions "
            f"({self.chance:.1%} by chance), and plays a best move in {self.best:.1%}"
        )


def grade(
    agent: Callable[[Any], Any], source: Source | DataSet, /, sample: int | None = None, **options: Any
) -> Grade:
    """Asks an agent for a move in each of some positions, and compares it with perfect play.

    The agent is given a `Position` and gives a move's text. With `Rules` or their solution, it is given
    the game's own position and gives its own move.

    The positions are those of a `DataSet`. Of a game or a solution, that is by default 500 from random
    games, in each of which a mistake can be made. `options` are those of `DataSet`, such as `seed`,
    `after` and `positions`. A game with no table is labelled by exact search.
    """
    data = _data_set(source, sample, options)
    positions, best, chance, mistakes = 0, 0, 0.0, []
    with contextlib.closing(data._probes()) as probes:
        for probe in (probe for probe in probes if probe.moves):
            shown: Probe[Any, Any] = data.game._as_own(probe) if data._is_own else probe
            answer = agent(shown.position)
            played = _own_move(shown, answer) if data._is_own else _written_move(probe, answer)
            positions += 1
            best += played.merit == probe.merit
            chance += sum(valued.value == probe.value for valued in probe.moves) / len(probe.moves)
            if played.value != probe.value:
                mistakes.append(Mistake(shown, played))
    if not positions:
        raise InvalidError(f"found no position of {data.game.name} to grade on, in which a move matters")
    return Grade(
        positions, 1 - len(mistakes) / positions, best / positions, chance / positions, tuple(mistakes)
    )


def _data_set(source: Source | DataSet, sample: int | None, options: dict[str, Any]) -> DataSet:
    if isinstance(source, DataSet):
        if options or sample is not None:
            raise InvalidError("a data set has its positions already, so it takes no more options")
        return source
    if options.get("positions") is not None:
        return DataSet(source, sample, **options)
    drawing: dict[str, Any] = {"played": True, "critical": True} | options
    return DataSet(source, USUAL_POSITIONS if sample is None else sample, **drawing)


def _own_move(probe: Probe[Any, Any], answer: object) -> ValuedMove[Any, Any]:
    for valued in probe.moves:
        if valued.move == answer:
            return valued
    raise InvalidError(f"at {probe.position!r}, the agent played {answer!r}, which is not a legal move")


def _written_move(probe: Probe[Position, str], answer: object) -> ValuedMove[Position, str]:
    complaint = f"at {probe.position}, the agent played {answer!r}"
    if not isinstance(answer, str):
        raise InvalidError(f"{complaint}, which is not a move's text, such as {probe.moves[0].move!r}")
    try:
        text = probe.position._handle.read_move(answer)
    except InvalidError as error:
        raise InvalidError(f"{complaint}: {error}") from None
    return _own_move(probe, text)
