"""The built-in games and their positions."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from . import _native
from ._calls import File, figures, limits
from ._errors import InvalidError


def games() -> dict[str, dict[str, Any]]:
    """The built-in games by name, each with its `title`, `summary`, `rules`, `notation` and `options`."""
    return {definition["name"]: definition for definition in json.loads(_native.definitions())}


class Position:
    """A position of a built-in game. It is immutable and hashable, and a notebook draws it."""

    __slots__ = ("_handle",)

    def __init__(self, handle: _native.Position) -> None:
        """Positions come from `Game.start`, `Game.position` and `Position.play`."""
        self._handle = handle

    @property
    def game(self) -> Game:
        """The game that it belongs to."""
        return Game._of(self._handle.game())

    @property
    def text(self) -> str:
        """The position on one line, which `Game.position` reads back."""
        return self._handle.text()

    @property
    def board(self) -> str:
        """The board for a terminal."""
        return self._handle.board()

    @property
    def to_move(self) -> int:
        """1 or 2."""
        return self._handle.player()

    @property
    def finished(self) -> bool:
        """Whether the game is over."""
        return self._handle.finished()

    @property
    def winner(self) -> int | None:
        """1 or 2, or `None` in a draw and while the game goes on."""
        return self._handle.winner()

    @property
    def moves(self) -> list[str]:
        """The legal moves. A finished position has none."""
        return self._handle.moves()

    def play(self, moves: str | Iterable[str]) -> Position:
        """The position after a move, or after several: a list, or one string with spaces between them."""
        return Position(self._handle.play(moves if isinstance(moves, str) else " ".join(moves)))

    def svg(self) -> str | None:
        """The board as an SVG image, if the game has a picture."""
        return self._handle.svg()

    _repr_svg_ = svg

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"{self.game!r}.position({self.text!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._handle.identity() == other._handle.identity()

    def __hash__(self) -> int:
        return hash(self._handle.identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.position, (self.game, self.text)


Place: TypeAlias = Position | str | Iterable[str]
"""A position, or the moves that lead to it from the start."""


class Game:
    """A built-in game or a rules file, with options: `Game("ramsey:n=7")`, `Game("my.rules", n=7)`."""

    __slots__ = ("_handle",)

    def __init__(self, name: File, /, **options: str | int | bool) -> None:
        name = os.fspath(name)
        written = ",".join(
            f"{option}={str(value).lower() if isinstance(value, bool) else value}"
            for option, value in options.items()
        )
        # The colon of a Windows drive begins no options.
        joint = "," if re.search(r":(?![\\/])", name) else ":"
        self._handle = _native.Game(f"{name}{joint}{written}" if written else name)

    @classmethod
    def _from_sources(cls, name: str, family: str, sources: list[tuple[str, str]]) -> Game:
        return cls._of(_native.Game.from_sources(name, family, sources))

    @classmethod
    def _of(cls, handle: _native.Game) -> Game:
        game = cls.__new__(cls)
        game._handle = handle
        return game

    @property
    def name(self) -> str:
        """The name, with the options that differ from their defaults."""
        return self._handle.name

    @property
    def start(self) -> Position:
        """The position in which play begins."""
        return Position(self._handle.start())

    def position(self, text: str) -> Position:
        """Reads a position in the game's notation."""
        return Position(self._handle.read(text))

    def count(
        self,
        position: Place | None = None,
        *,
        plies: int | None = None,
        out: File | None = None,
        threads: int | None = None,
        memory: float | None = None,
    ) -> dict[str, Any]:
        """The size of the game, without solving it: the fields of `retrograde count --json`, counts as `int`.

        `position` is looked up in a stacking game's census; any other game is counted from there.
        `plies` counts only the positions within that many, which suits a large game.
        `out` is a folder for CSV files, plots and `report.html`.
        """
        if plies is not None and not 0 <= plies < 2**32:
            raise InvalidError(f"plies must be a number from 0, not {plies}")
        handle = None if position is None else self._at(position)._handle
        return figures(self._handle.count(handle, plies, out, limits(threads, memory)))

    def _at(self, place: Place) -> Position:
        return place if isinstance(place, Position) else self.start.play(place)

    def __repr__(self) -> str:
        return f"Game({self.name!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._handle.identity == other._handle.identity

    def __hash__(self) -> int:
        return hash(self._handle.identity)

    def __reduce__(self) -> tuple[Any, ...]:
        family, sources = self._handle.sources()
        if sources:
            return Game._from_sources, (self.name, family, sources)
        return Game, (self._handle.full_name,)
