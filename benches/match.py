#!/usr/bin/env python3
"""Plays two builds of Retrograde against each other by `search`, and prints the first one's score.

Each random opening is played twice, with the sides exchanged.
A search has one thread, and games run side by side.
"""

import argparse
import json
import os
import random
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

OPENING_PLIES = 4
# A game that is still going on after this many plies is scored as a draw.
LONGEST_GAME = 120


@dataclass(frozen=True)
class Match:
    """The terms of a match, in a game whose turns alternate."""

    programs: tuple[str, str]
    game: str
    time: str

    def search(self, side: int, moves: list[str], *limits: str) -> dict[str, Any]:
        """One program's answer."""
        command = [self.programs[side], "search", self.game, "--moves", " ".join(moves), *limits]
        done = subprocess.run([*command, "--threads", "1", "--json"], check=True, capture_output=True)
        answer: dict[str, Any] = json.loads(done.stdout)
        return answer

    def opening(self, seed: int) -> list[str]:
        """Random moves."""
        chance, moves = random.Random(seed), list[str]()
        for _ in range(OPENING_PLIES):
            legal = self.search(0, moves, "--all", "--depth", "1")["moves"]
            moves.append(chance.choice(sorted(each["move"] for each in legal)))
        return moves

    def play(self, number: int) -> str:
        """The first program's result. A proof ends the game, and a position's third occurrence draws it."""
        moves, seen = self.opening(number // 2), Counter[str]()
        while len(moves) < LONGEST_GAME:
            side = (len(moves) + number) % 2
            found = self.search(side, moves, "--time", self.time)
            # Release 0.1.0 does not give the position, so only the first program's turns are counted.
            seen.update([found["position"]] if side == 0 else [])
            if found["value"] in ("win", "loss"):
                return "won" if (found["value"] == "win") == (side == 0) else "lost"
            if found["value"] == "draw" or 3 in seen.values():
                break
            moves.append(found["move"])
        return "drawn"


def main() -> None:
    """Plays the match."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs=2, metavar="PROGRAM")
    parser.add_argument("--game", default="gobblet")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--time", default="200ms", help="for each move")
    options = parser.parse_args()
    match = Match(tuple(options.programs), options.game, options.time)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = Counter(pool.map(match.play, range(options.games)))
    score = (results["won"] + results["drawn"] / 2) / options.games
    print(f"{results['won']} won, {results['drawn']} drawn, {results['lost']} lost: {score:.1%}")


if __name__ == "__main__":
    main()
