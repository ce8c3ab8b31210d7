"""Lesson 9's exercises."""

import math

import numpy as np

import gdkit

from .shared import MISSING_ALPHA, UPHILL

DROPPED_ROWS = dict(
    says="You leave out the rows that remain after the last full batch.",
    hint="The last batch may be smaller than the others.",
)
RETURN_IN_LOOP = dict(
    says="You return inside the loop, after the first batch.",
    hint="A return ends the whole function at once. Look at the indentation of yours.",
)


@gdkit.exercise(
    hint="How many batches does it take to use every row once? Each epoch ends with its own small batch.",
    takeaway="Full-batch descent would have taken 5 steps for the same work.",
    mistakes={
        "dropped-rows": dict(DROPPED_ROWS, gives=(10, 50)),
        "part-step": dict(
            says="You count the small last batch as only part of a step.",
            hint="Every batch gives one whole step, however small the batch is.",
            gives=(342 / 32, 5 * 342 / 32),
        ),
    },
)
def epochs_by_hand():
    steps_in_one_epoch = 10 + 1  # ten batches of 32, and one of 22
    steps_in_five_epochs = 5 * steps_in_one_epoch
    return steps_in_one_epoch, steps_in_five_epochs


@gdkit.exercise(
    cases=[
        (np.array([3, 0, 4, 1, 2]), 2),
        (np.array([5, 2, 0, 1, 4, 3]), 3),
        (np.array([6, 2, 0, 5, 1, 4, 3]), 3),
        (np.array([1, 0]), 4),
        (np.array([2, 0, 1]), 1),
        (np.array([9, 3, 12, 0, 7, 13, 5, 1, 10, 8, 2, 11, 6, 4]), 6),
    ],
    hint="A slice that runs past the end of an array simply stops there.",
    takeaway="Every row is used exactly once in an epoch.",
    mistakes={
        "dropped-rows": dict(DROPPED_ROWS, change={"len(order)": "len(order) - size + 1"}),
        "ignores-order": dict(
            says="You ignore the shuffle.",
            hint="The batches should hold the entries of order, not their positions.",
            change={"order[": "np.sort(order)["},
        ),
        "slice-end": dict(
            says="You end every slice at size, so that every batch after the first is empty.",
            hint="In order[a:b], b is where to stop, not how many.",
            change={"first + size": "size"},
        ),
        "empty-batch": dict(
            says="You add an empty batch at the end when the rows divide evenly.",
            hint="Where does the last batch begin?",
            change={"len(order)": "len(order) + 1"},
        ),
        "early-return": dict(RETURN_IN_LOOP, like=lambda order, size: [order[:size]]),
        "size-is-count": dict(
            says="You take size to be the number of batches, and not the number of rows in each.",
            hint="Where does each batch begin?",
            like=lambda order, size: np.array_split(order, size),
        ),
        "evened-out": dict(
            says="You share the rows out evenly. But only the last batch may be smaller than size.",
            hint="np.array_split evens out its pieces. Take slices of order instead.",
            like=lambda order, size: np.array_split(order, math.ceil(len(order) / size)),
        ),
    },
)
def make_batches(order, size):
    return [order[first : first + size] for first in range(0, len(order), size)]


