"""Answers to lesson 5."""

import numpy as np


def slopes_by_hand():
    first = 3 * 1 + 4 * 0
    second = (3 * 4 + 4 * -3) / 5
    third = (3 * -3 + 4 * -4) / 5
    return first, second, third


def directional_slope(gradient, direction):
    return gradient @ direction / np.linalg.norm(direction)


def steepest_descent(gradient):
    return -gradient / np.linalg.norm(gradient)
