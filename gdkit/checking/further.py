"""The exercises of lessons 5 to 9."""

import itertools
import math
from typing import Any

import numpy as np
from numpy.linalg import norm

from .. import problems
from ..gradients import numerical_gradient
from ..support.arguments import Array, Function, Point
from .core import DOUBLE, TILTED, move, vector_path
from .exercise import Exercise, Given, Mistakes, alike, by_hand, floats, outline


def along(gradient: Array, direction: Array, mistakes: Mistakes = ()) -> Any:
    products = gradient * direction / (1 if "not-unit" in mistakes else norm(direction))
    return products if "not-summed" in mistakes else products.sum()


def downhill(gradient: Array, mistakes: Mistakes = ()) -> Array:
    return (
        gradient / (1 if "not-unit" in mistakes else norm(gradient)) * (1 if "wrong-sign" in mistakes else -1)
    )


def flattened(gradient: Array, first_gradient: Array, tol: float, mistakes: Mistakes = ()) -> bool:
    bound = tol * (1 if "absolute-tolerance" in mistakes else norm(first_gradient))
    return bool((gradient.max() if "signed" in mistakes else norm(gradient)) <= bound)


def steps_needed(
    grad: Function, w: Array, alpha: float, tol: float, max_steps: int, mistakes: Mistakes = ()
) -> int:
    path, max_steps = vector_path(grad, w, alpha, 300), max_steps - ("short-at-cap" in mistakes)
    steps = next((k for k, at in enumerate(path) if flattened(grad(at), grad(w), tol, mistakes)), 300)
    steps += ("off-by-one" in mistakes) - ("off-by-one:early" in mistakes)
    return (
        steps
        if "no-cap" in mistakes
        else min(steps, max_steps) + ("off-by-one:after" in mistakes) - ("off-by-one:short" in mistakes)
    )


def slopes(J: Function, w: Array, mistakes: Mistakes = ()) -> Array:
    return (
        numerical_gradient(J, w)
        * (2 if "missing-two" in mistakes else 1)
        * (-1 if "wrong-sign" in mistakes else 1)
    )


def _diagnose_differences(got: list[Any], wrong: list[int]) -> str | None:
    """These mistakes give numbers that depend on the student's h, so go by which cases fail."""
    if wrong[0] == len(DIFFERENCES) - 1:  # only the whole numbers
        return "integer-truncation"
    ratio = np.divide(got[0], slopes(*DIFFERENCES[0])) if outline(got[0]) == "a list of 2 numbers" else [1, 2]
    if 0 < ratio[0] < 1e-3 and math.isclose(*ratio, rel_tol=1e-3):  # h² times too small
        return "precedence"
    roughly = all(alike(got[i], slopes(*DIFFERENCES[i]).tolist(), 0.1) for i in (0, 1) if i < len(got))
    bent = len(got) > 2 and not alike(got[2], [1], 1e-4)
    return "one-sided" if roughly and bent else None


def worst(J: Function, grad: Function, w: Array, mistakes: Mistakes = ()) -> float:
    gaps = grad(w) - numerical_gradient(J, w)
    gaps = gaps if "signed" in mistakes else -gaps if "signed:reversed" in mistakes else abs(gaps)
    return gaps.max() if "gap-not-index" in mistakes else gaps.argmax() + ("off-by-one" in mistakes)


def cruise(slope: float, alpha: float, beta: float, mistakes: Mistakes = ()) -> float:
    terms = 1 if "no-memory" in mistakes else 2 if "short-memory" in mistakes else 5000
    return (
        (1 if "no-alpha" in mistakes else alpha)
        * slope
        * math.fsum(beta**k for k in range(terms))
        * (-1 if "wrong-sign" in mistakes else 1)
    )


def sign_steps(grad: Function, w: Array, alpha: float, mistakes: Mistakes = ()) -> list[Point]:
    slope = grad if "uses-size" in mistakes else lambda at: np.sign(grad(at))
    path = vector_path(slope, w, alpha, 8, mistakes)
    return (
        path[:-1] if "yields-start" in mistakes else path[1:2] * 8 if "not-moving" in mistakes else path[1:]
    )


