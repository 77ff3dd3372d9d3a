import functools
import random

import numpy as np
import pytest

import retrograde

KALAH = "kalah:holes=3,seeds=2"


class Coins:
    """Take a coin from either end of a row. A coin of 0 gives another turn."""

    def __init__(self, coins):
        self.coins = tuple(coins)

    def start(self):
        return self.coins, 0, 1

    def to_move(self, position):
        return position[2]

    def moves(self, position):
        return ["left", "right"]

    def play(self, position, end):
        coins, lead, mover = position
        coin, rest = (coins[0], coins[1:]) if end == "left" else (coins[-1], coins[:-1])
        return rest, lead + (coin if mover == 1 else -coin), mover if coin == 0 else 3 - mover

    def outcome(self, position):
        coins, lead, _ = position
        return None if coins else 1 if lead > 0 else 2 if lead < 0 else "draw"

    def margin(self, position):
        return position[1] if position[2] == 1 else -position[1]


@functools.cache
def minimax(position):
    rules = Coins(())
    if rules.outcome(position) is not None:
        return rules.margin(position)
    after = [rules.play(position, end) for end in rules.moves(position)]
    return max(minimax(each) * (1 if each[2] == position[2] else -1) for each in after)


@pytest.mark.parametrize("seed", range(6))
def test_a_scored_game_has_the_margins_of_a_plain_minimax(seed):
    rules = Coins(random.Random(seed).choices(range(-3, 9), k=7))
    solution, expected = retrograde.solve(rules), minimax(rules.start())
    probe = solution.probe()
    assert probe.score == probe.moves[0].score == expected
    assert all(solution.evaluate(valued.after).score == minimax(valued.after) for valued in probe.moves)
    assert solution.best_line()[-1].after[1] == expected
    assert retrograde.Game(rules).prove(exact=True).margin == expected


def test_a_false_margin_is_refused():
    class Halves(Coins):
        def margin(self, position):
            return 0.5

    class Backward(Coins):
        def margin(self, position):
            return -super().margin(position)

    with pytest.raises(retrograde.RulesError, match="whole number"):
        retrograde.solve(Halves([1, 2]))
    with pytest.raises(retrograde.RulesError, match="has won"):
        retrograde.solve(Backward([1, 2]))


def test_a_scored_game_with_a_cycle_is_refused():
    class Passing(Coins):
        def moves(self, position):
            return ["left", "pass"]

        def play(self, position, end):
            return (*position[:2], 3 - position[2]) if end == "pass" else super().play(position, end)

    with pytest.raises(retrograde.InvalidError, match="pass pass"):
        retrograde.solve(Passing([1, 2]))


def test_built_in_games_give_scores():
    probe = retrograde.solve(KALAH).probe()
    assert (probe.score, str(probe), probe.best_moves) == (4, "win by 4", ["2"])
    assert [valued.score for valued in probe.moves] == [4, 0, -8]
    found = retrograde.Game(KALAH).prove(exact=True, all=True)
    assert [move.margin for move in found.moves] == [4, 0, -8]
    assert retrograde.solve("mnk").evaluate().score is None


def test_arrays_hold_scores_from_a_table_and_from_search():
    solution = retrograde.solve(KALAH)
    for source in solution, retrograde.Game(KALAH):
        arrays = retrograde.DataSet(source, 20, played=True).arrays()
        for row, text in enumerate(arrays["position"]):
            probe = solution.probe(solution.game.position(str(text)))
            scores = arrays["move_score"][row][arrays["legal"][row]]
            assert sorted(scores, reverse=True) == [valued.score for valued in probe.moves]
            assert arrays["score"][row] == probe.score
            assert np.sum(arrays["best"][row]) == len(probe.best_moves)


def test_sums_give_grundy_values_with_no_table():
    found = retrograde.Game("kayles:pins=63").prove("6 9-10")
    assert (found.grundy, found.remoteness) == (2, None)
    assert found.parts == (("1-5", 4), ("7-8", 2), ("11-63", 4))
    rows = retrograde.sweep("octal", code="0.77", heap=range(6))
    assert [row["grundy"] for row in rows] == [0, 1, 2, 3, 1, 4]
