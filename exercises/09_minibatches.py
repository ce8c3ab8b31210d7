"""Lesson 9's exercises."""

import math

import numpy as np

import gdkit

from .shared import UPHILL

DROPPED_ROWS = dict(
    says="The rows left over after the last full batch are never used.",
    hint="The last batch may be smaller than the others.",
)


@gdkit.exercise(
    hint="How many batches does it take to use every row once?",
    takeaway="Full-batch descent would have taken 5 steps for the same work.",
    mistakes={
        "dropped-rows": dict(DROPPED_ROWS, gives=(10, 50)),
        "part-step": dict(
            says="There is no such thing as part of a step.",
            hint="A small last batch is still a batch.",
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
    ],
    hint="A slice that runs past the end of an array simply stops there.",
    takeaway="Every row is used exactly once in an epoch.",
    mistakes={
        "dropped-rows": dict(DROPPED_ROWS, change={"len(order)": "len(order) - size + 1"}),
        "ignores-order": dict(
            says="Your batches ignore the shuffle.",
            hint="They should hold the entries of order, not their positions.",
            change={"order[": "np.sort(order)["},
        ),
        "slice-end": dict(
            says="Every batch after the first is empty.",
            hint="In order[a:b], b is where to stop, not how many.",
            change={"first + size": "size"},
        ),
        "empty-batch": dict(
            says="When the rows divide evenly, you add an empty batch at the end.",
            hint="Where does the last batch begin?",
            change={"len(order)": "len(order) + 1"},
        ),
        "size-is-count": dict(
            says="You made `size` batches, not batches of `size` rows.",
            hint="Where does each batch begin?",
            like=lambda order, size: np.array_split(order, size),
        ),
        "evened-out": dict(
            says="You shared the rows out evenly, but only the last batch may have fewer than `size`.",
            hint="np.array_split evens out its pieces. Take slices of order instead.",
            like=lambda order, size: np.array_split(order, math.ceil(len(order) / size)),
        ),
    },
)
def make_batches(order, size):
    return [order[first : first + size] for first in range(0, len(order), size)]


# The last point, and the mean of one array with itself, are the same numbers. So we watch the function.
def two_steps(function):
    """What it returns after landing on 3 and then 2, and the arrays at which it asks for the gradient."""
    asked_at = []

    def grad(w, batch):
        asked_at.append(w)
        return np.ones(1)

    return function(grad, np.array([4.0]), 1.0, [np.array([0]), np.array([1])]), asked_at


def gives_last_point(function):
    result, _ = two_steps(function)
    return np.array_equal(result, [2])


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
    ],
    hint="One step for each batch, each from where the last one ended.",
    takeaway="Averaging calms the noise without slowing the steps.",
    mistakes={
        "wrong-sign": dict(UPHILL, change={"w - alpha": "w + alpha"}),
        "stale-gradient": dict(
            says="Every batch's gradient is taken at the starting w.",
            hint="When should w move?",
            change={"grad(w, batch)": "grad(start, batch)", "for batch": "start = w\n    for batch"},
        ),
        "counts-start": dict(
            says="Your mean includes the start.",
            hint="Count only the points that a step lands on.",
            change={"points = []": "points = [w]"},
        ),
        "missing-axis": dict(
            says="You averaged all the entries into one number, but the mean of some points is a point.",
            hint="np.mean takes an axis. Which one runs from point to point?",
            change={", axis=0": ""},
        ),
        "missing-axis:across": dict(
            says="You averaged the entries of each point, not the points with each other.",
            change={"axis=0": "axis=1"},
        ),
        "missing-mean": dict(
            says="That is the total of the points, not their mean.",
            hint="How many points did you land on?",
            change={"np.mean": "np.sum"},
        ),
        "aliased-history": dict(
            says="Your mean equals the last point. You alter w in place, so every w you kept changed too.",
            hint="A list keeps the array itself, not a snapshot. Does your update make a new array?",
            when=averages_one_array,
        ),
        "last-point-only": dict(
            says="That is the last point, not the mean of them all.",
            hint="Keep a running total.",
            when=gives_last_point,
        ),
    },
)
def averaged_epoch(grad, w, alpha, batches):
    points = []
    for batch in batches:
        w = w - alpha * grad(w, batch)
        points.append(w)
    return np.mean(points, axis=0)
