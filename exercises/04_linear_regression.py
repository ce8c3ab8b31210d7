"""Lesson 4's exercises."""

import numpy as np

import gdkit

from .shared import EARLY_RETURN, MISSING_ALPHA

# With m = 2, a sum and a missing half look the same, so no case has two points.
DATA = [
    (np.array([0.0, 0.0]), np.array([0.0, 1.0, 3.0, 4.0]), np.array([1.0, 3.0, 4.0, 8.0])),
    (np.array([1.0, 2.0]), np.array([0.0, 1.0, 3.0]), np.array([1.0, 3.0, 7.0])),
    (np.array([-1.5, 0.7]), np.array([-2.0, 0.5, 1.0, 2.5, 6.0]), np.array([0.3, -1.0, 2.0, 4.4, 3.0])),
    (np.array([2.0, -0.5]), np.array([1.0, 2.0, 5.0]), np.array([-1.0, 0.5, 2.0])),
    (np.array([30.0, 4.0]), np.arange(-3.0, 9.0), np.arange(12.0) ** 2 - 20),
]

MISSING_HALF = dict(
    says="You use 1/m where this course has 1/(2m). Some books do that, and it finds the same line, but "
    "here we keep the half.",
    hint="Look at the factor in front of the sum in J.",
)
MISSING_MEAN = dict(
    says="You add up over the data points, but don't divide by m, the number of them.",
    hint="If every data point were listed twice, should the result double?",
)
WRONG_COUNT = dict(
    says="Your function divides by the number of entries in theta.",
    hint="m counts the data points. What does len(theta) count?",
)
DOUBLE_MEAN = dict(says="You divide by m twice.", hint="np.mean has already divided once.")
PRECEDENCE = dict(
    says="You multiply by m instead of dividing.",
    hint="Python reads 1/2*m as (1/2) × m. Brackets decide what ends up under the fraction bar.",
)
SQUARE_OF_SUM = dict(
    says="You add the errors before you square, so that they can cancel.",
    hint="Square each one before you add.",
)
BROADCAST = dict(
    says="You compare every prediction with every y, not just its own. A column of shape (m, 1) minus a "
    "flat array of shape (m,) makes an m × m table.",
    hint="Print the shape of your errors. How many should there be?",
)
PRODUCT_OF_MEANS = dict(
    says="You multiply the mean error by the mean of x, for θ₁. That is not the mean of error × x.",
    hint="Multiply each error by its own x first, and take the mean last. There should be m products.",
)
PRODUCT_OF_SUMS = dict(says="You multiply two sums for θ₁. The formula has one sum, of the products.")
NO_X = dict(
    says="You use the same partial derivative for θ₁ as for θ₀. The one for θ₁ has another factor.",
    hint="What is the derivative of θ₁x?",
)


@gdkit.exercise(
    hint="The four predictions are 1 + x. Subtract y, square, add up, and divide.",
    takeaway="One error of 2 costs twice as much as two errors of 1: squares weigh large errors more.",
    mistakes={
        "missing-half": dict(MISSING_HALF, gives=1.5),
        "missing-mean": dict(MISSING_MEAN, gives=3),
        "missing-mean:and the half": dict(says="You add up the squares, but don't divide by 2m.", gives=6),
        "precedence": dict(PRECEDENCE, gives=12),
        "square-of-sum": dict(SQUARE_OF_SUM, gives=0),
        "not-squared": dict(
            says="You use the absolute values of the errors, not their squares.",
            hint="Look at J again.",
            gives=0.5,
        ),
    },
)
def cost_by_hand():
    return (1 + 0 + 4 + 1) / (2 * 4)  # the errors are −1, 0, 2 and −1


def times(factor, before="return "):
    """The change that multiplies whatever follows the text `before`."""
    return {before: f"{before}{factor} * "}


def divides_by_len_theta(cost):
    """A spare third entry in θ changes its length, and nothing else."""
    theta, x, y = DATA[0]
    with_three = cost(np.append(theta, 0), x.copy(), y.copy())
    with_two = cost(theta.copy(), x.copy(), y.copy())
    return np.allclose(with_three / with_two, 2 / 3)


