"""Fit a line or a curve in one call."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from .. import arguments, optimizers
from ..arguments import Array, Function, Keywords, Point
from ..curvature import length
from ..descent import descend
from ..formats import number, plural
from ..gradients import Objective
from ..models import MeanSquaredError
from ..models.columns import paired
from ..models.forms import by_name
from ..run import Run
from .curves import ChiSquared, fault, levenberg_marquardt
from .fit import Data, Fit

MAX_FEATURES = 500
MAX_STEPS = 100_000
BASE_STEPS = 50
STEPS_PER_ROOT = 40  # more steps, for each unit of the condition number's square root
TOLERANCE = 1e-13
ROUNDING = 4e-16  # a column that varies by less than this share of its mean is constant
FLAT = 1e-14  # a direction with less than this share of the steepest curvature has none
INVOLVED = 1e-5  # a column with a greater part in a flat direction is one of the duplicates
NEGLIGIBLE_BETA = 1e-9
OTHER_START = "Try a start nearer to the data, or a model with fewer parameters."


def regress(X: Any, y: Any, *, model: Function | None = None, start: Point = None, sigma: Any = None) -> Fit:
    """Fit y with a straight line in X, which is one column or several. Rows with a gap are left out.

    For a curve, give `model(x, a, b)` and a rough guess at each parameter: `start={"a": 800, "b": 0.01}`.
    If `start` is a list, the model is called as `model(theta, x)`.
    `sigma` is the uncertainty of y: one number, or one for each row.
    """
    if model is None and start is None:
        return _line(_usable_rows(X, y, sigma, None))
    if not callable(model) or start is None:
        raise ValueError(
            "A curve needs both a model, which is a function, and a rough guess at each of its parameters, "
            'as in regress(x, y, model=decay, start={"amount": 800, "tau": 100}).'
        )
    name = getattr(model, "__name__", "model").replace("<lambda>", "model")
    names = []
    if isinstance(start, Mapping):
        names, start = list(start), list(start.values())
        model = by_name(model, names)
    start = arguments.point(start).ravel()
    data = _usable_rows(X, y, sigma, start.size)
    J = ChiSquared(data.X, data.y, model=model, x_label=data.features.label("x"), y_label=data.y_label)
    J.names = names
    J.sigma = np.ones(len(J.y)) if data.sigma is None else data.sigma
    run, covariance = _by_levenberg_marquardt(J, start)
    x = data.features.labels
    return Fit(
        data,
        run,
        run.w,
        covariance,
        partial(J.predict, run.w),
        method=f"Fitted by the Levenberg-Marquardt method, in {plural(run.steps, 'step')}.",
        doubt=run.finding and f"{run.finding} {OTHER_START}",
        formula=f"{name}({', '.join([*x, *names] if names else ['θ', *x])})",
    )


def _usable_rows(X: Any, y: Any, sigma: Any, count: int | None) -> Data:
    """The rows that have no gap. There must be as many as the `count` of coefficients."""
    features, target = paired(X, y)
    if len(features.names) > MAX_FEATURES:
        raise ValueError(f"X has {len(features.names):,} columns. The limit is {MAX_FEATURES}.")
    has_gap = np.isnan(features.values).any(axis=1) | np.isnan(target.values[:, 0])
    if sigma is not None:
        try:
            sigma = paired(y, sigma if np.ndim(sigma) else np.full(len(has_gap), sigma))[1].values[:, 0]
        except ValueError as error:
            raise ValueError(f"sigma needs one number, or one for each y. With it as y: {error}") from None
        if (sigma[~has_gap] <= 0).any():
            raise ValueError(
                "Every sigma must be above 0. For counts of 0, use np.sqrt(np.maximum(counts, 1))."
            )
        has_gap |= np.isnan(sigma)
        sigma = sigma[~has_gap]
    count = count or len(features.names) + 1
    if (whole := np.count_nonzero(~has_gap)) < count:
        raise ValueError(
            f"Too few rows: {count} coefficients need {count} rows with no missing value, not {whole}."
        )
    rows = ~has_gap if has_gap.any() else slice(None)  # picking rows copies the table
    return Data(features.values[rows], target.values[rows, 0], sigma, features, target)


def _by_levenberg_marquardt(J: ChiSquared, start: Array) -> tuple[Run, Array]:
    """The run, and the covariance of its parameters. The run's finding is its fault, if it has one."""
    rows = []
    with np.errstate(all="ignore"):
        unknown = ~np.isfinite(J.predict(start, J.X))
        if unknown.any():
            x = number(J.X[unknown][0, 0])
            raise ValueError(f"At the start, the model gives NaN or infinity for x = {x}. Try another start.")
        for theta, errors, A in levenberg_marquardt(J, start):
            rows.append((theta, errors @ errors / (2 * len(errors)), errors @ A / len(errors)))
        finding = fault(J, start, theta, errors, A)
    inverse = np.full(A.T.shape, np.nan)
    if not finding:
        inverse = np.linalg.pinv(A / length(A.T)) / length(A.T)[:, None]
    return _as_run(J, rows, finding, length(inverse @ errors)), inverse @ inverse.T


