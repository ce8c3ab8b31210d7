"""Judge the points that someone's own loop visited."""

import numpy as np

from ..support.arguments import Function, Point
from .history import History
from .judgement import Verdict
from .recorder import Recorder
from .settings import Settings


def judge_own_loop(J: Function, path: Point, grad: Function | None) -> Verdict:
    points = list(path) if np.iterable(path) else []
    if not points:
        raise ValueError("The path must be a list of the points that your loop visited, the start first.")
    settings = Settings(J, points[0], 1.0, grad, max_steps=len(points) - 1)
    with Recorder(settings) as recorder:
        for k, w in enumerate(points[1:], start=1):
            recorder.add(settings.objective.flat(w, f"Point {k} of the path"))
    history = recorder.history()
    with np.errstate(all="ignore"):
        alpha = _alpha_if_plain(history)
    history.is_plain = alpha is not None
    return Verdict(history, settings.but(alpha=alpha) if alpha else None)


def _alpha_if_plain(history: History) -> float | None:
    """α, if every step of the path was −α times the gradient."""
    slopes = np.linalg.norm(history.grads[:-1], axis=1)
    if not slopes.size or not slopes[0]:
        return None
    alpha = history.lengths[0] / slopes[0]
    miss = np.linalg.norm(history.moves + alpha * history.grads[:-1], axis=1)
    fits = (miss <= 1e-5 * np.maximum(history.lengths, history.lengths[0])).all()
    return float(alpha) if fits and np.isfinite(alpha) else None
