"""A game written in Python gets what a built-in one has, and agrees with its built-in twin."""

import json
import pickle
import random
import signal
import sys
import time
import traceback
import urllib.error
import urllib.request

import pytest
from test_rules import Endless, Nim

import retrograde
from games import Divisors, Folded, Noughts
from retrograde import Game, Picture


def test_counts_and_statistics_are_those_of_the_twin():
    twin, twin_stats = Game("mnk").count(), retrograde.solve("mnk").stats(full=True)
    ours, our_stats = Game(Folded()).count(), retrograde.solve(Folded()).stats(full=True)
    for figures, expected in ((ours, twin), (our_stats, twin_stats)):
        differing = {name for name in expected if figures[name] != expected[name]}
        assert differing <= {"game", "symmetry", "position", "longest_win", "longest_loss"}
    assert (our_stats["live"], our_stats["live_classes"], our_stats["finished_classes"]) == (4520, 627, 138)
    assert retrograde.load(Folded()).stats((1, 2, 0, 0, 0, 0, 0, 0, 0))["value"] == "win"


def test_the_first_plies_of_an_endless_game_are_counted():
    assert [ply["live"] for ply in Game(Endless(1)).count(plies=3)["plies"]] == [1, 1, 1, 1]


def test_a_game_shares_its_table_with_its_rules_and_takes_a_root_and_misere_play(tables):
    assert retrograde.solve(Game(Noughts())).path == retrograde.load(Noughts()).path
    for options, twin in (({}, "mnk"), ({"misere": True}, "mnk:misere=true")):
        for root in (None, "a1 a2"):
            ours = retrograde.solve(Game(Folded(), **options), root=root).probe("a1 a2")
            expected = retrograde.solve(twin).probe("a1 a2")
            assert [(m.move, str(m)) for m in ours.moves] == [(m.move, str(m)) for m in expected.moves]


def test_the_picture_is_that_of_the_twin():
    assert Game(Noughts()).start.play("b2 a1").svg() == Game("mnk").start.play("b2 a1").svg()
    assert Game(Nim(2)).start.svg() is None


def test_every_kind_of_place_is_drawn():
    class Busy(Nim):
        def picture(self, position):
            picture = Picture(9, 2, shared_pieces=True)
            for x, add in enumerate((picture.hexagon, picture.point, picture.hole, picture.slot)):
                add((x + 0.5, 0.5), str(x)).put("green", "tile", label="Q<", count=7).light()
            picture.add_move(
                (0, 0), picture.vertex((5, 1), "v"), picture.area((6, 1), "a", 1, 2), caption="all"
            )
            picture.edge((7, 0), (8, 1), "e", 2)
            picture.line((0, 2), (9, 2))
            return picture

    assert Game(Busy(2)).start.svg().count("Q&lt;") == 4


@pytest.mark.parametrize("rules", [Divisors(6), Nim(1, 3), Noughts()])
def test_positions_and_moves_are_read_as_they_are_written(rules):
    game, rng = Game(rules), random.Random(0)
    for _ in range(10):
        position = game.start
        while not position.finished:
            position = position.play(rng.choice(position.moves))
            assert Game(rules).position(position.text).state == position.state
            assert len({position, game.wrap(position.state), pickle.loads(pickle.dumps(position))}) == 1


def test_the_default_notation():
    position = Game(Divisors(4)).start.play("2 4")
    assert position.text == "Pool(Taken({2,4},4),Side.LEFT)"
    assert Game(Nim(1, 2)).start.moves == ["0_0", "1_0", "1_1"]
    for text in ("print(1)", "Pool(1)", "Pool(1,2)", "Side.__class__", "[1]", "(" * 500, "", "1+1"):
        with pytest.raises(retrograde.InvalidError, match="not a possible position"):
            position.game.position(text)


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ({"move_text": lambda self, position, move: "a b"}, "one word"),
        ({"move_text": lambda self, position, move: "take"}, "both written 'take'"),
        ({"picture": lambda self, position: None}, "must give a Picture"),
        ({"position_text": lambda self, position: "a\nb"}, "one line"),
    ],
)
def test_a_broken_notation_is_explained(methods, message):
    start = Game(type("Broken", (Nim,), methods)(2)).start
    with pytest.raises(retrograde.RulesError, match=message):
        (start.moves, start.svg(), start.text)


class Faulty(Nim):
    def play(self, position, move):
        return super().play(position, move) if sum(position[0]) > 2 else 1 / 0