def batches_of(order: Array, size: int, mistakes: Mistakes = ()) -> list[Array]:
    if "slice-end" in mistakes:
        return [order[first:size] for first in range(0, len(order), size)]
    if "size-is-count" in mistakes:
        return np.array_split(order, size)
    pieces = np.split(
        np.arange(len(order)) if "ignores-order" in mistakes else order, range(size, len(order), size)
    )
    return [piece for piece in pieces if len(piece) == size or "dropped-rows" not in mistakes]


def epoch(grad: Function, w: Array, alpha: float, batches: list[Array], mistakes: Mistakes = ()) -> Array:
    path = [w]
    for batch in batches:
        g = grad(path[0 if "stale-gradient" in mistakes else -1], batch)
        path.append(move(lambda _, g=g: g, path[-1], alpha, mistakes))
    return (
        path[-1]
        if "last-point-only" in mistakes
        else np.mean(path[0 if "counts-start" in mistakes else 1 :], axis=0)
    )


SQUARES = Given("w: w[0]**2 + 3 * w[0] * w[1]", lambda w: w[0] ** 2 + 3 * w[0] * w[1])
DIFFERENCES = [
    (SQUARES, floats(1, 2)),
    (Given("w: np.sum(np.exp(w))", lambda w: np.sum(np.exp(w))), floats(0.5, -1, 0.2)),
    # So sharply bent that a one-sided difference is far out for any h, while a central one is exact.
    (Given("w: 1e8 * w[0]**2 + w[0]", lambda w: 1e8 * w[0] ** 2 + w[0]), floats(0)),
    (Given("w: w[0]**2 / 4 + w[1] / 3", lambda w: w[0] ** 2 / 4 + w[1] / 3), np.array([1, 2])),
]
SUM = Given("w: np.sum(w**2)", lambda w: np.sum(w**2))
TOWARD = Given("w, rows: w - np.mean(rows)", lambda w, rows: w - np.mean(rows))
SIGNED = ("A large negative value passes as small.", "It is the size that matters, not the sign.")

