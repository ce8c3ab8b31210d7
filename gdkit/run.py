"""The record of one descent."""

from html import escape

from .support.arguments import Function, Point
from .support.formats import Table, as_typed
from .verdict.judgement import Verdict
from .verdict.own_loop import judge_own_loop


class Run:
    """Every point visited, with its cost and gradient. Row 0 is the start."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.alpha = verdict.settings.alpha if verdict.settings else None
        self.objective, self.path, self.costs, self.grads = verdict.history.as_the_user_sees_it()

    @classmethod
    def from_path(cls, J: Function, path: Point, *, grad: Function | None = None) -> "Run":
        """Judge the points that your own loop visited, and compare its steps with J's own gradient."""
        return cls(judge_own_loop(J, path, grad))

    @property
    def w(self) -> Point:
        return self.path[-1].copy() if self.path.ndim > 1 else float(self.path[-1])

    @property
    def cost(self) -> float:
        return float(self.costs[-1])

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def outcome(self) -> str:
        """One of "converged", "diverged", "oscillating", "stuck" and "unfinished"."""
        return self.verdict.outcome

    @property
    def reason(self) -> str:
        """What happened, and what to do about it. Asking for it makes the trial runs behind the advice."""
        return f"{self.verdict.evidence} {self.verdict.advice}"

    def retry(self) -> "Run | None":
        """The run that the advice describes, or None if there is no such run."""
        remedy = self.verdict.remedy
        return Run(Verdict(remedy.history, remedy.settings)) if remedy else None

    def table(self) -> Table:
        """The run as you would work it by hand."""
        w = self.objective.letter
        next_points = [*self.path[1:], None]
        rows = zip(range(len(self.path)), self.path, self.grads, self.costs, next_points, strict=True)
        return Table(["k", w, "gradient", "J", f"next {w}"], list(rows))

    def __repr__(self) -> str:
        return f"{self.outcome}: {self.reason}"

    def _repr_html_(self) -> str:
        return as_typed(f"<p><strong>{self.outcome}:</strong> {escape(self.reason)}</p>")
