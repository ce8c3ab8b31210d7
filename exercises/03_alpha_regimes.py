"""Lesson 3's exercises."""

import numpy as np

import gdkit

from .shared import EARLY_RETURN


@gdkit.exercise(
    hint="Write the rule as w := (1 − something × α) w.",
    takeaway="Five times the curvature, so a fifth of the α.",
    mistakes={
        "ignores-curvature": dict(
            says="You use the factor for w². But this bowl is steeper.",
            hint="Find its slope first.",
            gives=(0.5, 1),
        ),
        "wrong-slope": dict(
            says="You take the slope of 5w² to be 5w.", hint="What is the derivative of w²?", gives=(0.2, 0.4)
        ),
        "swapped": dict(
            says="You swap the two values.",
            hint="Which of the two needs the longer step?",
            gives=(0.2, 0.1),
        ),
    },
)
def alphas_by_hand():
    arrives_in_one_step = 1 / 10  # the factor is 1 − 10α
    oscillates = 2 / 10
    return arrives_in_one_step, oscillates


@gdkit.exercise(
    cases=[  # exact in binary, so that == is safe
        *[(alpha, 2.0) for alpha in (0.25, 0.5, 0.75, 1.0, 2.0)],
        *[(0.25, 4.0), (0.25, 8.0), (3.0, 0.25), (3.0, 0.5), (0.125, 32.0)],
        *[(1 / 64, curvature) for curvature in (1.0, 63.0, 65.0, 127.0, 129.0)],  # beside each boundary
        *[(1 / 1024, 0.125), (64.0, 64.0)],
    ],
    hint="Work out the factor for the example, and find it in the lesson's table.",
    takeaway="Only the product of α and the curvature matters.",
    mistakes={
        "overshoot-diverges": dict(
            says="You say that w diverges when it overshoots but still shrinks.",
            hint="Multiply by −0.5 a few times. Does w grow?",
            change={"zigzags": "diverges"},
        ),
        "overshoot-diverges:every one": dict(change={"zigzags": "diverges", "oscillates": "diverges"}),
        "ignores-curvature": dict(
            says="You treat every bowl as if its curvature were 2.",
            hint="Where did the 2 in 1 − 2α come from?",
            change={"* curvature": "* 2"},
        ),
        "extra-two": dict(
            says="You put both the 2 and the curvature into the factor.",
            hint="For the bowl w², the 2 is the curvature.",
            change={"* curvature": "* 2 * curvature"},
        ),
    },
)
def regime(alpha, curvature):
    factor = 1 - alpha * curvature
    if factor > 0:
        return "creeps"
    if factor == 0:
        return "arrives"
    if factor > -1:
        return "zigzags"
    if factor == -1:
        return "oscillates"
    return "diverges"


def takes_other_than_20_steps(search):
    """On an endless ramp, each step reaches a new place."""
    places = set()

    def ramp(w):
        places.add(round(float(np.max(w)), 1))  # rounded, to leave out the nudges that measure a slope
        return -w

    search(ramp, 0.0, [1.0])
    steps = len(places) - 1
    return steps > 0 and steps != 20 and places == set(range(steps + 1))


def tries_one_alpha(search):
    def visited(alphas):
        places = set()
        search(lambda w: places.add(round(float(np.max(w)), 3)) or w**2, 3.0, alphas)
        return places

    with_one = visited([0.01])
    return with_one == visited([0.01, 0.02, 0.03]) and with_one != visited([0.02])


@gdkit.exercise(
    cases=[
        (lambda w: w**2, 3.0, [0.01, 0.3, 0.95]),
        (lambda w: w[0] ** 2 + 9 * w[1] ** 2, np.array([1.0, 1.0]), [1, 0.05, 0.001, 0.11]),
        (lambda w: (w - 8) ** 2 / 100 + 500, 5.0, [10, 0.1, 1]),
        (lambda w: (w + 2) ** 2 - 7, 1.0, [0.001, 0.01, 0.1]),
        (lambda w: w[0] ** 2 + 9 * w[1] ** 2, np.array([1.0, 1.0]), [0.06, 0.09, 0.099, 0.105]),
        # The first of these wins after 19 steps, and the last after 21.
        (lambda w: w[0] ** 2 + 9 * w[1] ** 2, np.array([1.0, 1.0]), [0.0955, 0.0957, 0.0959]),
        (lambda w: (w - 1) ** 2, -4.0, [0.001, 3, 0.01, 1, 0.03, 0.003, 0.1, 0.95]),
        (lambda w: w**2, 10.0, [1.2, 1.05, 1.1]),  # every one raises the cost
        (lambda w: w**2, 3.0, [0.2]),
    ],
    hint="Print each α with its final cost, and see which one you return.",
    takeaway="That is a hyperparameter search. Large models are tuned in much the same way.",
    mistakes={
        "largest-alpha": dict(
            says="You choose the largest α. But larger is not always faster.",
            hint="Compare the costs.",
            like=lambda J, w0, alphas: max(alphas),
        ),
        "largest-alpha:that goes downhill": dict(
            says="You choose the largest α that lowers the cost. But larger is not always faster.",
            change={"cost < lowest": "cost < J(w0) and alpha > (best or 0)"},
        ),
        "largest-alpha:or else an error": dict(
            says="You choose the largest α that lowers the cost. But larger is not always faster.",
            like=lambda J, w0, alphas: max(
                a for a in alphas if gdkit.descend(J, w0, a, max_steps=20).cost < J(w0)
            ),
        ),
        "smallest-alpha": dict(
            says="You choose the smallest α, not the α with the smallest cost.",
            hint="Compare the costs.",
            like=lambda J, w0, alphas: min(alphas),
        ),
        "highest-cost": dict(
            says="You choose the α with the highest cost.",
            hint="Which way round is your comparison?",
            change={"cost < lowest": "cost > lowest", '"inf"': '"-inf"'},
        ),
        "cost-not-alpha": dict(
            says="You return the lowest cost, not the α that gave it.",
            hint="Keep track of both.",
            change={"return best": "return lowest"},
        ),
        "last-alpha": dict(
            says="You return the last α in the list, whatever its cost.",
            hint="When you find a lower cost, which two things must you remember?",
            like=lambda J, w0, alphas: alphas[-1],
        ),
        "early-return": dict(
            EARLY_RETURN,
            says="Your function tries only the first α in the list.",
            like=lambda J, w0, alphas: alphas[0],
            when=tries_one_alpha,
        ),
        "index-not-alpha": dict(
            says="You return the position of the best α in the list, not that α itself.",
            hint="Use the position to pick an entry of alphas.",
            change={"return best": "return alphas.index(best)"},
        ),
        "ranks-by-w": dict(
            says="You choose the α that ends nearest to w = 0. But the minimum can be anywhere.",
            hint="Compare the costs.",
            change={"gdkit.descend": "np.linalg.norm(gdkit.descend", ").cost": ").path[-1])"},
        ),
        "step-count": dict(
            says="Your trials are not 20 steps long. The best α after a few steps may not be best later.",
            hint="Look at max_steps.",
            when=takes_other_than_20_steps,
        ),
    },
)
def best_alpha(J, w0, alphas):
    best = None
    lowest = float("inf")
    for alpha in alphas:
        cost = gdkit.descend(J, w0, alpha, max_steps=20).cost
        if cost < lowest:
            best = alpha
            lowest = cost
    return best
