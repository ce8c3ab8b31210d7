"""Lesson 5's exercises."""

import numpy as np

import gdkit

NOT_UNIT = dict(
    says="You use the direction as it is, without making its length 1.",
    hint="What must you divide a vector by, to make its length 1?",
)
COUNTED_ENTRIES = dict(
    says="You divide by len, which only counts a vector's entries.",
    hint="The length of (3, 4) is 5, not 2. np.linalg.norm gives a length.",
)
NO_ROOT = dict(says="You divide by the square of the length.", hint="The length of (3, 4) is 5, not 25.")


@gdkit.exercise(
    hint="Divide each direction by its length, then take the dot product with (3, 4).",
    takeaway="The second direction runs along the contour, and the third is the steepest way down.",
    mistakes={
        "not-unit": dict(NOT_UNIT, gives=(3, 0, -25)),
        "wrong-sign": dict(
            says="You drop the sign of a slope.", hint="Does that direction go up or down?", gives=(3, 0, 5)
        ),
    },
)
def slopes_by_hand():
    first = 3 * 1 + 4 * 0
    second = (3 * 4 + 4 * -3) / 5
    third = (3 * -3 + 4 * -4) / 5
    return first, second, third


@gdkit.exercise(
    cases=[
        (np.array([3.0, 4.0]), np.array([2.0, 0.0])),
        (np.array([3.0, 4.0]), np.array([1.0, -1.0])),
        (np.array([1.0, -2.0, 5.0]), np.array([2.0, 3.0, 6.0])),
        (np.array([2.0]), np.array([-0.5])),
        (np.array([1.0, -2.0, 5.0, 0.5, -3.0, 4.0]), np.array([0.2, 0.1, 0.4, -0.3, -0.1, 0.5])),
    ],
    hint="Make the direction's length 1 first. np.linalg.norm gives a length.",
    takeaway="One gradient gives the slope in every direction.",
    mistakes={
        "not-unit": dict(NOT_UNIT, change={" / np.linalg.norm(direction)": ""}),
        "counted-entries": dict(COUNTED_ENTRIES, change={"np.linalg.norm": "len"}),
        "no-root": dict(NO_ROOT, change={"norm(direction)": "norm(direction) ** 2"}),
        "unit-gradient": dict(
            says="You make the gradient's length 1 as well.",
            hint="Only the direction should be a unit vector. The gradient's length says how steep J is.",
            change={"gradient @": "gradient / np.linalg.norm(gradient) @"},
        ),
        "not-summed": dict(
            says="You multiply entry by entry, and do not add up the products.",
            hint="A slope is one number. Which product of two vectors gives one number?",
            change={"@": "*"},
        ),
        "lost-sign": dict(
            says="You drop the sign of the slope, so that downhill looks the same as uphill.",
            hint="The sign of the dot product is part of the answer.",
            change={"gradient @ unit": "abs(gradient @ unit)"},
        ),
    },
)
def directional_slope(gradient, direction):
    unit = direction / np.linalg.norm(direction)
    return gradient @ unit


@gdkit.exercise(
    cases=[
        np.array([3.0, 4.0]),
        np.array([0.0, -2.0]),
        np.array([2.0, -3.0, 6.0]),
        np.array([0.5]),
        np.array([0.2, 0.1, -0.4, 0.3, -0.1, 0.5]),
    ],
    hint="The result should be parallel to the gradient, and have length 1.",
    takeaway="Gradient descent steps this way, by α times the gradient's length.",
    mistakes={
        "wrong-sign": dict(
            says="You take the steepest way up, and not down.",
            hint="At which angle is the cosine least?",
            change={"-gradient": "gradient"},
        ),
        "not-unit": dict(
            says="You do not make the vector's length 1.",
            hint="What must you divide a vector by, to make its length 1?",
            change={" / np.linalg.norm(gradient)": ""},
        ),
        "counted-entries": dict(COUNTED_ENTRIES, change={"np.linalg.norm": "len"}),
        "no-root": dict(NO_ROOT, change={"norm(gradient)": "norm(gradient) ** 2"}),
    },
)
def steepest_descent(gradient):
    return -gradient / np.linalg.norm(gradient)
