"""Judge the points that someone's own loop visited."""

import numpy as np

from ..gradients import Objective
from ..support.arguments import Function, Point
from .history import History
from .outcome import Verdict, judge
from .recorder import Recorder


def judge_own_loop(J: Function, path: Point, grad: Function | None) -> tuple[History, Verdict]:
    points = list(path) if np.iterable(path) else []
    if not points:
        raise ValueError("The path must be a list of the points that your loop visited, the start first.")
    objective = Objective(J, points[0], grad)
    recorder = Recorder(objective, len(points) - 1, tol=None)
    with recorder.watching():
        for k, w in enumerate(points[1:], start=1):
            recorder.add(objective.flat(w, f"Point {k} of the path"))
    history = recorder.history
    history.next_step = 0.0
    with np.errstate(all="ignore"):
        history.plain_alpha = _alpha_if_plain(history)
        return history, judge(history, trouble=recorder.trouble)


def _alpha_if_plain(history: History) -> float | None:
    """α, if every step of the path was −α times the gradient."""
    slopes = np.linalg.norm(history.grads[:-1], axis=1)
    if not slopes.size or not slopes[0]:
        return None
    alpha = history.lengths[0] / slopes[0]
    miss = np.linalg.norm(history.moves + alpha * history.grads[:-1], axis=1)
    return float(alpha) if (miss <= 1e-5 * np.maximum(history.lengths, history.lengths[0])).all() else None
