import doctest
import re
import sys
from pathlib import Path

import grade_agent
import pytest
import solve_open_spiel

import retrograde

MANUAL = Path(__file__).resolve().parents[2] / "docs"


@pytest.mark.parametrize("page", ["python.md", "python-games.md", "data-sets.md"])
def test_the_manual_is_true(page):
    scope, runner = {"__name__": "__main__"}, doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for language, code in re.findall(
        r"^```(python|pycon)\n(.*?)^```", (MANUAL / page).read_text("utf-8"), re.M | re.S
    ):
        if language == "python":
            exec(code, scope)
        else:
            session = doctest.DocTestParser().get_doctest(code, scope, page, None, 0)
            runner.run(session, clear_globs=False)
            scope = session.globs
    if "DrawnHeaps" in scope:
        assert retrograde.Game(scope["DrawnHeaps"](2, 3)).start.svg()
    assert runner.tries > 5
    assert runner.failures == 0


def test_open_spiel_tic_tac_toe_is_a_draw(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["solve_open_spiel.py", "tic_tac_toe"])
    solve_open_spiel.main()
    assert capsys.readouterr().out.startswith("tic_tac_toe: draw for player 1, 4,520 live positions")


@pytest.mark.parametrize("name", ["dots_and_boxes(num_rows=1,num_cols=2)", "nim(pile_sizes=1;2;4)"])
def test_open_spiel_states_that_look_alike_are_worth_the_same(name):
    merged, apart = (retrograde.solve(solve_open_spiel.OpenSpielGame(name, flag)) for flag in (False, True))
    assert merged.stored_positions < apart.stored_positions
    assert [(m.move, str(m)) for m in merged.probe().moves] == [(m.move, str(m)) for m in apart.probe().moves]


def test_open_spiel_games_of_chance_are_refused():
    with pytest.raises(ValueError, match="no chance"):
        solve_open_spiel.OpenSpielGame("kuhn_poker")


def test_agents_are_graded(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["grade_agent.py", "mnk", "--positions", "200"])
    grade_agent.main()
    kept = [float(share) for share in re.findall(r"([\d.]+)% ", capsys.readouterr().out)]
    assert 0 < kept[0] < kept[1] < kept[2] < kept[3] == 100
