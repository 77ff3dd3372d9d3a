"""Where the time goes in solving a game written in Python. Times are the best of several runs.

whole      `retrograde.solve`, with no saved table
rules      exactly the calls that a solve makes of the game, from a loop in C, with nothing else done
not rules  the whole less the rules: hashing the source; encoding, finding and sorting the positions;
           the explored engine; and the writing of the table
"""

import argparse
import tempfile
import time
import timeit
from collections import deque
from collections.abc import Callable
from typing import Any

import retrograde

Board = tuple[int, ...]


class ThreeInARow:
    """Tic-tac-toe on 4 by 3 cells, written plainly: 111,973 positions."""

    def __init__(self, width: int = 4, height: int = 3) -> None:
        self.cells = width * height
        self.lines = [
            tuple((y + step * down) * width + x + step * across for step in range(3))
            for y in range(height)
            for x in range(width)
            for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
            if 0 <= x + 2 * across < width and y + 2 * down < height
        ]

    def start(self) -> Board:
        return (0,) * self.cells

    def to_move(self, board: Board) -> int:
        return 1 if board.count(1) == board.count(2) else 2

    def moves(self, board: Board) -> list[int]:
        return [cell for cell, mark in enumerate(board) if not mark]

    def play(self, board: Board, cell: int) -> Board:
        return (*board[:cell], self.to_move(board), *board[cell + 1 :])

    def outcome(self, board: Board) -> retrograde.Outcome:
        for line in self.lines:
            if board[line[0]] and all(board[cell] == board[line[0]] for cell in line):
                return board[line[0]]
        return None if 0 in board else retrograde.DRAW


class TakeAway:
    """The worst case, with rules that do next to nothing: take 1, 2 or 3 of 50,000 counters."""

    def start(self) -> tuple[int, int]:
        return 50_000, 1

    def to_move(self, position: tuple[int, int]) -> int:
        return position[1]

    def moves(self, position: tuple[int, int]) -> range:
        return range(1, min(3, position[0]) + 1)

    def play(self, position: tuple[int, int], taken: int) -> tuple[int, int]:
        return position[0] - taken, 3 - position[1]

    def outcome(self, position: tuple[int, int]) -> retrograde.Outcome:
        return None if position[0] else 3 - position[1]


def calls_of(game: retrograde.Rules[Any, Any]) -> tuple[int, Callable[[], None]]:
    """The number of positions, and a function that makes the calls that solving needs."""
    seen, live, origins, moves = {game.start(): None}, [], [], []
    waiting = list(seen)
    while waiting:
        position = waiting.pop()
        if game.outcome(position) is not None:
            continue
        live.append(position)
        for move in game.moves(position):
            origins.append(position)
            moves.append(move)
            if (after := game.play(position, move)) not in seen:
                seen[after] = None
                waiting.append(after)

    def replay() -> None:
        for calls in (
            map(game.outcome, seen),
            map(game.to_move, live),
            map(game.moves, live),
            map(game.play, origins, moves),
        ):
            deque(calls, maxlen=0)

    return len(seen), replay


def measure(game: retrograde.Rules[Any, Any], runs: int, clock: Callable[[], float]) -> None:
    positions, replay = calls_of(game)
    with tempfile.TemporaryDirectory() as tables:
        tasks = (lambda: retrograde.solve(game, tables=tables, force=True), replay)
        rounds = [
            [timeit.timeit(task, "gc.enable()", clock, number=1) for task in tasks] for _ in range(runs)
        ]
    whole, rules = map(min, zip(*rounds, strict=True))
    parts = "".join(f"{part:>10.3f} s {part / whole:>4.0%}" for part in (rules, whole - rules))
    print(f"{type(game).__name__:<12}{positions:>10,}{whole:>8.3f} s{parts}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the solving of games written in Python.")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--cpu", action="store_true", help="count the CPU time of all threads, not wall time")
    arguments = parser.parse_args()
    print(f"{'game':<12}{'positions':>10}{'whole':>10}{'rules':>17}{'not rules':>17}")
    for game in (ThreeInARow(), TakeAway()):
        measure(game, arguments.runs, time.process_time if arguments.cpu else time.perf_counter)


if __name__ == "__main__":
    main()
