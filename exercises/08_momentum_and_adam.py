"""Lesson 8's exercises."""

from itertools import islice

import numpy as np

import gdkit
from gdkit import problems

from .shared import STALE_GRADIENT, UPHILL


@gdkit.exercise(
    hint="Make a table with two columns, v and w. On each step, update v first.",
    takeaway="Plain descent would be at 0.64. Your second step is longer, although its slope is smaller.",
    mistakes={
        "wrong-sign": dict(UPHILL, gives=(1.2, 1.54)),
        "stale-gradient": dict(STALE_GRADIENT, gives=(0.8, 0.5)),
        "no-memory": dict(
            says="You forget the old velocity, as plain descent does.",
            hint="What is v after step 1?",
            gives=(0.8, 0.64),
        ),
        "old-velocity": dict(
            says="You move w with the old v.", hint="Which of the two lines comes first?", gives=(1, 0.8)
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
    takeaway="With β = 0.9, the steps of momentum become ten times as long as those of plain descent.",
    mistakes={
        "no-memory": dict(
            says="You leave out β, and take the step of plain descent.",
            hint="What happens to v over many steps?",
            change={" / (1 - beta)": ""},
        ),
        "short-memory": dict(
            says="You stop at the second step. But v goes on growing after that.",
            hint="When does v stop changing?",
            change={"/ (1 - beta)": "* (1 + beta)"},
        ),
        "no-alpha": dict(
            says="You return the velocity, and not the step.",
            hint="How does v turn into a step?",
            change={"alpha * ": ""},
        ),
        "wrong-sign": dict(
            says="You give the step a minus sign. A length can't be negative.",
            hint="The size is right. Where does your minus sign come from?",
            change={"return ": "return -"},
        ),
    },
)
def cruising_step(slope, alpha, beta):
    velocity = slope / (1 - beta)  # v = βv + slope, solved for v
    return alpha * velocity


def corrected_every_time(values, rho):
    average = 0
    for k, value in enumerate(values, start=1):
        average = (rho * average + (1 - rho) * value) / (1 - rho**k)
    return average


@gdkit.exercise(
    cases=[
        ([4.0, 8.0, 2.0], 0.75),
        ([5.0], 0.9),
        ([2.0, -6.0, 3.0, -1.5], 0.6),
        ([1.0, 0.0, -3.0, 7.0, 2.5, -4.0, 6.0], 0.99),
    ],
    hint="For each value, keep the fraction ρ of the average, and add 1 − ρ times the value.",
    takeaway="With the correction, the fractions that multiply the values add up to 1, as in any mean.",
    mistakes={
        "no-correction": dict(
            says="You leave out the bias correction.",
            hint="The average started at 0, so it is too close to 0. What should you divide it by?",
            change={" / (1 - rho ** len(values))": ""},
        ),
        "no-power": dict(
            says="You divide by 1 − ρ, which is right only for the first value.",
            hint="The correction depends on the number of values, k.",
            change={" ** len(values)": ""},
        ),
        "counts-from-zero": dict(
            says="You use a k that is one too small.",
            hint="Python counts from 0, but k is the number of values so far. After the first value, k is 1.",
            change={"** len(values)": "** (len(values) - 1)"},
        ),
        "moving-sum": dict(
            says="You add the whole of each value, as momentum does. That makes a sum, not an average.",
            hint="What is the new value multiplied by?",
            change={"(1 - rho) * value": "value"},
        ),
        "swapped-fractions": dict(
            says="You keep the fraction 1 − ρ of the old average, and not the fraction ρ.",
            hint="With ρ near 1, the average should change slowly.",
            change={"rho * average + (1 - rho) * value": "(1 - rho) * average + rho * value"},
        ),
        "squared-values": dict(
            says="You average the squares of the values.",
            hint="RMSProp averages g², but here the values are used as they are.",
            change={"* value": "* value**2"},
        ),
        "kept-correction": dict(
            says="You correct the average inside the loop, and go on from the corrected value.",
            hint="Correct it only once, after the loop.",
            like=corrected_every_time,
        ),
        "early-return": dict(
            says="You return inside the loop, so that only the first value is used.",
            hint="A return ends the whole function at once. Look at the indentation of yours.",
            change={"    return": "        return"},
        ),
        "early-return:counting": dict(like=lambda values, rho: values[0]),
        "plain-mean": dict(
            says="You take the ordinary mean, in which all the values count equally.",
            hint="In a moving average, recent values count more. Update it once for each value.",
            like=lambda values, rho: np.mean(values),
        ),
    },
)
def corrected_average(values, rho):
    average = 0
    for value in values:
        average = rho * average + (1 - rho) * value
    return average / (1 - rho ** len(values))


@gdkit.exercise(
    hint="On each step, update v and s, divide them by 1 − β₁ᵏ and 1 − β₂ᵏ, and then move w.",
    takeaway="Adam's first step has length α. When the slopes disagree, its steps become shorter.",
    mistakes={
        "wrong-sign": dict(UPHILL, gives=(1.3, 1.2)),
        "no-correction": dict(
            says="You use v and s with no bias correction.",
            hint="After one step, the corrected v should equal g, and the corrected s should equal g².",
            gives=(1 - 0.6 / 1.6**0.5, 1 - 0.6 / 1.6**0.5 + 0.3 / 3.04**0.5),
        ),
        "no-power": dict(
            says="You use the bias correction of step 1 on step 2 as well.",
            hint="On step 2, k is 2. What are 1 − β₁² and 1 − β₂²?",
            gives=(0.7, 0.7 + 0.6 / 30.4**0.5),
        ),
        "no-root": dict(
            says="You divide by the corrected s, and not by its square root.",
            hint="s is an average of squares. What has the same units as g?",
            gives=(0.925, 0.95),
        ),
        "no-memory": dict(
            says="You use only the new slope on step 2, so that it undoes step 1.",
            hint="What is v after step 1, and how much of it does step 2 keep?",
            gives=(0.7, 1),
        ),
        "kept-correction": dict(
            says="You start step 2 from the corrected v and s.",
            hint="The corrected values are used only to move w. Step 2 starts from v = 2.",
            gives=(0.7, 0.7),
        ),
    },
)
def adam_by_hand():
    after_one_step = 1 - 0.3 * (2 / 0.5) / (1.6 / 0.1) ** 0.5  # v = 2 and s = 1.6
    after_two_steps = 0.7 - 0.3 * (-1 / 0.75) / (3.04 / 0.19) ** 0.5  # v = −1 and s = 3.04
    return after_one_step, after_two_steps


def down_the_tilted_bowl(optimizer):
    start = np.array([3.1, -0.87])
    steps = optimizer(problems.tilted_bowl.grad, start.copy(), 0.5)
    return problems.tilted_bowl, [start, *(np.copy(w) for w in islice(steps, 8))]


@gdkit.exercise(
    cases=[
        (lambda w: 2 * w, np.array([0.35]), 0.1),
        (lambda w: np.array([2 * w[0] + w[1], w[0] + 2 * w[1]]), np.array([3.1, -0.87]), 0.5),
        (lambda w: 1e-9 * w, np.array([1.3, -2.1, 0.6, 3.2, -0.9, 2.4]), 0.25),
    ],
    yields=1001,  # enough to notice a loop that ends by itself
    walk=down_the_tilted_bowl,
    hint="Work out the example's first step by hand. Each entry of w should move by exactly α.",
    takeaway="In this optimizer, α is the distance that each parameter moves. Run the next cell to race it.",
    mistakes={
        "wrong-sign": dict(UPHILL, change={"w - alpha": "w + alpha"}),
        "stale-gradient": dict(
            STALE_GRADIENT, change={"grad(w)": "grad(start)", "while": "start = w\n    while"}
        ),
        "uses-size": dict(
            says="You use the size of the slope, as plain descent does.",
            hint="Keep only its sign.",
            change={"np.sign": ""},
        ),
        "missing-alpha": dict(
            says="You leave out α, so that each parameter moves by 1.",
            hint="What should multiply the sign?",
            change={"alpha * ": ""},
        ),
        "added-epsilon": dict(
            says="You divide by the slope's size plus 1e-8. Where the slope is tiny, that shortens the step.",
            hint="np.sign gives the sign exactly, and needs no division.",
            change={"np.sign(grad(w))": "grad(w) / (abs(grad(w)) + 1e-8)"},
        ),
        "unit-step": dict(
            says="You give the whole step the length α. But each parameter should move by α.",
            hint="Treat each entry of the gradient on its own.",
            change={"np.sign(grad(w))": "grad(w) / np.linalg.norm(grad(w))"},
        ),
        "yields-start": dict(
            says="You yield w before you move it.",
            hint="descend already knows the start. Update w first, and then yield it.",
            change={"while": "yield w\n    while"},
        ),
        "no-loop": dict(
            says="You yield only once, with no loop around the yield.",
            hint="Put the update and the yield inside a while True loop.",
            change={"while True": "if True"},
        ),
        "not-moving": dict(
            says="You never change w, so that every step begins at the start again.",
            hint="Does the variable w itself ever change?",
            change={"w = w": "moved = w", "yield w": "yield moved"},
        ),
    },
)
def sign_descent(grad, w, alpha):
    while True:
        w = w - alpha * np.sign(grad(w))
        yield w
