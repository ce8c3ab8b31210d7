"""Lesson 8's exercises."""

from itertools import islice

import numpy as np

import gdkit
from gdkit import problems

from .shared import STALE_GRADIENT, UPHILL


@gdkit.exercise(
    hint="Keep two columns, v and w. Update v first.",
    takeaway="Plain descent would be at 0.64. The second step was longer than the first, on gentler ground.",
    mistakes={
        "wrong-sign": dict(UPHILL, gives=(1.2, 1.54)),
        "stale-gradient": dict(STALE_GRADIENT, gives=(0.8, 0.5)),
        "no-memory": dict(
            says="That is plain descent: the old velocity was forgotten.",
            hint="What is v after step 1?",
            gives=(0.8, 0.64),
        ),
        "old-velocity": dict(
            says="You moved w with the old v.", hint="Which of the two lines comes first?", gives=(1, 0.8)
        ),
    },
)
def momentum_by_hand():
    after_one_step = 1 - 0.1 * 2  # v = 2
    after_two_steps = 0.8 - 0.1 * 2.6  # v = 0.5 × 2 + 1.6
    return after_one_step, after_two_steps


@gdkit.exercise(
    cases=[(1.0, 0.1, 0.5), (2.0, 0.01, 0.9), (3.0, 0.2, 0.0), (0.25, 0.3, 0.6)],
    tolerance=1e-3,  # a loop that has nearly settled is right too
    hint="Once v has stopped changing, v = βv + slope.",
    takeaway="At β = 0.9 momentum cruises ten times as fast as plain descent.",
    mistakes={
        "no-memory": dict(
            says="That is plain descent's step: β plays no part.",
            hint="What happens to v over many steps?",
            change={" / (1 - beta)": ""},
        ),
        "short-memory": dict(
            says="That is the second step, but v goes on growing.",
            hint="When does v stop changing?",
            change={"/ (1 - beta)": "* (1 + beta)"},
        ),
        "no-alpha": dict(
            says="That is the velocity, not the step.",
            hint="How does v turn into a step?",
            change={"alpha * ": ""},
        ),
        "wrong-sign": dict(
            says="A length can't be negative.",
            hint="The size is right. Where does your minus sign come from?",
            change={"return ": "return -"},
        ),
    },
)
def cruising_step(slope, alpha, beta):
    velocity = slope / (1 - beta)  # v = βv + slope, solved for v
    return alpha * velocity


def down_the_tilted_bowl(optimizer):
    start = np.array([3.1, -0.87])
    steps = optimizer(problems.tilted_bowl.grad, start.copy(), 0.5)
    return problems.tilted_bowl, [start, *(np.copy(w) for w in islice(steps, 8))]


@gdkit.exercise(
    cases=[
        (lambda w: 2 * w, np.array([0.35]), 0.1),
        (lambda w: np.array([2 * w[0] + w[1], w[0] + 2 * w[1]]), np.array([3.1, -0.87]), 0.5),
    ],
    yields=1001,  # enough to notice a loop that ends by itself
    walk=down_the_tilted_bowl,
    hint="Work out the example's first step by hand. Each entry of w should move by exactly α.",
    takeaway="Here, for once, α is how far each parameter moves. Run the next cell to race it.",
    mistakes={
        "wrong-sign": dict(UPHILL, change={"w - alpha": "w + alpha"}),
        "stale-gradient": dict(
            STALE_GRADIENT, change={"grad(w)": "grad(start)", "while": "start = w\n    while"}
        ),
        "uses-size": dict(
            says="That is plain descent: your steps depend on the size of the slope.",
            hint="Keep only its sign.",
            change={"np.sign": ""},
        ),
        "unit-step": dict(
            says="Your whole step has length α, but each parameter should move by α.",
            hint="Treat each entry of the gradient on its own.",
            change={"np.sign(grad(w))": "grad(w) / np.linalg.norm(grad(w))"},
        ),
        "yields-start": dict(
            says="You yield w before moving it.",
            hint="descend already has the start.",
            change={"while": "yield w\n    while"},
        ),
        "not-moving": dict(
            says="Every step sets out from the start again.",
            hint="Does the variable w itself ever change?",
            change={"w = w": "moved = w", "yield w": "yield moved"},
        ),
    },
)
def sign_descent(grad, w, alpha):
    while True:
        w = w - alpha * np.sign(grad(w))
        yield w
