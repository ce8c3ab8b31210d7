"""Lesson 7's exercises."""

import math

import numpy as np

import gdkit

from .shared import EARLY_RETURN

# Beyond these, h alone can spoil the fourth digit of a slope in our cases.
LARGEST_H = 0.024
SMALLEST_H = 1e-10

MISSING_TWO = dict(
    says="Your central difference is twice what it should be.", hint="How far apart are w − h and w + h?"
)


@gdkit.exercise(
    hint="You need J at 1.9, 2 and 2.1. Keep all three decimals.",
    takeaway="The true slope is 12, so the central estimate is 61 times closer.",
    mistakes={
        "missing-two": dict(MISSING_TWO, gives=(12.61, 24.02)),
        "not-divided": dict(
            says="Those are the changes in J. A slope is the change in J divided by the change in w.",
            hint="How far apart are the two values of w in each estimate?",
            gives=(1.261, 2.402),
        ),
        "exact": dict(
            says="That is the true slope, from calculus. The estimates differ from it a little.",
            hint="Use values of J only.",
            gives=(12, 12),
        ),
    },
)
def differences_by_hand():
    forward_estimate = (9.261 - 8) / 0.1
    central_estimate = (9.261 - 6.859) / 0.2
    return forward_estimate, central_estimate


# The student chooses h, so most mistakes give numbers that we can't foresee. We watch the function instead.
def on_a_ramp(function):
    """The slope that it finds for J(w) = w at 0, and the points at which it looks."""
    points = []

    def ramp(w):
        points.append(float(w[0]))
        return float(w[0])

    slope = function(ramp, np.zeros(1))[0]
    return slope, points


def chosen_h(function):
    _, points = on_a_ramp(function)
    return max(abs(point) for point in points)


def is_one_sided(function):
    _, points = on_a_ramp(function)
    return (min(points) < 0) != (max(points) > 0)


def finds_slope(function, expected):
    slope, _ = on_a_ramp(function)
    return 0 < expected < 1 and math.isclose(slope, expected)


def nudges_only_the_first(function):
    points = []
    function(lambda w: points.append(np.array(w)) or float(np.sum(w)), np.zeros(3))
    return np.any(points, axis=0).tolist() == [True, False, False]


def needs_decimals(function):
    def J(w):
        return w[0] / 3

    return not np.allclose(function(J, np.array([1])), function(J, np.array([1.0])), equal_nan=True)


@gdkit.exercise(
    cases=[
        (lambda w: w[0] ** 2 + 3 * w[0] * w[1], np.array([1.0, 2.0])),
        (lambda w: np.sum(np.exp(-w)) - 10, np.array([0.5, -1.0, 0.2])),
        # So sharply bent that a one-sided difference is far out for any h, while a central one is exact.
        (lambda w: 1e8 * w[0] ** 2 + w[0], np.array([0.0])),
        (lambda w: w[0] ** 2 / 4 + w[1] / 3, np.array([1, 2])),
    ],
    tolerance=1e-4,
    hint="Nudge one entry at a time, from the original w each time, by about 1e-5.",
    takeaway="You can now descend any function that you can call.",
    mistakes={
        "missing-two": dict(MISSING_TWO, change={"(2 * h)": "h"}),
        "wrong-sign": dict(
            says="Every slope has the opposite sign.",
            hint="Which of the two costs comes first?",
            change={"J(w + nudge) - J(w - nudge)": "J(w - nudge) - J(w + nudge)"},
        ),
        "early-return": dict(
            EARLY_RETURN, says="Your function nudges only the first parameter.", when=nudges_only_the_first
        ),
        "not-divided": dict(
            says="Your slopes are tiny, because you haven't divided the change in J by the change in w.",
            hint="How far apart are w − h and w + h?",
            when=lambda f: finds_slope(f, 2 * chosen_h(f)) or finds_slope(f, chosen_h(f)),
        ),
        "precedence": dict(
            says="Your slopes are tiny. Python reads / 2 * h as divide by 2, then multiply by h.",
            hint="Brackets decide what ends up under the fraction bar.",
            when=lambda f: finds_slope(f, chosen_h(f) ** 2),
        ),
        "one-sided": dict(
            says="You nudge w to one side only. That gives far fewer right digits.",
            hint="A central difference looks the same distance each way.",
            when=is_one_sided,
        ),
        "large-h": dict(
            says="Your h is too large: the curve bends between the two points.",
            hint="Where is the bottom of the V in the lesson's plot of the error?",
            when=lambda f: chosen_h(f) > LARGEST_H,
        ),
        "small-h": dict(
            says="Your h is too small. The two costs are so close that their difference is mostly rounding.",
            hint="Where is the bottom of the V in the lesson's plot of the error?",
            when=lambda f: 0 < chosen_h(f) < SMALLEST_H,
        ),
        "integer-truncation": dict(
            says="It goes wrong on an array of whole numbers. A copy of such an array drops the decimals of "
            "whatever you store in it: w + h, or a slope.",
            hint="Try np.array([1, 2]).dtype. What kind of array do you need?",
            when=needs_decimals,
        ),
    },
)
def central_difference(J, w):
    h = 1e-5
    slopes = []
    for i in range(len(w)):
        nudge = np.zeros(len(w))  # decimals, even if w holds whole numbers
        nudge[i] = h
        slopes.append((J(w + nudge) - J(w - nudge)) / (2 * h))
    return np.array(slopes)


@gdkit.exercise(
    cases=[
        (lambda w: np.sum(w**2), lambda w: w * [2, 3], np.array([5.0, 3.0])),
        (lambda w: np.sum(w**2), lambda w: w * [-2, 2.5, 2], np.array([1.0, 2.0, 3.0])),
        (lambda w: np.sum(w**2), lambda w: w * [1.9, 2, 4, 2], np.array([1.0, 7.0, 3.0, 2.0])),
        (lambda w: np.sum(w**3), lambda w: w**2 * [6, 3.3, 3], np.array([1.0, -4.0, 9.0])),
    ],
    hint="Print both gradients for the example, and their difference.",
    takeaway="Run that on every gradient that you derive by hand.",
    mistakes={
        "signed": dict(
            says="You treat a large negative difference as small.",
            hint="It is the size that matters, not the sign.",
            change={"np.abs": ""},
        ),
        "signed:reversed": dict(change={"np.abs": "-"}),
        "off-by-one": dict(
            says="You counted the parameters from 1.",
            hint="Return the index that Python would use.",
            change={"return ": "return 1 + "},
        ),
        "gap-not-index": dict(
            says="You returned the size of the difference, not its index.",
            hint="np.argmax gives the index of the largest entry.",
            change={"argmax": "max"},
        ),
    },
)
def worst_partial(J, grad, w):
    gaps = np.abs(grad(w) - gdkit.numerical_gradient(J, w))
    return np.argmax(gaps)
