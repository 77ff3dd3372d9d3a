"""Solving games and opening their tables."""

import os
import re
from typing import Any, overload

from . import _native
from ._calls import File, working
from ._errors import InvalidError, MissingTableError
from ._game import Game, Place, as_game, games, is_rules
from ._progress import Watcher
from ._rules import CheckedRules, Rules
from ._solution import RulesSolution, Solution
from ._values import M, P


@overload
def solve(
    game: Game | File,
    *,
    root: Place | None = None,
    out: File | None = None,
    force: bool = False,
    tables: File | None = None,
    threads: int | None = None,
    memory: float | None = None,
    progress: Watcher = None,
) -> Solution: ...
@overload
def solve(
    game: Rules[P, M],
    *,
    out: File | None = None,
    force: bool = False,
    tables: File | None = None,
    threads: int | None = None,
    memory: float | None = None,
    progress: Watcher = None,
) -> RulesSolution[P, M]: ...
def solve(
    game: Game | File | Rules[Any, Any],
    *,
    root: Place | None = None,
    out: File | None = None,
    force: bool = False,
    tables: File | None = None,
    threads: int | None = None,
    memory: float | None = None,
    progress: Watcher = None,
) -> Solution | RulesSolution[Any, Any]:
    """Solves a game or your own `Rules` and saves the table, unless a sound one is there already.

    Args:
        root: where to solve from, instead of the start.
        out: the table's file, instead of one in the folder of tables.
        force: solve even if there is a sound table, and replace whatever file is in the way.
        tables: the folder of tables, instead of `RETROGRADE_TABLES` or the per-user cache.
        threads: how many to use, instead of one for each core. A game written in Python uses one.
        memory: the bytes to use, instead of what is free.
        progress: true for a line on standard error, or a function that is given a `Progress` now and then.
    """
    with working(threads, memory, progress) as limits:
        if not is_rules(game):
            named = as_game(game)
            origin = None if root is None else named._at(root)._handle
            return Solution(named._handle.solve(origin, out, force, tables, limits))
        if root is not None:
            raise InvalidError("rules are solved from their start(), and take no root; Game(rules) takes one")
        checked = CheckedRules(game)
        return RulesSolution(
            checked.rules, Game._of_checked(checked)._handle.solve(None, out, force, tables, limits)
        )


@overload
def load(game: Game | File, path: File | None = None, *, tables: File | None = None) -> Solution: ...
@overload
def load(
    game: Rules[P, M], path: File | None = None, *, tables: File | None = None
) -> RulesSolution[P, M]: ...
def load(
    game: Game | File | Rules[Any, Any], path: File | None = None, *, tables: File | None = None
) -> Solution | RulesSolution[Any, Any]:
    """Opens a game's saved table, at `path` or in the folder of `tables`. Nothing is solved.

    The table of a built-in game names its own rules, so its file may stand for the game.
    """
    if isinstance(game, str | os.PathLike) and re.search(r"(?i)\.rules\s*(:|$)|\n\s*\S", os.fspath(game)):
        game = Game(game)
    if isinstance(game, os.PathLike) or (isinstance(game, str) and _names_a_file(game)):
        if path is not None:
            raise InvalidError("give a game and its table's path, or the path alone")
        return Solution(_native.open_table(game))
    if isinstance(game, Game | str):
        built_in = Game(game) if isinstance(game, str) else game
        return Solution(_saved(built_in._handle, built_in.name, path, tables))
    checked = CheckedRules(game)
    return RulesSolution(
        checked.rules, _saved(Game._of_checked(checked)._handle, type(game).__name__, path, tables)
    )


def _names_a_file(text: str) -> bool:
    name = text.partition(":")[0].strip().lower()
    looks_like_one = "/" in name or "\\" in name or text.endswith(".rgt") or os.path.isfile(text)  # noqa: PTH113
    return looks_like_one and name not in games()


def _saved(game: _native.Game, name: str, path: File | None, tables: File | None) -> _native.Table:
    table = game.find(tables) if path is None else game.open(path)
    if table is None:
        raise MissingTableError(f"{name} has no table under its present rules; solve() makes one")
    return table
