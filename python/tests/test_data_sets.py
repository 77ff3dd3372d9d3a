import pickle
import random
from pathlib import Path

import numpy
import pandas
import pytest
from test_rules import Endless

import retrograde
from games import Divisors, Folded, Noughts
from retrograde import DataSet, Game

SIGN = {"win": 1, "draw": 0, "loss": -1}


def numbers(worth):
    return SIGN[worth.value], -1 if worth.remoteness is None else worth.remoteness


@pytest.mark.parametrize(
    "name",
    [
        "ramsey:n=5,full=loss",
        "gobblers:sizes=2,pieces=1,reserve=nested",
        "connect4:width=4,height=3",
        "kayles:pins=6",
        "kalah:holes=3,seeds=1",
        "hex:side=3",
        "tapatan",
        "dots-and-boxes:width=2,height=1",
    ],
)
def test_arrays_say_what_the_table_does_and_tell_positions_apart(name):
    solution = retrograde.solve(name)
    data = DataSet(solution, 150, seed=1)
    arrays, moves = data.arrays(), numpy.array(data.encoding.moves)
    assert len({planes.tobytes() for planes in arrays["planes"]}) == len(arrays["position"]) > 20
    assert len(set(data.encoding.planes)) == arrays["planes"].shape[1]
    for row, text in enumerate(arrays["position"]):
        probe, at = solution.probe(solution.game.position(text)), {k: v[row] for k, v in arrays.items()}
        assert (at["value"], at["remoteness"], at["to_move"]) == (*numbers(probe), probe.to_move)
        assert at["grundy"] == (-1 if probe.grundy is None else probe.grundy)
        columns = zip(moves, at["legal"], at["move_value"], at["move_remoteness"], strict=True)
        assert {move: (value, plies) for move, legal, value, plies in columns if legal} == {
            valued.move: numbers(valued) for valued in probe.moves
        }
        assert set(moves[at["best"]]) == set(probe.best_moves)
        assert all((seen == at[key]).all() for key, seen in data.encoding.observe(probe.position).items())


def test_planes_are_the_board():
    def planes(game, moves):
        encoding = DataSet(game, 1).encoding
        return dict(
            zip(encoding.planes, encoding.observe(game.start.play(moves))["planes"].tolist(), strict=True)
        )

    expected = {
        "red cross": [[0, 1, 0], [0, 0, 0], [1, 0, 0]],
        "blue ring": [[0, 0, 0], [0, 0, 1], [0, 0, 0]],
        "second player to move": [[1] * 3] * 3,
    }
    assert planes(Game("mnk"), "b1 c2 a3") == planes(Game(Noughts()), "b1 c2 a3") == expected
    assert planes(Game("ramsey:n=3"), "1-3r")["red edge"] == [[0, 0, 1], [0, 0, 0], [1, 0, 0]]
    covered = planes(Game("gobblers:sizes=2"), "1@a1 2@a1")
    assert covered["red disc 1"][0][0] == covered["blue disc 2"][0][0] == 1
    assert (covered["red disc 1 in slot 2"][2][2], covered["red disc 2 in slot 1"][2][2]) == (1, 2)


def test_batches_and_files_hold_the_same_rows():
    data = DataSet(retrograde.solve("mnk"))
    whole, batches = data.arrays(), list(data.batches(100))
    assert [len(batch["value"]) for batch in batches] == [100] * 6 + [27]
    assert data.export("rows.npz") == data.export("rows.parquet") == data.export("rows.csv") == 627
    saved = numpy.load("rows.npz")
    assert (tuple(saved["move_names"]), tuple(saved["plane_names"])) == (
        data.encoding.moves,
        data.encoding.planes,
    )
    for name, array in whole.items():
        assert array.dtype == saved[name].dtype
        assert array.flags.writeable
        assert (array == saved[name]).all()
        assert (array == numpy.concatenate([batch[name] for batch in batches])).all()

    table, text = pandas.read_parquet("rows.parquet"), pandas.read_csv("rows.csv")
    assert table.position.tolist() == text.position.tolist() == whole["position"].tolist()
    assert table.best_moves.map(" ".join).tolist() == text.best_moves.tolist()
    assert table.remoteness.fillna(-1).tolist() == whole["remoteness"].tolist()
    for row, probe in zip(table.itertuples(), data, strict=True):
        plies = numpy.nan_to_num(row.move_remoteness, nan=-1)
        listed = zip(row.moves, map(SIGN.get, row.move_values), plies, strict=True)
        assert list(listed) == [(valued.move, *numbers(valued)) for valued in probe.moves]


def test_finished_positions_and_no_positions():
    game = Game("mnk")
    finished = DataSet(game, positions=["a1 a2 b1 b2 c1"])
    assert (finished.arrays()["value"].tolist(), finished.arrays()["legal"].any()) == ([-1], False)
    finished.export("over.parquet")
    assert len(pandas.read_parquet("over.parquet").moves[0]) == 0
    nothing = DataSet(game, 5, after=9)
    assert (nothing.export("none.npz"), nothing.export("none.parquet"), list(nothing.batches())) == (0, 0, [])
    assert nothing.arrays()["planes"].shape == numpy.load("none.npz")["planes"].shape == (0, 3, 3, 3)


