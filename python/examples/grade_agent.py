"""Grades agents against perfect play. To grade your own, pass it to `retrograde.grade`.

python grade_agent.py sim
python grade_agent.py connect4:width=4,height=4 --positions 2000
"""

import argparse
import random
import sys
from collections.abc import Callable

import retrograde
from retrograde import Position

Agent = Callable[[Position], str]


def lookahead_agent(plies: int, rng: random.Random) -> Agent:
    """An agent that sees this many plies ahead, and picks at random among the moves that look best."""

    def score(position: Position, player: int, depth: int) -> int:
        if position.finished or depth == 0:
            return 0 if position.winner is None else (1 + depth) * (1 if position.winner == player else -1)
        scores = (score(position.play(move), player, depth - 1) for move in position.moves)
        return max(scores) if position.to_move == player else min(scores)

    def choose(position: Position) -> str:
        moves = rng.sample(position.moves, len(position.moves))
        if plies == 0:
            return moves[0]
        return max(moves, key=lambda move: score(position.play(move), position.to_move, plies - 1))

    return choose


def main() -> None:
    parser = argparse.ArgumentParser(description="Grade some simple agents against perfect play.")
    parser.add_argument("game", nargs="?", default="sim")
    parser.add_argument("--positions", type=int, default=500, help="how many to grade on")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    try:
        solution = retrograde.solve(arguments.game)
    except retrograde.RetrogradeError as error:
        sys.exit(f"error: {error}")

    rng = random.Random(arguments.seed)
    positions = retrograde.DataSet(solution, arguments.positions, seed=arguments.seed, critical=True)
    count = sum(1 for _ in positions)
    if not count:
        sys.exit("error: found no position in which a mistake can be made")
    agents: dict[str, Agent] = {
        "random": lookahead_agent(0, rng),
        "sees 1 ply": lookahead_agent(1, rng),
        "sees 2 plies": lookahead_agent(2, rng),
        "perfect": lambda position: solution.probe(position).best_moves[0],
    }
    print(f"{solution.game.name}: {count:,} positions in which a mistake can be made\n")
    print(f"{'agent':<14}{'keeps the result':>18}{'plays a best move':>20}")
    for name, agent in agents.items():
        result = retrograde.grade(agent, positions)
        print(f"{name:<14}{result.kept:>18.1%}{result.best:>20.1%}")


if __name__ == "__main__":
    main()
