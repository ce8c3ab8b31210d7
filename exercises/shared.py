"""Mistakes that can be made in the exercises of more than one lesson."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import numpy as np

UPHILL = dict(
    says="You step uphill, not downhill.",
    hint="The slope points the way that J rises. Which way do you want to go?",
)
STALE_GRADIENT = dict(
    says="You reuse the slope from the start on every step.",
    hint="The slope changes when w moves. At which w do you work it out?",
)
ALPHA_IS_STEP = dict(
    says="You move by α, however steep the slope is. But α is not the step length.",
    hint="What is α multiplied by in the rule?",
)
CHAIN_RULE = dict(
    says="You differentiate a bracket as if its inside had slope 1.",
    hint="After bringing down the power, multiply by the derivative of what is inside.",
)
DROPPED_TERM = dict(
    says="You leave a term of J out of the derivative.",
    hint="Go through J term by term. Which terms contain this parameter?",
)
MISSING_ALPHA = dict(
    says="You leave out α, and subtract the whole slope.", hint="What multiplies the slope in the rule?"
)
NO_UPDATE = dict(
    says="You never update w, so that every step begins at the start again.",
    hint="Working out the new value does not change w. Assign it: w = ...",
)
EARLY_RETURN = dict(
    says="You return in the first pass of a loop.",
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
    """Three mistakes that are known by the points at which the slope is asked for. Each says what was seen.

    `run(function, slope, steps, alpha)` calls the student's function, from w = 8.
    """

    def trial(function, steps, alpha=0.5):
        return watched(lambda slope: run(function, slope, steps, alpha))

    # A slope that is reused is also asked for only at the start. But with it, more steps go further.
    def returns_early(function):
        (short, few), (long, many) = trial(function, 3), trial(function, 6)
        return few == many and set(many) == {8} and repr(short) == repr(long)

    def never_updates(function):
        (short, few), (long, many) = trial(function, 3), trial(function, 6)
        return len(few) < len(many) and set(many) == {8} and np.array_equal(np.unique(short), np.unique(long))

    def ignores_alpha(function):
        (one, asked), (other, asked_again) = trial(function, 3), trial(function, 3, alpha=0.25)
        return len(set(asked)) > 1 and asked == asked_again and repr(one) == repr(other)

    return {
        "early-return:by behaviour": dict(
            says="Your function measures the slope only at the start, and gives the same result for 6 steps "
            "as for 3.",
            hint="The update must be inside a loop, and the return after it. Look at your indentation.",
            when=returns_early,
        ),
        "no-update:by behaviour": dict(
            says="Your function measures the slope at the start every time, and gets no further in 6 steps "
            "than in 3.",
            hint=NO_UPDATE["hint"],
            when=never_updates,
        ),
        "missing-alpha:by behaviour": dict(
            says="Your function visits the same points when alpha is changed.",
            hint=MISSING_ALPHA["hint"],
            when=ignores_alpha,
        ),
    }


def plain_path(grad, w, alpha, steps):
    path = [w]
    for _ in range(steps):
        path.append(path[-1] - alpha * grad(path[-1]))
    return path


def steps_by_sign(grad, w, alpha, steps):
    return plain_path(lambda point: np.sign(grad(point)), w, alpha, steps)


def stops_when_flat(grad, w, alpha, steps, steps_more=0):
    path = plain_path(grad, w, alpha, steps)
    first_flat = next((k for k, point in enumerate(path) if np.linalg.norm(grad(point)) < 0.001), steps)
    return path[: first_flat + 1 + steps_more]


def mistakes_in_a_path(slope, start):
    """For a loop that keeps its path. `slope` is the text with which the answer asks for the slope.

    `start` is a w of the right kind, with 8 in every entry. One of the cases must reach a slope of 0.
    """

    def run(descent, grad, steps, alpha):
        return descent(grad, 1 * start, alpha, steps)

    def moves(descent):
        _, asked = watched(lambda grad: run(descent, grad, 3, 0.5))
        return {8, 7} <= set(asked)

    in_a_loop = mistakes_in_a_loop(run)
    no_update, early_return = in_a_loop["no-update:by behaviour"], in_a_loop["early-return:by behaviour"]
    no_start, only_w = {"path = [w]": "path = []"}, {"return path": "return w"}
    indented = {"    return": "        return"}
    unassigned = {"w = w": "new = w", "append(w)": "append(new)"}
    return {
        "wrong-sign": dict(UPHILL, change={"w - alpha": "w + alpha"}),
        "stale-gradient": dict(
            STALE_GRADIENT, change={slope: "first", "    for _": f"    first = {slope}\n    for _"}
        ),
        "alpha-is-step": dict(ALPHA_IS_STEP, change={slope: f"{slope} / abs({slope})"}),
        "alpha-is-step:by the sign": dict(like=steps_by_sign),
        "alpha-is-step:with no slope": dict(change={f" * {slope}": ""}),
        "missing-alpha": dict(MISSING_ALPHA, change={"alpha * ": ""}),
        "no-update": dict(no_update, change=unassigned),
        "no-update:nor the path": dict(no_update, change={"w = w": "new = w"}),
        "no-update:with no start": dict(no_update, change=unassigned | no_start),
        "no-update:with no path": dict(no_update, change=unassigned | {"return path": "return new"}),
        "early-return": dict(EARLY_RETURN, change=indented),
        "early-return:with no start": dict(change=indented | no_start),
        "early-return:with no path": dict(change=indented | only_w),
        "early-return:before the append": dict(early_return, change=indented | {"path.append(w)": "pass"}),
        "early-return:with no loop": dict(early_return, change={"range(steps)": "range(1)"}),
        "last-point-only": dict(
            says="You return only the last point, not the whole path.",
            hint="Keep a list, and add each new w to it.",
            change=only_w,
        ),
        "missing-append": dict(
            says="Your function moves w, but the list that it returns holds only the start.",
            hint="Add each new w to the list, with append.",
            change={"path.append(w)": "pass"},
            when=moves,
        ),
        "late-append": dict(
            says="You append w only once, after the loop.",
            hint="Look at the indentation of your append. Is it inside the loop?",
            change={"        path.append": "    path.append"},
        ),
        "missing-start": dict(
            says="You leave the start out of the path.",
            hint="What should the list hold before any step is taken?",
            change=no_start,
        ),
        "repeated-start": dict(
            says="You append w before you update it, so that the start is in the list twice.",
            hint="The list already holds the start. Which w should be added next?",
            change={"return path": "return path[:1] + path[:-1]"},
        ),
        "missing-end": dict(
            says="You end the path one step early.",
            hint="Count the entries for steps=1. Is the last update ever recorded?",
            change={"range(steps)": "range(steps - 1)"},
        ),
        "missing-end:never recorded": dict(change={"return path": "return path[:-1]"}),
        "extra-step": dict(
            says="You take one step too many.",
            hint="The list has steps + 1 entries, but the first is the start. How many updates is that?",
            change={"range(steps)": "range(steps + 1)"},
        ),
        "stops-early": dict(
            says="You stop as soon as the slope is small.",
            hint="This exercise asks for all of the steps, even after w has reached the minimum.",
            like=stops_when_flat,
        ),
        "stops-early:after the step": dict(like=partial(stops_when_flat, steps_more=1)),
        **in_a_loop,
    }