def worths(data):
    return [(str(p.position), str(p), {m.move: str(m) for m in p.moves}) for p in data]


@pytest.mark.parametrize(
    "game", ["connect4:width=4,height=3", "dots-and-boxes:width=2,height=1", "tapatan", Divisors(7)]
)
def test_search_labels_as_the_table_does(game, tables):
    searched = worths(DataSet(game, 15, seed=3))
    assert len(searched) == 15
    assert not tables.exists()
    assert searched == worths(DataSet(retrograde.solve(game), 15, seed=3, played=True))


def test_what_search_cannot_settle_is_left_out_or_refused():
    data = DataSet("connect4:width=5,height=4", 10, nodes=300)
    assert len(list(data)) == 10
    assert data.unsettled > 0
    with pytest.raises(retrograde.TooLargeError, match="could not be settled in 10 nodes"):
        list(DataSet(Endless(1), 10, nodes=10))


def test_a_saved_table_of_a_game_written_in_python_is_exported():
    retrograde.solve(Folded())
    solution = retrograde.load(Folded())
    probes = list(DataSet(solution))
    assert len({Folded().canonical(probe.position) for probe in probes}) == len(probes) == 627
    assert probes == solution.probe_many(probe.position for probe in probes)
    assert "planes" not in DataSet(retrograde.solve(Divisors(5))).arrays()
    with pytest.raises(retrograde.TooLargeError, match="do not fit in memory"):
        list(DataSet(solution, memory=3e5))


def test_an_encoding_is_kept_and_is_never_stretched():
    class Rare(Divisors):
        def moves(self, pool):
            return [*super().moves(pool), *([99] if pool.taken.last == 50 else [])]

    usual = DataSet(Rare(4), 5).encoding
    assert pickle.loads(pickle.dumps(usual)) == retrograde.Encoding(usual.json) == usual
    odd = [Rare(4).play(Rare(4).start(), 50)]
    assert DataSet(Rare(4), positions=odd).encoding.moves == (*usual.moves, "99")
    with pytest.raises(retrograde.NotCoveredError, match="no room for the move `99`"):
        DataSet(Rare(4), positions=odd, encoding=usual).export("rows.npz")
    assert not list(Path().glob("*.npz"))
    with pytest.raises(retrograde.InvalidError, match="the encoding is of"):
        DataSet("mnk", 5, encoding=usual).arrays()
    with pytest.raises(retrograde.InvalidError, match="not an encoding"):
        retrograde.Encoding(DataSet("mnk", 1).encoding.json.replace('"size":[3,3]', '"size":[1,1]'))


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda solution: DataSet("mnk"), "need a sample's size"),
        (lambda solution: DataSet(solution, 0), "sample must be a whole number from 1"),
        (lambda solution: DataSet(solution, 5, seed=-1), "seed must be"),
        (lambda solution: DataSet(solution, balanced=True), "balanced needs"),
        (lambda solution: DataSet(solution, 5, positions=[]), "not both"),
        (lambda solution: DataSet(solution).batches(0), "size must be"),
        (lambda solution: DataSet(solution).export("rows.h5"), r"does not write \.h5"),
        (lambda solution: DataSet(solution).export("rows", "npy"), "none of the formats"),
        (lambda solution: DataSet(solution).export(solution.path, "csv"), "table that is being exported"),
        (lambda solution: retrograde.grade(lambda position: "z9", solution), "the agent played 'z9': "),
        (lambda solution: retrograde.grade(lambda position: 4, solution), "not a move's text"),
        (lambda solution: retrograde.grade(min, "kayles:pins=1"), "found no position"),
    ],
)
def test_mistakes_are_explained(work, message):
    with pytest.raises(retrograde.InvalidError, match=message):
        work(retrograde.solve("mnk"))


def test_agents_are_graded_with_a_table_or_without():
    def first(position):
        return position.moves[0].upper()

    searched = retrograde.grade(first, "mnk", 60)
    solution = retrograde.solve("mnk")
    graded = retrograde.grade(first, solution, 60)
    assert (graded.positions, graded.kept, graded.best) == (60, searched.kept, searched.best)
    assert 0 < graded.best <= graded.kept == 1 - len(graded.mistakes) / 60 < 1
    assert all(mistake.played.merit < mistake.probe.merit for mistake in graded.mistakes)
    perfect = retrograde.grade(lambda position: solution.probe(position).best_moves[0], solution, 60)
    assert (perfect.kept, perfect.best, perfect.mistakes) == (1, 1, ())

    one = retrograde.grade(lambda position: "b3", solution, positions=["b2 b1"])
    assert (one.kept, one.chance) == (0, 6 / 7)
    assert str(one.mistakes[0]) == "at .../.x./.o., b3 is a draw, where a1 is a win in 5"


def test_an_agent_for_rules_has_their_own_positions_and_moves():
    rules, rng = Folded(), random.Random(0)
    graded = retrograde.grade(lambda board: rng.choice(rules.moves(board)), rules, 100, after=3)
    assert graded.kept == pytest.approx(graded.chance, abs=0.15)
    assert graded.mistakes[0].played.move in range(9)
