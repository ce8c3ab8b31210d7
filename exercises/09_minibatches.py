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
            says="The number of steps must be a whole number.",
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


@gdkit.exercise(
    cases=[(25, 10), (0, 10), (9, 10), (10, 10), (30, 10), (7, 2)],
    hint="Count how many times α has been halved before step k.",
    takeaway="Use it with schedule=lambda k: step_decay(k, 43), which halves α after every 43 steps.",
    mistakes={
        "smooth-decay": dict(
            says="Your factor falls a little on every step, but it should stay constant and then halve.",
            hint="k / every has a fractional part. Which operator drops it?",
            like=lambda k, every: 0.5 ** (k / every),
        ),
        "growing": dict(
            says="Your factor doubles, so α would grow.",
            hint="What do you multiply by to halve a number?",
            change={"/=": "*="},
        ),
        "halves-early": dict(
            says="You halve once too often.",
            hint="The first steps use the whole α, so their factor is 1.",
            change={"k // every": "k // every + 1"},
        ),
        "no-power": dict(
            says="You multiplied 0.5 by the number of halvings.",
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
    hint="Take one step for each batch. Each step begins where the last one ended.",
    takeaway="Averaging reduces the noise, and it does not make the steps shorter.",
    mistakes={
        "wrong-sign": dict(UPHILL, change={"w - alpha": "w + alpha"}),
        "stale-gradient": dict(
            says="Every batch's gradient is taken at the starting w.",
            hint="When should w move?",
            change={"grad(w, batch)": "grad(start, batch)", "for batch": "start = w\n    for batch"},
        ),
        "counts-start": dict(
            says="Your mean includes the start.",
            hint="Count only the point after each step.",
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
            hint="How many points did you add up?",
            change={"np.mean": "np.sum"},
        ),
        "aliased-history": dict(
            says="Your mean equals the last point. You alter w in place, so every w you kept changed too.",
            hint="A list keeps the array itself, not a copy. Does your update make a new array?",
            when=averages_one_array,
        ),
        "last-point-only": dict(
            says="That is the last point, not the mean of them all.",
            hint="Add each new point to a total, or to a list.",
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


@gdkit.exercise(
    hint="Work out each neuron's ax + b, replace a negative result by 0, and then multiply by its weight c.",
    takeaway="Each ReLU neuron adds one corner, so this network is made of three straight pieces.",
    mistakes={
        "no-activation": dict(
            says="You left out the activation function, so your network is a straight line.",
            hint="What does ReLU do to a negative number?",
            gives=(11, -1),
        ),
        "absolute-value": dict(
            says="You made the negative numbers positive.",
            hint="ReLU replaces a negative number by 0.",
            gives=(15, 11),
        ),
        "no-bias": dict(
            says="You left out the bias of the output.",
            hint="Which term does not depend on x?",
            gives=(12, 4),
        ),
    },
)
def relu_network_by_hand():
    at_0 = 1 + 2 * 0 + 3 * 4  # the first neuron gets −1, and gives 0
    at_3 = 1 + 2 * 2 + 3 * 0  # the second neuron gets −2, and gives 0
    return at_0, at_3
