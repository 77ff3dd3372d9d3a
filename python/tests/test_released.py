"""A script written against release 0.1.0. It stands for users' own: when it fails, mend the package."""

import pickle
from dataclasses import dataclass

import pytest

import retrograde

NAMES = """DRAW Evaluation Game InvalidError MissingTableError NotCoveredError Outcome Position Probe
RetrogradeError Rules RulesError RulesSolution Solution TableError TooLargeError UnsavedRulesWarning
Value ValuedMove __version__ games load solve"""


@dataclass(frozen=True)
class Table:
    heaps: tuple
    player: int


class Heaps:
    """Take one or two counters from a heap. It has every optional member."""

    impartial = True
    revision = 1

    def __init__(self, *heaps):
        self.heaps = heaps

    def start(self):
        return Table(self.heaps, 1)

    def to_move(self, position):
        return position.player

    def moves(self, position):
        return [(heap, n) for heap, size in enumerate(position.heaps) for n in (1, 2) if n <= size]

    def play(self, position, move):
        heaps = list(position.heaps)
        heaps[move[0]] -= move[1]
        return Table(tuple(heaps), 3 - position.player)

    def outcome(self, position):
        return None if any(position.heaps) else 3 - position.player

    def canonical(self, position):
        return tuple(sorted(position.heaps))


def test_every_name_is_still_there():
    assert [name for name in NAMES.split() if not hasattr(retrograde, name)] == []
    assert issubclass(retrograde.InvalidError, ValueError)
    assert issubclass(retrograde.NotCoveredError, LookupError)
    assert issubclass(retrograde.MissingTableError, FileNotFoundError)
    assert issubclass(retrograde.MissingTableError, retrograde.TableError)
    assert str(retrograde.Evaluation("win", 3, None)) == "win in 3"
    assert retrograde.ValuedMove("loss", 2, None, "a1", "after").merit == (-1, 2)
    assert retrograde.Probe("draw", None, None, "position", 1, ()).best_moves == []


def test_a_game_written_in_python(tmp_path):
    solution = retrograde.solve(Heaps(1, 3), force=True, tables=tmp_path, threads=1, memory=2**28)
    probe = solution.probe()
    assert (probe.value, probe.remoteness, probe.grundy, probe.to_move) == ("win", 3, 1, 1)
    assert probe.best_moves == [(0, 1), (1, 2)]
    assert probe.moves[0].after == Table((0, 3), 2)
    assert len(solution.best_line()) == 3
    assert solution.root == solution.rules.start()
    assert solution.stored_positions == 6

    reopened = retrograde.load(Heaps(1, 3), solution.path)
    assert [str(found) for found in reopened.evaluate_many([Table((1, 1), 2)])] == ["loss in 2"]
    with pytest.raises(retrograde.NotCoveredError):
        reopened.evaluate(Table((9, 9), 1))


def test_a_built_in_game(tmp_path):
    game = retrograde.Game("mnk", width=3)
    position = game.start.play(["b2", "b1"])
    assert (game.name, position.text, position.game) == ("mnk", ".../.x./.o.", game)
    assert (position.to_move, position.finished, position.winner) == (1, False, None)
    assert len(position.moves) == 7
    assert "x" in position.board.lower()
    assert position.svg().startswith("<svg")
    assert pickle.loads(pickle.dumps(position)) == game.position(position.text)
    assert game.count(plies=2, threads=1, memory=2**28)
    assert "title" in retrograde.games()["mnk"]

    solution = retrograde.solve(game, root="b2", out=tmp_path / "mnk.rgt")
    assert solution.game == game
    assert [str(probe) for probe in solution.probe_many([position, "b2"])] == ["win in 5", "draw"]
    assert retrograde.load(solution.path).root == game.start.play("b2")
    stats = retrograde.solve("mnk").stats(full=True)
    assert stats["live"] + stats["finished"] == 5478
