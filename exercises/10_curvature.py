"""Lesson 10's exercises."""

import numpy as np

import gdkit

from .shared import mistakes_in_a_loop

AXES_ONLY = dict(
    says="You use entries of H itself. Its diagonal holds only the curvatures along the axes.",
    hint="The tilted bowl has 2 and 2 there. What did you find when you turned the direction?",
    change={"np.linalg.eigvalsh(H)": "np.diag(H)"},
)
UNSORTED = dict(
    says="You pick eigenvalues by their place in a list that is not sorted.",
    hint="np.linalg.eigvals gives them in any order. Use min and max, or np.linalg.eigvalsh, which sorts.",
)


def unsorted(H):
    return np.linalg.eigvals(H).real


@gdkit.exercise(
    cases=[
        (np.array([[2.0, 1.0], [1.0, 2.0]]),),
        (np.array([[4.0, 0.0], [0.0, 0.2]]),),
        (np.array([[5.0, -2.0], [-2.0, 2.0]]),),
        (np.array([[2.0, 1.0, 0.0], [1.0, 3.0, -1.0], [0.0, -1.0, 7.0]]),),
        (np.diag([1.0, 5.0, 2.0]),),
        (np.array([[0.5]]),),
        (np.diag([3.0, 4.0, 2.0, 5.0, 3.0, 9.0]) + 1,),
    ],
    hint="The limit is 2/L. Which of H's eigenvalues is L?",
    takeaway="The largest eigenvalue sets the limit for every direction.",
    mistakes={
        "axes-only": AXES_ONLY,
        "unsorted": dict(UNSORTED, like=lambda H: 2 / unsorted(H)[-1]),
        "unsorted:the first": dict(like=lambda H: 2 / unsorted(H)[0]),
        "flattest": dict(
            says="You use the smallest eigenvalue. That one sets the speed of convergence, not the limit.",
            hint="In which direction does a step overshoot first?",
            change={"max(": "min("},
        ),
        "one-over": dict(
            says="You return 1/L. That α reaches the minimum along the most curved direction, "
            "but a larger α still converges.",
            hint="For which α is the factor 1 − αL equal to −1?",
            change={"2 / L": "1 / L"},
        ),
        "curvature-itself": dict(
            says="You return the largest eigenvalue, L, and not the limit on α.",
            hint="The larger the curvature, the smaller α must be.",
            change={"2 / L": "L"},
        ),
    },
)
def limit_from_hessian(H):
    L = max(np.linalg.eigvalsh(H))
    return 2 / L


@gdkit.exercise(
    hint="The slope at w = 10 is 38, so the predicted decrease is α × 38². Every try begins at w = 10.",
    takeaway="α = 0.5 lowers J too, but it lands high on the other side. The Armijo condition refuses it.",
    mistakes={
        "any-fall": dict(
            says="You accept any step that lowers J. It must fall by a tenth of the predicted decrease.",
            hint="The predicted decrease is α times the slope squared.",
            gives=(0.5, -9),
        ),
        "halved-again": dict(
            says="You halve α once more after a try that has passed.",
            hint="Take the first α that passes.",
            gives=(0.125, 5.25),
        ),
        "wrong-sign": dict(
            says="You find the right α, but then step uphill.",
            hint="Step against the slope.",
            gives=(0.25, 19.5),
        ),
        "no-two": dict(
            says="You take the slope to be 1.9w.",
            hint="Differentiate 1.9w² again.",
            gives=(0.5, 0.5),
        ),
    },
)
def backtrack_by_hand():
    accepted_alpha = 0.25  # at 1, J rises; at 0.5 it falls by 36.1, but 72.2 is needed
    new_w = 10 - accepted_alpha * 38
    return accepted_alpha, new_w


# One step, and the same step repeated, give the same w. Only the calls of dJ tell them apart.
IN_A_LOOP = mistakes_in_a_loop(lambda newton, dJ, steps, _: newton(dJ, lambda w: 2.0, 8.0, steps))


