"""What ten times the work costs in time and memory. Run: python -m benchmarks.scaling"""

import io
from functools import partial

import numpy as np

import gdkit
from benchmarks.regression import data, measure
from gdkit.explorer import page

bowl = gdkit.problems.bowl


def steps(n):
    return partial(gdkit.descend, bowl, [3, 4], 1e-5, max_steps=n)


def parameters(n):
    curvatures = np.linspace(1, 2, n)
    return partial(
        gdkit.descend, lambda w: curvatures @ w**2 / 2, np.ones(n), 0.1, grad=lambda w: curvatures * w
    )


def rows_fitted(n):
    return partial(gdkit.regress, *data(n))


def rows_read(n):
    file = io.BytesIO()
    np.savetxt(file, data(n)[0], fmt="%.6f", delimiter=";", header="a;b;c", comments="")
    return lambda: gdkit.read_table(io.BytesIO(file.getvalue()))


def notches(n):
    return lambda: page.fragment(gdkit.explore(bowl, [3, 4], np.geomspace(0.01, 2, n))._scene, "0")


if __name__ == "__main__":
    for work, n in [
        (steps, 5000),
        (parameters, 1000),
        (rows_fitted, 100_000),
        (rows_read, 100_000),
        (notches, 30),
    ]:
        small, large = (np.array(measure(work(size))) for size in (n, 10 * n))
        time, memory = large / small
        print(
            f"{work.__name__:12} {n:7,} to {10 * n:9,}:",
            f"time × {time:.1f}, memory × {memory:.1f} ({large[0]:.2f} s)",
        )
