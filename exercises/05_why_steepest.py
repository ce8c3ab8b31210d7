"""Lesson 5's exercises."""

import numpy as np

import gdkit


@gdkit.exercise(
    hint="Divide each direction by its length, then take the dot product with (3, 4).",
    takeaway="The second direction runs along the contour, and the third is the steepest way down.",
    mistakes={
        "not-unit": dict(
            says="Your slope is multiplied by the direction's length. Use a unit vector.",
            hint="What must you divide a vector by, to make its length 1?",
            gives=(3, 0, -25),
        ),
        "wrong-sign": dict(
            says="A slope has lost its sign.", hint="Does that direction go up or down?", gives=(3, 0, 5)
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
    ],
    hint="Make the direction's length 1 first. np.linalg.norm gives a length.",
    takeaway="One gradient gives the slope in every direction.",
    mistakes={
        "not-unit": dict(
            says="Your slope is multiplied by the direction's length. Use a unit vector.",
            hint="What must you divide a vector by, to make its length 1?",
            change={" / np.linalg.norm(direction)": ""},
        ),
        "not-summed": dict(
            says="You multiplied entry by entry, but a slope is one number.",
            hint="A dot product also adds up.",
            change={"@": "*"},
        ),
        "lost-sign": dict(
            says="Your slope is never negative, so downhill looks the same as uphill.",
            hint="The sign of the dot product is part of the answer.",
            change={"gradient @ unit": "abs(gradient @ unit)"},
        ),
    },
)
def directional_slope(gradient, direction):
    unit = direction / np.linalg.norm(direction)
    return gradient @ unit


@gdkit.exercise(
    cases=[np.array([3.0, 4.0]), np.array([0.0, -2.0]), np.array([2.0, -3.0, 6.0])],
    hint="The result should be parallel to the gradient, and have length 1.",
    takeaway="Gradient descent steps this way, by α times the gradient's length.",
    mistakes={
        "wrong-sign": dict(
            says="That is the steepest way up.",
            hint="At which angle is the cosine least?",
            change={"-gradient": "gradient"},
        ),
        "not-unit": dict(
            says="Your vector points the right way, but its length isn't 1.",
            hint="What must you divide a vector by, to make its length 1?",
            change={" / np.linalg.norm(gradient)": ""},
        ),
    },
)
def steepest_descent(gradient):
    return -gradient / np.linalg.norm(gradient)
