"""Choose among the explanations of a loop's steps. Where two fit, say less."""

import numpy as np

from ..support.arguments import Function
from ..support.formats import number, vector
from .history import History
from .loop_faults import CHECK_SLOPES, CLIMBS, COPY, TRUNCATED, Finding, by_parameter, faults, is_truncated
from .loop_rules import rules
from .loop_steps import Steps

NEARLY = 2  # times the room that a rule is usually given
NO_SLIP = "No slip was found in the loop."
RECORD_MORE = "Record more steps, and don't round them."
TOO_LITTLE = Finding(
    "too little", "That is too little to tell which rule the loop follows.", RECORD_MORE, "unsure"
)


def diagnose(history: History, gradient: Function) -> Finding:
    """`gradient` must be J's own."""
    if history.steps == 0 and history.trouble:
        advice = f"Print w, the gradient and the new w in the loop's first pass. {CHECK_SLOPES}"
        return Finding("too little", "", advice, "unsure")
    if history.steps == 0:
        return Finding("too little", "", "Append each new w to the path, inside the loop.", "unsure")
    if not history.moves.any():
        return _never_moves(history)
    steps = Steps(history, gradient)
    exact = Steps(history, gradient, as_exact=True) if steps.is_rounded else steps
    if alpha := exact.plain_alpha():
        return _plain(alpha, "")
    if is_truncated(exact):
        return TRUNCATED
    if alpha := steps.plain_alpha():
        return _plain(alpha, ", as far as their digits show")
    found = _explained(steps)
    if found is None and steps.is_rounded:
        # Short numbers need not be rounded ones: a loop from (3, 4) with α = 0.1 makes them too.
        found = _explained(exact)
    nearly_plain = steps.fit(-steps.g, slack=NEARLY)
    if nearly_plain and nearly_plain.alpha > 0:
        return _in_doubt(found) if found else TOO_LITTLE
    return found or _shared_array(steps) or _unknown(steps)


def _in_doubt(found: Finding) -> Finding:
    if found.status != "fault":
        return found
    seen = "The steps are too near plain descent's to be sure, but they fit a slip."
    return Finding("rule or slip", f"{seen} {found.seen}", found.advice, "unsure")


def _plain(alpha: float, caveat: str) -> Finding:
    seen = f"Your steps are those of plain gradient descent with α = {number(alpha, 4)}{caveat}."
    return Finding("plain", seen, NO_SLIP, "sound")


def _explained(steps: Steps) -> Finding | None:
    rule = next(rules(steps), None)
    slips = list(faults(steps))
    if rule and rule.alpha < 0:
        slips.append(CLIMBS)
    if rule and rule.alpha > 0:
        if not slips:
            return Finding("known rule", f"Your steps fit {rule.name}.", NO_SLIP, "sound")
        seen = f"Your steps fit {rule.name}, but they fit a slip too."
        return Finding("rule or slip", seen, f"If you meant plain descent: {slips[0].advice}", "unsure")
    if len(slips) > 1:
        seen = "The steps don't fit plain descent. More than one slip would explain them."
        return Finding("several", seen, " ".join(slip.advice for slip in slips), "unsure")
    return slips[0] if slips else by_parameter(steps)


def _never_moves(history: History) -> Finding:
    advice = f"{COPY} Otherwise, check that the loop stores its new w, and that the gradient isn't zero."
    if (history.w == np.trunc(history.w)).all():
        advice += " An array of integers can't take small steps either: start from floats."
    seen = "Every point in the path is the same."
    return Finding("same array", seen, advice, "fault" if history.grads[0].any() else "unsure")


def _shared_array(steps: Steps) -> Finding | None:
    """The same array in the path twice or more shows only its last value."""
    history = steps.history
    if history.steps > 1 and not history.moves[1:].any():
        return Finding("same array", "Every point after the start is the same.", COPY, "unsure")
    if (history.path[0] == history.w).all() and steps.follow(-steps.g, where=steps.k[:, None] > 0):
        seen = "The first point is the same as the last, and only the first step doesn't follow the gradient."
        return Finding("same array", seen, COPY)
    return None


def _unknown(steps: Steps) -> Finding:
    history = steps.history
    if steps.moves.size == 1:
        return TOO_LITTLE
    first = (
        f"at {history.point(steps.w[0])} the gradient is {vector(steps.g[0], 4)}, "
        f"and your step was {vector(steps.moves[0], 4)}"
    )
    check = f"If you meant plain descent, every step should be −α times the gradient, with one α: {first}."
    if history.cost < history.costs[0]:
        seen = (
            "The steps match no rule that gdkit knows. That need not be a slip: minibatches, a changing α "
            "and keeping only some of the points can all do it."
        )
        return Finding("unknown", seen, f"{check} {CHECK_SLOPES}", "unsure")
    seen = "The steps match no rule that gdkit knows, and they have not lowered J."
    return Finding("unknown", seen, f"{check} {CHECK_SLOPES}", "unsure")
