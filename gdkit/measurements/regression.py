"""Lesson 4's recipe in one call: standardize, choose α from the curvature, descend, and convert back."""

import math
from functools import partial
from typing import Any

import numpy as np

from .. import optimizers
from ..descent import descend
from ..models import MeanSquaredError
from ..support import arguments
from ..support.formats import plural
from .columns import Columns, columns
from .fit import Fit

MAX_FEATURES, MAX_STEPS = 500, 100_000


def regress(X: Any, y: Any) -> Fit:
    """Fit y with a straight line in X, which is one column or several. Rows with a gap are left out."""
    features, target = columns(X, "x"), columns(y, "y")
    data, dropped = _usable_rows(features, target)
    if hasattr(X, "iloc") and hasattr(y, "iloc") and not X.index.equals(y.index):
        raise ValueError(
            "X and y hold different rows of a table, or the same rows in different orders. Take both from "
            "one table, after any sorting or filtering. To pair them as they stand, give y.to_numpy()."
        )

    means = data.mean(axis=0)
    data -= means
    spreads = np.sqrt(np.einsum("ij,ij->j", data, data) / len(data))
    for name, mean, spread, column in zip(
        [*features.names, *target.names], means, spreads, data.T, strict=True
    ):
        if np.ptp(column) <= 4e-16 * abs(mean) or not spread:
            raise ValueError(
                f"The column {name!r} is constant, so there is nothing in it to fit. Use one that varies."
            )
    data /= spreads
    x_label, y_label = (f"{each.labels[0]}, standardized" for each in (features, target))
    J = MeanSquaredError(data[:, :-1], data[:, -1], x_label=x_label, y_label=y_label)

    curvatures, directions = np.linalg.eigh(J.hessian)
    flattest, steepest = curvatures[0], curvatures[-1]
    if flattest < 1e-14 * steepest:
        tied = [
            name for name, part in zip(features.names, directions[1:, 0], strict=True) if abs(part) > 1e-5
        ]
        raise ValueError(
            f"The columns {' and '.join(map(repr, tied))} duplicate each other: one is a copy, a multiple or "
            "a sum of the rest, so no fit can tell them apart. Leave one out."
        )
    # α is half the limit. This β is the most that the flattest direction takes without overshooting, and
    # it cuts the steps needed from about the condition number to its square root.
    condition = steepest / flattest
    alpha, beta = 1 / steepest, (1 - condition**-0.5) ** 2
    rule = partial(optimizers.momentum, beta=beta) if beta > 1e-9 else optimizers.plain
    steps = min(50 + 40 * math.ceil(condition**0.5), MAX_STEPS, arguments.MAX_RECORDED // len(J.names))
    run = descend(J, J.start, alpha, optimizer=rule, max_steps=steps, tol=1e-13)
    return Fit(
        run, J, rule, condition, features.names, [*features.labels, *target.labels], means, spreads, dropped
    )


def _usable_rows(features: Columns, target: Columns) -> tuple[arguments.Array, int]:
    """X and y side by side, without the rows that have a gap, and how many of those there were."""
    (m, n), y = features.values.shape, target.values
    if y.shape[1] > 1:
        raise ValueError(f"y must be a single column, but it has {y.shape[1]}.")
    if m != len(y):
        raise ValueError(f"X has {plural(m, 'row')} but y has {len(y)}. Give one y for each row of X.")
    if n > MAX_FEATURES:
        raise ValueError(f"X has {n:,} columns. The limit is {MAX_FEATURES}.")
    if not (n and y.size):
        raise ValueError("X and y are empty. Give at least 2 rows.")
    data = np.hstack([features.values, y])
    gaps = np.isnan(data).any(axis=1)
    if (whole := m - int(gaps.sum())) <= n:
        raise ValueError(
            f"Too few rows: {n + 1} coefficients need at least {n + 1} rows with no missing value, "
            f"but there {'is' if whole == 1 else 'are'} {whole}."
        )
    return (data[~gaps] if whole < m else data), m - whole
