"""Games written as Python classes."""

import numbers
import re
import secrets
import sys
import warnings
from collections.abc import Iterable
from typing import Final, Generic, Literal, Protocol, TypeAlias

from ._errors import RulesError, UnsavedRulesWarning
from ._fingerprint import OpaqueError, fingerprint
from ._keys import new_encoder
from ._values import M, P

DRAW: Final = "draw"
Outcome: TypeAlias = int | Literal["draw"] | None
"""The winner (1 or 2), `DRAW`, or `None` while the game goes on."""

# Changes whenever positions are encoded differently, so that older tables are not read.
KEY_FORMAT = 1
LARGEST_MARGIN = 100_000_000
REQUIRED = ("start", "to_move", "moves", "play", "outcome")


class Rules(Protocol[P, M]):
    """A finite two-player game with no chance and nothing hidden. Any class with these methods is one.

    A position is built of None, bools, ints, strings, bytes, tuples, named tuples, frozensets, enums
    and frozen dataclasses. A move is anything. A class may also have:

    - `canonical(position)`: a value, built as positions are, that is equal just for symmetric positions;
    - `impartial = True`, if both players always have the same moves, to get Grundy values;
    - `margin(position)`: in a finished position, how far the player to move is ahead, to get scores;
    - `revision`: a value that tables are tied to, in place of a hash of the code;
    - `picture(position)`: a `Picture`, for the web page, notebooks and the planes of arrays;
    - `heuristic(position)`: how good it looks for the player to move, up to 10,000, to guide search;
    - `move_text(position, move)`, `position_text(position)`, `parse_position(text)` and
      `board_text(position)`: a notation of its own.
    """

    def start(self) -> P:
        """The position in which play begins."""

    def to_move(self, position: P, /) -> int:
        """Whose turn it is: 1 or 2, even once the game is over. Turns need not alternate."""

    def moves(self, position: P, /) -> Iterable[M]:
        """The legal moves while the game goes on. There is at least one, if only a pass."""

    def play(self, position: P, move: M, /) -> P:
        """The position after a legal move."""

    def outcome(self, position: P, /) -> Outcome:
        """The winner (1 or 2), `DRAW`, or `None` while the game goes on."""


class CheckedRules(Generic[P, M]):
    """A user's rules as the native walk takes them, with the name and revision of their table."""

    def __init__(self, rules: Rules[P, M]) -> None:
        kind = type(rules)
        if isinstance(rules, type):
            raise TypeError(f"expected an instance of the game's class, such as {rules.__name__}()")
        if missing := [name for name in REQUIRED if not callable(getattr(rules, name, None))]:
            raise TypeError(
                f"expected a game's name or its rules, but {kind.__name__} has no {', '.join(missing)}"
            )
        self.rules = rules
        self.start, self.to_move, self.moves = rules.start, rules.to_move, rules.moves
        self.play, self.outcome = rules.play, rules.outcome
        self.canonical = getattr(rules, "canonical", None)
        self.impartial = bool(getattr(rules, "impartial", False))
        self.margin = self._read_margin if callable(getattr(rules, "margin", None)) else None
        self.encoder = new_encoder()
        self.name, self.revision = _identity(rules)

    def _read_margin(self, position: P) -> int:
        answer = self.rules.margin(position)  # type: ignore[attr-defined]
        if isinstance(answer, bool) or not isinstance(answer, numbers.Integral):
            raise RulesError(f"at {position!r}, margin() must give a whole number, not {answer!r}")
        if abs(margin := int(answer)) > LARGEST_MARGIN:
            raise RulesError(f"at {position!r}, margin() gives {margin}, and the limit is {LARGEST_MARGIN:,}")
        return margin

    @staticmethod
    def read_player(answer: object, position: object) -> int:
        if not _is_player(answer):
            raise RulesError(f"at {position!r}, to_move() must give 1 or 2, not {answer!r}")
        return 1 if answer == 1 else 2

    @staticmethod
    def read_outcome(answer: object, position: object) -> Outcome:
        if answer is None:
            return None
        if isinstance(answer, str) and answer == DRAW:
            return DRAW
        if not _is_player(answer):
            raise RulesError(f"at {position!r}, outcome() must give 1, 2, 'draw' or None, not {answer!r}")
        return 1 if answer == 1 else 2


def _is_player(answer: object) -> bool:
    return isinstance(answer, numbers.Integral) and not isinstance(answer, bool) and answer in (1, 2)


def _identity(rules: object) -> tuple[str, str]:
    """Each variant has a name and so a file, in which a new revision replaces the old."""
    kind = type(rules)
    name = f"python-{re.sub('[^a-z0-9]', '', kind.__name__.lower())}"
    pinned = getattr(rules, "revision", None)
    try:
        variant = fingerprint(rules, kind, with_code=False)[:16]
        if pinned is None:
            revision = f"{sys.implementation.cache_tag}-{fingerprint(rules, kind, with_code=True)}"
        else:
            revision = f"pinned-{fingerprint(pinned, kind, with_code=False)}"
    except OpaqueError as error:
        message = f"the table of {kind.__name__} cannot be reused, because its rules depend on {error}"
        warnings.warn(message, UnsavedRulesWarning, stacklevel=4)
        return name, secrets.token_hex(16)
    return f"{name}-{variant}", f"{KEY_FORMAT}-{revision}"
