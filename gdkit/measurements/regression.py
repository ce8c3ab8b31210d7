"""Lesson 4's recipe in one call: standardize, choose α from the curvature, descend, and convert back."""

import math
from functools import partial
from typing import Any

import numpy as np

from .. import arguments, optimizers
from ..arguments import Array
from ..columns import Columns, paired
from ..descent import descend
from ..models import MeanSquaredError
from .fit import Fit

MAX_FEATURES = 500
MAX_STEPS = 100_000
BASE_STEPS = 50
STEPS_PER_ROOT = 40  # more steps, for each unit of the condition number's square root
TOLERANCE = 1e-13
ROUNDING = 4e-16  # a column that varies by less than this share of its mean is constant
FLAT = 1e-14  # a direction with less than this share of the steepest curvature has none
INVOLVED = 1e-5  # a column with a greater part in a flat direction is one of the duplicates
COPY = 2e-15  # columns that agree to this share of their size differ only by rounding
NEGLIGIBLE_BETA = 1e-9


def regress(X: Any, y: Any) -> Fit:
    """Fit y with a straight line in X, which is one column or several. Rows with a gap are left out."""
    features, target = paired(X, y)
    data, dropped = _usable_rows(features, target)
    means, spreads = _standardize(data, features.names + target.names)
    J = MeanSquaredError(
        data[:, :-1],
        data[:, -1],
        x_label=f"{features.labels[0]}, standardized",
        y_label=f"{target.labels[0]}, standardized",
    )

    curvatures = np.linalg.eigvalsh(J.hessian)
    flattest = curvatures[0]
    steepest = curvatures[-1]
    if flattest < FLAT * steepest:
        raise ValueError(_why_flat(J.X, features.names, means[:-1] / spreads[:-1]))
    condition = steepest / flattest
    alpha = 1 / steepest  # half the limit
    # This β is the most that the flattest direction takes without overshooting, and it cuts the steps
    # needed from about the condition number to its square root.
    beta = (1 - condition**-0.5) ** 2
    rule = partial(optimizers.momentum, beta=beta) if beta > NEGLIGIBLE_BETA else optimizers.plain
    steps_needed = BASE_STEPS + STEPS_PER_ROOT * math.ceil(condition**0.5)
    steps = min(steps_needed, MAX_STEPS, arguments.MAX_RECORDED // len(J.names))
    run = descend(J, J.start, alpha, optimizer=rule, max_steps=steps, tol=TOLERANCE)
    return Fit(
        run=run,
        J=J,
        optimizer=rule,
        condition=condition,
        features=features.names,
        labels=features.labels + target.labels,
        means=means,
        spreads=spreads,
        dropped=dropped,
        columns=features,
        sources=list(dict.fromkeys(features.sources + target.sources)),
    )


def _usable_rows(features: Columns, target: Columns) -> tuple[Array, int]:
    """X and y side by side, without the rows that have a gap, and how many of those there were."""
    m, n = features.values.shape
    if n > MAX_FEATURES:
        raise ValueError(f"X has {n:,} columns. The limit is {MAX_FEATURES}.")
    data = np.array([*features.values.T, *target.values.T]).T  # each column in one piece, for quick sums
    has_gap = np.isnan(data).any(axis=1)
    dropped = int(np.count_nonzero(has_gap))
    whole = m - dropped
    if whole <= n:
        verb = "is" if whole == 1 else "are"
        raise ValueError(
            f"Too few rows: {n + 1} coefficients need at least {n + 1} rows with no missing value, "
            f"but there {verb} {whole}."
        )
    if dropped > 0:  # picking rows copies the table
        data = data[~has_gap]
    return data, dropped


def _standardize(data: Array, names: list[str]) -> tuple[Array, Array]:
    """Give each column mean 0 and spread 1, in place to save memory. Returns the old means and spreads."""
    means = data.mean(axis=0)
    data -= means
    sums_of_squares = np.einsum("ij,ij->j", data, data)  # as (data**2).sum(axis=0), with no copy
    spreads = np.sqrt(sums_of_squares / len(data))
    for name, mean, spread, column in zip(names, means, spreads, data.T, strict=True):
        if np.ptp(column) <= ROUNDING * abs(mean) or spread == 0:
            raise ValueError(
                f"The column {name!r} is constant, so there is nothing in it to fit. Use one that varies."
            )
    data /= spreads
    return means, spreads


def _why_flat(X: Array, names: list[str], offsets: Array) -> str:
    """Which standardized columns leave the bowl with no lowest point. `offsets` are their old means."""
    # The curvatures are these widths squared, and too coarse to tell a copy from a near likeness.
    _, widths, directions = np.linalg.svd(X, full_matrices=False)
    involved = np.abs(directions[-1]) > INVOLVED
    tied = " and ".join(repr(names[i]) for i in np.flatnonzero(involved))
    rounding = COPY * (1 + np.abs(offsets * directions[-1]).sum())
    if widths[-1] < rounding * widths[0]:
        return (
            f"The columns {tied} duplicate each other: to within rounding, one is a copy, a multiple or "
            "a sum of the rest, so no fit can tell them apart. Leave one out."
        )
    return (
        f"The columns {tied} carry so nearly the same information that descent can't tell them apart. "
        "Use fewer. If they are powers of x, subtract x's mean before taking the powers."
    )
