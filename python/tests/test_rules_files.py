import pickle
from pathlib import Path

import pytest

import retrograde
from retrograde import Game


@pytest.fixture
def pawns():
    path = Path("My Games/Pawns.rules")
    path.parent.mkdir()
    path.write_text('extends "hexapawn"\n')
    return path


def test_a_rules_file_stands_for_a_game(pawns):
    game = Game(f"{pawns}:width=4")
    assert game == Game(pawns, width=4) != Game(pawns)
    solution = retrograde.solve(game)
    assert str(solution.evaluate()) == "win in 5"
    assert retrograde.load(f"{pawns}:width=4").path == solution.path


def test_tables_and_pickles_outlive_the_file(pawns):
    position = Game(pawns, width=4).start.play("a1-a2")
    table, pickled = retrograde.solve(position.game).path, pickle.dumps(position)
    pawns.unlink()
    assert pickle.loads(pickled) == position
    assert str(retrograde.load(table).evaluate(position)) == "loss in 4"
    with pytest.raises(retrograde.InvalidError, match="cannot read"):
        Game(pawns)


def test_an_edited_file_is_another_game(pawns):
    before = Game(pawns)
    pawns.write_text('extends "hexapawn"\nmove left, right: me . -> . me\n')
    assert Game(pawns) != before
    with pytest.raises(retrograde.InvalidError, match="other rules"):
        retrograde.solve(Game(pawns)).evaluate(before.start)
