"""Say what happened in a run. Each sentence rests on its path, or on a probe of the ground."""

from typing import NamedTuple

import numpy as np

from ..support.formats import number, plural, vector
from ..support.nudge import EPS
from . import probes, roughness
from .history import ROUNDING, History, Trouble, length, row_lengths
from .outcome import OUTCOMES, Ending, period
from .rest import curvature_at_end
from .settings import scale_of

NARROW = 1e3  # a valley whose curvatures differ this many times
CLOSE = 1e-2  # to a minimum, as a share of the way travelled
SAME_WIDTH = 1e-4  # a zigzag that has lost less than this share is not dying down
COARSE = 1e-8  # rounding in J that is worth a mention

NOTHING_TO_MEND = "There is nothing to mend."
NO_BOTTOM = "If J should have one, check its formula and its signs."


class Account(NamedTuple):
    evidence: str
    conclusion: str | None = None  # what to say if there is no remedy
    only_a_minimum_helps: bool = False  # a remedy must converge: merely getting lower would prove nothing
    roughness: float = 0.0


def account(history: History, ending: Ending) -> Account:
    if ending == "minimum":
        return _converged(history)
    found = _ending(history, ending)
    rough = 0.0 if history.objective.formula else roughness.measure(history)
    if not rough:
        return found
    # On rough ground, only what the path itself shows can be trusted.
    seen = found.evidence if OUTCOMES[ending] == "diverged" else _progress(history)
    return Account(f"{seen} {_rough(rough)}", roughness=rough)


def _ending(history: History, ending: Ending) -> Account:
    if history.trouble:
        return _no_value(history, history.trouble)
    if ending == "climbs":
        return Account(f"It is being thrown ever higher: J went {change(history)}.")
    if ending == "not curved up":
        return _not_curved_up(history)
    if ending == "hidden by rounding":
        return Account(
            f"{_vanished(history)}, but rounding hides just where the minimum is.",
            _finer(history),
            only_a_minimum_helps=True,
        )
    if ending == "wrong gradient":
        return Account(
            f"The gradient that was given is zero at {history.place()}, but J itself still slopes."
        )
    if ending == "repeats":
        return Account(f"It returns to the same point every {period(history)} steps.{_corner(history)}")
    return _runaway(history) or Account(f"{_progress(history)} {_manner(history)}".strip())


def _converged(history: History) -> Account:
    if history.travel <= ROUNDING * history.size:
        return Account(f"The start is already a minimum: {history.place()}.", "No step is needed.")
    manner = "zigzagged" if history.is_plain and _zigzags(history.moves[:20]) else "went"
    evidence = f"In {plural(history.steps, 'step')} it {manner} to a minimum at {history.place()}."
    k = int(history.lengths.argmax())
    if probes.is_corner(history, history.w, history.moves[k], -history.grads[k] @ history.moves[k]):
        luck = "J has a corner there, and landing on it took luck: a fixed α usually hops across a corner."
        return Account(f"{evidence} {luck}", NOTHING_TO_MEND)
    if len(getattr(history.objective.J, "minima", ())) == 1:
        return Account(evidence, "This cost has no other minimum.")
    return Account(evidence, "Another start may find another minimum, if J has several.")


def _no_value(history: History, trouble: Trouble) -> Account:
    step = history.steps + 1
    if not probes.overflowed(history, trouble):
        if np.isnan(trouble.w).any():
            return Account(f"At step {step}, w came out as NaN, which is not a number.")
        where = "" if (trouble.w == history.w).all() else f", at {history.point(trouble.w)}"
        return Account(f"Step {step} landed where J has no value{where} ({trouble.words}).")
    evidence = f"At step {step} the numbers grew too big for a computer to store."
    if (
        history.steps > 1
        and (np.diff(history.costs) < 0).all()
        and history.cost < -abs(history.costs[0]) / EPS
    ):
        return Account(
            f"{evidence} J fell all the way, to {number(history.cost, 4)}: there may be no minimum.",
            NO_BOTTOM,
            only_a_minimum_helps=True,
        )
    return Account(evidence)


def _not_curved_up(history: History) -> Account:
    vanished = _vanished(history)
    k = int(history.costs.argmin())
    if history.cost - history.costs[k] > history.tol * np.ptp(history.costs) + ROUNDING * abs(history.cost):
        lower = f"J was lower at step {k}, where it was {number(history.costs[k], 4)}"
        return Account(f"{vanished}, but it has only been thrown onto level ground: {lower}.")
    here = curvature_at_end(history)
    around = probes.surroundings(history, here) if here else probes.Surroundings(None, None)
    if around.lower:
        drop = number(history.cost - around.lower.cost, 2)
        lower = f"J is lower by {drop} at {history.point(around.lower.w)}"
        if here and here.values[0] < -here.blurs[0]:
            return Account(f"{vanished}, but J curves downward there, so it is not a minimum: {lower}.")
        return Account(f"{vanished}, but it is not a minimum: {lower}.")
    if runaway := _runaway(history):
        return runaway
    if around.as_good and here and here.curves_up.any():
        valley = (
            f"That is one of a valley of equally good points: {history.point(around.as_good.w)} is another."
        )
        return Account(f"{vanished}. {valley}", f"No lower point was found. {NOTHING_TO_MEND}")
    if EPS * abs(history.cost) > COARSE:
        return Account(
            f"{vanished}, but J is so large that rounding hides small slopes.",
            _finer(history),
            only_a_minimum_helps=True,
        )
    return Account(f"{vanished}. The ground is flat there, so it may or may not be a minimum.")


