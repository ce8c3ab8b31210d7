"""What each notch offers as advice to the others. The browser shows the best, once it has them all."""

from ..formats import number
from ..run import Run
from .scene import Json

LOOK_FURTHER = "To search for other settings, call ui.run.retry(), where ui = gdkit.explore(…)."


def offer(run: Run) -> Json:
    """Words that are true if no notch ranks before this one: by its tier, and then by its score."""
    alpha = f"α = {number(run.alpha or 0, 8)}"
    if run.outcome == "converged":
        words = f"From this start, {alpha} converges soonest, at step {run.steps}."
        return {"tier": 0, "score": run.steps, "words": words}
    if run.outcome != "diverged" and run.cost < run.costs[0]:
        best = f"{alpha} does best, with J = {number(run.cost, 4)}"
        words = f"No notch converges from this start; {best}. {LOOK_FURTHER}"
        return {"tier": 1, "score": run.cost, "words": words}
    return {"tier": 2, "score": 0, "words": f"No notch gets anywhere from this start. {LOOK_FURTHER}"}
