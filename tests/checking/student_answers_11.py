"""Typed answers for lesson 11, each with the mistake that `check` should name (None if it is right)."""

import numpy as np

from tests.checking.student_answers import edits, returns

ANSWERS = {
    "exponential_gradient": edits(
        "g = np.exp(theta[1] * t)\nh = theta[0] * g\ne = h - y\n"
        "return [e @ g / len(t), e @ (t * h) / len(t)]",
        (None, "np.exp(theta[1] * t)", "np.e ** (t * theta[1])"),
        ("wrong-sign", "h - y", "y - h"),
        ("missing-mean", " / len(t)", ""),
        ("missing-t", "(t * h)", "h"),
        ("wrong-variable", "(t * h)", "(theta[1] * h)"),
        ("missing-a", "(t * h)", "(t * g)"),
        ("kept-280", "h - y", "280 + h - y"),
        ("line-gradient", "e @ g / len(t), e @ (t * h)", "e.mean(), e @ t"),
    ),
    "scaled_step": returns(
        (None, "theta - alpha * scale**2 * gradient"),
        (None, "(theta / scale - alpha * gradient * scale) * scale"),
        ("gradient-not-scaled", "theta - alpha * scale * gradient"),
        ("scale-cancels", "theta - alpha * gradient"),
        ("upside-down", "(theta * scale - alpha * gradient / scale) / scale"),
        ("still-scaled", "theta / scale - alpha * gradient * scale"),
        ("wrong-sign", "theta + alpha * scale**2 * gradient"),
    ),
    "held_out_score": edits(
        "c = np.polyfit(x[train], y[train], degree)\ne = (y - np.polyval(c, x))[~train]\n"
        "return 0.5 * sum(e**2) / len(e)",
        (None, "np.polyval(c, x)", "np.poly1d(c)(x)"),
        ("leak", "x[train], y[train]", "x, y"),
        ("leak", "x[train], y[train]", "x[~train], y[~train]"),
        ("swapped-sets", "c = ", "train = ~train\nc = "),
        ("unknown", "0.5 * sum(e**2) / len(e)", "0"),
        ("unknown", "degree)", "min(degree, 2))"),
        ("training-cost", "[~train]", "[train]"),
        ("judged-on-all", "[~train]", ""),
        ("missing-half", "0.5 * ", ""),
    ),
    "ridge_by_hand": returns(
        (None, "4.9, 3.25"),
        (None, "5 - 0.1, 0.95 * 3 + 0.4"),
        ("penalized-intercept", "0.95 * 5 - 0.1, 3.25"),
        ("no-penalty", "4.9, 3 + 0.4"),
        ("wrong-sign", "4.9, 3.4 + 0.15"),
        ("wrong-factor", "4.9, 3.4 - 0.3"),
        ("wrong-factor", "4.9, 3.4 - 0.075"),
        ("not-differentiated", "4.9, 3.4 - 0.1 * 0.25 * 9"),
        ("missing-alpha", "4.9, 3.4 - 1.5"),
    ),
}


def curve_data(rng):
    m = rng.integers(1, 13)
    return rng.normal(0, [20, 0.3]), rng.uniform(-5, 10, m), rng.normal(0, 30, m)


def step_data(rng):
    n = rng.integers(1, 13)
    return rng.normal(0, 50, n), rng.normal(0, 50, n), 10 ** rng.uniform(-3, 0), 10 ** rng.uniform(-2, 2, n)


def split_data(rng):
    degree = int(rng.integers(1, 10))
    m = 2 * degree + rng.integers(4, 12)
    x = np.linspace(-1, 1, m) + rng.normal(0, 0.01, m)
    train = rng.permutation(m) < rng.integers(degree + 2, m)
    return x, rng.normal(0, 10, m), train, degree


RANDOM_CASES = {"exponential_gradient": curve_data, "scaled_step": step_data, "held_out_score": split_data}
