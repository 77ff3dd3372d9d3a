"""Games and their positions."""

from __future__ import annotations

import json
import os
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeAlias, TypeGuard

from . import _native
from ._calls import File, Work, figures, parts, seconds, several, whole, working
from ._errors import InvalidError
from ._presenter import Presenter
from ._progress import Watcher
from ._rules import CheckedRules, Rules
from ._search import SearchResult, search_result
from ._values import Probe

DEEPEST = 250


def games() -> dict[str, dict[str, Any]]:
    """The built-in games by name, each with its `title`, `summary`, `rules`, `notation` and `options`."""
    return {definition["name"]: definition for definition in json.loads(_native.definitions())}


class Position:
    """A position of a `Game`. It is immutable and hashable, and a notebook draws it."""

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
    def state(self) -> Any:
        """In a game written in Python, the game's own value for this position."""
        return self._handle.state()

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
        game = self.game
        return (Game.position, (game, self.text)) if game.rules is None else (Game.wrap, (game, self.state))


Place: TypeAlias = Position | str | Iterable[str]
"""A position, or the moves that lead to it from the start."""


class Game:
    """A built-in game, a rules file or its text, or `Rules` written in Python, with any options.

    For example `Game("ramsey:n=7")`, `Game("my.rules", n=7)` or `Game(MyRules(7), misere=True)`.
    A string of several lines is the text of a rules file.
    """

    __slots__ = ("_handle",)

    def __init__(self, name: File | Rules[Any, Any], /, **options: str | int | bool) -> None:
        if isinstance(name, str) and "\n" in name.strip():
            self._handle: _native.Game = Game.from_rules(name, "game.rules", **options)._handle
        elif isinstance(name, str | os.PathLike):
            self._handle = _native.Game(with_options(os.fspath(name), options))
        else:
            self._handle = _native.Game.from_python(Presenter(CheckedRules(name)), with_options("", options))

    @classmethod
    def from_rules(cls, text: str, name: str = "game.rules", /, **options: str | int | bool) -> Game:
        """The game of a rules file's text, which messages call `name`. It may extend a library game."""
        name = name if name.lower().endswith(".rules") else f"{name}.rules"
        return cls._of(_native.Game.from_text(with_options(name, options), name, textwrap.dedent(text)))

    @classmethod
    def _of_checked(cls, checked: CheckedRules[Any, Any], options: str = "") -> Game:
        return cls._of(_native.Game.from_python(Presenter(checked), options))

    @classmethod
    def _from_python(cls, rules: Rules[Any, Any], options: str) -> Game:
        return cls._of_checked(CheckedRules(rules), options)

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
    def rules(self) -> Any:
        """The `Rules` of a game written in Python. Any other has `None`."""
        presenter = self._handle.presenter()
        return None if presenter is None else presenter.checked.rules

    @property
    def start(self) -> Position:
        """The position in which play begins."""
        return Position(self._handle.start())

    def position(self, text: str) -> Position:
        """Reads a position in the game's notation."""
        return Position(self._handle.read(text))

    def wrap(self, state: object) -> Position:
        """The position of a game written in Python that has this `state`."""
        return Position(self._handle.wrap(state))

    def count(
        self,
        position: Place | None = None,
        *,
        plies: int | None = None,
        out: File | None = None,
        threads: int | None = None,
        memory: float | None = None,
        progress: Watcher = None,
    ) -> dict[str, Any]:
        """The size of the game, without solving it: the fields of `retrograde count --json`, counts as `int`.

        `position` is looked up in a stacking game's census; any other game is counted from there.
        `plies` counts only the positions within that many, which suits a large game.
        `out` is a folder for CSV files, plots and `report.html`.
        """
        if plies is not None and not 0 <= plies < 2**32:
            raise InvalidError(f"plies must be a number from 0, not {plies}")
        handle = None if position is None else self._at(position)._handle
        with working(threads, memory, progress) as limits:
            return figures(self._handle.count(handle, plies, out, limits))

    def search(
        self,
        position: Place | None = None,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        all: bool = False,
        threads: int | None = None,
        memory: float | None = None,
        progress: Watcher = None,
    ) -> SearchResult:
        """The best move by alpha-beta, with no table. With `all`, the worth of every move.

        It stops after `time` seconds, `depth` plies or `nodes` positions, and by default after a second.
        """
        at = self.start if position is None else self._at(position)
        effort = (
            1.0 if time is None and depth is None and nodes is None else seconds("time", time),
            None if depth is None else whole("depth", depth, 1, DEEPEST),
            None if nodes is None else whole("nodes", nodes, 1),
        )
        with working(threads, memory, progress) as limits:
            return search_result(json.loads(_native.search(self._handle, at._handle, all, effort, limits)))

    def prove(
        self,
        position: Place | None = None,
        *,
        exact: bool = False,
        all: bool = False,
        time: float | None = None,
        nodes: int | None = None,
        threads: int | None = None,
        memory: float | None = None,
        progress: Watcher = None,
    ) -> SearchResult:
        """Who wins, by proof, with no table. `exact` adds the remoteness, and `all` every move's worth.

        In a scored game, `exact` gives the `margin` instead. Without it, a game of parts gets its `grundy`.
        It takes as long as it needs, unless `time` or `nodes` stops it. What is not proven by then is `None`.
        """
        goal = {"exact": exact, "every_move": all, "line": True}
        at = self.start if position is None else position
        (found,) = self._prove([at], goal, time, nodes, working(threads, memory, progress))
        return found

    def prove_many(
        self,
        positions: Iterable[Place],
        *,
        exact: bool = False,
        all: bool = False,
        time: float | None = None,
        nodes: int | None = None,
        threads: int | None = None,
        memory: float | None = None,
        progress: Watcher = None,
    ) -> Iterator[SearchResult]:
        """`prove` for each position, given as each is done. What one proof learns helps with the next."""
        goal = {"exact": exact, "every_move": all, "line": False}
        return self._prove(several(positions), goal, time, nodes, working(threads, memory, progress))

    def _prove(
        self,
        places: Iterable[Place],
        goal: dict[str, bool],
        time: float | None,
        nodes: int | None,
        work: Work,
    ) -> Iterator[SearchResult]:
        handles = [self._at(place)._handle for place in places]
        effort = seconds("time", time), None, None if nodes is None else whole("nodes", nodes, 1)
        answers = parts(work, lambda limits: _native.prove(self._handle, handles, goal, effort, limits))
        return (search_result(json.loads(answer)) for answer in answers)

    def _at(self, place: Place) -> Position:
        if isinstance(place, Position):
            return place
        words = [place] if isinstance(place, str) else list(place) if isinstance(place, Iterable) else [place]
        if not all(isinstance(word, str) for word in words):
            advice = "" if self.rules is None else "; wrap() makes a Position of the game's own value"
            raise TypeError(f"expected a Position or the text of some moves, not {place!r}{advice}")
        return self.start.play(words)

    def _as_own(self, probe: Probe[Position, str]) -> Probe[Any, Any]:
        """The same probe, with the own positions and moves of a game written in Python."""
        state = probe.position.state
        own = dict(zip(probe.position.moves, self.rules.moves(state), strict=True)) if probe.moves else {}
        moves = tuple(
            replace(valued, move=own[valued.move], after=valued.after.state) for valued in probe.moves
        )
        return replace(probe, position=state, moves=moves)

    def __repr__(self) -> str:
        return f"Game({self.name!r})" if self.rules is None else f"<Game {self.name}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._handle.identity == other._handle.identity

    def __hash__(self) -> int:
        return hash(self._handle.identity)

    def __reduce__(self) -> tuple[Any, ...]:
        family, sources = self._handle.sources()
        if self.rules is not None:
            return Game._from_python, (self.rules, self.name.removeprefix(family))
        if sources:
            return Game._from_sources, (self.name, family, sources)
        return Game, (self._handle.full_name,)


AnyGame: TypeAlias = Game | File | Rules[Any, Any]
"""A `Game`, or what one is made from."""


def as_game(game: AnyGame) -> Game:
    return game if isinstance(game, Game) else Game(game)


def is_rules(game: object) -> TypeGuard[Rules[Any, Any]]:
    """Whether it is meant for `Rules`, being no other kind of game."""
    return not isinstance(game, Game | str | os.PathLike)


def with_options(name: str, options: Mapping[str, object]) -> str:
    """A game's name with more options."""
    written = ",".join(
        f"{option}={str(value).lower() if isinstance(value, bool) else value}"
        for option, value in options.items()
    )
    # The colon of a Windows drive begins no options.
    joint = "," if re.search(r":(?![\\/])", name) else ":"
    return f"{name}{joint}{written}" if written else name