def _runaway(history: History) -> Account | None:
    far = probes.falls_for_ever(history)
    if far is None:
        return None
    evidence = (
        f"It is running away downhill: J went {change(history)}. Followed much further in a straight line, "
        f"it falls to {number(far.cost, 2)} and never turns up, so there may be no minimum."
    )
    return Account(evidence, NO_BOTTOM, only_a_minimum_helps=True)


def _progress(history: History) -> str:
    if history.steps == 0:
        return f"No step was taken, and J is {number(history.cost, 4)}."
    return f"J went {change(history)}."


def _manner(history: History) -> str:
    """How a run that is still under way is moving."""
    costs, tail = history.costs, history.tail
    if history.steps == 0:
        return ""
    if history.is_random:
        return "The gradient is different each time that it is asked, so the path jitters."
    if corner := _corner(history):
        return corner.strip()
    if history.is_plain and history.steps > 3 and _zigzags(history.moves[-tail - 1 :]):
        return _zigzag(history)
    if (np.diff(costs[-tail - 1 :]) > ROUNDING * abs(history.cost)).any():
        return "It still rises on some steps."
    if history.cost > costs[0]:
        return "That is higher than at the start."
    # Curvature is worth its gradients only where the run has spent as many itself.
    here = curvature_at_end(history) if history.w.size <= max(history.steps, 10) else None
    if here and here.curves_up.all():
        bottom = history.w + here.step_to_minimum(history.grads[-1])
        if length(bottom - history.w) < CLOSE * history.travel and _is_level(history, bottom):
            return f"It is close to a minimum, at {history.place()}, and still creeping in."
        curvatures = np.linalg.eigvalsh(here.sample.matrix)
        if curvatures[-1] > NARROW * curvatures[0]:
            return "It is crawling along a long, narrow valley."
    return f"The gradient there is still {vector(history.grads[-1] / scale_of(history.objective), 2)}."


def _is_level(history: History, w: np.ndarray) -> bool:
    """Did Newton's step really find the bottom? On w⁴, say, it only goes a third of the way."""
    try:
        return length(history.objective.grad(w)) <= 0.1 * length(history.grads[-1])
    except Exception:  # the run itself never went there
        return False


def _zigzags(moves: np.ndarray) -> bool:
    turns_back = np.einsum("ij,ij->i", moves[1:], moves[:-1]) < 0
    return bool(turns_back.size and turns_back.mean() > 0.4)


def _zigzag(history: History) -> str:
    # The difference of two steps holds the zigzag, and next to nothing of the steady drift.
    widths = row_lengths(np.diff(history.moves[-history.tail - 2 :], axis=0))
    steps = len(widths) - 1
    left = widths[-1] / widths[0] if widths[0] else 1.0
    earlier = f"than {steps} steps before"
    if left > 1 - SAME_WIDTH:
        return f"It zigzags, and the zigzag is not dying down: it is no narrower {earlier}."
    return (
        f"It zigzags, but the zigzag is dying down: it is {number(100 * (1 - left), 2)}% narrower {earlier}."
    )


def _corner(history: History) -> str:
    at = probes.corner(history)
    if at is None:
        return ""
    at = np.where(abs(at) < probes.CORNER_PROBE * history.lengths[-history.tail :].max(), 0, at)
    return (
        f" J has a corner at {history.point(at)}: the slope never fades there, so a fixed α hops across it."
    )


def _rough(size: float) -> str:
    return (
        f"J is noisy or rounded, by about {number(size, 1)}, which spoils slopes measured with a small nudge."
    )


def _finer(history: History) -> str:
    if history.objective.formula:
        return "Measure the parameters from a nearer zero (standardize the data), or ask for a larger tol."
    return "Take any large constant out of J, or give the gradient with grad=."


def _vanished(history: History) -> str:
    return f"The slope vanished at {history.place()}"


def change(history: History) -> str:
    first, last = history.costs[0], history.cost
    digits = next((n for n in range(4, 13) if number(first, n) != number(last, n)), 4)
    return f"from {number(first, digits)} to {number(last, digits)} in {plural(history.steps, 'step')}"
