"""Answers to lesson 6."""

import numpy as np


def stop_by_hand():
    steps_taken = 5  # w halves each time, so the slopes are 16, 8, 4, 2, 1 and 0.5
    final_w = 8 / 2**5
    return steps_taken, final_w


def has_flattened(gradient, first_gradient, tol):
    return np.linalg.norm(gradient) <= tol * np.linalg.norm(first_gradient)


def steps_to_stop(grad, w, alpha, tol, max_steps):
    first = grad(w)
    for k in range(max_steps):
        if has_flattened(grad(w), first, tol):
            return k
        w = w - alpha * grad(w)
    return max_steps
