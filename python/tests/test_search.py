import signal

import pytest
from test_rules import RandomGraph

import retrograde
from games import Divisors, Folded
from retrograde import Game


@pytest.mark.parametrize(
    "game", [Game("connect4:width=4,height=3"), Game("hexapawn"), Game(Divisors(7)), Game(Folded())]
)
def test_proofs_agree_with_the_table(game):
    probes = list(retrograde.DataSet(retrograde.solve(game), 20))
    positions = [probe.position for probe in probes]
    assert [found.value for found in game.prove_many(positions)] == [probe.value for probe in probes]
    for found, probe in zip(game.prove_many(positions, exact=True, all=True), probes, strict=True):
        assert (str(found), found.move in probe.best_moves) == (str(probe), True)
        assert {m.move: str(m) for m in found.moves} == {m.move: str(m) for m in probe.moves}


def test_games_with_cycles_and_extra_turns_are_proven():
    for seed in range(30):
        expected = retrograde.solve(RandomGraph(seed)).evaluate()
        assert str(Game(RandomGraph(seed)).prove(exact=True)) == str(expected), seed


def test_an_exact_value_has_its_line():
    game = Game("connect4")
    found = game.prove("4455", exact=True)
    assert (str(found), game.start.play("4455").play(found.line).winner) == ("win in 3", 1)
    assert game.prove("4 1 4 1 4 1 4").move is None


def test_limits_leave_values_unproven():
    game = Game("gobblet")
    assert game.prove(nodes=100).value is None
    every = game.prove(all=True, time=0.01)
    assert sorted(every.unsettled) == sorted(game.start.moves)
    searched = game.search(depth=2, all=True)
    assert (searched.value, searched.depth, len(searched.moves)) == (None, 2, len(game.start.moves))
    assert str(Game("mnk").search("b2 b1", depth=9)) == "win in 5"


def test_ctrl_c_stops_a_proof():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        Game("gobblet").prove(progress=lambda _: signal.raise_signal(signal.SIGINT), time=60)


@pytest.mark.parametrize(
    "limit", [{"time": 0}, {"time": float("nan")}, {"time": "1s"}, {"depth": 251}, {"nodes": 0.5}]
)
def test_bad_limits_are_refused(limit):
    with pytest.raises(retrograde.InvalidError, match=f"{next(iter(limit))} must be"):
        Game("mnk").search(**limit)
