"""Answers to lesson 2."""


def one_step_by_hand():
    new_w1 = 1 - 0.1 * 4  # the slope is 2w₁ + 2w₂
    new_w2 = 1 - 0.1 * 8  # the slope is 2w₁ + 6w₂, still at (1, 1)
    return new_w1, new_w2


def my_gradient(w):
    w1, w2 = w
    return [2 * (w1 - 1) - 4 * (w2 - w1), 4 * (w2 - w1)]


def vector_descent(grad, w, alpha, steps):
    path = [w]
    for _ in range(steps):
        w = w - alpha * grad(w)  # a new array each time
        path.append(w)
    return path
