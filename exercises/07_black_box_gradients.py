"""Lesson 7's exercises."""

import math

import numpy as np

import gdkit

# Beyond these, h alone can spoil the fourth digit of a slope in our cases.
LARGEST_H = 0.024
SMALLEST_H = 1e-10

MISSING_TWO = dict(
    says="You divide the central difference by h, and not by 2h.", hint="How far apart are w − h and w + h?"
)


@gdkit.exercise(
    hint="You need J at 1.9, 2 and 2.1. Keep all three decimals.",
    takeaway="The true slope is 12, so the central estimate is 61 times closer.",
    mistakes={
        "missing-two": dict(MISSING_TWO, gives=(12.61, 24.02)),
        "not-divided": dict(
            says="You do not divide the change in J by the change in w.",
            hint="How far apart are the two values of w in each estimate?",
            gives=(1.261, 2.402),
        ),
        "exact": dict(
            says="You find the true slope, by calculus. The estimates differ from it a little.",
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
    """What share of the slope of J(w) = 3w it finds at 0, and the points at which it looks."""
    points = []

    def ramp(w):
        points.append(float(w[0]))
        return 3 * float(w[0])

    slope = function(ramp, np.zeros(1))[0]
    return slope / 3, points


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


def first_slope(J, w):
    return gdkit.numerical_gradient(J, w)[0]


ONLY_THE_FIRST = dict(
    says="Your function nudges only the first parameter.",
    hint="Each parameter needs a nudge of its own. If you have a loop, is your return inside it?",
    when=nudges_only_the_first,
)
PRECEDENCE = dict(
    says="You multiply the change in J by h, where you should divide by h.",
    hint="Python reads / 2 * h as: divide by 2, then multiply by h. Where do you need brackets?",
    when=lambda f: finds_slope(f, chosen_h(f) ** 2),
)
NOT_DIVIDED = dict(
    says="You do not divide the change in J by the change in w.",
    hint="How far apart are w − h and w + h?",
    when=lambda f: finds_slope(f, 2 * chosen_h(f)) or finds_slope(f, chosen_h(f)),
)


@gdkit.exercise(
    cases=[
        (lambda w: w[0] ** 2 + 3 * w[0] * w[1], np.array([1.0, 2.0])),
        (lambda w: np.sum(np.exp(-w)) - 10, np.array([0.5, -1.0, 0.2])),
        # So sharply bent that a one-sided difference is far out for any h, while a central one is exact.
        (lambda w: 1e8 * w[0] ** 2 + w[0], np.array([0.0])),
        (lambda w: w[0] ** 2 / 4 + w[1] / 3, np.array([1, 2])),
        (lambda w: w[:-1] @ w[1:], np.array([1.0, -2.0, 0.5, 3.0, -1.0, 2.0, 1.5])),
    ],
    tolerance=1e-4,
    hint="Nudge one entry at a time, from the original w each time, by about 1e-5.",
    takeaway="You can now descend any function that you can call.",
    mistakes={
        "missing-two": dict(MISSING_TWO, change={"(2 * h)": "h"}),
        "wrong-sign": dict(
            says="You subtract the two costs in the wrong order.",
            hint="Which of the two costs comes first?",
            change={"J(w + nudge) - J(w - nudge)": "J(w - nudge) - J(w + nudge)"},
        ),
        "nudges-add-up": dict(
            says="You keep the nudges of the earlier parameters when you nudge the next one.",
            hint="Start from a new array of zeros for each parameter.",
            change={"nudge[i]": "nudge[: i + 1]"},
        ),
        "all-at-once": dict(
            says="You nudge all the parameters at once.",
            hint="w + h adds h to every entry. Nudge one entry, and keep the others fixed.",
            change={"nudge[i]": "nudge[:]"},
        ),
        "all-at-once:one number": dict(like=lambda J, w: sum(gdkit.numerical_gradient(J, w))),
        "early-return": ONLY_THE_FIRST,
        "early-return:a list": dict(ONLY_THE_FIRST, like=lambda J, w: [first_slope(J, w)]),
        "early-return:a number": dict(ONLY_THE_FIRST, like=first_slope),
        # With a small h, the next two mistakes give results that can't be told from zeros.
        "not-divided": NOT_DIVIDED,
        "not-divided:zeros": dict(NOT_DIVIDED, like=lambda J, w: np.zeros(len(w))),
        "precedence": PRECEDENCE,
        "precedence:zeros": dict(PRECEDENCE, like=lambda J, w: np.zeros(len(w))),
        "precedence:near zeros": dict(PRECEDENCE, change={"(2 * h)": "2 * h"}),
        "one-sided": dict(
            says="You nudge w to one side only.",
            hint="A central difference goes the same distance each way. That gives many more right digits.",
            when=is_one_sided,
        ),
        "large-h": dict(
            says="Your nudge is too large. A curve can bend between two points that are so far apart.",
            hint="Where is the bottom of the V in the lesson's plot of the error?",
            when=lambda f: chosen_h(f) > LARGEST_H,
        ),
        "small-h": dict(
            says="Your nudge is too small. The two costs are so close that rounding spoils their difference.",
            hint="Where is the bottom of the V in the lesson's plot of the error?",
            when=lambda f: 0 < chosen_h(f) < SMALLEST_H,
        ),
        "integer-truncation": dict(
            says="Your function gives other slopes if w holds whole numbers, such as 1 in place of 1.0. "
            "An array of whole numbers, or a copy of one, drops the decimals of whatever you store in it.",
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
        (lambda w: np.sum(w**2), lambda w: 3 * w, np.array([2.0])),
        (lambda w: np.sum(w**2), lambda w: w * [2, 5, 2.1, 2, 1, 1.5], np.array([9.0, 0.1, 3, 1, 1, 4])),
        (lambda w: np.sum(w**2), lambda w: w * [3, 2, 2.1, -2, 1, 2, 2.2], np.arange(1.0, 8.0)),
        (lambda w: np.sum(w**2), lambda w: w + 5, np.array([6.0, 4.5, 7.0, 5.0, 1.0, 8.0])),
    ],
    hint="Print both gradients for the example, and their difference.",
    takeaway="Run that on every gradient that you derive by hand.",
    mistakes={
        "signed": dict(
            says="You keep the sign of each difference, so that a large negative one counts as small.",
            hint="It is the size that matters, not the sign.",
            change={"np.abs": ""},
        ),
        "signed:reversed": dict(change={"np.abs": "-"}),
        "sizes-first": dict(
            says="You drop the signs of the two gradients before you subtract them.",
            hint="4 and −4 are far apart. Subtract first, and then take the absolute value.",
            like=lambda J, grad, w: np.argmax(abs(abs(grad(w)) - abs(gdkit.numerical_gradient(J, w)))),
        ),
        "off-by-one": dict(
            says="You count the parameters from 1.",
            hint="Return the index that Python would use.",
            change={"return ": "return 1 + "},
        ),
        "gap-not-index": dict(
            says="You return the largest difference itself, and not its index.",
            hint="np.argmax gives the index of the largest entry.",
            change={"argmax": "max"},
        ),
    },
)
def worst_partial(J, grad, w):
    gaps = np.abs(grad(w) - gdkit.numerical_gradient(J, w))
    return np.argmax(gaps)
