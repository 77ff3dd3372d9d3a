"""Solving a range of variants."""

import itertools
import json
import os
from collections.abc import Callable, Iterable
from typing import Any

from . import _native
from ._calls import File, figures, seconds, whole, working
from ._errors import InvalidError
from ._game import Game, with_options
from ._progress import Watcher
from ._rules import Rules

MOST_VARIANTS = 10_000
MOST_GAMES = 1_000_000


def sweep(
    family: File | Game | Callable[..., Rules[Any, Any]],
    /,
    *,
    force: bool = False,
    skip_over: float | None = None,
    balance: int | None = None,
    seed: int = 0,
    tables: File | None = None,
    threads: int | None = None,
    memory: float | None = None,
    progress: Watcher = None,
    **options: Any,
) -> list[dict[str, Any]]:
    """Solves each variant, and gives the rows of `retrograde sweep --json`. An unsolved one has an `error`.

    `sweep("ramsey:n=3..6")`, `sweep("ramsey", n=range(3, 7))` and `sweep(MyRules, size=[3, 4])` all do.

    Args:
        family: a game's name or rules file, a `Game`, or whatever makes `Rules` from the options.
        skip_over: leave out variants that would take more seconds than this.
        balance: also play this many games for each pairing of opponents who see 1, 2, 4 and 8 plies.
        options: each a value or several. For `Rules`, only a list or a range is several.
    """
    games = None if balance is None else (whole("balance", balance, 1, MOST_GAMES), whole("seed", seed))
    manner = force, seconds("skip_over", skip_over), games
    with working(threads, memory, progress) as limits:

        def solve(name: str, game: Game | None) -> list[dict[str, Any]]:
            found = _native.sweep(name, game._handle if game else None, manner, tables, limits)
            return [figures(json.dumps(row)) for row in json.loads(found)["results"]]

        if isinstance(family, Game):
            name, _, chosen = family.name.rpartition(":") if "=" in family.name else (family.name, "", "")
            kept = dict(option.split("=", 1) for option in chosen.split(",") if option)
            return solve(with_options(name, kept | _lists(options)), family)
        if isinstance(family, str | os.PathLike):
            return solve(with_options(os.fspath(family), _lists(options)), None)
        if not callable(family):
            raise TypeError(f"expected a game's name, a Game, or a class of rules, not {family!r}")
        rows = []
        for variant in _variants(options):
            game = Game(family(**variant))
            (row,) = solve(game.name, game)
            written = ", ".join(f"{option}={value!r}" for option, value in variant.items())
            rows.append(row | {"game": f"{type(game.rules).__name__}({written})", "options": variant})
        return rows


def _several(option: str, values: Iterable[Any]) -> list[Any]:
    listed = list(itertools.islice(values, MOST_VARIANTS + 1))
    if not 1 <= len(listed) <= MOST_VARIANTS:
        raise InvalidError(f"{option} must have from 1 to {MOST_VARIANTS:,} values")
    return listed


def _lists(options: dict[str, Any]) -> dict[str, Any]:
    """The options as a game's name spells lists."""

    def spell(option: str, values: Any) -> Any:
        if isinstance(values, str) or not isinstance(values, Iterable):
            return values
        return "+".join(
            str(one).lower() if isinstance(one, bool) else str(one) for one in _several(option, values)
        )

    return {option: spell(option, values) for option, values in options.items()}


def _variants(options: dict[str, Any]) -> list[dict[str, Any]]:
    lists = [
        _several(name, given) if isinstance(given, list | range) else [given]
        for name, given in options.items()
    ]
    return [
        dict(zip(options, values, strict=True)) for values in _several("a sweep", itertools.product(*lists))
    ]
