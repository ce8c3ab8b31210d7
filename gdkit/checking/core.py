"""The exercises of lessons 1 to 4."""

from typing import Any

import numpy as np

from .. import problems
from ..descent import descend
from ..models import MeanSquaredError
from ..support.arguments import Array, Function, Point
from .exercise import Exercise, Given, Mistakes, by_hand, floats


def move(grad: Function, w: Point, alpha: float, mistakes: Mistakes) -> Point:
    rate = alpha if "wrong-sign" in mistakes else -alpha
    if "sequential-update" not in mistakes:
        return w + rate * (np.sign(grad(w)) if "alpha-is-step" in mistakes else grad(w))
    for axis in np.eye(len(w)):
        w = w + rate * grad(w) * axis
    return w


def vector_path(grad: Function, w: Point, alpha: float, steps: int, mistakes: Mistakes = ()) -> list[Point]:
    slope = (lambda _: grad(w)) if "stale-gradient" in mistakes else grad
    path = [w]
    while len(path) <= (1 if "early-return" in mistakes else steps):
        path += [move(slope, path[-1], alpha, mistakes)]
    if "last-point-only" in mistakes:
        return path[-1]
    forms = {
        "aliased-history": slice(None),
        "aliased-history:later": slice(1, None),
        "aliased-history:start": slice(1),
    }
    for form in forms.keys() & mistakes:
        path[forms[form]] = [path[-1]] * len(path[forms[form]])
    return path["missing-start" in mistakes : len(path) - ("missing-end" in mistakes)]


def scalar_path(dJ: Function, w: float, alpha: float, steps: int, mistakes: Mistakes = ()) -> list[float]:
    return vector_path(dJ, w, alpha, steps, mistakes)


def slope(w: float, mistakes: Mistakes = ()) -> Point:
    if "cost-not-slope" in mistakes:
        return np.polyval([9, -5, 1], w)
    return np.polyval([6, -1] if "chain-rule" in mistakes else [18, -5], w) - ("dropped-term" in mistakes)


def gradient(w: Array, mistakes: Mistakes = ()) -> Array:
    first_row = [-2, 4] if "chain-rule" in mistakes else [2, 0] if "dropped-term" in mistakes else [6, -4]
    return (np.array([first_row, [-4, 4]]) @ w - (2, 0)) * (-1 if "wrong-sign" in mistakes else 1)


def regime_name(alpha: float, curvature: float, mistakes: Mistakes = ()) -> str:
    product = (
        alpha * (2 if "ignores-curvature" in mistakes else curvature) * (2 if "extra-two" in mistakes else 1)
    )
    names = [
        "creeps",
        "arrives",
        "diverges" if "overshoot-diverges" in mistakes else "zigzags",
        "oscillates",
        "diverges",
    ]
    return names[int(np.sign(product - 1) + np.sign(product - 2)) + 2]


def winner(J: Function, w0: Point, alphas: list[float], mistakes: Mistakes = ()) -> float:
    runs = sorted((descend(J, w0, alpha, max_steps=20) for alpha in alphas), key=lambda run: run.cost)
    if "largest-alpha" in mistakes:
        return max(alphas)
    if "largest-alpha:safe" in mistakes:
        return max(run.alpha or 0 for run in runs if run.cost < run.costs[0])
    run = runs[-1 if "highest-cost" in mistakes else 0]
    return run.cost if "cost-not-alpha" in mistakes else run.alpha or 0


def _scale(m: int, mistakes: Mistakes) -> float:
    factors = {
        "missing-mean": m,
        "missing-half": 2,
        "extra-half": 0.5,
        "wrong-sign": -1,
        "double-mean": 1 / m,
    }
    factors |= {"precedence": m * m, "precedence:whole": m * m / 2}
    return float(np.prod([factor for mistake, factor in factors.items() if mistake in mistakes]))


def _all_pairs(theta: Array, x: Array, y: Array) -> Array:
    return (theta[0] + theta[1] * x)[:, None] - y


