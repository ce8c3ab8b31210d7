"""Answers to lesson 4."""

import numpy as np


def cost_by_hand():
    return (1 + 0 + 4 + 1) / (2 * 4)  # the errors are −1, 0, 2 and −1


def mse_cost(theta, x, y):
    errors = theta[0] + theta[1] * x - y
    return np.mean(errors**2) / 2


def mse_gradient(theta, x, y):
    errors = theta[0] + theta[1] * x - y
    return np.array([np.mean(errors), np.mean(errors * x)])


def regression_step(theta, x, y, alpha):
    return theta - alpha * mse_gradient(theta, x, y)
