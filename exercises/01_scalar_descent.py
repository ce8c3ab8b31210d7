"""Lesson 1's exercises."""

import gdkit


@gdkit.exercise(
    hint="Write down the slope at w = 2, then α times that, then the new w.",
    takeaway="The second step was shorter than the first, with the same α.",
    mistakes={
        "wrong-sign": dict(
            says="Your steps go uphill.", hint="Which way does the slope point?", gives=(3.2, 5.12)
        ),
    },
)
def two_steps_by_hand():
    after_one_step = 0.8
    after_two_steps = 0.32
    return after_one_step, after_two_steps


@gdkit.exercise(
    cases=[(lambda w: 2 * w, 4.0, 0.25, 1), (lambda w: w**3 - 1, -1.5, 0.1, 7)],
    hint="Follow the example by hand, one line of your code at a time.",
    mistakes={
        "wrong-sign": dict(says="Your steps go uphill.", change={"w - alpha": "w + alpha"}),
        "missing-start": dict(says="The path leaves out the start.", change={"path = [w]": "path = []"}),
    },
)
def scalar_descent(dJ, w, alpha, steps):
    path = [w]
    for _ in range(steps):
        w = w - alpha * dJ(w)
        path.append(w)
    return path
