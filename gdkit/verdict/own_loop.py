"""Judge the points that someone's own loop visited."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from ..support.arguments import Array, Function, Point
from . import evidence
from .history import History
from .judgement import MEND_GRADIENT, Verdict
from .loop_diagnosis import diagnose
from .loop_faults import Finding
from .loop_steps import Steps
from .recorder import Recorder
from .settings import Settings
from .trials import Trial

WHAT_A_PATH_IS = "The path must be a list of the points that your loop visited, the start first."
NOT_COSTS = "If this is the list of costs, append w to a list too, and give that."
IN_YOUR_LOOP = "(In your loop, alpha is α and max_steps is the number of passes.)"
IN_DESCEND = "(The trial's settings are keywords of gdkit.descend, and run.retry() gives you its run.)"
NO_TRIALS = "Other settings were not tried, as gdkit can rerun only plain descent."


class OwnLoop(Verdict):
    """A verdict that also says what the steps do. Only a plain loop can be rerun, so only it has trials."""

    @cached_property
    def finding(self) -> Finding:
        with np.errstate(all="ignore"):
            return diagnose(self.history, self._own_gradient)

    @property
    def evidence(self) -> str:
        if self._has_changed:
            return super().evidence
        # The usual account takes the steps and the gradient on trust.
        is_trusted = self.finding.status == "sound" and not self._mismatch
        holds_for_any_loop = (
            self.ending in ("minimum", "no value", "wrong gradient") or not self.history.steps
        )
        if is_trusted or holds_for_any_loop:
            happened = self._account.evidence
        else:
            happened = f"J went {evidence.change(self.history)}."
        return " ".join(filter(None, [happened, self.finding.seen, self._mismatch]))

    @cached_property
    def advice(self) -> str:
        if self._has_changed:
            return super().advice
        if self._gradient_is_wrong:
            return f"{self.finding.advice} {MEND_GRADIENT}" if self._is_named else MEND_GRADIENT
        if self.finding.status != "sound":
            return self.finding.advice
        usual = super().advice
        if self.remedy:
            tried = self.remedy.settings
            suits_loop = tried.is_plain and tried.scale is None and not self._account.roughness
            return f"{usual} {IN_YOUR_LOOP if suits_loop else IN_DESCEND}"
        return usual or f"{self.finding.advice} {NO_TRIALS}"

    @cached_property
    def remedy(self) -> Trial | None:
        if self.settings is None or self._gradient_is_wrong or self.finding.kind != "plain":
            return None
        return super().remedy

    @property
    def _is_named(self) -> bool:
        """Does the finding say more than that the gradient needs checking?"""
        return self.finding.status == "fault" and "numerical_gradient" not in self.finding.advice

    def _own_gradient(self, w: Array) -> Array:
        objective = self.history.objective
        if self._gradient_is_wrong or self.history.is_random:
            return objective.differences(w)[0]
        return objective.grad(w)


def judge_own_loop(J: Function, path: Point, grad: Function | None) -> OwnLoop:
    points = _points(path)
    try:
        settings = Settings(J, points[0], 1.0, grad, max_steps=len(points) - 1)
        recorder = Recorder(settings)
    except (TypeError, IndexError, ValueError) as error:
        if points[0].size > 1 or not callable(J):
            raise
        raise ValueError(
            f"J fails on the path's first entry, a single number: {error} {NOT_COSTS}"
        ) from error
    with recorder:
        for w in points[1:]:
            recorder.add(w.ravel())
    history = recorder.history()
    alpha = _alpha_if_plain(history)
    history.is_plain = alpha is not None
    return OwnLoop(history, settings.but(alpha=alpha) if alpha else None)


def _points(path: Point) -> list[Array]:
    if hasattr(path, "to_numpy"):  # a pandas table would give its headings
        path = path.to_numpy()
    if isinstance(path, str | bytes | Mapping | set) or not np.iterable(path):
        raise ValueError(WHAT_A_PATH_IS)
    points: list[Array] = []
    for k, w in enumerate(path):
        try:
            if w is None or isinstance(w, str):
                raise TypeError("not numbers")
            point = np.array(np.nan if isinstance(w, complex) else w, dtype=float)
        except (TypeError, ValueError):
            raise ValueError(
                f"Point {k} of the path is {w!r:.60}, but a point is one number for each parameter. "
                "Append w alone."
            ) from None
        if points and point.size != points[0].size:
            raise ValueError(
                f"Point {k} of the path has {point.size} number(s), but the start has {points[0].size}. "
                "Every point needs one number for each parameter."
            )
        points.append(point)
    if not points:
        raise ValueError(WHAT_A_PATH_IS)
    return points


def _alpha_if_plain(history: History) -> float | None:
    """α, if the steps were −α times the gradient that the run was given."""
    if not history.moves.any():
        return None
    with np.errstate(all="ignore"):
        alpha = Steps(history, history.objective.grad, as_exact=True).plain_alpha()
        return alpha or Steps(history, history.objective.grad).plain_alpha()
