"""Answers to lesson 1."""


def two_steps_by_hand():
    after_one_step = 2 - 0.1 * 12  # the slope of 3w² is 6w
    after_two_steps = 0.8 - 0.1 * 4.8
    return after_one_step, after_two_steps


def my_slope(w):
    return 2 * (3 * w - 1) * 3 + 1


def scalar_descent(dJ, w, alpha, steps):
    path = [w]
    for _ in range(steps):
        w = w - alpha * dJ(w)
        path.append(w)
    return path
