"""`regress` beside scikit-learn's SGDRegressor and lstsq. Run: python -m benchmarks.regression"""

import timeit
import tracemalloc
from functools import partial

import numpy as np
from sklearn.linear_model import SGDRegressor
from sklearn.preprocessing import StandardScaler

import gdkit


def data(rows):
    """Three related features in a lab's units: years, degrees and metres."""
    rng = np.random.default_rng(0)
    z = rng.normal(size=(rows, 3)) + rng.normal(size=(rows, 1))
    return z * (10, 3, 1e-3) + (1990, 20, 0.05), z @ (2, -1, 3) + 7 + rng.normal(size=rows)


def ours(X, y):
    return gdkit.regress(X, y).coefficients


def sgd(X, y):
    scaler = StandardScaler().fit(X)
    model = SGDRegressor(random_state=0).fit(scaler.transform(X), y)
    slopes = model.coef_ / scaler.scale_
    return np.append(model.intercept_ - slopes @ scaler.mean_, slopes)


def lstsq(X, y):
    return np.linalg.lstsq(np.c_[np.ones(len(y)), X], y, rcond=None)[0]


def reference(X, y):
    """Least squares, corrected with residuals worked out in extended precision."""
    A, theta = np.c_[np.ones(len(y)), X].astype(np.longdouble), np.zeros(4, np.longdouble)
    for _ in range(4):
        theta += np.linalg.solve((A.T @ A).astype(float), (A.T @ (y - A @ theta)).astype(float))
    return theta


def measure(call):
    """The best time in seconds, and the peak memory in MB."""
    seconds = min(timeit.repeat(call, number=1, repeat=3))
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


if __name__ == "__main__":
    for rows in (1000, 100_000, 1_000_000):
        X, y = data(rows)
        truth = reference(X, y)
        for method in (ours, sgd, lstsq):
            seconds, memory = measure(partial(method, X, y))
            digits = -np.log10(abs(method(X, y) / truth - 1).max())
            print(
                f"{rows:9,} rows  {method.__name__:6}",
                f"{1e3 * seconds:7.1f} ms {memory:6.1f} MB {digits:5.1f} digits",
            )

    rng = np.random.default_rng(0)
    X, y, sigma = rng.normal(size=(2000, 200)), rng.normal(size=2000), rng.uniform(0.5, 2, 2000)
    weighted, _ = measure(partial(gdkit.regress, X, y, sigma=sigma))
    bare, _ = measure(
        lambda: np.linalg.lstsq(np.c_[np.ones(2000), X] / sigma[:, None], y / sigma, rcond=None)
    )
    print(f"A weighted line with 200 features: {weighted / bare:.1f} times lstsq")
