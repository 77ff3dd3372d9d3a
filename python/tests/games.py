"""Games written in Python, for several files of tests."""

import enum
from dataclasses import dataclass
from typing import NamedTuple

from benchmark import ThreeInARow

from retrograde import Picture


class Noughts(ThreeInARow):
    """Three in a row wins.

    The players mark a cell in turn.
    """

    def __init__(self, width=3, height=3):
        super().__init__(width, height)
        self.width, self.height = width, height

    def move_text(self, board, cell):
        return f"{'abcd'[cell % self.width]}{cell // self.width + 1}"

    def picture(self, board):
        picture = Picture.grid(self.width, self.height)
        for cell, (mark, spot) in enumerate(zip(board, picture.cells, strict=True)):
            if mark:
                spot.put(mark, "mark")
            picture.add_move(cell, spot)
        return picture


class Folded(Noughts):
    def canonical(self, board):
        rows, images = [board[start : start + 3] for start in (0, 3, 6)], []
        for _ in range(4):
            rows = list(zip(*rows[::-1], strict=True))
            images += [tuple(rows), tuple(rows[::-1])]
        return min(images)


class Side(enum.Enum):
    LEFT = 1
    RIGHT = 2


class Taken(NamedTuple):
    numbers: frozenset
    last: int | None


@dataclass(frozen=True)
class Pool:
    taken: Taken
    side: Side


class Divisors:
    """Take a number that divides the last or is a multiple of it. Its positions hold every kind of value."""

    def __init__(self, size):
        self.size = size

    def start(self):
        return Pool(Taken(frozenset(), None), Side.LEFT)

    def to_move(self, pool):
        return pool.side.value

    def moves(self, pool):
        numbers, last = pool.taken
        free = set(range(1, self.size + 1)) - numbers
        return sorted(n for n in free if last is None or n % last == 0 or last % n == 0)

    def play(self, pool, number):
        return Pool(Taken(pool.taken.numbers | {number}, number), Side(3 - pool.side.value))

    def outcome(self, pool):
        return None if self.moves(pool) else 3 - pool.side.value
