"""Answers to lesson 7."""

import numpy as np

import gdkit


def differences_by_hand():
    forward_estimate = (9.261 - 8) / 0.1
    central_estimate = (9.261 - 6.859) / 0.2
    return forward_estimate, central_estimate


def central_difference(J, w):
    h, slopes = 1e-5, []
    for i in range(len(w)):
        nudge = np.zeros(len(w))  # floats, even if w holds whole numbers
        nudge[i] = h
        slopes.append((J(w + nudge) - J(w - nudge)) / (2 * h))
    return np.array(slopes)


def worst_partial(J, grad, w):
    return np.argmax(np.abs(grad(w) - gdkit.numerical_gradient(J, w)))
