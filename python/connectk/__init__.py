"""Connect Four, and connect-k on any board: an exact solver, a fast environment, and grading.

Columns are integers from 0. Text is the program's notation, which counts them from 1. Bad input
raises `connectk.Error`, which is a `ValueError`.
"""

from ._core import VERSION as __version__
from ._core import Error
from ._counting import PlyCount, count_by_ply, count_lines, count_positions
from ._dataset import Dataset, dataset
from ._env import VectorEnv
from ._game import Game
from ._grading import Grade, ValueGrade, grade, grade_value
from ._solver import Batch, Solution, Solver
from ._tournament import TournamentResult, match, tournament

__all__ = [
    "Batch",
    "Dataset",
    "Error",
    "Game",
    "Grade",
    "PlyCount",
    "Solution",
    "Solver",
    "TournamentResult",
    "ValueGrade",
    "VectorEnv",
    "__version__",
    "count_by_ply",
    "count_lines",
    "count_positions",
    "dataset",
    "grade",
    "grade_value",
    "match",
    "tournament",
]