EXERCISES = [
    by_hand(
        "slopes_by_hand",
        (3, 0, -5),
        "The second direction runs along the contour, and the third is the steepest way down.",
        "Divide each direction by its length, then take the dot product with (3, 4).",
        ("not-unit", (3, 0, -25)),
        ("wrong-sign", (3, 0, 5), "The last slope has lost its sign.", "Does that direction go up or down?"),
    ),
    Exercise(
        "directional_slope",
        along,
        ["not-unit", "not-summed"],
        [(floats(3, 4), floats(2, 0)), (floats(3, 4), floats(-1, 1)), (floats(1, -2, 5), floats(2, 3, 6))],
        "One gradient gives the slope in every direction.",
        "Make the direction's length 1 first. np.linalg.norm gives a length.",
        {
            "not-summed": (
                "You multiplied entry by entry, but a slope is one number.",
                "A dot product also adds up.",
            )
        },
    ),
    Exercise(
        "steepest_descent",
        downhill,
        ["wrong-sign", "not-unit"],
        [(floats(3, 4),), (floats(0, -2),), (floats(2, -3, 6),)],
        "Gradient descent steps this way, by α times the gradient's length.",
        "The result should be parallel to the gradient, and have length 1.",
        {"wrong-sign": ("That is the steepest way up.", "At which angle is the cosine least?")},
    ),
    by_hand(
        "stop_by_hand",
        (5, 0.25),
        "It stops near the minimum, not on it. The tolerance decides how near.",
        "Make a table of k, w and the slope, starting from k = 0.",
        ("off-by-one", (6, 0.25)),
        ("off-by-one:late", (6, 0.125)),
        (
            "tests-w",
            (4, 0.5),
            "You stopped when w was under 0.6, but the test is on the slope.",
            "What is the slope there?",
        ),
        (
            "tests-step",
            (3, 1),
            "You stopped when the step was under 0.6, but the test is on the slope.",
            "What is the slope there?",
        ),
    ),
    Exercise(
        "has_flattened",
        flattened,
        ["absolute-tolerance", "signed"],
        [
            (floats(3, 4), floats(6, 8), 0.1),
            (floats(0.3, 0.4), floats(6, 8), 0.1),
            (floats(-3, -4), floats(6, 8), 0.1),
            (floats(3e-9, 4e-9), floats(6e-9, 8e-9), 0.1),
            (floats(3, -3, 0), floats(0, -6, 8), 0.1),
            (floats(0, 0.3), floats(-6, -8), 0.01),
            (floats(0.8, 0.8), floats(6, 8), 0.1),
            (floats(0, 0.9), floats(-6, -8), 0.1),
        ],
        "Multiply J by any factor, and your test still gives the same answer.",
        "Compare two lengths. np.linalg.norm gives the length of a vector.",
        {"signed": SIGNED},
    ),
    Exercise(
        "steps_to_stop",
        steps_needed,
        [
            "off-by-one",
            "off-by-one:early",
            "off-by-one:after",
            "off-by-one:short",
            "absolute-tolerance",
            "short-at-cap",
            "no-cap",
        ],
        [
            (DOUBLE, floats(8), 0.25, 0.3, 50),
            (TILTED, floats(3, 4), 0.2, 1e-3, 90),
            (DOUBLE, floats(3, 4), 0.05, 1e-3, 10),
        ],
        "A test for success, and a cap in case it never comes: every real optimizer has both.",
        "Print k and the gradient's length at each point of the example.",
        {
            "short-at-cap": (
                "When the cap stops the run, your count is one short.",
                "What is the last k in range(10)?",
            ),
            "no-cap": ("Your loop runs on past max_steps.", "There are two reasons to stop."),
        },
    ),
    by_hand(
        "differences_by_hand",
        (12.61, 12.01),
        "The true slope is 12, so the central estimate is 61 times closer.",
        "You need J at 1.9, 2 and 2.1. Keep all three decimals.",
        ("missing-two", (12.61, 24.02)),
        (
            "not-divided",
            (1.261, 2.402),
            "Those are the rises. A slope is a rise over a run.",
            "How long is each run?",
        ),
        (
            "exact",
            (12, 12),
            "That is the true slope, from calculus. The estimates are a little off.",
            "Use values of J only.",
        ),
    ),
    Exercise(
        "central_difference",
        slopes,
        ["missing-two", "wrong-sign"],
        DIFFERENCES,
        "You can now descend any function that you can call.",
        "Nudge one entry at a time, from the original w each time, by about 1e-5.",
        {
            "wrong-sign": ("Every slope has the opposite sign.", "Which of the two costs comes first?"),
            "precedence": (
                "Your slopes are tiny. Python reads / 2 * h as divide by 2, then multiply by h.",
                "Brackets decide what ends up under the fraction bar.",
            ),
        },
        tolerance=1e-4,
        diagnose=_diagnose_differences,
    ),
    Exercise(
        "worst_partial",
        worst,
        ["signed", "signed:reversed", "off-by-one", "gap-not-index"],
        [
            (SUM, Given("w: w * [2, 3]", lambda w: w * np.array([2, 3])), floats(5, 3)),
            (SUM, Given("w: w * [-2, 2.5, 2]", lambda w: w * np.array([-2, 2.5, 2])), floats(1, 2, 3)),
            (SUM, Given("w: w * [1.9, 2, 4, 2]", lambda w: w * np.array([1.9, 2, 4, 2])), floats(1, 7, 3, 2)),
        ],
        "Run that on every gradient that you derive by hand.",
        "Print both gradients for the example, and their difference.",
        {
            "signed": SIGNED,
            "off-by-one": ("You counted the parameters from 1.", "Return the index that Python would use."),
            "gap-not-index": (
                "You returned the size of the gap, not where it is.",
                "np.max has a sibling for that.",
            ),
        },
    ),
    by_hand(
        "momentum_by_hand",
        (0.8, 0.54),
        "Plain descent would be at 0.64. The second step was longer than the first, on gentler ground.",
        "Keep two columns, v and w. Update v first.",
        ("wrong-sign", (1.2, 1.54)),
        ("stale-gradient", (0.8, 0.5)),
        (
            "no-memory",
            (0.8, 0.64),
            "That is plain descent: the old velocity was forgotten.",
            "What is v after step 1?",
        ),
        ("old-velocity", (1, 0.8), "You moved w with the old v.", "Which of the two lines comes first?"),
    ),
    Exercise(
        "cruising_step",
        cruise,
        ["no-memory", "short-memory", "no-alpha", "wrong-sign"],
        [(1.0, 0.1, 0.5), (2.0, 0.01, 0.9), (3.0, 0.2, 0.0)],
        "At β = 0.9 momentum cruises ten times as fast as plain descent.",
        "Once v has stopped changing, v = βv + slope.",
        {
            "no-memory": (
                "That is plain descent's step: β plays no part.",
                "What happens to v over many steps?",
            ),
            "short-memory": ("That is the second step, but v goes on growing.", "When does v stop changing?"),
            "no-alpha": ("That is the velocity, not the step.", "How does v turn into a step?"),
            "wrong-sign": ("A length can't be negative.", "Leave out the rule's minus sign."),
        },
        tolerance=1e-3,
    ),
    Exercise(
        "sign_descent",
        sign_steps,
        ["wrong-sign", "stale-gradient", "uses-size", "yields-start", "not-moving"],
        [(DOUBLE, floats(0.35), 0.1), (TILTED, floats(3.1, -0.87), 0.5)],
        "Here, for once, α is the step length. Run the next cell to race it.",
        "An optimizer never ends by itself: descend stops asking when it has enough.",
        {
            "uses-size": (
                "That is plain descent: your steps depend on the size of the slope.",
                "Keep only its sign.",
            ),
            "yields-start": ("You yield w before moving it.", "descend already has the start."),
            "not-moving": (
                "Every step sets out from the start again.",
                "Does the variable w itself ever change?",
            ),
        },
        yields=8,
        walk=lambda f: (
            problems.tilted_bowl,
            [(3.1, -0.87), *map(np.copy, itertools.islice(f(TILTED.function, floats(3.1, -0.87), 0.5), 8))],
        ),
    ),
    by_hand(
        "epochs_by_hand",
        (11, 55),
        "Full-batch descent would have taken 5 steps for the same work.",
        "How many batches does it take to use every row once?",
        ("dropped-rows", (10, 50)),
        (
            "part-step",
            (342 / 32, 5 * 342 / 32),
            "There is no such thing as part of a step.",
            "A small last batch is still a batch.",
        ),
    ),
    Exercise(
        "make_batches",
        batches_of,
        ["dropped-rows", "ignores-order", "size-is-count", "slice-end"],
        [(np.array([3, 0, 4, 1, 2]), 2), (np.array([5, 2, 0, 1, 4, 3]), 3), (np.array([1, 0]), 4)],
        "Every row is used exactly once in an epoch.",
        "A slice that runs past the end of an array simply stops there.",
        {
            "ignores-order": (
                "Your batches ignore the shuffle.",
                "They should hold the entries of order, not their positions.",
            ),
            "slice-end": (
                "Every batch after the first is empty.",
                "In order[a:b], b is where to stop, not how many.",
            ),
            "size-is-count": (
                "You made `size` batches, not batches of `size` rows.",
                "Where does each batch begin?",
            ),
        },
    ),
    Exercise(
        "averaged_epoch",
        epoch,
        ["wrong-sign", "stale-gradient", "last-point-only", "counts-start"],
        [
            (TOWARD, floats(8), 0.5, [np.array([0, 2]), np.array([1])]),
            (TOWARD, floats(1, -2), 0.1, [np.array([4, 1]), np.array([0, 3]), np.array([2])]),
        ],
        "Averaging calms the noise without slowing the steps.",
        "One step for each batch, each from where the last one ended.",
        {
            "stale-gradient": ("Every batch's gradient is taken at the starting w.", "When should w move?"),
            "last-point-only": ("That is the last point, not the mean of them all.", "Keep a running total."),
            "counts-start": ("Your mean includes the start.", "Count only the points that a step lands on."),
        },
    ),
]
