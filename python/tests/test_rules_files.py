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


PAIR = """
    option width = 3 in 2..5
    board grid(width, 1)
    move . -> me
    win line(2, me)
    draw no move
"""


def test_a_game_is_made_from_the_text_of_a_file():
    game = retrograde.Game(PAIR, width=4)
    assert game == pickle.loads(pickle.dumps(game)) != retrograde.Game(PAIR.replace("win", "lose"), width=4)
    assert str(retrograde.solve(PAIR).evaluate()) == str(retrograde.load(PAIR).evaluate()) == "win in 3"
    assert retrograde.Game.from_rules('extends "hexapawn"', "pawns").name == "pawns.rules"
    with pytest.raises(retrograde.InvalidError, match=r"game\.rules:4"):
        retrograde.Game(PAIR.replace("-> me", "-> mee"))


def test_sweeps_take_names_files_and_games(tmp_path):
    (tmp_path / "pair.rules").write_text(PAIR)
    for family in (tmp_path / "pair.rules", "pair.rules", retrograde.Game(PAIR, width=5)):
        assert [row["value"] for row in retrograde.sweep(family, width=range(2, 4))] == ["draw", "win"]
    assert [row["grundy"] for row in retrograde.sweep("kayles:pins=1..5")] == [1, 2, 3, 1, 4]
