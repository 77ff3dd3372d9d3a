import csv
import math
import os
import pickle
import signal
import subprocess
import threading
import time
from pathlib import Path
from xml.etree import ElementTree

import pandas
import pytest

import retrograde
from retrograde import Game

PROJECT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("RETROGRADE_BINARY", PROJECT / "target/release/retrograde")).resolve()


def test_values_match_the_reference():
    with (PROJECT / "tests/data/ramsey-positions.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["game"] == "ramsey"]
    assert rows
    found = retrograde.solve("ramsey").evaluate_many(row["moves"] for row in rows)
    assert [(one.value, str(one.remoteness)) for one in found] == [
        (row["value"], row["remoteness"]) for row in rows
    ]
    assert all(
        str(one.grundy) == row["grundy"] for one, row in zip(found, rows, strict=True) if row["grundy"]
    )


def test_a_probe_values_every_move_best_first():
    solution = retrograde.solve("mnk")
    probe = solution.probe("b2 b1")
    assert (probe.to_move, str(probe), len(probe.moves)) == (1, "win in 5", 7)
    assert (probe.moves[-1].move, probe.moves[-1].value) == ("b3", "draw")
    assert sorted(probe.best_moves) == ["a1", "a2", "a3", "c1", "c2", "c3"]
    assert all(valued.after == probe.position.play(valued.move) for valued in probe.moves)
    assert solution.probe_many([probe.position, ["b2", "b1"]] * 600) == [probe] * 1200
    line = solution.best_line(probe.position)
    assert (len(line), line[-1].after.winner) == (5, 1)
    assert len(solution.best_line()) == 9


def test_moves_need_no_table(tables):
    game = Game("mnk")
    assert len(game.start.moves) == 9
    won = game.start.play("a1 b1 a2 b2 a3")
    assert (won.finished, won.winner, won.moves) == (True, 1, [])
    assert not tables.exists()


@pytest.mark.parametrize("name", retrograde.games())
def test_positions_are_read_back_pickled_and_drawn(name):
    game = Game(name)
    position = game.start.play(game.start.moves[0])
    assert {position, game.position(position.text), pickle.loads(pickle.dumps(position))} == {position}
    assert position != game.start
    assert ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg")


def test_a_notebook_shows_a_probe_with_its_board():
    page = ElementTree.fromstring(retrograde.solve("mnk").probe("b2 b1")._repr_html_())
    assert page[0].tag.endswith("svg")
    assert [cell.text for cell in page.iter("th")] == ["win in 5", "draw"]


def test_options_may_be_keywords():
    assert Game("ramsey:colours=1", n=5, misere=True) == Game("Ramsey:misere=true,n=5,colors=1")
    assert Game("ramsey", n=5) != Game("ramsey")


def test_counts_are_exact_ints(tmp_path):
    assert Game("gobblers").count()["total"] == 1_484_719_012
    counted = Game("mnk").count("b2", plies=2, out=tmp_path / "report")
    assert [ply["live"] for ply in counted["plies"]] == [1, 8, 56]
    assert (tmp_path / "report/report.html").exists()
    assert Game("ramsey").count(plies=0)["move_orders"] == math.factorial(15) * 2**15


def test_statistics_have_int_counts_and_text_notation(tmp_path):
    stats = retrograde.solve("sim").stats(out=tmp_path / "report")
    assert stats["live_classes"] == 2250
    assert {"value": "loss", "remoteness": 1, "count": 21054} in stats["outcomes"]
    assert (tmp_path / "report/report.html").exists()
    stats = retrograde.solve("kayles:pins=5").stats(full=True)
    assert isinstance(stats["moves"], int)
    assert {type(text) for text in (stats["position"], *stats["longest_win"]["line"])} == {str}


def test_tables_are_saved_and_loaded(tmp_path):
    with pytest.raises(retrograde.MissingTableError, match="sim has no table"):
        retrograde.load("sim")
    solved = retrograde.solve("sim")
    assert retrograde.load("sim").path == solved.path
    copy = retrograde.solve("sim", out=tmp_path / "表 1.rgt").path
    for loaded in (retrograde.load(copy), retrograde.load(copy.name), retrograde.load("sim", copy)):
        assert (loaded.game, loaded.evaluate().value) == (Game("sim"), "loss")
    with pytest.raises(retrograde.TableError, match="other rules"):
        retrograde.load("ramsey", copy)
    copy.write_bytes(copy.read_bytes()[:-9])
    with pytest.raises(retrograde.TableError, match="damaged"):
        retrograde.load(copy)


def test_a_table_from_a_position_covers_no_earlier_one():
    solution = retrograde.solve("sim", root="1-2 3-4")
    assert solution.probe().position == Game("sim").start.play("1-2 3-4")
    with pytest.raises(retrograde.NotCoveredError):
        solution.probe("")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Game("ramsy"), retrograde.InvalidError, "ramsey"),
        (lambda: Game("ramsey", n=-1), retrograde.InvalidError, "-1"),
        (lambda: Game("mnk").start.play("a1 a1"), ValueError, "move 2"),
        (lambda: Game("mnk").position("nonsense"), ValueError, "not a possible position"),
        (lambda: retrograde.solve("mnk").probe(Game("sim").start), ValueError, "is of sim"),
        (lambda: retrograde.solve("mnk").probe(Game("mnk:width=4").start), ValueError, "is of mnk:width=4"),
        (lambda: retrograde.solve("mnk").probe_many("a1 b2"), TypeError, "several positions"),
        (lambda: retrograde.solve("mnk", threads=0), ValueError, "threads"),
        (lambda: retrograde.solve("mnk", memory=-1), ValueError, "memory"),
        (lambda: retrograde.solve("gobblet"), retrograde.TooLargeError, "too large"),
        (lambda: retrograde.solve("mnk", out="."), IsADirectoryError, "cannot write"),
        (lambda: retrograde.load("absent.rgt"), FileNotFoundError, "absent.rgt"),
        (lambda: retrograde.load(__file__), retrograde.TableError, "not a Retrograde table"),
    ],
)
def test_mistakes_raise(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_other_threads_run_during_a_solve_and_ctrl_c_stops_it(tables):
    def interrupt_once_under_way():
        while not tables.exists():
            time.sleep(0.01)
        signal.raise_signal(signal.SIGINT)

    # A shell starts background jobs with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt_once_under_way, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        retrograde.solve("connect4:width=5,height=5")
    assert list(tables.iterdir()) == []


@pytest.mark.parametrize("name", ["mnk", "kayles:pins=6", "sim"])
def test_pandas_reads_an_export_with_no_options(name):
    subprocess.run([BINARY, "export", name, "--out", "data.csv", "--quiet"], check=True)
    frame = pandas.read_csv("data.csv")
    solution = retrograde.solve(name)
    sample = frame.sample(min(len(frame), 300), random_state=0)
    probes = solution.probe_many(map(solution.game.position, sample.position))
    assert len(probes) > 10
    for row, probe in zip(sample.itertuples(), probes, strict=True):
        remoteness = None if pandas.isna(row.remoteness) else row.remoteness
        assert (row.to_move, row.value, remoteness) == (probe.to_move, probe.value, probe.remoteness)
        assert row.best_moves.split() == probe.best_moves


def test_a_doubtful_first_line_of_a_graph_file_gives_a_warning(tmp_path):
    path = tmp_path / "counted.txt"
    path.write_text("4 3\n2 1\n2 3\n4 1\n")
    with pytest.warns(UserWarning, match="may be the counts"):
        assert len(Game(f"ramsey:colours=1,graph=@{path}").start.moves) == 4
    assert len(Game(f"ramsey:colours=1,graph=@{path}:header").start.moves) == 3