@gdkit.exercise(
    cases=DATA,
    hint="Print the errors for the example, and work through the formula by hand.",
    takeaway="One number now says how badly any line fits any data.",
    mistakes={
        "wrong-count": dict(WRONG_COUNT, when=divides_by_len_theta),
        "wrong-count:for 2m": dict(change=times("len(x)"), when=divides_by_len_theta),
        "broadcast": dict(BROADCAST, change={"- y": "- y[:, None]"}),
        "broadcast:summed": dict(change={"- y": "- y[:, None]"} | times("len(x)")),
        "square-of-sum": dict(SQUARE_OF_SUM, change={"np.mean(errors**2)": "np.sum(errors) ** 2 / len(x)"}),
        "square-of-sum:of the mean": dict(change={"(errors**2)": "(errors) ** 2"}),
        "missing-mean": dict(MISSING_MEAN, change=times("len(x)")),
        "missing-mean:and the half": dict(
            says="You add up the squares, but don't divide by 2m.", change=times("2 * len(x)")
        ),
        "missing-half": dict(MISSING_HALF, change={" / 2": ""}),
        "not-squared": dict(
            says="You don't square the errors.", hint="Look at J again.", change={"errors**2": "errors"}
        ),
        "precedence": dict(PRECEDENCE, change=times("len(x) ** 2")),
        "double-mean": dict(DOUBLE_MEAN, change=times("1 / len(x)")),
        "early-return": dict(EARLY_RETURN, change={"np.mean(errors**2)": "errors[0] ** 2 / len(x)"}),
    },
)
def mse_cost(theta, x, y):
    errors = theta[0] + theta[1] * x - y
    return np.mean(errors**2) / 2


def mistakes_of_scale(before):
    """For a gradient that follows the text `before`."""
    return {
        "missing-mean": dict(MISSING_MEAN, change=times("len(x)", before)),
        "wrong-count": dict(
            WRONG_COUNT,
            says="You divide the sums by 2, or by len(theta), and not by m.",
            change=times("len(x) / len(theta)", before),
        ),
        "wrong-count:by 4": dict(
            says="You divide the sums by 4, however many data points there are.",
            change=times("len(x) / 4", before),
        ),
        "precedence": dict(PRECEDENCE, change=times("len(x) ** 2", before)),
        "precedence:with the half": dict(change=times("len(x) ** 2 / 2", before)),
        "double-mean": dict(DOUBLE_MEAN, change=times("1 / len(x)", before)),
        "missing-half": dict(
            says="You put 2/m in front of the sums, where ours has 1/m. That doubles the gradient.",
            hint="Differentiating a square gives a factor of 2. What in J cancels it?",
            change=times("2", before),
        ),
        "extra-half": dict(
            says="You keep the half from J in the gradient.",
            hint="Differentiating a square gives a factor of 2. What does that do to the half in J?",
            change=times("0.5", before),
        ),
    }


def table_of_errors(theta, x, y):
    return (theta[0] + theta[1] * x)[:, None] - y


def gradient_from_table(theta, x, y):
    errors = table_of_errors(theta, x, y)
    return np.array([np.mean(errors), np.mean(errors * x)])


def gradient_from_means(theta, x, y):
    return np.mean(theta[0] + theta[1] * x - y) * np.array([1, np.mean(x)])


def gradient_from_sums(theta, x, y):
    return np.mean(theta[0] + theta[1] * x - y) * np.array([1, np.sum(x)])


def gradient_from_first_point(theta, x, y):
    return mse_gradient(theta, x[:1], y[:1]) / len(x)


def matrix_from_table(theta, x, y):
    return np.array([np.ones(len(x)), x]) @ table_of_errors(theta, x, y) / len(x)


