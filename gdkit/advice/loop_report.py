"""Say how a loop's steps compare with an optimizer's."""

from functools import partial

import numpy as np

from ..arguments import Function
from ..formats import number
from ..run import Run
from .loop_slips import slip, times
from .replay import CLOSE, Comparison, Replay

CLEAR = 0.1  # the most by which an α may be off, as a share, and still be worth a mention
MOST_LISTED = 6  # parameters, in the words for a step that differs
OTHER_CAUSES = (
    "The loop may follow another rule (name it with optimizer=), or use batches or a changing α. "
    "If not, the loop and J disagree, and either may be wrong."
)
TOO_COARSE = (
    "J is too coarse to tell whether these steps are right: rounding or noise hides its slopes. "
    "Give its gradient as grad=, or work J out in float64, with no rounding and no large constant."
)


def report(run: Run, rule: Function, name: str, given: float | None) -> tuple[str, float | None]:
    """Words for how the run's steps compare with the rule's, and the loop's α if they match."""
    if run.steps < 2:
        if run.outcome == "diverged":
            return "", None
        return (
            f"The path has only {'two points' if run.steps else 'one point'}, too few to check its steps. "
            "Append w inside the loop, once on every pass."
        ), None
    replay = Replay(run)
    if not replay.moves.any() and not replay.grads.any():
        return "The slope is zero at the start, so no step is expected.", None
    alpha, alpha_doubt = (given, 0.0) if given else replay.alpha_of(rule)
    if np.isnan(alpha):  # J shows no slope in any parameter that moved
        if replay.moves[0].any() and not replay.grads[0].any() and not run.objective.formula:
            return TOO_COARSE, None
        return slip(replay, rule, given) or f"Step 1 is not a step of {name}. {OTHER_CAUSES}", None

    found = replay.compare(rule, abs(alpha), alpha_doubt)
    alpha = _shortest(abs(alpha), replay.eps)
    expected = f"{name}, with α = {number(alpha, 4)}{'' if given else ' (judged from the first step)'}"
    if found.matches:
        doubt = "" if given else " If your loop has another α, give it as alpha=."
        return f"Every step matches {expected}.{doubt}", given or alpha
    if found.is_coarse:
        return TOO_COARSE, None
    cause = slip(replay, rule, given)
    if found.step == 1 and not given and (words := _by_each_alpha(replay, rule, alpha, cause)):
        return f"Step 1 differs from {name}, whatever α is. {words}", None
    return f"{_by_each_move(replay, found, expected)} {cause or OTHER_CAUSES}", None


def _shortest(alpha: float, eps: float) -> float:
    """The α that was typed, if rounding is all that has changed it."""
    roundings = (float(f"{alpha:.{digits}g}") for digits in range(1, 17))
    return next(short for short in roundings if abs(short - alpha) <= max(CLOSE, eps**0.5) * alpha)


def _by_each_move(replay: Replay, found: Comparison, rule: str) -> str:
    step, expected, _ = found
    taken = replay.moves[step - 1]
    names = replay.objective.names
    worst = np.argsort(-abs(taken - expected) / (abs(taken) + abs(expected)), kind="stable")[:MOST_LISTED]
    digits = 4 if number(taken[worst[0]], 3) != number(expected[worst[0]], 3) else 6
    each = [
        f"{names[i]} moved by {number(taken[i], digits)} (expected {number(expected[i], digits)})"
        for i in sorted(worst)
    ]
    if step <= 2:  # the first step may match only because α was taken from it
        return f"Step {step} differs from {rule}: {', '.join(each)}."
    return f"The steps match {rule}, up to row {step - 1:,}. Step {step:,} differs: {', '.join(each)}."


def _by_each_alpha(replay: Replay, rule: Function, alpha: float, cause: str) -> str:
    """If the parameters imply different values of α, the path can't show which of them is right."""
    alphas, doubts = replay.alphas(rule)
    clear = np.flatnonzero(doubts < CLEAR * np.maximum(alpha, abs(alphas)))
    if clear.size < 2 or np.ptp(alphas[clear]) <= CLOSE * alpha + 2 * doubts[clear].max():
        return ""
    ranked = clear[np.argsort(alphas[clear])]
    listed = ranked if ranked.size <= MOST_LISTED else ranked[[0, -1]]
    names = replay.objective.names
    implied = ", ".join(f"α = {number(alphas[i], 4)} for {names[i]}" for i in sorted(listed))

    factors = np.ones(alphas.size)
    factors[clear] = alphas[clear] / alpha
    off_by_factors = partial(times, replay.objective.shaped(factors), rule)
    low, high = ranked[[0, -1]]
    if not cause and alphas[low] * alphas[high] and replay.fits(off_by_factors, alpha):
        cause = (
            f"The whole path is what you get if the derivative for {names[min(low, high)]} or for "
            f"{names[max(low, high)]} is off by a factor of {number(alphas[high] / alphas[low], 3)}. "
            "To see which, give your loop's α as alpha=."
        )
    return f"It implies {implied}. {cause or OTHER_CAUSES}"
