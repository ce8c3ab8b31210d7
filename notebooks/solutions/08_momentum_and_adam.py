"""Answers to lesson 8."""

import numpy as np


def momentum_by_hand():
    after_one_step = 1 - 0.1 * 2  # v = 2
    after_two_steps = 0.8 - 0.1 * 2.6  # v = 0.5 × 2 + 1.6
    return after_one_step, after_two_steps


def cruising_step(slope, alpha, beta):
    return alpha * slope / (1 - beta)  # v = βv + slope, solved for v


def sign_descent(grad, w, alpha):
    while True:
        w = w - alpha * np.sign(grad(w))
        yield w