@gdkit.exercise(
    cases=[(25, 10), (0, 10), (9, 10), (10, 10), (30, 10), (7, 2), (19, 10), (20, 10), (8, 1), (300, 43)],
    hint="Count how many times α has been halved before step k.",
    takeaway="Use it with schedule=lambda k: step_decay(k, 43), which halves α after every 43 steps.",
    mistakes={
        "smooth-decay": dict(
            says="You lower the factor a little on every step. It should stay constant, and then halve.",
            hint="k / every has a fractional part. Which operator drops it?",
            like=lambda k, every: 0.5 ** (k / every),
        ),
        "growing": dict(
            says="You double the factor, so that α grows.",
            hint="What do you multiply by to halve a number?",
            change={"/=": "*="},
        ),
        "halves-early": dict(
            says="You halve once too often.",
            hint="The first steps use the whole α, so their factor is 1.",
            change={"k // every": "k // every + 1"},
        ),
        "halves-once": dict(
            says="You halve the factor only once.",
            hint="If every is 10, the factor halves again on step 20, on step 30, and so on.",
            change={"factor /= 2": "factor = 0.5"},
        ),
        "no-power": dict(
            says="You multiply 0.5 by the number of halvings.",
            hint="Halving three times gives 0.5 × 0.5 × 0.5. How do you write a power?",
            like=lambda k, every: 0.5 * (k // every),
        ),
    },
)
def step_decay(k, every):
    factor = 1
    for _ in range(k // every):  # or, in one line, 0.5 ** (k // every)
        factor /= 2
    return factor


# The last point, and the mean of one array with itself, are the same numbers. So we watch the function.
def two_steps(function):
    """What it returns after landing on 3 and then 2, and the arrays at which it asks for the gradient."""
    asked_at = []

    def grad(w, batch):
        asked_at.append(w)
        return np.ones(1)

    return function(grad, np.array([4.0]), 1.0, [np.array([0]), np.array([1])]), asked_at


def last_point(grad, w, alpha, batches):
    for batch in batches:
        w = w - alpha * grad(w, batch)
    return w


def averages_one_array(function):
    result, asked_at = two_steps(function)
    moves_in_place = asked_at[0] is asked_at[-1]
    return np.array_equal(result, [2]) and moves_in_place and result is not asked_at[-1]


@gdkit.exercise(
    cases=[
        (lambda w, rows: w - np.mean(rows), np.array([8.0, 4.0]), 0.5, [np.array([0, 4]), np.array([1])]),
        (
            lambda w, rows: 2 * w - np.sum(rows),
            np.array([1.0, -2.0, 0.5]),
            0.1,
            [np.array([4, 1]), np.array([0, 3]), np.array([2])],
        ),
        (lambda w, rows: w - np.mean(rows), np.array([5.0]), 0.25, [np.array([0, 2])]),
        (  # the first batch has no slope, but the later ones do
            lambda w, rows: rows[0] * w,
            np.array([1.0, -2.0, 0.5, 3.0, -1.0, 2.0]),
            0.1,
            [np.array([row]) for row in (0, 3, 6, 1, 5, 2, 4)],
        ),
    ],
    hint="Take one step for each batch. Each step begins where the last one ended.",
    takeaway="Averaging reduces the noise, and it does not make the steps shorter.",
    mistakes={
        "wrong-sign": dict(UPHILL, change={"w - alpha": "w + alpha"}),
        "stale-gradient": dict(
            says="You take every batch's gradient at the starting w.",
            hint="When should w move?",
            change={"grad(w, batch)": "grad(start, batch)", "for batch": "start = w\n    for batch"},
        ),
        "missing-alpha": dict(MISSING_ALPHA, change={"alpha * ": ""}),
        "no-update": dict(
            says="You never change w, so that every step begins at the start again.",
            hint="Each step should begin where the last one ended.",
            change={"w = w": "new = w", "append(w)": "append(new)"},
        ),
        "early-return": dict(RETURN_IN_LOOP, change={"    return": "        return"}),
        "early-return:with a total": dict(
            change={"    return np.mean(points, axis=0)": "        return w / len(batches)"}
        ),
        "counts-start": dict(
            says="You include the start in the mean.",
            hint="Count only the point after each step.",
            change={"points = []": "points = [w]"},
        ),
        "missing-axis": dict(
            says="You average all the entries into one number. But the mean of some points is a point.",
            hint="np.mean takes an axis. Which one runs from point to point?",
            change={", axis=0": ""},
        ),
        "missing-axis:across": dict(
            says="You average the entries of each point, and not the points with each other.",
            change={"axis=0": "axis=1"},
        ),
        "missing-mean": dict(
            says="You return the total of the points, and not their mean.",
            hint="How many points did you add up?",
            change={"np.mean": "np.sum"},
        ),
        "aliased-history": dict(
            says="Your result equals the last point, and your update changes the array w in place. "
            "So if you keep w in a list, the points that you kept change too.",
            hint="A list keeps the array itself, not a copy. Does your update make a new array?",
            like=last_point,
            when=averages_one_array,
        ),
        "last-point-only": dict(
            says="You return the last point, and not the mean of all the points.",
            hint="Add each new point to a total, or to a list.",
            change={"np.mean(points, axis=0)": "w"},
        ),
    },
)
def averaged_epoch(grad, w, alpha, batches):
    points = []
    for batch in batches:
        w = w - alpha * grad(w, batch)
        points.append(w)
    return np.mean(points, axis=0)


@gdkit.exercise(
    hint="Work out each neuron's ax + b, replace a negative result by 0, and then multiply by its weight c.",
    takeaway="Each ReLU neuron adds one corner, so this network is made of three straight pieces.",
    mistakes={
        "no-activation": dict(
            says="You leave out the activation function, so that the network is a straight line.",
            hint="What does ReLU do to a negative number?",
            gives=(11, -1),
        ),
        "absolute-value": dict(
            says="You make the negative numbers positive.",
            hint="ReLU replaces a negative number by 0.",
            gives=(15, 11),
        ),
        "no-bias": dict(
            says="You leave out the bias of the output.",
            hint="Which term does not depend on x?",
            gives=(12, 4),
        ),
    },
)
def relu_network_by_hand():
    at_0 = 1 + 2 * 0 + 3 * 4  # the first neuron gets −1, and gives 0
    at_3 = 1 + 2 * 2 + 3 * 0  # the second neuron gets −2, and gives 0
    return at_0, at_3