@gdkit.exercise(
    cases=[
        (lambda w: 4 * w**3, lambda w: 12 * w**2, 3.0, 1),
        (lambda w: 4 * w**3, lambda w: 12 * w**2, -3.0, 2),
        (lambda w: np.exp(w) - 2, np.exp, 2.0, 3),
        (lambda w: -np.sin(w), lambda w: -np.cos(w), 1.0, 2),
        (lambda w: 4 * w**3, lambda w: 12 * w**2, 0.01, 12),  # a tiny slope is no reason to stop
    ],
    hint="Each step subtracts the slope divided by the curvature, both measured at the current w.",
    takeaway="There is no α to choose: the curvature sets the length of each step.",
    mistakes={
        "wrong-sign": dict(
            says="You add the step to w, and so move away from the parabola's stationary point.",
            hint="As in plain descent, the step is subtracted from w.",
            change={"w - dJ": "w + dJ"},
        ),
        "multiplied": dict(
            says="You multiply by the curvature.",
            hint="Should a larger curvature make the step longer, or shorter?",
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
        "stale-gradient": dict(
            says="You measure the slope only once, at the start.",
            hint="The slope changes when w moves. Where in your code do you ask for it?",
            change={"    for _": "    slope = dJ(w)\n    for _", "- dJ(w)": "- slope"},
        ),
        "off-by-one": dict(
            says="You take one step too few.",
            hint="How many times does your loop run when steps is 1?",
            change={"range(steps)": "range(1, steps)"},
        ),
        "off-by-one:too many": dict(
            says="You take one step too many.", change={"range(steps)": "range(steps + 1)"}
        ),
        "early-return": IN_A_LOOP["early-return:by behaviour"],
        "no-update": IN_A_LOOP["no-update:by behaviour"],
    },
)
def newton_steps(dJ, d2J, w, steps):
    for _ in range(steps):
        w = w - dJ(w) / d2J(w)
    return w


def by_both_ends(H):
    first, last = unsorted(H)[[0, -1]]
    return "saddle" if first * last < 0 else "minimum" if first > 0 else "maximum"


def as_if_sorted(H):
    first, last = unsorted(H)[[0, -1]]
    return "minimum" if first > 0 else "maximum" if last < 0 else "saddle"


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
        (np.diag([1.0, -2.0, 3.0]),),  # unsorted, the first and the last agree in sign
        (np.diag([-1.0, 2.0, -3.0]),),
        (np.array([[0.001]]),),
        (np.array([[-0.001]]),),
        (np.diag([-2.0, -1.0, -3.0]),),
        (np.diag([3.0, 4.0, 2.0, 5.0, 3.0, 9.0]) + 1,),
        (np.diag([3.0, 4.0, 2.0, 5.0, 3.0, -9.0]),),
        (np.diag([3.0, -4.0, 2.0, -5.0, 3.0, 9.0]),),  # a saddle whose determinant is positive
    ],
    synonyms={"top": "maximum", "saddle point": "saddle"},
    hint="Look at the signs of the smallest and the largest eigenvalue.",
    takeaway="A zero gradient shows a stationary point. The Hessian's eigenvalues say which kind it is.",
    mistakes={
        "axes-only": AXES_ONLY,
        "unsorted": dict(UNSORTED, like=by_both_ends),
        "unsorted:as if sorted": dict(like=as_if_sorted),
        "swapped": dict(
            says="You swap minimum and maximum.",
            hint="w² has curvature 2. Is w = 0 its minimum or its maximum?",
            change={"eigvalsh(H)": "eigvalsh(-H)"},
        ),
        "any-upward": dict(
            says="You call it a minimum as soon as one direction curves up.",
            hint="At a saddle point, J curves up in some direction too.",
            change={"min(curvatures) > 0": "max(curvatures) > 0"},
        ),
        "any-downward": dict(
            says="You call it a maximum as soon as one direction curves down.",
            hint="At a saddle point, J curves down in some direction too.",
            change={"max(curvatures) < 0": "min(curvatures) < 0"},
        ),
    },
)
def kind_of_point(H):
    curvatures = np.linalg.eigvalsh(H)
    if min(curvatures) > 0:
        return "minimum"
    if max(curvatures) < 0:
        return "maximum"
    return "saddle"
