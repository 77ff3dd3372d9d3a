"""What a search finds."""

from dataclasses import dataclass
from typing import Any

from ._values import Value


@dataclass(frozen=True, slots=True)
class Assessment:
    """What search knows of a position or a move: a proof, or only an estimate."""

    value: Value | None
    """The result of best play, if that is proven."""
    remoteness: int | None
    """The plies until the game is over, if that is proven."""
    estimate: int
    """Within 10,000 either way unless a win or a loss is proven. The greater, the better."""
    margin: int | None
    """In a scored game, the final margin, if that is proven."""

    def __str__(self) -> str:
        if self.margin:
            return f"{self.value} by {abs(self.margin)}"
        if self.value is None:
            return f"not proven, estimate {self.estimate:+}"
        return self.value if self.remoteness is None else f"{self.value} in {self.remoteness}"


@dataclass(frozen=True, slots=True)
class AssessedMove(Assessment):
    """A move and its worth to the player who makes it."""

    move: str


@dataclass(frozen=True, slots=True)
class SearchResult(Assessment):
    """A position's worth to the player to move, and the best move found."""

    move: str | None
    """A finished position has none."""
    line: tuple[str, ...]
    """The best move and the play expected after it."""
    moves: tuple[AssessedMove, ...]
    """Every move, best first, if that was asked for."""
    unsettled: tuple[str, ...]
    """The moves that `moves` lacks, because a limit came first."""
    grundy: int | None
    """The Grundy value, if the game has them and it is proven."""
    parts: tuple[tuple[str, int], ...]
    """Where that is a sum, each part's name and Grundy value."""
    depth: int
    nodes: int
    """The positions visited."""


def search_result(fields: dict[str, Any]) -> SearchResult:
    """From the JSON of `retrograde search`."""
    moves = tuple(AssessedMove(*_assessment(move), move["move"]) for move in fields.get("moves", ()))
    best = fields.get("move", moves[0].move if moves else None)
    line = tuple(fields.get("line", () if best is None else (best,)))
    parts = tuple((part["name"], part["grundy"]) for part in fields.get("parts", ()))
    unsettled, grundy = tuple(fields.get("unsearched", ())), fields.get("grundy")
    depth, nodes = fields["depth"], int(fields["nodes"])
    return SearchResult(*_assessment(fields), best, line, moves, unsettled, grundy, parts, depth, nodes)


def _assessment(fields: dict[str, Any]) -> tuple[Value | None, int | None, int, int | None]:
    return fields["value"], fields["remoteness"], fields["score"], fields["margin"]
