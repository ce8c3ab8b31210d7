"""What `descend` adds to a bare numpy loop. Run: python -m benchmarks.descent"""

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
    ours, theirs = (1e6 * min(timeit.repeat(call, number=1, repeat=25)) / steps for call in calls)
    print(f"{name}, {steps} steps: {ours:.1f} against {theirs:.1f} µs a step, ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    for name in SCENES:
        compare(name, 100)
        compare(name, 10_000)
