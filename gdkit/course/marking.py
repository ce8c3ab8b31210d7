"""What an assignment's hidden tests call. nbgrader gives the point to a test that raises nothing."""

import contextlib
import io
from pathlib import Path

from ..arguments import Function
from ..checking import library
from ..checking.judging import judge

CONFIG = "nbgrader_config.py"
ANSWERS = Path("answers")  # beside the configuration, with the instructor's exercises/ inside


def require_correct(name: str, function: Function) -> None:
    """`check`, by the course's own definition and not by any that was handed in with the notebook."""
    above = Path.cwd().parents
    folders = [course / ANSWERS for course in above if (course / CONFIG).exists()]
    with contextlib.chdir(next((each for each in folders if each.is_dir()), above[0])):
        exercise = library.find(name)
    if exercise is None:
        raise LookupError(f"There is no definition of {name}. Keep {ANSWERS}/ beside {CONFIG}.")
    with contextlib.redirect_stderr(io.StringIO()):  # nbgrader would take the point away for a warning
        feedback = judge(exercise, function)
    if not feedback.passed:
        raise AssertionError(feedback.message)
