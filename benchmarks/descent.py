"""What `descend` adds to a bare numpy loop. Run: python -m benchmarks.descent"""

import itertools
import timeit

import numpy as np

import gdkit
from benchmarks.scenes import SCENES


def bare(J, start, alpha, steps):
    w, path, costs, grads = np.array(start, dtype=float), [], [], []
    for _ in range(steps + 1):
        g = J.grad(w)
        path.append(w)
        costs.append(J(w))
        grads.append(g)
        w = w - alpha * g
    return np.array(path), np.array(costs), np.array(grads)


def compare(name, steps):
    J, start, *_ = SCENES[name]
    alpha = 0.5 / steps  # small enough that no run ends early
    calls = [lambda: gdkit.descend(J, start, alpha, max_steps=steps), lambda: bare(J, start, alpha, steps)]
    times = [[timeit.timeit(call, number=1) for call in calls] for _ in range(25 + 30_000 // steps)]
    ours, theirs = 1e6 * np.min(times, axis=0) / steps
    print(f"{name}, {steps} steps: {ours:.1f} against {theirs:.1f} µs a step, ratio {ours / theirs:.2f}")


def count_calls(n, max_steps, has_formula):
    """Calls of J and its gradient, against those that the steps alone need."""
    curvatures = np.linspace(1, 2, n)
    calls = []

    def J(w):
        calls.append("J")
        return curvatures @ w**2 / 2

    def grad(w):
        calls.append("grad")
        return curvatures * w

    run = gdkit.descend(J, np.ones(n), 0.6, grad=grad if has_formula else None, max_steps=max_steps)
    needed = (run.steps + 1) * (2 if has_formula else 2 * n + 1)
    how = "a formula" if has_formula else "differences"
    print(f"{n} parameters, {how}, {run.outcome} after {run.steps} steps: ratio {len(calls) / needed:.2f}")


if __name__ == "__main__":
    for name in ("bowl", "regression"):
        compare(name, 100)
        compare(name, 10_000)
    for n, max_steps, has_formula in itertools.product([1000], [2, 100], [True, False]):
        count_calls(n, max_steps, has_formula)
