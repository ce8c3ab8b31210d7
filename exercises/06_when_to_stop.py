"""Lesson 6's exercises."""

import numpy as np

import gdkit

from .shared import MISSING_ALPHA, NO_UPDATE, UPHILL, watched

ABSOLUTE_TOLERANCE = dict(
    says="You compare the gradient's length with tol itself. Then the units of J decide when to stop.",
    hint="Small compared with what?",
)
ONE_TOO_FEW = dict(says="You count one step too few.", hint="After the first step, the count should be 1.")


@gdkit.exercise(
    hint="Make a table of k, w and the slope, starting from k = 0.",
    takeaway="It stops near the minimum, not on it. The tolerance decides how near.",
    mistakes={
        "off-by-one": dict(
            says="You count the start as a step.",
            hint="If the start already passed the test, how many steps would have been taken?",
            gives=(6, 0.25),
        ),
        "off-by-one:late": dict(
            says="You take one step more than you need.",
            hint="Test the slope before each step, and take no step if it passes.",
            gives=(6, 0.125),
        ),
        "tests-w": dict(
            says="You stop when w is under 0.6. But the test is on the slope.",
            hint="What is the slope there?",
            gives=(4, 0.5),
        ),
        "tests-step": dict(
            says="You stop when the step is under 0.6. But the test is on the slope.",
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
        (np.array([-0.5]), np.array([-8.0]), 0.1),
        (np.array([-2.0]), np.array([8.0]), 0.1),
        (np.array([0.0, 0.0]), np.array([6.0, 8.0]), 1e-6),
        (np.array([0.1, 0.0, -0.1, 0.2, 0.1, 2.0]), np.array([6.0, 1.0, -2.0, 3.0, 1.0, 7.0]), 0.1),
        (np.array([0.5, 0.1, -0.1, 0.2, 0.1, 0.2]), np.array([1.0, 1.0, -2.0, 1.0, 1.0, 9.0]), 0.1),
    ],
    hint="Compare two lengths. np.linalg.norm gives the length of a vector.",
    takeaway="Multiply J by any factor, and your test still gives the same answer.",
    mistakes={
        "absolute-tolerance": dict(ABSOLUTE_TOLERANCE, change={" * np.linalg.norm(first_gradient)": ""}),
        "signed": dict(
            says="You test the largest entry with its sign, so that a large negative slope counts as small.",
            hint="It is the size that matters, not the sign.",
            change={"np.linalg.norm(gradient)": "max(gradient)"},
        ),
        "wrong-length": dict(
            says="You add up the sizes of the entries. That is not a vector's length.",
            hint="The length of (3, 4) is 5, not 7.",
            change={"gradient)": "gradient, 1)"},
        ),
        "wrong-length:largest": dict(
            says="You take the size of the largest entry. That is not a vector's length.",
            hint="The length of (3, 4) is 5, not 4.",
            change={"gradient)": "gradient, np.inf)"},
        ),
        "wrong-length:squared": dict(
            says="You compare the squares of the two lengths.",
            hint="The length of (3, 4) is 5, not 25.",
            change={"gradient)": "gradient) ** 2"},
        ),
        "entry-by-entry": dict(
            says="You test each entry on its own, and not the length of the whole gradient.",
            hint="np.linalg.norm gives the length of a vector.",
            like=lambda gradient, first, tol: np.all(abs(gradient) <= tol * abs(first)),
        ),
        "entry-by-entry:an array": dict(like=lambda gradient, first, tol: abs(gradient) <= tol * abs(first)),
        "entry-by-entry:with signs": dict(like=lambda gradient, first, tol: gradient <= tol * first),
        "reversed-test": dict(
            says="You test whether the gradient is large, and not whether it is small.",
            hint="Which side of the comparison should be the smaller?",
            change={"<=": ">"},
        ),
    },
)
def has_flattened(gradient, first_gradient, tol):
    return np.linalg.norm(gradient) <= tol * np.linalg.norm(first_gradient)


# Many faulty loops run to the cap, so the count can't tell them apart. We watch where they go instead.
def trial(function, max_steps, tol=1e-3, start=8.0, alpha=0.5):
    """What it returns on the slope w / 4, the points at which it measures that slope, and its calls."""
    count, asked = watched(lambda grad: function(grad, np.array([start]), alpha, tol, max_steps))
    return count, list(dict.fromkeys(asked)), len(asked)


def steps_by(function, step):
    """Whether its first move is step(alpha, slope), on two trials that share no number."""
    for start, alpha in [(8.0, 0.5), (-12.0, 0.3)]:
        _, points, _ = trial(function, 6, start=start, alpha=alpha)
        if not np.allclose(points[:2], [start, start + step(alpha, start / 4)]):
            return False
    return True


def never_updates(function):
    (_, _, few), (_, points, many) = trial(function, 3), trial(function, 6)
    return few < many and points == [8]


def looks_once(function):
    """With both tolerances, since a test that is the wrong way round also stops at once with one of them."""
    pairs = [(trial(function, 3, tol)[1:], trial(function, 6, tol)[1:]) for tol in (1e-3, 2)]
    return all(few == many and len(many[0]) <= 2 for few, many in pairs) and 8 in trial(function, 6)[1]


def stops_on_large_gradient(function):
    return trial(function, 6, tol=1e-3)[0] == 0 and trial(function, 6, tol=2)[0] == 6


def ignores_the_test(function):
    """The slope is 0.875 times the last one, so with this tol it passes after 2 steps."""
    count, points, _ = trial(function, 20, tol=0.8)
    return count == 20 and np.allclose(points[:20], 8 * 0.875 ** np.arange(20))


RETURNS_AT_ONCE = dict(
    says="Your function measures the gradient at one or two points only, and returns too early.",
    hint="A return ends the whole function at once. Does one of yours run in the first pass of the loop?",
    when=lambda f: looks_once(f) and trial(f, 6)[0] in (0, 1),
)


@gdkit.exercise(
    cases=[
        (lambda w: 2 * w, np.array([8.0]), 0.25, 0.3, 50),
        (lambda w: np.array([2 * w[0] + w[1], w[0] + 2 * w[1]]), np.array([3.0, 4.0]), 0.2, 1e-3, 90),
        (lambda w: 2 * w, np.array([3.0, 4.0]), 0.05, 1e-3, 10),
        (lambda w: w * [1, 1, 8], np.array([-3.0, 4.0, 0.5]), 0.02, 0.01, 400),
        (lambda w: 1e-9 * w, np.array([1.0, -2.0, 0.5, 3.0, -1.0, 2.0]), 3e8, 0.01, 30),
        (lambda w: w * np.arange(6, 0, -1), np.array([1.0, -2.0, 0.5, 3.0, -1.0, 2.0]), 0.2, 1e-6, 80),
        (lambda w: 2 * w, np.array([8.0]), 0.25, 2.0, 50),  # the start passes the test
    ],
    hint="Print k and the gradient's length at each point of the example.",
    takeaway="Your loop has a test for success, and a cap in case the test never passes. Keep both.",
    mistakes={
        "off-by-one": dict(
            says="You count one step too many.",
            hint="If the start already passed the test, how many steps would have been taken?",
            change={"return k": "return k + 1"},
        ),
        "off-by-one:after": dict(change={"return ": "return 1 + "}),
        "off-by-one:early": dict(ONE_TOO_FEW, change={"return k": "return k - 1"}),
        "off-by-one:short": dict(ONE_TOO_FEW, change={"return ": "return -1 + "}),
        "off-by-one:step first": dict(ONE_TOO_FEW, change={"return k": "return max(k - 1, 0)"}),
        "steps-first": dict(
            says="You take a step before you test the gradient at the start.",
            hint="If the start already passes the test, no step is needed. Test before each step.",
            change={"return k": "return max(k, 1)"},
        ),
        "absolute-tolerance": dict(ABSOLUTE_TOLERANCE, change={"tol * np.linalg.norm(grad(w))": "tol"}),
        "short-at-cap": dict(
            says="You count one step too few when the run ends at max_steps.",
            hint="What is the last k in range(10)?",
            change={"return max_steps": "return max_steps - 1"},
        ),
        "long-at-cap": dict(
            says="You allow one step more than max_steps.",
            hint="When the count equals max_steps, may the loop take another step?",
            change={"return max_steps": "return max_steps + 1"},
        ),
        "no-cap": dict(
            says="You let the loop go on past max_steps.",
            hint="There are two reasons to stop.",
            change={"range(max_steps)": "range(1000)"},
        ),
        "missing-alpha": dict(
            says="Your step subtracts the whole gradient, whatever α is.",
            hint=MISSING_ALPHA["hint"],
            when=lambda f: steps_by(f, lambda alpha, slope: -slope),
        ),
        "wrong-sign": dict(
            says="Your step goes uphill.",
            hint=UPHILL["hint"],
            when=lambda f: steps_by(f, lambda alpha, slope: alpha * slope),
        ),
        "no-update": dict(
            says="Your function measures the gradient again and again, but only at the starting point.",
            hint=NO_UPDATE["hint"],
            when=never_updates,
        ),
        "reversed-test": dict(
            says="Your function stops when the gradient fails the test, and goes on when it passes.",
            hint="Look at the direction of your < or >. A while line says when to go on, not when to stop.",
            when=stops_on_large_gradient,
        ),
        "never-stops": dict(
            says="Your steps are right, but they go on after the gradient has passed the test.",
            hint="Is the first gradient saved before the loop? Does the test use the newest gradient?",
            when=ignores_the_test,
        ),
        "early-return": RETURNS_AT_ONCE,
        "early-return:always 0": dict(RETURNS_AT_ONCE, like=lambda *case: 0),
        "early-return:always 1": dict(RETURNS_AT_ONCE, like=lambda *case: 1),
        "early-return:or one gradient": dict(
            says="Your function measures the gradient at one or two points only, and then returns max_steps.",
            hint="Is return max_steps inside the loop? Is the gradient measured again after each step?",
            when=lambda f: looks_once(f) and [trial(f, cap)[0] for cap in (3, 6)] == [3, 6],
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
