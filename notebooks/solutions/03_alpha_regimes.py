"""Answers to lesson 3."""

import gdkit


def alphas_by_hand():
    arrives_in_one_step = 1 / 10  # the factor is 1 − 10α
    oscillates = 2 / 10
    return arrives_in_one_step, oscillates


def regime(alpha, curvature):
    factor = 1 - alpha * curvature
    if factor > 0:
        return "creeps"
    if factor == 0:
        return "arrives"
    if factor > -1:
        return "zigzags"
    if factor == -1:
        return "oscillates"
    return "diverges"


def best_alpha(J, w0, alphas):
    best, lowest = None, float("inf")
    for alpha in alphas:
        cost = gdkit.descend(J, w0, alpha, max_steps=20).cost
        if cost < lowest:
            best, lowest = alpha, cost
    return best
