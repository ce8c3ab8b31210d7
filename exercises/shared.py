"""Mistakes that can be made in the exercises of more than one lesson."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

UPHILL = dict(
    says="Your steps go uphill.", hint="The slope points the way that J rises. Which way do you want to go?"
)
STALE_GRADIENT = dict(
    says="After the first step, you reuse the slope from the start.",
    hint="The slope changes when w moves. Where in your code do you ask for it?",
)
ALPHA_IS_STEP = dict(
    says="You moved by α, however steep the slope. But α is not the step length.",
    hint="What is α multiplied by in the rule?",
)
CHAIN_RULE = dict(
    says="A bracket was differentiated as if its inside had slope 1.",
    hint="After bringing down the power, multiply by the derivative of what is inside.",
)
DROPPED_TERM = dict(
    says="A term of J is missing from your derivative.",
    hint="Go through J term by term. Which terms contain this parameter?",
)
MISSING_ALPHA = dict(
    says="You left out α: you subtract the whole slope.", hint="What multiplies the slope in the rule?"
)
NO_UPDATE = dict(
    says="You never update w, so every step begins at the start again.",
    hint="Working out the new value does not change w. Assign it: w = ...",
)
EARLY_RETURN = dict(
    says="Your function ends in the first pass of its loop.",
    hint="A return ends the whole function at once. Look at the indentation of yours: is it inside the loop?",
)


def watched(run):
    """Call `run(slope)` with the slope w / 4. Returns its result, and each w that the slope was given."""
    asked = []

    def slope(w):
        asked.append(float(np.ravel(w)[0]))
        if len(asked) > 1000:
            raise RuntimeError("the loop never ends")
        return np.divide(w, 4)

    result = run(slope)
    return list(islice(result, 100)) if isinstance(result, Iterator) else result, asked


def mistakes_in_a_loop(run):
    """Three mistakes that are known by behaviour, however they are typed.

    `run(function, slope, steps, alpha)` calls the student's function, from w = 8.
    """

    def trial(function, steps, alpha=0.5):
        return watched(lambda slope: run(function, slope, steps, alpha))

    def returns_early(function):
        (short, few), (long, many) = trial(function, 3), trial(function, 6)
        return few == many and 1 <= len(set(many)) <= 2 and repr(short) == repr(long)

    def never_updates(function):
        (_, few), (result, many) = trial(function, 3), trial(function, 6)
        return len(few) < len(many) and set(many) == {8} and len(np.unique(result)) <= 2

    def ignores_alpha(function):
        (one, asked), (other, _) = trial(function, 3), trial(function, 3, alpha=0.25)
        return len(set(asked)) > 1 and repr(one) == repr(other)

    return {
        "early-return:by behaviour": dict(EARLY_RETURN, when=returns_early),
        "no-update:by behaviour": dict(NO_UPDATE, when=never_updates),
        "missing-alpha:by behaviour": dict(
            says="You left out the argument alpha: your steps are the same whatever its value.",
            hint=MISSING_ALPHA["hint"],
            when=ignores_alpha,
        ),
    }


def mistakes_in_a_path(slope, start):
    """For a loop that keeps its path. `slope` is the text with which the answer asks for the slope.

    `start` is a w of the right kind, with 8 in every entry.
    """
    in_a_loop = mistakes_in_a_loop(lambda descent, grad, steps, alpha: descent(grad, 1 * start, alpha, steps))
    no_update, early_return = in_a_loop["no-update:by behaviour"], in_a_loop["early-return:by behaviour"]
    return {
        "wrong-sign": dict(UPHILL, change={"w - alpha": "w + alpha"}),
        "stale-gradient": dict(
            STALE_GRADIENT, change={slope: "first", "    for _": f"    first = {slope}\n    for _"}
        ),
        "alpha-is-step": dict(ALPHA_IS_STEP, change={slope: f"{slope} / abs({slope})"}),
        "missing-alpha": dict(MISSING_ALPHA, change={"alpha * ": ""}),
        "no-update": dict(no_update, change={"w = w": "new = w", "append(w)": "append(new)"}),
        "no-update:nor the path": dict(no_update, change={"w = w": "new = w"}),
        "early-return": dict(early_return, change={"    return": "        return"}),
        "last-point-only": dict(
            says="You returned only one point, not the whole path.",
            hint="Keep a list, and add each new w to it.",
            change={"return path": "return w"},
        ),
        "missing-start": dict(
            says="Your path leaves out the start.",
            hint="What should the list hold before any step is taken?",
            change={"path = [w]": "path = []"},
        ),
        "missing-end": dict(
            says="Your path is right as far as it goes, but it ends one step early.",
            hint="Count the entries for steps=1. Is the last update ever recorded?",
            change={"range(steps)": "range(steps - 1)"},
        ),
        **in_a_loop,
    }