@pytest.mark.parametrize(
    "work",
    [
        lambda game: game.count(),
        lambda game: game.search(depth=6),
        lambda game: game.prove(),
        lambda game: game.start.play("0_0 1_2 1_0"),
        lambda game: retrograde.solve(game, root="0_2"),
        lambda game: retrograde.sweep(game),
        lambda game: list(retrograde.DataSet(game, 5)),
        lambda game: retrograde.DataSet(game, 5).export("rows.csv"),
    ],
)
def test_an_exception_comes_through_every_engine(work, capfd):
    with pytest.raises(ZeroDivisionError) as raised:
        work(Game(Faulty(3, 4)))
    assert "else 1 / 0" in traceback.extract_tb(raised.tb)[-1].line
    assert capfd.readouterr().err == ""


def test_search_is_guided_by_the_heuristic():
    class Centred(Noughts):
        def heuristic(self, board):
            return {0: 0, self.to_move(board): 1e9}.get(board[5], -1e9)

    found = Game(Centred()).search(depth=1)
    assert (found.move, found.value, found.estimate) == ("c2", None, 10_000)


def test_a_search_outlasts_its_memory_and_stops_at_ctrl_c():
    assert Game(Noughts(4, 4)).search(nodes=20_000, memory=2e6).move

    def interrupt(_):
        signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        Game(Nim(9, 19, 29, 39, 49)).search(time=60, progress=interrupt)


def test_progress_is_reported_and_can_stop_the_work(capsys):
    class Enough(Exception):
        pass

    def stop(progress):
        raise Enough(str(progress))

    with pytest.raises(Enough, match=r"Finding the positions: [\d,]+ so far"):
        retrograde.solve(Endless(1), progress=stop)
    Game("gobblet").search(time=0.6, progress=True)
    assert capsys.readouterr().err.count("\r") > 2


def test_sweeps():
    rows = retrograde.sweep(lambda one, two: Nim(one, two), one=range(1, 4), two=[1, 2], balance=4)
    assert [row["grundy"] for row in rows] == [one ^ two for one in (1, 2, 3) for two in (1, 2)]
    assert (rows[1]["game"], rows[1]["options"]) == ("Nim(one=1, two=2)", {"one": 1, "two": 2})
    assert rows[1]["balance"]
    assert retrograde.load(Nim(3, 2)).path.samefile(rows[-1]["table"])
    assert [row["value"] for row in retrograde.sweep(Game(Nim(1)), misere=[False, True])] == ["win", "loss"]
    with pytest.raises(retrograde.InvalidError, match="10,000 values"):
        retrograde.sweep(Noughts, width=range(200), height=range(200))


def ask(server, path, **body):
    data = json.dumps(body).encode() if body else None
    request = urllib.request.Request(server.url + path, data, {"content-type": "application/json"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as answer:
        return json.load(answer)


def test_games_are_served(capfd):
    with retrograde.Server(Noughts(), Noughts(4, 3), Faulty(2), "sim") as server:
        assert server.games == ["noughts", "noughts-2", "faulty", "sim"]
        assert "Three in a row wins." in str(ask(server, "api/games"))
        position = ask(server, "api/position", game="noughts-2", moves="d1")
        assert len(position["picture"]["moves"]) == 11
        assert ask(server, "api/analysis", game="noughts", moves="a1 a2")["value"] == "win"
        with pytest.raises(urllib.error.HTTPError) as refused:
            ask(server, "api/position", game="faulty")
        assert json.load(refused.value)["error"] == "ZeroDivisionError: division by zero"
    assert "else 1 / 0" in capfd.readouterr().err
    with pytest.raises(urllib.error.URLError):
        ask(server, "api/games")


def test_the_page_solves_a_game_and_outlives_its_exceptions():
    class Unlucky(Folded):
        def picture(self, board):
            return 1 / 0 if board[0] else super().picture(board)

    with retrograde.Server(Unlucky()) as server:
        assert "Three in a row wins." in str(ask(server, "api/games"))
        ask(server, "api/solve", game="unlucky")
        while (state := ask(server, "api/table", game="unlucky")["state"]) == "solving":
            time.sleep(0.05)
        assert ask(server, "api/probe", game="unlucky", moves="b2 b1")["remoteness"] == 5, state
        with pytest.raises(urllib.error.HTTPError, match="500"):
            ask(server, "api/position", game="unlucky", moves="a1")
    assert retrograde.load(Unlucky()).stored_positions == 627


def test_python_ends_cleanly_with_work_in_hand(run_python):
    code = f"""
        import sys
        sys.path[:] = {sys.path!r}
        import games, retrograde, test_own_games
        server = retrograde.Server(games.Noughts(4, 3))
        test_own_games.ask(server, "api/solve", game="noughts")
        rows = iter(retrograde.DataSet(games.Noughts(4, 3), 1000, after=6))
        print(next(rows).to_move)
    """
    assert run_python(code) in ("1", "2")
