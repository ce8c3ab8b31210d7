"""Lesson 2's exercises."""

import numpy as np

import gdkit
from gdkit import problems

from .shared import ALPHA_IS_STEP, CHAIN_RULE, DROPPED_TERM, MISSING_ALPHA, UPHILL, mistakes_in_a_path

SEQUENTIAL_UPDATE = dict(
    says="You change w₁ before you take the derivative for w₂.", hint="Where should both slopes be measured?"
)


@gdkit.exercise(
    hint="Write out both partial derivatives, and put (1, 1) into each.",
    takeaway="Both slopes were measured at (1, 1), before either parameter moved.",
    mistakes={
        "wrong-sign": dict(UPHILL, gives=(1.4, 1.8)),
        "sequential-update": dict(SEQUENTIAL_UPDATE, gives=(0.6, 0.28)),
        "alpha-is-step": dict(ALPHA_IS_STEP, gives=(0.9, 0.9)),
        "missing-alpha": dict(MISSING_ALPHA, gives=(-3, -7)),
        "dropped-term": dict(DROPPED_TERM, gives=(0.8, 0.4)),
    },
)
def one_step_by_hand():
    new_w1 = 1 - 0.1 * 4  # the slope is 2w₁ + 2w₂
    new_w2 = 1 - 0.1 * 8  # the slope is 2w₁ + 6w₂, still at (1, 1)
    return new_w1, new_w2


@gdkit.exercise(
    cases=[np.array([0.0, 1.0]), np.array([3.0, -2.0]), np.array([0.5, 7.0]), np.array([-20.0, 0.3])],
    hint="Treat one parameter as a constant, and differentiate each bracket in turn.",
    takeaway="Each slope depends on both parameters, so here the order of updates would matter.",
    mistakes={
        "chain-rule": dict(CHAIN_RULE, change={"- 4 *": "+ 4 *"}),
        "dropped-term": dict(DROPPED_TERM, change={" - 4 * (w2 - w1)": ""}),
        "wrong-sign": dict(
            says="You reverse the sign of the gradient, so that it points downhill.",
            hint="The minus sign belongs to the rule, not to ∇J.",
            change={"return ": "return -"},
        ),
    },
)
def my_gradient(w):
    w1, w2 = w
    return np.array([2 * (w1 - 1) - 4 * (w2 - w1), 4 * (w2 - w1)])


IN_PLACE = {"w = w": "w[:] = w"}


@gdkit.exercise(
    cases=[
        (lambda w: np.array([2 * w[0] + w[1], w[0] + 2 * w[1]]), np.array([3.0, 4.0]), 0.1, 1),
        (lambda w: np.array([2 * w[0] + w[1], w[0] + 2 * w[1]]), np.array([3.0, 4.0]), 0.1, 2),
        (lambda w: w + np.sin(np.sum(w)), np.array([1.0, -2.0, 0.5]), 0.3, 5),
        (lambda w: w - 3, np.array([5.0, -1.0]), 0.03, 25),
        (lambda w: w + np.mean(w), np.array([3.0, -1.0, 4.0, 1.0, -5.0, 9.0, 2.0]), 0.1, 3),
        (lambda w: 2 * w, np.array([4.0]), 1.5, 12),  # it diverges
        (lambda w: 2 * w, np.array([3.0, 4.0]), 0.5, 6),  # the gradient is 0 after one step
        (lambda w: 2 * w, np.array([3.0, 4.0]), 0.1, 0),
    ],
    hint="Follow the example by hand. Does your code assume that w has two entries?",
    takeaway="The same few lines work for two parameters or two million.",
    mistakes={
        "aliased-history": dict(
            says="You put the array w itself in the list, and then change that array. The recorded point "
            "changes with it.",
            hint="A list does not copy an array. Does your update make a new array, or change the old one?",
            change=IN_PLACE,
        ),
        "aliased-history:all but the start": dict(change=IN_PLACE | {"[w]": "[w.copy()]"}),
        "aliased-history:only the start": dict(change=IN_PLACE | {"append(w)": "append(w.copy())"}),
        "sequential-update": dict(
            SEQUENTIAL_UPDATE,
            change={"w = w": "for axis in np.eye(len(w)): w = w", "alpha * ": "alpha * axis * "},
        ),
        **mistakes_in_a_path("grad(w)", np.array([8.0, 8.0])),
        "alpha-is-step:along the gradient": dict(change={"grad(w)": "grad(w) / np.linalg.norm(grad(w))"}),
    },
    walk=lambda descent: (
        problems.tilted_bowl,
        descent(problems.tilted_bowl.grad, np.array([3.0, 4.0]), 0.2, 5),
    ),
)
def vector_descent(grad, w, alpha, steps):
    path = [w]
    for _ in range(steps):
        w = w - alpha * grad(w)  # a new array each time
        path.append(w)
    return path
