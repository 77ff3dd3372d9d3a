"""What positions and moves are worth."""

from dataclasses import dataclass, field
from html import escape
from typing import Generic, Literal, TypeAlias, TypeVar

P = TypeVar("P")
M = TypeVar("M")

Value: TypeAlias = Literal["win", "loss", "draw"]


@dataclass(frozen=True, slots=True)
class Evaluation:
    """The result of best play for the player to move."""

    value: Value
    remoteness: int | None
    """Plies until the game is over, the winner hurrying and the loser stalling. A draw has none."""
    grundy: int | None
    """The Grundy value, where the game has them."""
    score: int | None = field(default=None, kw_only=True)
    """In a scored game, the final margin when each player makes their own as large as they can."""

    @property
    def merit(self) -> tuple[int, int]:
        """A sort key: the better the result, the greater. In a scored game only the score counts."""
        side = {"win": 1, "draw": 0, "loss": -1}[self.value]
        return side, -side * (self.remoteness or 0) if self.score is None else self.score

    def __str__(self) -> str:
        if self.score:
            return f"{self.value} by {abs(self.score)}"
        return self.value if self.remoteness is None else f"{self.value} in {self.remoteness}"


@dataclass(frozen=True, slots=True)
class ValuedMove(Evaluation, Generic[P, M]):
    """A move and its worth to the player who makes it. `grundy` is that of the position `after` it."""

    move: M
    after: P


@dataclass(frozen=True, slots=True)
class Probe(Evaluation, Generic[P, M]):
    """A position's worth and every move's."""

    position: P
    to_move: int
    """1 or 2."""
    moves: tuple[ValuedMove[P, M], ...]
    """Best first, and equals in the game's own order."""

    @property
    def best_moves(self) -> list[M]:
        """The moves that keep the score or, with none, that win soonest, keep a draw, or lose latest."""
        return [valued.move for valued in self.moves if valued.merit == self.moves[0].merit]

    def _repr_html_(self) -> str:
        draw = getattr(self.position, "_repr_svg_", None)
        board = (draw and draw()) or f"<pre>{escape(str(self.position))}</pre>"
        by_worth: dict[str, list[str]] = {}
        for valued in self.moves:
            by_worth.setdefault(str(valued), []).append(escape(str(valued.move)))
        rows = "".join(
            f'<tr><th style="white-space:nowrap">{worth}</th>'
            f'<td style="text-align:left">{" ".join(moves)}</td></tr>'
            for worth, moves in by_worth.items()
        )
        return f"<div>{board}<p>Player {self.to_move} to move: <b>{self}</b></p><table>{rows}</table></div>"
