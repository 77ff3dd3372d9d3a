"""Labelled positions, for training."""

from __future__ import annotations

import functools
from collections.abc import Generator, Iterable, Iterator
from typing import Any, TypeAlias

from . import _native
from ._calls import File, parts, several, whole, working
from ._encoding import Arrays, Encoding
from ._errors import InvalidError, NotCoveredError
from ._game import AnyGame, Game, Position, as_game, is_rules
from ._progress import Watcher
from ._solution import RulesSolution, Solution, as_probe
from ._values import Probe

Source: TypeAlias = Solution | RulesSolution[Any, Any] | AnyGame

MOST_PLIES = 100_000


class DataSet:
    """Positions with the exact value of every move. They are labelled anew each time that they are read.

    Of a solution, they are all the positions of its table, or a uniform `sample` of them. Of a game, they
    are a `sample` drawn from random games, and exact search labels what no saved table holds.
    No two are symmetric. Or else they are the `positions` given.

    Args:
        balanced: give each remoteness an equal share of a table's sample.
        played: draw a solution's sample from random games too.
        after: take only positions after at least this many plies of a random game.
        critical: take only those in which some move throws away a win or a draw.
        nodes: leave out one whose search visits more positions than this.
        encoding: the layout of the arrays, such as another data set's.
    """

    def __init__(
        self,
        source: Source,
        /,
        sample: int | None = None,
        *,
        seed: int = 0,
        balanced: bool = False,
        played: bool = False,
        after: int = 0,
        critical: bool = False,
        nodes: int | None = None,
        positions: Iterable[Any] | None = None,
        encoding: Encoding | None = None,
        tables: File | None = None,
        threads: int | None = None,
        memory: float | None = None,
        progress: Watcher = None,
    ) -> None:
        solution = source if isinstance(source, Solution | RulesSolution) else None
        self.game: Game = source.game if isinstance(source, Solution | RulesSolution) else as_game(source)
        self._is_own = is_rules(source) and not isinstance(source, Solution)
        self._encoding, self._is_encoding_fixed = encoding, encoding is not None
        self._working = functools.partial(working, threads, memory, progress)
        game, seed = self.game._handle, whole("seed", seed)
        table = game.find(tables) if solution is None else solution._table
        rows = None if sample is None else whole("sample", sample, 1)
        of_games = played or after or critical or nodes is not None
        if positions is not None:
            if of_games or balanced or rows is not None:
                raise InvalidError("give the positions, or say how to draw them, but not both")
            self._handle = _native.DataSet.listed(game, table, [at._handle for at in self._read(positions)])
        elif solution is not None and not of_games:
            if balanced and rows is None:
                raise InvalidError("balanced needs the size of a sample")
            self._handle = _native.DataSet.of_table(game, solution._table, rows, balanced, seed)
        elif rows is None or balanced:
            raise InvalidError(
                "positions from random games need a sample's size, and cannot be balanced; "
                "for those of a table, pass what solve() gives"
            )
        else:
            limit = None if nodes is None else whole("nodes", nodes, 1)
            first = whole("after", after, 0, MOST_PLIES)
            self._handle = _native.DataSet.played(game, table, rows, seed, first, limit, critical)

    def _read(self, positions: Iterable[Any]) -> Iterator[Position]:
        return map(self.game.wrap if self._is_own else self.game._at, several(positions))

    @property
    def encoding(self) -> Encoding:
        """What the planes and the columns of moves stand for."""
        return self._encoding or self.survey(thorough=False)

    def survey(self, *, thorough: bool = True) -> Encoding:
        """Finds the encoding anew. A `thorough` one reads every row, to have room for the rarest move."""
        with self._working() as limits:
            self._encoding = Encoding(self._handle.encoding(thorough, limits).json())
        return self._encoding

    @property
    def unsettled(self) -> int:
        """How many positions the last whole reading left out, because their search passed `nodes`."""
        return self._handle.unsettled()

    def __iter__(self) -> Iterator[Probe[Any, Any]]:
        """A `Probe` of each position. With `Rules` or their solution, in the game's own values."""
        return map(self.game._as_own, self._probes()) if self._is_own else self._probes()

    def _probes(self) -> Generator[Probe[Position, str], None, None]:
        for part in parts(self._working(), self._handle.probes):
            yield from (as_probe(Position(handle), probed) for handle, probed in part)

    def batches(self, size: int = 1024) -> Iterator[Arrays]:
        """NumPy arrays by name, of `size` rows each but for the last. They are made as they are asked for."""
        return self._batches(whole("size", size, 1), self.encoding)

    def _batches(self, size: int, encoding: Encoding) -> Iterator[Arrays]:
        records, positions = bytearray(), []
        stream = parts(self._working(), functools.partial(self._handle.records, encoding._handle))
        try:
            for more_records, more_positions in stream:
                records += more_records
                positions += more_positions
                while len(positions) >= size:
                    end = len(records) // len(positions) * size
                    yield encoding._arrays(records[:end], positions[:size])
                    del records[:end], positions[:size]
        except NotCoveredError as error:
            raise NotCoveredError(f"{error}; the data set's survey() finds one that has") from None
        finally:
            stream.close()
        if positions:
            yield encoding._arrays(records, positions)

    def arrays(self) -> Arrays:
        """The whole data set as one batch."""

        def whole_batch(encoding: Encoding) -> Arrays:
            return next(self._batches(2**63, encoding), None) or encoding._arrays(b"", [])

        try:
            return whole_batch(self.encoding)
        except NotCoveredError:
            if self._is_encoding_fixed:
                raise
            return whole_batch(self.survey())

    def export(self, path: File, format: str | None = None) -> int:
        """Writes a file as `retrograde export` does, and says how many rows it has.

        The format is `csv`, `tsv`, `jsonl`, `xlsx`, `npz` or `parquet`, by default as the extension says.
        """
        with self._working() as limits:
            return self._handle.export(
                path, format, self._encoding._handle if self._encoding else None, limits
            )
