"""Lesson 10's exercises."""

import numpy as np

import gdkit

AXES_ONLY = dict(
    says="You used the diagonal of H, which holds only the curvatures along the axes.",
    hint="The tilted bowl has 2 and 2 there. What did you find when you turned the direction?",
    change={"np.linalg.eigvalsh(H)": "np.diag(H)"},
)


@gdkit.exercise(
    cases=[
        (np.array([[2.0, 1.0], [1.0, 2.0]]),),
        (np.array([[4.0, 0.0], [0.0, 0.2]]),),
        (np.array([[5.0, -2.0], [-2.0, 2.0]]),),
        (np.array([[2.0, 1.0, 0.0], [1.0, 3.0, -1.0], [0.0, -1.0, 7.0]]),),
    ],
    hint="The limit is 2/L. Which of H's curvatures is L?",
    takeaway="One direction, the steepest, sets the limit for them all.",
    mistakes={
        "axes-only": AXES_ONLY,
        "flattest": dict(
            says="You used the flattest curvature. That one sets the pace, not the limit.",
            hint="In which direction does a step overshoot first?",
            change={"max(": "min("},
        ),
        "one-over": dict(
            says="1/L lands on the bottom in the steepest direction. Descent survives a larger α than that.",
            hint="For which α is the factor 1 − αL equal to −1?",
            change={"2 / L": "1 / L"},
        ),
        "curvature-itself": dict(
            says="That is the steepest curvature, L, and not the limit on α.",
            hint="The steeper the bowl, the smaller α must be.",
            change={"2 / L": "L"},
        ),
    },
)
def limit_from_hessian(H):
    L = max(np.linalg.eigvalsh(H))
    return 2 / L


@gdkit.exercise(
    hint="The slope at w = 10 is 38, so the promise is α × 38². Every try sets out from w = 10.",
    takeaway="α = 0.5 lowers J too, but only by jumping to the far wall. Asking for more found the floor.",
    mistakes={
        "any-fall": dict(
            says="J does fall on that step, but by less than a tenth of the promise.",
            hint="The promise is α times the slope squared.",
            gives=(0.5, -9),
        ),
        "halved-again": dict(
            says="You halved α once more after a try that had passed.",
            hint="Take the first α that passes.",
            gives=(0.125, 5.25),
        ),
        "wrong-sign": dict(
            says="Your α is right, but your step goes uphill.",
            hint="Step against the slope.",
            gives=(0.25, 19.5),
        ),
        "no-two": dict(
            says="You took the slope to be 1.9w.",
            hint="Differentiate 1.9w² again.",
            gives=(0.5, 0.5),
        ),
    },
)
def backtrack_by_hand():
    accepted_alpha = 0.25  # at 1, J rises; at 0.5 it falls by 36.1, but 72.2 is needed
    new_w = 10 - accepted_alpha * 38
    return accepted_alpha, new_w


@gdkit.exercise(
    cases=[
        (lambda w: 4 * w**3, lambda w: 12 * w**2, 3.0, 1),
        (lambda w: 4 * w**3, lambda w: 12 * w**2, -3.0, 2),
        (lambda w: np.exp(w) - 2, np.exp, 2.0, 3),
        (lambda w: -np.sin(w), lambda w: -np.cos(w), 1.0, 2),
    ],
    hint="Each step takes away the slope divided by the curvature, both measured at the current w.",
    takeaway="There is no α to choose: the curvature sets the length of each step.",
    mistakes={
        "wrong-sign": dict(
            says="You step away from the parabola's level point.",
            hint="As in plain descent, the step is taken away from w.",
            change={"w - dJ": "w + dJ"},
        ),
        "multiplied": dict(
            says="You multiply by the curvature.",
            hint="Should a sharper bend make the step longer, or shorter?",
            change={"/ d2J": "* d2J"},
        ),
        "upside-down": dict(
            says="You divide the curvature by the slope.",
            hint="Where the slope is zero, the step should be zero.",
            change={"dJ(w) / d2J(w)": "d2J(w) / dJ(w)"},
        ),
        "stale-curvature": dict(
            says="You measure the curvature only once, at the start.",
            hint="Only a parabola has the same curvature everywhere.",
            change={"    for _": "    first = d2J(w)\n    for _", "/ d2J(w)": "/ first"},
        ),
        "off-by-one": dict(
            says="You take one step too few.",
            hint="How many times does your loop run when steps is 1?",
            change={"range(steps)": "range(1, steps)"},
        ),
    },
)
def newton_steps(dJ, d2J, w, steps):
    for _ in range(steps):
        w = w - dJ(w) / d2J(w)
    return w


@gdkit.exercise(
    # One word says little, so it takes many cases to tell one mistake from another.
    cases=[
        (np.array([[2.0, 0.0], [0.0, 3.0]]),),
        (np.array([[-2.0, 0.0], [0.0, -3.0]]),),
        (np.array([[2.0, 0.0], [0.0, -2.0]]),),
        (np.array([[1.0, 3.0], [3.0, 1.0]]),),
        (np.array([[-1.0, 3.0], [3.0, -1.0]]),),
        (np.array([[0.2, -0.1], [-0.1, 0.2]]),),
        (np.array([[-0.2, 0.1], [0.1, -0.2]]),),
        (np.diag([-0.1, 0.1, 0.3]),),
        (np.diag([-1.0, -2.0, 3.0]),),
    ],
    hint="Look at the signs of the smallest and the largest eigenvalue.",
    takeaway="A zero gradient says that the ground is level. The curvature says whether it is the bottom.",
    mistakes={
        "axes-only": AXES_ONLY,
        "swapped": dict(
            says="You have minimum and top the wrong way round.",
            hint="w² has curvature 2. Is w = 0 its bottom or its top?",
            change={"eigvalsh(H)": "eigvalsh(-H)"},
        ),
        "any-upward": dict(
            says="You call it a minimum as soon as one direction curves up.",
            hint="A saddle curves up one way too.",
            change={"min(curvatures) > 0": "max(curvatures) > 0"},
        ),
        "any-downward": dict(
            says="You call it a top as soon as one direction curves down.",
            hint="A saddle curves down one way too.",
            change={"max(curvatures) < 0": "min(curvatures) < 0"},
        ),
    },
)
def kind_of_point(H):
    curvatures = np.linalg.eigvalsh(H)
    if min(curvatures) > 0:
        return "minimum"
    if max(curvatures) < 0:
        return "top"
    return "saddle"