@gdkit.exercise(
    cases=DATA,
    hint="Print the errors for the example. The first entry is simply their mean.",
    takeaway="On a perfect fit every error is zero, and so is the gradient.",
    mistakes={
        # A column of errors times a flat x gives these numbers too, so the words must suit both.
        "product-of-means": dict(PRODUCT_OF_MEANS, change={"errors * x": "errors) * np.mean(x"}),
        "product-of-means:of sums": dict(PRODUCT_OF_SUMS, change={"errors * x": "errors) * np.sum(x"}),
        "early-return": dict(EARLY_RETURN, change={"- y": "- y\n    errors[1:] = 0"}),
        "broadcast": dict(BROADCAST, change={"- y": "- y[:, None]"}),
        "broadcast:x is a column": dict(change={"* x - y": "* x[:, None] - y"}),
        "broadcast:summed": dict(change={"- y": "- y[:, None]"} | times("len(x)")),
        "broadcast:x is a column, summed": dict(change={"* x - y": "* x[:, None] - y"} | times("len(x)")),
        "broadcast:θ is a column": dict(like=matrix_from_table),
        "chain-rule": dict(NO_X, change={"errors * x": "errors"}),
        "wrong-sign": dict(
            says="You reverse the sign of the gradient, so that it points downhill.",
            hint="Is an error h − y, or y − h?",
            change=times("-1"),
        ),
        **mistakes_of_scale("return "),
    },
)
def mse_gradient(theta, x, y):
    errors = theta[0] + theta[1] * x - y
    return np.array([np.mean(errors), np.mean(errors * x)])


def five_steps(step):
    theta, x, y = DATA[0]
    path = [theta]
    for _ in range(5):
        path.append(np.array(step(path[-1].copy(), x.copy(), y.copy(), 0.25), dtype=float))
    return gdkit.MeanSquaredError(x, y), path


@gdkit.exercise(
    cases=[(*case, alpha) for case, alpha in zip(DATA, (0.1, 0.1, 0.03, 0.2, 0.01), strict=True)],
    hint="Check mse_gradient first. Then use the rule of lesson 2, with θ for w.",
    takeaway="Repeat that step, and you have trained a model.",
    mistakes={
        "sequential-update": dict(
            says="You change θ₀ before you take the derivative for θ₁.",
            hint="At which θ should both be measured?",
            change={
                "return theta": "for axis in np.eye(2): theta = theta",
                "alpha * ": "alpha * axis * ",
                "  # both parameters move at once": "\n    return theta",
            },
        ),
        "product-of-means": dict(PRODUCT_OF_MEANS, change={"mse_gradient": "gradient_from_means"}),
        "product-of-means:of sums": dict(PRODUCT_OF_SUMS, change={"mse_gradient": "gradient_from_sums"}),
        "early-return": dict(EARLY_RETURN, change={"mse_gradient": "gradient_from_first_point"}),
        "missing-alpha": dict(MISSING_ALPHA, change={"alpha * ": ""}),
        "no-update": dict(
            says="You return θ as it was given, with no step taken.",
            hint="Working out the new value does not change theta. Which of the two do you return?",
            like=lambda theta, x, y, alpha: theta,
        ),
        "broadcast": dict(BROADCAST, change={"x, y)": "x, y[:, None])"}),
        "broadcast:x is a column": dict(change={"mse_gradient": "gradient_from_table"}),
        "broadcast:summed": dict(change={"x, y)": "x, y[:, None])"} | times("len(x)", "alpha * ")),
        "broadcast:x is a column, summed": dict(change={"mse_gradient": "len(x) * gradient_from_table"}),
        "broadcast:θ is a column": dict(
            change={"return theta": "return theta[:, None]", "mse_gradient": "matrix_from_table"}
        ),
        "chain-rule": dict(NO_X, change={"x, y)": "x, y)[0]"}),
        "wrong-sign": dict(
            says="You step uphill, not downhill.",
            hint="Check two signs: the one in the rule, and the one in the error.",
            change={"- alpha": "+ alpha"},
        ),
        **mistakes_of_scale("alpha * "),
    },
    walk=five_steps,
)
def regression_step(theta, x, y, alpha):
    return theta - alpha * mse_gradient(theta, x, y)  # both parameters move at once
