"""Lesson 1's exercises."""

import gdkit
from gdkit import problems

from .shared import (
    ALPHA_IS_STEP,
    CHAIN_RULE,
    DROPPED_TERM,
    MISSING_ALPHA,
    NO_UPDATE,
    STALE_GRADIENT,
    UPHILL,
    mistakes_in_a_path,
)


@gdkit.exercise(
    hint="Write down the slope at w = 2, then α times that, then the new w.",
    takeaway="The second step was shorter than the first, with the same α.",
    mistakes={
        "wrong-sign": dict(UPHILL, gives=(3.2, 5.12)),
        "stale-gradient": dict(STALE_GRADIENT, gives=(0.8, -0.4)),
        "alpha-is-step": dict(ALPHA_IS_STEP, gives=(1.9, 1.8)),
        "missing-alpha": dict(MISSING_ALPHA, gives=(-10, 50)),
        "no-update": dict(NO_UPDATE, hint="The second step begins where the first ended.", gives=(0.8, 0.8)),
        "wrong-slope": dict(
            says="You take the slope of 3w² to be 2w.",
            hint="What is the derivative of w²? Of 3w²?",
            gives=(1.6, 1.28),
        ),
        "wrong-slope:3w": dict(says="You take the slope of 3w² to be 3w.", gives=(1.4, 0.98)),
        "cost-not-slope": dict(
            says="You subtract α times the cost, not the slope. At w = 2 the two happen to be equal.",
            hint="Differentiate first.",
            gives=(0.8, 0.608),
        ),
    },
)
def two_steps_by_hand():
    after_one_step = 2 - 0.1 * 12  # the slope of 3w² is 6w
    after_two_steps = 0.8 - 0.1 * 4.8
    return after_one_step, after_two_steps


@gdkit.exercise(
    cases=[1.0, 0.0, -2.5, 0.3, 40.0],
    hint="Differentiate the two terms one at a time.",
    takeaway="With a slope function, you can descend any cost.",
    mistakes={
        "chain-rule": dict(CHAIN_RULE, change={") * 3": ")"}),
        "dropped-term": dict(DROPPED_TERM, change={" + 1": ""}),
        "cost-not-slope": dict(
            says="You return J itself, not its slope.",
            hint="Differentiate it.",
            like=lambda w: (3 * w - 1) ** 2 + w,
        ),
    },
)
def my_slope(w):
    return 2 * (3 * w - 1) * 3 + 1


@gdkit.exercise(
    cases=[
        (lambda w: 2 * w, 4.0, 0.25, 1),
        (lambda w: 2 * w, 4.0, 0.25, 2),
        (lambda w: w**3 - 1, -1.5, 0.1, 7),
        (lambda w: w - 3, 5.0, 0.03, 25),
        (lambda w: 2 * w, 4.0, 0.5, 6),  # the slope is 0 after one step
        (lambda w: 2 * w, 4.0, 1.5, 12),  # it diverges
        (lambda w: 2 * w, 4.0, 0.25, 0),
    ],
    hint="Follow the example by hand, one line of your code at a time.",
    takeaway="That function is gradient descent. The rest of the course builds on it.",
    mistakes=mistakes_in_a_path("dJ(w)", 8.0),
    walk=lambda descent: (problems.parabola, descent(problems.parabola.grad, 5.0, 0.2, 4)),
)
def scalar_descent(dJ, w, alpha, steps):
    path = [w]
    for _ in range(steps):
        w = w - alpha * dJ(w)
        path.append(w)
    return path
