"""Say what happened in a run. Every sentence is a measurement, and no trial is made."""

import numpy as np

from .. import optimizers
from ..arguments import Array
from ..differences import derivative, doubt
from ..formats import letter_of, number, plural, vector
from ..gradients import Objective
from ..rounding import EPS_32, SAFETY, fits_float32, rounding
from ..run import Run
from ..surroundings import VALLEY

FAR = 1e-3  # from a minimum, beside w or 1: far enough for `tol` to be worth a mention
EXACT = 1e-10  # a distance this small beside the path is not
MOST_SLOPES = 15  # to compare with J's own, which keeps the calls of J under 200
SLIP = 1e-3  # a formula that is right to this share will do
SAME = 1e-6


def reason(run: Run) -> str:
    """The account of the run, and what to do next."""
    disagreement = gradient_disagrees(run)
    sentences = [account(run), disagreement or run.note]
    if run.outcome != "converged" and run.finding != VALLEY and run.alpha and not disagreement:
        if run.outcome == "stuck":
            sentences.append("Try another start.")
        elif run.cost > run.costs[0] and run.settings["optimizer"] is not optimizers.newton:
            sentences.append("When J grows, the usual cause is that α is too large.")
        sentences.append("To search for better settings, call this run's retry().")
    return " ".join(filter(None, sentences))


def account(run: Run) -> str:
    """Where the run went, in its own numbers."""
    steps = plural(run.steps, "step")
    end = _place(run, run.w)
    slope = f"the {'slope' if np.size(run.w) == 1 else 'gradient'} is {vector(run.grads[-1], 3)}"
    at_rest = f"In {steps} it came to rest at {end}, where J = {number(run.cost, 4)}"
    if run.outcome == "converged":
        words = f"{at_rest}. {_how_near(run)}"
    elif run.outcome == "stuck":
        words = f"{at_rest} and {slope}. {run.finding}"
    elif run.steps == 0:
        words = f"J is {number(run.cost, 4)} at the start. {run.finding}"
    else:
        first, last = run.costs[0], run.cost
        digits = next((n for n in range(4, 13) if number(first, n) != number(last, n)), 4)
        finding = run.finding or f"It ended at {end}, where {slope}."
        words = f"J went from {number(first, digits)} to {number(last, digits)} in {steps}. {finding}"
    return f"{words.strip()} {_best_step(run)}".strip()


def headline(run: Run, advice: bool) -> str:
    """What follows the outcome's word under a picture, where w and J are already on show."""
    sentences = [f"{'in' if run.outcome == 'converged' else 'after'} {plural(run.steps, 'step')}."]
    if run.outcome != "converged":
        sentences.append(run.finding)
    elif _is_far(run):
        sentences.append(_how_near(run))
    if advice:
        sentences.append(_best_step(run))
    return " ".join(filter(None, sentences))


def _best_step(run: Run) -> str:
    held_out = run.held_out_costs
    if held_out is None or not np.isfinite(held_out).any():
        return ""
    k = np.nanargmin(held_out)
    return f"The validation cost was lowest at step {k:,}, where it was {number(held_out[k], 4)}."


def _how_near(run: Run) -> str:
    if run.distance <= EXACT * abs(run.path).max():
        return "That is a minimum."
    words = f"By the curvature there, a minimum is about {number(run.distance, 2)} away."
    return f"{words} To get nearer, lower tol." if _is_far(run) else words


def _is_far(run: Run) -> bool:
    return bool(run.distance > FAR * max(abs(run.rows[-1]).max(), 1))


def _place(run: Run, w: Array) -> str:
    return f"{letter_of(run.objective.J)} = {vector(w, 4)}"


def gradient_disagrees(run: Run) -> str:
    """Words for it, if the formula for the gradient doesn't give J's own slopes at the start or the end."""
    objective = run.objective
    if objective.formula is None:
        return ""
    path, grads = run.rows, run.grads.reshape(run.rows.shape)
    groups = np.array_split(np.arange(path.shape[1]), min(path.shape[1], MOST_SLOPES))
    with np.errstate(all="ignore"):
        leeway = SAFETY * EPS_32 * abs(grads[0]).max() if fits_float32(grads) else 0  # the formula's rounding
        for k in (0, -1):
            w, g = path[k], grads[k]
            if not _is_repeatable(run, k):
                return ""
            for group in groups:
                way = np.zeros(w.size)
                way[group] = np.where(g[group] < 0, -1, 1) if len(group) > 1 else 1
                own = _other_slope(objective, w, way, run.costs[k], g @ way, leeway)
                if own is not None:
                    names = " to ".join(dict.fromkeys(objective.names[i] for i in group[[0, -1]]))
                    return (
                        f"The gradient and J disagree, and either may be wrong. At {_place(run, w)}, "
                        f"the gradient gives a slope of {number(g @ way, 4)} along {names}, "
                        f"but J's own values give {number(own, 4)}."
                    )
    return ""


def _is_repeatable(run: Run, k: int) -> bool:
    """Do J and its gradient still give what they gave? They may be random, or have been changed."""
    w = np.ravel(run.path[k])
    try:
        again = np.append(run.objective.grad(w), run.objective.cost(w))
    except Exception:
        return False
    return np.allclose(again, np.append(run.grads[k], run.costs[k]), rtol=SAME, atol=0)


def _other_slope(
    objective: Objective, w: Array, way: Array, cost: float, given: float, leeway: float
) -> float | None:
    """J's own slope along `way`, if it differs from the given one by more than it may be off."""
    found = derivative(objective.height, w, way, cost, objective.eps)
    gap = abs(given - found.slope) - SLIP * abs(found.slope) - leeway
    if not gap > found.bend / found.h / 10:  # the doubt is never much less, so it need not be measured
        return None
    noise = max(objective.eps * abs(cost), rounding(objective.height, w, found.h * way))
    is_smooth = SAFETY * noise <= found.change or found.change == 0
    is_plain = is_smooth and gap > doubt(objective.height, w, way, cost, found, noise)
    return found.slope if is_plain else None
