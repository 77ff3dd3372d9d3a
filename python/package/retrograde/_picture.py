"""How a game written in Python describes its board, for the web page, notebooks and arrays."""

from __future__ import annotations

import math
from typing import Literal, TypeAlias, get_args

from ._errors import InvalidError

Point: TypeAlias = tuple[float, float]
Owner: TypeAlias = int | Literal["red", "blue", "green"] | None
"""A player, 1 or 2, who are red and blue; a colour; or `None` for nobody."""
Shape: TypeAlias = Literal["disc", "tile", "wedge", "pin", "mark"]

INKS: dict[object, int] = {None: 0, 1: 1, 2: 2, "red": 1, "blue": 2, "green": 3}
# The room for coordinates beside a grid.
MARGIN = 0.4


def _ink(owner: Owner) -> int:
    if owner not in INKS:
        raise InvalidError(f"an owner is 1, 2, 'red', 'blue', 'green' or None, not {owner!r}")
    return INKS[owner]


def _point(x: float, y: float) -> Point:
    if not (abs(x) < 1e4 and abs(y) < 1e4):
        raise InvalidError(f"({x}, {y}) is no point of a picture, whose lengths are in cells")
    return x, y


def _length(length: float) -> float:
    if not (math.isfinite(length) and 0 < length < 1e4):
        raise InvalidError(f"a length is a positive number of cells, not {length}")
    return length


class Spot:
    """A place in a `Picture`: something to click, light or put pieces on."""

    __slots__ = ("at", "extent", "form", "ink", "lit", "name", "pieces")

    def __init__(
        self, form: str, at: Point, name: str, extent: Point = (0, 0), ink: int | None = None
    ) -> None:
        """Spots come from the methods of `Picture`."""
        self.form, self.at, self.name, self.extent, self.ink = form, _point(*at), str(name), extent, ink
        self.lit = False
        self.pieces: list[tuple[str, int, float, str | None, int]] = []

    def put(
        self, owner: Owner, shape: Shape = "disc", *, size: float = 0.8, label: object = None, count: int = 1
    ) -> Spot:
        """Puts a piece over those already here. A `mark` is a cross or a nought.

        `size` is a share of the place's width, `label` a letter or two, and `count` stands for several alike.
        """
        if shape not in get_args(Shape):
            raise InvalidError(f"a shape is one of {', '.join(get_args(Shape))}, not {shape!r}")
        if shape == "mark" and _ink(owner) not in (1, 2):
            raise InvalidError("a mark belongs to player 1 or 2")
        if not 0 <= count < 2**32:
            raise InvalidError(f"a count of pieces cannot be {count}")
        if count:
            self.pieces.append(
                (shape, _ink(owner), _length(size), None if label is None else str(label), count)
            )
        return self

    def light(self) -> Spot:
        """Lights it, as part of the line or shape that ended the game."""
        self.lit = True
        return self


class Picture:
    """A board as shapes, with the clicks that make each move.

    Lengths are in cells, from the top left, and places are given by their centres. Keep the size and the
    places the same throughout a game. With `shared_pieces`, neither player has a colour.
    """

    def __init__(self, width: float, height: float, *, shared_pieces: bool = False) -> None:
        self.width, self.height, self.shared_pieces = _length(width), _length(height), bool(shared_pieces)
        self.cells: list[Spot] = []
        """The square cells, in the order added."""
        self._places: list[Spot] = []
        self._lines: list[tuple[Point, Point, int | None]] = []
        self._labels: list[tuple[Point, str]] = []
        self._moves: list[tuple[object, tuple[Spot, ...], str | None]] = []

    @classmethod
    def grid(cls, width: int, height: int, *, shared_pieces: bool = False) -> Picture:
        """An empty grid with its coordinates. Its `cells` run row by row from `a1`, at the bottom left."""
        if not (1 <= width <= 26 and 1 <= height <= 99):
            raise InvalidError(f"a grid has 1 to 26 columns and 1 to 99 rows, not {width} and {height}")
        picture = cls(width + 2 * MARGIN, height + 2 * MARGIN, shared_pieces=shared_pieces)
        letters = [chr(ord("a") + column) for column in range(width)]
        for column, letter in enumerate(letters):
            picture.label((MARGIN + column + 0.5, height + 1.5 * MARGIN), letter)
        for row in range(height):
            y = MARGIN + height - row - 0.5
            picture.label((MARGIN / 2, y), row + 1)
            for column, letter in enumerate(letters):
                picture.cell((MARGIN + column + 0.5, y), f"{letter}{row + 1}")
        return picture

    def cell(self, at: Point, name: str) -> Spot:
        """Adds a square cell of side 1. Its name is read out by screen readers."""
        self.cells.append(self._add(Spot("cell", at, name)))
        return self.cells[-1]

    def hexagon(self, at: Point, name: str) -> Spot:
        """Adds a hexagonal cell, 1 wide, with a corner at the top. Rows of them are 0.866 apart."""
        return self._add(Spot("hexagon", at, name))

    def point(self, at: Point, name: str) -> Spot:
        """Adds a dot on which a piece can stand, as where lines meet."""
        return self._add(Spot("point", at, name))

    def hole(self, at: Point, name: str) -> Spot:
        """Adds a cell with a round hole in it."""
        return self._add(Spot("hole", at, name))

    def slot(self, at: Point, name: str, side: float = 1) -> Spot:
        """Adds a square place beside the board, for a reserve or a hand."""
        return self._add(Spot("slot", at, name, (_length(side), side)))

    def area(self, at: Point, name: str, width: float, height: float) -> Spot:
        """Adds an invisible rectangle to click, such as a whole column."""
        return self._add(Spot("area", at, name, (_length(width), _length(height))))

    def vertex(self, at: Point, name: str) -> Spot:
        """Adds a graph's vertex, with its name written in it."""
        return self._add(Spot("vertex", at, name))

    def edge(self, start: Point, end: Point, name: str, owner: Owner = None) -> Spot:
        """Adds a line that can be clicked, in its owner's colour."""
        return self._add(Spot("edge", start, name, _point(*end), _ink(owner) or None))

    def line(self, start: Point, end: Point, owner: Owner = None) -> None:
        """Draws a line under all places. An owner makes it a player's border."""
        self._lines.append((_point(*start), _point(*end), _ink(owner) or None))

    def label(self, at: Point, text: object) -> None:
        """Writes a few small letters, such as a coordinate."""
        self._labels.append((_point(*at), str(text)))

    def add_move(self, move: object, *clicks: Spot, caption: str | None = None) -> None:
        """Says which places to click, in order, for a move. One that is not legal is left out.

        A legal move that is never added gets a button. Where moves have the same clicks, the page
        asks which is meant, and offers each `caption`.
        """
        if not clicks or not all(isinstance(click, Spot) for click in clicks):
            raise InvalidError(f"the move {move!r} needs one or more of the picture's places to click")
        self._moves.append((move, clicks, None if caption is None else str(caption)))

    def _add(self, spot: Spot) -> Spot:
        self._places.append(spot)
        return spot
