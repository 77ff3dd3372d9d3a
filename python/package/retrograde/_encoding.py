"""What the planes and the columns of moves stand for. NumPy is imported only when arrays are asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._game import Position

if TYPE_CHECKING:
    from numpy.typing import NDArray

Arrays: TypeAlias = "dict[str, NDArray[Any]]"


class Encoding:
    """The layout of one game's arrays. It comes from a `DataSet`, and can be pickled or kept as `json`."""

    __slots__ = ("_handle", "moves", "planes")

    def __init__(self, json: str) -> None:
        self._handle = _native.Encoding(json)
        self.moves: tuple[str, ...] = tuple(self._handle.moves())
        """The move of each column."""
        self.planes: tuple[str, ...] = tuple(self._handle.plane_names())
        """What each plane counts. A game with no picture has none."""

    @property
    def json(self) -> str:
        """The text that `Encoding` reads back."""
        return self._handle.json()

    def observe(self, position: Position) -> Arrays:
        """The `planes` and `legal` of one position, for a trained network to play from."""
        import numpy

        seen = self._handle.observe(position.game._handle, position._handle)
        fields = [field for field in self._handle.fields() if field[0] in ("planes", "legal")]
        (record,) = numpy.frombuffer(seen, fields, count=1)
        return {name: record[name].copy() for name, _, _ in fields}

    def _arrays(self, records: bytes | bytearray, positions: list[str]) -> Arrays:
        import numpy

        fields = self._handle.fields()
        rows = numpy.frombuffer(records, fields)
        return {name: rows[name].copy() for name, _, _ in fields} | {"position": numpy.array(positions, str)}

    def __eq__(self, other: object) -> bool:
        return self.json == other.json if isinstance(other, Encoding) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.json)

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoding, (self.json,)

    def __repr__(self) -> str:
        return f"<Encoding of {len(self.planes)} planes and {len(self.moves):,} moves>"
