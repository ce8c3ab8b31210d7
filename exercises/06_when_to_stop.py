"""Lesson 6's exercises."""

import numpy as np

import gdkit

from .shared import EARLY_RETURN, MISSING_ALPHA, NO_UPDATE, UPHILL, watched

ABSOLUTE_TOLERANCE = dict(
    says="You compare the gradient with tol itself, so the units of J decide when to stop.",
    hint="Small compared with what?",
)


@gdkit.exercise(
    hint="Make a table of k, w and the slope, starting from k = 0.",
    takeaway="It stops near the minimum, not on it. The tolerance decides how near.",
    mistakes={
        "off-by-one": dict(
            says="You counted the start as a step.",
            hint="If the start already passed the test, how many steps would have been taken?",
            gives=(6, 0.25),
        ),
        "off-by-one:late": dict(
            says="You took one step more than you needed.",
            hint="Test the slope before each step, and take no step if it passes.",
            gives=(6, 0.125),
        ),
        "tests-w": dict(
            says="You stopped when w was under 0.6, but the test is on the slope.",
            hint="What is the slope there?",
            gives=(4, 0.5),
        ),
        "tests-step": dict(
            says="You stopped when the step was under 0.6, but the test is on the slope.",
            hint="What is the slope there?",
            gives=(3, 1),
        ),
    },
)
def stop_by_hand():
    steps_taken = 5  # w halves each time, so the slopes are 16, 8, 4, 2, 1 and 0.5
    final_w = 8 / 2**5
    return steps_taken, final_w


@gdkit.exercise(
    # True or False says little, so it takes many cases to tell one mistake from another.
    cases=[
        (np.array([3.0, 4.0]), np.array([6.0, 8.0]), 0.1),
        (np.array([0.3, 0.4]), np.array([6.0, 8.0]), 0.1),
        (np.array([-3.0, -4.0]), np.array([6.0, 8.0]), 0.1),
        (np.array([3e-9, 4e-9]), np.array([6e-9, 8e-9]), 0.1),
        (np.array([3.0, -3.0, 0.0]), np.array([0.0, -6.0, 8.0]), 0.1),
        (np.array([0.0, 0.3]), np.array([-6.0, -8.0]), 0.01),
        (np.array([0.8, 0.8]), np.array([6.0, 8.0]), 0.1),
        (np.array([0.0, 0.9]), np.array([-6.0, -8.0]), 0.1),
        (np.array([0.0, 1.1]), np.array([6.0, 8.0]), 0.1),
        (np.array([0.6, 0.7]), np.array([10.0, 0.0]), 0.1),
        (np.array([12.0, -5.0]), np.array([300.0, 400.0]), 0.03),
    ],
    hint="Compare two lengths. np.linalg.norm gives the length of a vector.",
    takeaway="Multiply J by any factor, and your test still gives the same answer.",
    mistakes={
        "absolute-tolerance": dict(ABSOLUTE_TOLERANCE, change={" * np.linalg.norm(first_gradient)": ""}),
        "signed": dict(
            says="You treat a large negative slope as small.",
            hint="It is the size that matters, not the sign.",
            change={"np.linalg.norm(gradient)": "max(gradient)"},
        ),
        "wrong-length": dict(
            says="You added up the sizes of the entries. That is not a vector's length.",
            hint="The length of (3, 4) is 5, not 7.",
            change={"gradient)": "gradient, 1)"},
        ),
        "wrong-length:largest": dict(
            says="You took the size of the largest entry. That is not a vector's length.",
            hint="The length of (3, 4) is 5, not 4.",
            change={"gradient)": "gradient, np.inf)"},
        ),
    },
)
def has_flattened(gradient, first_gradient, tol):
    return np.linalg.norm(gradient) <= tol * np.linalg.norm(first_gradient)


# Many faulty loops run to the cap, so the count can't tell them apart. We watch where they go instead.
def trial(function, max_steps, tol=1e-3):
    """From w = 8, where the slope is 2. With α = 0.5, a right step goes to 7."""
    return watched(lambda grad: function(grad, np.array([8.0]), 0.5, tol, max_steps))


def steps_to(function, place):
    _, asked = trial(function, 6)
    return next(w for w in asked if w != 8) == place


def never_updates(function):
    (_, few), (_, many) = trial(function, 3), trial(function, 6)
    return len(few) < len(many) and set(many) == {8}


def looks_once(function):
    """With both tolerances, since a test that is the wrong way round also stops at once with one of them."""
    pairs = [(trial(function, 3, tol)[1], trial(function, 6, tol)[1]) for tol in (1e-3, 2)]
    return all(few == many and 1 <= len(set(many)) <= 2 for few, many in pairs)


@gdkit.exercise(
    cases=[
        (lambda w: 2 * w, np.array([8.0]), 0.25, 0.3, 50),
        (lambda w: np.array([2 * w[0] + w[1], w[0] + 2 * w[1]]), np.array([3.0, 4.0]), 0.2, 1e-3, 90),
        (lambda w: 2 * w, np.array([3.0, 4.0]), 0.05, 1e-3, 10),
        (lambda w: w * [1, 1, 8], np.array([-3.0, 4.0, 0.5]), 0.02, 0.01, 400),
    ],
    hint="Print k and the gradient's length at each point of the example.",
    takeaway="Your loop has a test for success, and a cap in case the test never passes. Keep both.",
    mistakes={
        "off-by-one": dict(
            says="Your count is wrong by one step.",
            hint="If the start already passed the test, how many steps would have been taken?",
            change={"return k": "return k + 1"},
        ),
        "off-by-one:early": dict(change={"return k": "return k - 1"}),
        "off-by-one:after": dict(change={"return ": "return 1 + "}),
        "off-by-one:short": dict(change={"return ": "return -1 + "}),
        "absolute-tolerance": dict(ABSOLUTE_TOLERANCE, change={"tol * np.linalg.norm(grad(w))": "tol"}),
        "short-at-cap": dict(
            says="When the cap stops the run, your count is one short.",
            hint="What is the last k in range(10)?",
            change={"return max_steps": "return max_steps - 1"},
        ),
        "no-cap": dict(
            says="Your loop runs on past max_steps.",
            hint="There are two reasons to stop.",
            change={"range(max_steps)": "range(1000)"},
        ),
        "missing-alpha": dict(MISSING_ALPHA, when=lambda f: steps_to(f, 6)),
        "wrong-sign": dict(UPHILL, when=lambda f: steps_to(f, 9)),
        "no-update": dict(NO_UPDATE, when=never_updates),
        "early-return": dict(EARLY_RETURN, when=lambda f: looks_once(f) and trial(f, 6)[0] in (0, 1)),
        "early-return:or one gradient": dict(
            says="Your function measures the gradient only at the start, and then returns the cap.",
            hint="Is return max_steps inside the loop? Is the gradient measured again after each step?",
            when=lambda f: looks_once(f) and trial(f, 6)[0] == 6,
        ),
    },
)
def steps_to_stop(grad, w, alpha, tol, max_steps):
    flat_enough = tol * np.linalg.norm(grad(w))
    for k in range(max_steps):
        if np.linalg.norm(grad(w)) <= flat_enough:
            return k
        w = w - alpha * grad(w)
    return max_steps