def line_cost(theta: Array, x: Array, y: Array, mistakes: Mistakes = ()) -> float:
    value = MeanSquaredError(x, y)(theta)
    if {"broadcast", "broadcast:mean"} & set(mistakes):
        value = np.mean(_all_pairs(theta, x, y) ** 2) / 2 * (len(x) if "broadcast" in mistakes else 1)
    if "square-of-sum" in mistakes:
        value = np.trace(_all_pairs(theta, x, y)) ** 2 / (2 * len(x))
    return value * _scale(len(x), mistakes)


# The m × m table of errors may be summed, averaged or multiplied, with x running down it or across.
BROADCASTS = [f"broadcast:{how}" for how in ("sum down", "sum across", "mean down", "mean across", "matrix")]


def line_gradient(theta: Array, x: Array, y: Array, mistakes: Mistakes = ()) -> Array:
    value, table, m = MeanSquaredError(x, y).grad(theta), _all_pairs(theta, x, y), len(x)
    for how in set(BROADCASTS) & set(mistakes):
        weights = x[:, None] if how.endswith("down") else x
        value = np.array([table.sum(), (table * weights).sum()]) / (m * m if "mean" in how else m)
        if how.endswith("matrix"):
            value = np.array([np.ones(m), x]) @ table / m
    if "chain-rule" in mistakes:
        value = value[[0, 0]]
    return value * _scale(m, mistakes)


def line_step(theta: Array, x: Array, y: Array, alpha: float, mistakes: Mistakes = ()) -> Array:
    if "broadcast:matrix" in mistakes:
        return theta[:, None] - alpha * line_gradient(theta, x, y, mistakes)
    return move(
        lambda at: line_gradient(at, x, y, mistakes), theta, alpha, {"sequential-update"} & set(mistakes)
    )


def _regression_walk(step: Function) -> tuple[Function, list[Any]]:
    _, x, y = DATA[0]
    path = [floats(0, 0)]
    for _ in range(5):
        path.append(np.array(step(path[-1].copy(), x.copy(), y.copy(), 0.25), dtype=float))
    return MeanSquaredError(x, y), path


# With m = 2, a sum and a missing half look the same, so no case has two points.
DATA = [
    (floats(0, 0), floats(0, 1, 3, 4), floats(1, 3, 4, 8)),
    (floats(1, 2), floats(0, 1, 3), floats(1, 3, 7)),
    (floats(-1.5, 0.7), floats(-2, 0.5, 1, 2.5, 6), floats(0.3, -1, 2, 4.4, 3)),
]
SLIPS_OF_A_GRADIENT = [
    "wrong-sign",
    "missing-mean",
    "missing-half",
    "extra-half",
    "precedence",
    "precedence:whole",
]
SLIPS_OF_A_GRADIENT += ["double-mean", "chain-rule", *BROADCASTS]
SLIPS_OF_A_PATH = ["wrong-sign", "stale-gradient", "alpha-is-step", "missing-start", "missing-end"]
SLIPS_OF_A_PATH += ["last-point-only", "early-return"]
DOUBLE = Given("w: 2 * w", lambda w: 2 * w)
TILTED = Given("w: np.array([2*w[0] + w[1], w[0] + 2*w[1]])", problems.tilted_bowl.grad)
COUPLED = Given("w: w + np.sin(np.sum(w))", lambda w: w + np.sin(np.sum(w)))
DROPPED = (
    "A term of J is missing from your derivative.",
    "Go through J term by term. Which ones hold this w?",
)
BACKWARDS = ("Your gradient has the opposite sign: it points downhill.", "Is an error h − y, or y − h?")
NO_X = ("Both partial derivatives are the same: θ₁'s has lost a factor.", "What is the derivative of θ₁x?")