def _by_weights(J: ChiSquared) -> tuple[Run, Array]:
    """The same for a line, which needs just one step of Newton's method. QR keeps that step's digits."""
    weighted = np.array([np.ones(len(J.y)), *J.X.T, J.y]) / J.sigma
    R = np.asarray(np.linalg.qr(weighted.T, mode="r"))[: J.start.size]
    inverse = np.linalg.inv(R[:, :-1])
    rows = [(theta, J(theta), J.grad(theta)) for theta in (J.start, inverse @ R[:, -1])]
    return _as_run(J, rows), inverse @ inverse.T


def _as_run(
    J: ChiSquared, rows: list[tuple[Array, float, Array]], finding: str = "", distance: float = 0
) -> Run:
    """Each row holds a θ, its cost and its gradient."""
    path, costs, grads = map(np.array, zip(*rows, strict=True))
    outcome = "stuck" if finding else "converged"
    return Run(Objective(J, path[0]), path, costs, grads, outcome, finding, distance, {"alpha": None})


def _line(data: Data) -> Fit:
    """Lesson 4's recipe: standardize, descend, and convert back."""
    table = np.array([*data.X.T, data.y]).T  # each column in one piece, for quick sums
    means, spreads = _standardize(table, data.features.names + data.target.names)
    labels: Keywords = {
        "x_label": f"{data.features.labels[0]}, standardized",
        "y_label": f"{data.y_label}, standardized",
    }
    J = MeanSquaredError(table[:, :-1], table[:, -1], **labels)
    curvatures, directions = np.linalg.eigh(J.hessian)
    if curvatures[0] < FLAT * curvatures[-1]:
        tied = " and ".join(
            repr(data.features.names[i]) for i in np.flatnonzero(abs(directions[1:, 0]) > INVOLVED)
        )
        raise ValueError(
            f"The columns {tied} duplicate each other, or carry nearly the same information, so no fit can "
            "tell them apart. Leave one out. If they are powers of x, subtract x's mean first."
        )
    condition = curvatures[-1] / curvatures[0]
    if data.sigma is None:
        run, method = _by_descent(J, curvatures[-1], condition)
        covariance = np.linalg.inv(J.hessian) / len(table) / spreads[-1] ** 2
    else:
        weighted = ChiSquared(J.X, J.y, **labels)
        weighted.sigma = data.sigma / spreads[-1]
        run, covariance = _by_weights(weighted)
        method = "Standardized, then fitted with each row weighted by 1/sigma²."

    # Each row says how one coefficient depends on the standardized parameters.
    conversion = np.diag(spreads[-1] / np.append(1, spreads[:-1]))
    conversion[0, 1:] = -means[:-1] * conversion.diagonal()[1:]
    coefficients = conversion @ run.w
    coefficients[0] += means[-1]

    def curve(X: Array) -> Array:
        return means[-1] + spreads[-1] * J.predict(run.w, (X - means[:-1]) / spreads[:-1])

    doubt = (
        "" if run.outcome == "converged" else "Some columns carry nearly the same information: leave one out."
    )
    return Fit(
        data, run, coefficients, conversion @ covariance @ conversion.T, curve, method, doubt, condition
    )


def _by_descent(J: MeanSquaredError, steepest: float, condition: float) -> tuple[Run, str]:
    alpha = 1 / steepest  # half the limit
    # This β is the most that the flattest direction takes without overshooting, and it cuts the steps
    # needed from about the condition number to its square root.
    beta = (1 - condition**-0.5) ** 2
    rule = optimizers.plain
    method = (
        f"Standardized (condition number {number(condition, 3)}), then descended with α = {number(alpha, 3)}"
    )
    if beta > NEGLIGIBLE_BETA:
        rule = partial(optimizers.momentum, beta=beta)
        method += f" and momentum β = {number(beta, 4)}"
    needed = BASE_STEPS + STEPS_PER_ROOT * math.ceil(condition**0.5)
    steps = min(needed, MAX_STEPS, arguments.MAX_RECORDED // len(J.names))
    return descend(J, J.start, alpha, optimizer=rule, max_steps=steps, tol=TOLERANCE), f"{method}."


def _standardize(table: Array, names: list[str]) -> tuple[Array, Array]:
    """Give each column mean 0 and spread 1, in place to save memory. Returns the old means and spreads."""
    means = table.mean(axis=0)
    table -= means
    spreads = length(table.T) / math.sqrt(len(table))
    for name, mean, column in zip(names, means, table.T, strict=True):
        if np.ptp(column) <= ROUNDING * abs(mean):
            raise ValueError(
                f"The column {name!r} is constant, so there is nothing in it to fit. Use one that varies."
            )
    table /= spreads
    return means, spreads
