"""`regress(model=)` beside scipy's `curve_fit`. Run: python -m benchmarks.curves"""

import timeit
from functools import partial

import numpy as np
from scipy.optimize import curve_fit, least_squares

import gdkit
from benchmarks.costs import CURVES


def reference(model, x, y, start):
    """scipy at its tightest, with exact slopes from the complex step: the parameters and their errors."""
    tight = {"xtol": 1e-15, "ftol": 1e-15, "gtol": None}
    found = least_squares(lambda w: model(w, x) - y, start, jac="cs", x_scale="jac", **tight)
    inverse = np.linalg.pinv(found.jac)
    return found.x, np.sqrt(2 * found.cost / (len(y) - len(start)) * np.diag(inverse @ inverse.T))


def digits(values, right):
    return min(-np.log10(abs(values / right - 1).max() + 1e-15), 15)


if __name__ == "__main__":
    rows = []
    for name, (model, x, y, start) in CURVES.items():
        ours = partial(gdkit.regress, x, y, model=model, start=start)
        theirs = partial(curve_fit, lambda x, *w, model=model: model(w, x), x, y, start)
        best, errors = reference(model, x, y, start)
        ratio = min(timeit.repeat(ours, number=1)) / min(timeit.repeat(theirs, number=1))
        fit = ours()
        rows.append(
            [
                digits(fit.coefficients, best),
                digits(fit.standard_errors, errors),
                digits(theirs()[0], best),
                ratio,
            ]
        )
        print(
            "{:32} {:4.1f} digits, {:4.1f} in the errors; curve_fit {:4.1f}; time {:.1f}×".format(
                name, *rows[-1]
            )
        )
    print("Least: {:.1f} digits, {:.1f} in the errors; curve_fit {:.1f}.".format(*np.min(rows, axis=0)))
    print(f"Time at the median: {np.median(rows, axis=0)[-1]:.1f}× curve_fit's.")
