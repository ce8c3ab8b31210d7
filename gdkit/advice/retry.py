"""Search for settings that do better from the same start: another α, more steps, a scale, Newton's method."""

import math
from collections.abc import Iterator

import numpy as np

from .. import optimizers
from ..arguments import Array
from ..curvature import EPS_OF_GRADIENT
from ..differences import FAINT, derivatives
from ..gradients import Objective
from ..models import MeanSquaredError
from ..progress import tracked
from ..rounding import size_of
from ..run import Run
from ..surroundings import VALLEY
from .reason import gradient_disagrees
from .trials import WORTH_IT, Trials, alpha_at, rung_of, score

BUDGET_STEPS = 20_000
BUDGET_CALLS = 200_000  # of J, where the gradient comes from differences
SHORT = 100  # steps, for the trials that look for α
LONG = 1000  # steps, for each remedy at its best α
REMEDIES = 5  # the most that `_remedies` yields
FEW_PARAMETERS = 20  # a longer scale is nothing to paste, and Newton's method would be slow
ROUNDING = 1e-9  # the most that a converged run may lose
CURVES = "To fit a curve to data, use gdkit.regress(x, y, model=f, start=[...])."


def retry(run: Run) -> Run | None:
    with np.errstate(all="ignore"):
        obstacle = _obstacle(run)
        better = None if obstacle else _search(run)
    J = run.objective.J
    curves = CURVES if isinstance(J, MeanSquaredError) and J.model else ""
    if better is None:
        kind = "" if run.held_out_costs is None else " without raising the validation cost"
        print(obstacle or f"No other settings did better{kind}. Try another start. {curves}".strip())
        return None
    better.note = f"{_changes(run, better)} {'' if better.outcome == 'converged' else curves}".strip()
    return better


def _obstacle(run: Run) -> str:
    if run.outcome == "converged":
        return "This run has converged. If J has other minima, another start may find one."
    if run.finding == VALLEY:
        return f"{VALLEY} If J has other minima, another start may find one."
    if run.alpha is None:
        return "gdkit can't repeat this run, as its steps are not those of an optimizer with a known α."
    now, again = (run.objective.height(run.objective.start) for _ in range(2))
    if now == again and not math.isclose(now, run.costs[0]):  # a noisy J never repeats itself
        return "J has changed since this run. Make the run again."
    return gradient_disagrees(run)


def _search(run: Run) -> Run | None:
    """The first remedy that converges, or else the one that ends lowest."""
    to_beat = min(run.cost, run.costs[0])
    best = None
    for trial in tracked(_remedies(run), REMEDIES, "remedy"):
        if trial is None or _held_out_cost(trial) > _held_out_cost(run):
            continue
        gain = to_beat - trial.cost
        fall = run.costs[0] - trial.cost
        if trial.outcome == "converged" and gain >= -ROUNDING * fall:
            return trial
        if gain > WORTH_IT * abs(fall):
            best, to_beat = trial, trial.cost
    return best


def _held_out_cost(run: Run) -> float:
    return math.inf if run.held_out_costs is None else run.held_out_costs[-1]


def _remedies(run: Run) -> Iterator[Run | None]:
    """The simplest come first. The budget is the same however long the run was."""
    objective = run.objective
    n = objective.start.size
    budget = BUDGET_STEPS if objective.formula else min(BUDGET_STEPS, BUDGET_CALLS // (2 * n + 1))
    trials = Trials(objective, budget)
    short = min(SHORT, max(budget // 40, 1))
    settings = run.settings | {"max_steps": short}
    yield (tuned := trials.best_alpha(settings))
    yield _longer(trials, tuned)
    if run.is_own_loop or n > FEW_PARAMETERS:
        return
    if n > 1:
        yield _longer(trials, trials.best_alpha(settings | {"scale": even_scale(objective)}))
    if settings["batch"] is None:
        newton = settings | {"optimizer": optimizers.newton, "schedule": None}
        yield trials.run(newton | {"alpha": 1.0})
        yield trials.run(newton | {"alpha": 0.3})


def _longer(trials: Trials, short: Run | None) -> Run | None:
    """An α that suits a short run may fail in a long one. Then try the next two down."""
    if short is None:
        return None
    alphas = (alpha_at(rung_of(short.alpha) - down) for down in range(3))
    best: Run | None = short
    for alpha in alphas:
        run = trials.attempt(short.settings | {"alpha": alpha, "max_steps": LONG})
        if score(run) < score(best):
            best = run
        if run and run.outcome in ("converged", "unfinished") and (np.diff(run.costs) <= 0).all():
            break  # J never rose, so a smaller α would only be slower
    return best


def even_scale(objective: Objective) -> Array:
    """Sizes in which J curves alike along each parameter at the start, to one digit."""
    w = objective.start
    g = objective.grad(w)
    found = derivatives(objective.grad, w, g, EPS_OF_GRADIENT)
    # Where J is straight, the gradient changes only by rounding.
    bends = [each.slope[i] if each.change > FAINT * size_of(g) else 0.0 for i, each in enumerate(found)]
    with np.errstate(divide="ignore"):
        sizes = np.abs(bends) ** -0.5
    sizes = np.where(np.isfinite(sizes), sizes, np.where(w != 0, abs(w), 1))
    return np.array([float(f"{size:.0e}") for size in sizes])


def _changes(old: Run, new: Run) -> str:
    """What the retry used, in a form to paste."""
    settings = new.settings
    if old.is_own_loop:  # its gradient may be a multiple of J's, so only the ratio of the two α is sure
        return f"In your loop, multiply α by {new.alpha / old.alpha:.3g} and take {new.steps:,} steps."
    keywords = f"alpha={new.alpha:g}, max_steps={settings['max_steps']}"
    if settings["scale"] is not None:
        keywords += f", scale={np.ravel(settings['scale']).tolist()}"
    if settings["optimizer"] is optimizers.newton:
        keywords += ", optimizer=gdkit.optimizers.newton"
    if settings["schedule"] is not old.settings["schedule"]:
        keywords += ", schedule=None"
    return f"This run used {keywords}."