EXERCISES = [
    by_hand(
        "two_steps_by_hand",
        (0.8, 0.32),
        "The second step was shorter than the first, with the same α.",
        "Write down the slope at w = 2, then α times that, then the new w.",
        ("wrong-sign", (3.2, 5.12)),
        ("stale-gradient", (0.8, -0.4)),
        ("alpha-is-step", (1.9, 1.8)),
        ("wrong-slope", (1.6, 1.28)),  # the slope 2w; the forms of one mistake share their words
        (
            "wrong-slope:3w",
            (1.4, 0.98),
            "That is not the slope of 3w².",
            "What is the derivative of w²? Of 3w²?",
        ),
        (
            "cost-not-slope",
            (0.8, 0.608),
            "You subtracted α times the cost, not the slope.",
            "Differentiate first.",
        ),
    ),
    Exercise(
        "my_slope",
        slope,
        ["chain-rule", "dropped-term", "cost-not-slope"],
        [(1.0,), (0.0,), (-2.5,)],
        "With a slope function, you can descend any cost.",
        "Differentiate the two terms one at a time.",
        {
            "dropped-term": DROPPED,
            "cost-not-slope": ("That is J itself, not its slope.", "Differentiate it."),
        },
    ),
    Exercise(
        "scalar_descent",
        scalar_path,
        SLIPS_OF_A_PATH,
        [
            (DOUBLE, 4.0, 0.25, 1),
            (DOUBLE, 4.0, 0.25, 2),
            (Given("w: w**3 - 1", lambda w: w**3 - 1), -1.5, 0.1, 7),
        ],
        "That function is gradient descent. The rest of the course builds on it.",
        "Follow the example by hand, one line of your code at a time.",
        walk=lambda f: (problems.parabola, f(Given("", problems.parabola.grad), 5.0, 0.2, 4)),
    ),
    by_hand(
        "one_step_by_hand",
        (0.6, 0.2),
        "Both slopes were measured at (1, 1), before either parameter moved.",
        "Write out both partial derivatives, and put (1, 1) into each.",
        ("wrong-sign", (1.4, 1.8)),
        ("sequential-update", (0.6, 0.28)),
        ("alpha-is-step", (0.9, 0.9)),
        ("dropped-term", (0.8, 0.4), *DROPPED),
    ),
    Exercise(
        "my_gradient",
        gradient,
        ["wrong-sign", "chain-rule", "dropped-term"],
        [(floats(0, 1),), (floats(3, -2),), (floats(0.5, 7),)],
        "Each slope depends on both parameters, so here the order of updates would matter.",
        "Hold one parameter still, and differentiate each bracket in turn.",
        {
            "dropped-term": DROPPED,
            "wrong-sign": (BACKWARDS[0], "The minus sign belongs to the rule, not to ∇J."),
        },
    ),
    Exercise(
        "vector_descent",
        vector_path,
        [
            "aliased-history",
            "aliased-history:later",
            "aliased-history:start",
            "sequential-update",
            *SLIPS_OF_A_PATH,
        ],
        [
            (TILTED, floats(3, 4), 0.1, 1),
            (TILTED, floats(3, 4), 0.1, 2),
            (COUPLED, floats(1, -2, 0.5), 0.3, 5),
        ],
        "The same few lines work for two parameters or two million.",
        "Follow the example by hand. Does your code assume that w has two entries?",
        {
            "sequential-update": (
                "w₁ changed before w₂'s derivative was taken.",
                "Where should both slopes be measured?",
            )
        },
        walk=lambda f: (problems.tilted_bowl, f(Given("", problems.tilted_bowl.grad), floats(3, 4), 0.2, 5)),
    ),
    by_hand(
        "alphas_by_hand",
        (0.1, 0.2),
        "Five times the curvature, so a fifth of the α.",
        "Write the rule as w := (1 − something × α) w.",
        (
            "ignores-curvature",
            (0.5, 1),
            "Those are the values for w². This bowl is steeper.",
            "Find its slope first.",
        ),
        ("wrong-slope", (0.2, 0.4), "You took the slope of 5w² to be 5w.", "What is the derivative of w²?"),
        (
            "swapped",
            (0.2, 0.1),
            "The two values are the wrong way round.",
            "Which of the two needs the longer step?",
        ),
    ),
    Exercise(
        "regime",
        regime_name,
        ["overshoot-diverges", "ignores-curvature", "extra-two"],
        [
            (0.25, 2.0),
            (0.5, 2.0),
            (0.75, 2.0),
            (1.0, 2.0),
            (2.0, 2.0),
            (0.25, 4.0),
            (0.25, 8.0),
            (3.0, 0.25),
            (3.0, 0.5),
            (0.125, 32.0),
        ],
        "Only the product of α and the curvature matters.",
        "Work out the factor for the example, and find it in the lesson's table.",
        {
            "overshoot-diverges": (
                "You call every overshoot a divergence.",
                "Multiply by −0.5 a few times. Does w grow?",
            ),
            "ignores-curvature": (
                "Your answers are right only for curvature 2.",
                "Where did the 2 in 1 − 2α come from?",
            ),
            "extra-two": (
                "Your factor has both the 2 and the curvature in it.",
                "For the bowl, the 2 is the curvature.",
            ),
        },
    ),
    Exercise(
        "best_alpha",
        winner,
        ["largest-alpha", "largest-alpha:safe", "highest-cost", "cost-not-alpha"],
        [
            (Given("w: w**2", lambda w: w**2), 3.0, [0.01, 0.3, 0.95]),
            (
                Given("w: w[0]**2 + 9 * w[1]**2", lambda w: w[0] ** 2 + 9 * w[1] ** 2),
                floats(1, 1),
                [1, 0.05, 0.001, 0.11],
            ),
            (Given("w: w**2 / 100 + 500", lambda w: w**2 / 100 + 500), 5.0, [10, 0.1, 1]),
        ],
        "That is a hyperparameter search, as run on the largest models.",
        "Print each α with its final cost, and see which one you return.",
        {
            "largest-alpha": (
                "You chose the largest α that you could, but larger is not always faster.",
                "Compare the costs.",
            ),
            "highest-cost": ("You chose the α with the highest cost.", "Which way round is your comparison?"),
            "cost-not-alpha": (
                "You returned the lowest cost, not the α that gave it.",
                "Keep track of both.",
            ),
        },
    ),
    by_hand(
        "cost_by_hand",
        0.75,
        "The one error of 2 cost twice as much as the two errors of 1: squaring punishes big misses.",
        "The four predictions are 1 + x. Subtract y, square, add up, and divide.",
        ("missing-half", 1.5),
        ("missing-mean", 3),
        ("missing-mean:and half", 6),
        ("precedence", 12),
        ("square-of-sum", 0, "The errors cancelled each other.", "Square each one before you add."),
        ("not-squared", 0.5, "You used the sizes of the errors, not their squares.", "Look at J again."),
    ),
    Exercise(
        "mse_cost",
        line_cost,
        [
            "broadcast",
            "broadcast:mean",
            "missing-mean",
            "missing-half",
            "precedence",
            "square-of-sum",
            "double-mean",
        ],
        DATA,
        "One number now says how badly any line fits any data.",
        "Print the errors for the example, and work through the formula by hand.",
        {
            "square-of-sum": (
                "You added the errors and then squared, so they can cancel.",
                "Which comes first?",
            )
        },
    ),
    Exercise(
        "mse_gradient",
        line_gradient,
        SLIPS_OF_A_GRADIENT,
        DATA,
        "On a perfect fit every error is zero, and so is the gradient.",
        "Print the errors for the example. The first entry is simply their mean.",
        {"wrong-sign": BACKWARDS, "chain-rule": NO_X},
    ),
    Exercise(
        "regression_step",
        line_step,
        ["sequential-update", *SLIPS_OF_A_GRADIENT],
        [(*case, alpha) for case, alpha in zip(DATA, (0.1, 0.1, 0.03), strict=True)],
        "Repeat that step, and you have trained a model.",
        "Check mse_gradient first. Then it is the same rule as ever.",
        {
            "sequential-update": (
                "θ₀ changed before θ₁'s derivative was taken.",
                "At which θ should both be measured?",
            ),
            "wrong-sign": (
                "Your step goes uphill.",
                "Check two signs: the one in the rule, and the one in the error.",
            ),
            "chain-rule": NO_X,
        },
        walk=_regression_walk,
    ),
]
