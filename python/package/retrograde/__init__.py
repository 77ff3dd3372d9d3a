"""Count, solve and play finite two-player board games. Begin with `solve`, `load` or `Game`."""

from ._data_set import DataSet
from ._encoding import Encoding
from ._errors import (
    InvalidError,
    MissingTableError,
    NotCoveredError,
    RetrogradeError,
    RulesError,
    TableError,
    TooLargeError,
    UnsavedRulesWarning,
)
from ._game import Game, Position, games
from ._grade import Grade, Mistake, grade
from ._native import __version__
from ._picture import Picture, Spot
from ._progress import Progress
from ._rules import DRAW, Outcome, Rules
from ._search import AssessedMove, Assessment, SearchResult
from ._serve import Server, serve
from ._solution import RulesSolution, Solution
from ._sweep import sweep
from ._tables import load, solve
from ._values import Evaluation, Probe, Value, ValuedMove

__all__ = [
    "DRAW",
    "AssessedMove",
    "Assessment",
    "DataSet",
    "Encoding",
    "Evaluation",
    "Game",
    "Grade",
    "InvalidError",
    "MissingTableError",
    "Mistake",
    "NotCoveredError",
    "Outcome",
    "Picture",
    "Position",
    "Probe",
    "Progress",
    "RetrogradeError",
    "Rules",
    "RulesError",
    "RulesSolution",
    "SearchResult",
    "Server",
    "Solution",
    "Spot",
    "TableError",
    "TooLargeError",
    "UnsavedRulesWarning",
    "Value",
    "ValuedMove",
    "__version__",
    "games",
    "grade",
    "load",
    "serve",
    "solve",
    "sweep",
]
