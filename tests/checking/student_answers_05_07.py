"""Typed answers for lessons 5 to 7, each with the mistake that `check` should name (None if it is right)."""

import numpy as np

from tests.checking.student_answers import edits, returns

TEST_THEN_STEP = "g = grad(w)\n    if norm(g) <= tol * norm(first):\n        return k\n    w = w - alpha * g"
STEP_THEN_TEST = "w = w - alpha * grad(w)\n    if norm(grad(w)) <= tol * norm(first):\n        return k"

ANSWERS = {
    "slopes_by_hand": returns(
        (None, "3, 0, -5"),
        (None, "[3, 3 * 0.8 - 4 * 0.6, -1.8 - 3.2]"),
        ("not-unit", "3, 0, -9 - 16"),
        ("wrong-sign", "3, 0, 5"),
    ),
    "directional_slope": edits(
        "return np.sum(gradient * direction) / norm(direction)",
        (None, "np.sum(gradient * direction)", "np.dot(gradient, direction)"),
        ("not-unit", " / norm(direction)", ""),
        ("counted-entries", "norm", "len"),
        ("no-root", "norm(direction)", "sum(direction**2)"),
        ("unit-gradient", "norm(direction)", "norm(direction) / norm(gradient)"),
        ("not-summed", "np.sum", ""),
        ("lost-sign", "np.sum(gradient * direction)", "abs(gradient @ direction)"),
        ("changes-input", "return", "direction /= norm(direction)\nreturn"),
    ),
    "steepest_descent": returns(
        (None, "-gradient / norm(gradient)"),
        (None, "[-g / sum(gradient**2) ** 0.5 for g in gradient]"),
        ("wrong-sign", "gradient / norm(gradient)"),
        ("not-unit", "-gradient"),
        ("counted-entries", "-gradient / len(gradient)"),
        ("no-root", "-gradient / (gradient @ gradient)"),
    ),
    "stop_by_hand": returns(
        (None, "5, 0.25"),
        (None, "[5, 8 / 32]"),
        ("off-by-one", "6, 0.25"),
        ("off-by-one", "6, 0.125"),
        ("tests-w", "4, 0.5"),
        ("tests-step", "3, 1"),
    ),
    "has_flattened": edits(
        "return norm(gradient) <= tol * norm(first_gradient)",
        (None, "<= tol * norm(first_gradient)", "/ norm(first_gradient) < tol"),
        ("absolute-tolerance", " * norm(first_gradient)", ""),
        ("signed", "norm(gradient)", "max(gradient)"),
        ("wrong-length", "gradient)", "gradient, 1)"),
        ("wrong-length", "gradient)", "gradient, np.inf)"),
        ("wrong-length", "gradient)", "gradient) ** 2"),
        ("reversed-test", "<=", ">="),
        ("entry-by-entry", "norm", "abs"),
        ("entry-by-entry", "norm", ""),
    ),
    "steps_to_stop": edits(
        "k, first = 0, norm(grad(w))\nwhile k < max_steps and norm(grad(w)) > tol * first:\n"
        "    w, k = w - alpha * grad(w), k + 1\nreturn k",
        (None, "> tol", ">= tol"),
        ("absolute-tolerance", " * first", ""),
        ("short-at-cap", "k < max_steps", "k < max_steps - 1"),
        ("no-cap", "k < max_steps and ", ""),
        ("off-by-one", "= 0,", "= 1,"),
        ("off-by-one", "return k", "return k - 1"),
        ("off-by-one", "return k", "return k + 1"),
        ("missing-alpha", "alpha * ", ""),
        ("wrong-sign", "w - alpha", "w + alpha"),
        ("no-update", "w, k = w", "new, k = w"),
        ("early-return", "return k", "    return k"),
        ("early-return", "w, k = w - alpha * grad(w), k + 1", "return max_steps"),
        ("reversed-test", "> tol", "< tol"),
        ("long-at-cap", "k < max_steps", "k <= max_steps"),
        ("never-stops", "* first", "* norm(grad(w))"),
        ("unknown", "alpha * ", "2 * alpha * "),
    )
    + edits(
        f"first = grad(w)\nfor k in range(max_steps):\n    {TEST_THEN_STEP}\nreturn max_steps",
        ("early-return", "        return k", "        pass\n    return k"),
        ("early-return", "return max_steps", "    return k + 1"),
        ("early-return", "return max_steps", "    return max_steps"),
        ("steps-first", TEST_THEN_STEP, f"{STEP_THEN_TEST} + 1"),
        ("off-by-one", TEST_THEN_STEP, STEP_THEN_TEST),
    ),
    "differences_by_hand": returns(
        (None, "12.61, 12.01"),
        (None, "[(2.1**3 - 8) / 0.1, (2.1**3 - 1.9**3) / 0.2]"),
        ("missing-two", "12.61, (2.1**3 - 1.9**3) / 0.1"),
        ("not-divided", "2.1**3 - 8, 2.1**3 - 1.9**3"),
        ("exact", "12, 12"),
    ),
    "central_difference": [
        *edits(
            "h = 1e-5\nreturn [(J(w + e) - J(w - e)) / (2 * h) for e in h * np.eye(len(w))]",
            (None, "1e-5", "1e-2"),
            (None, "1e-5", "1e-8"),
            ("missing-two", "(2 * h)", "h"),
            ("wrong-sign", "J(w + e) - J(w - e)", "J(w - e) - J(w + e)"),
            ("precedence", "(2 * h)", "2 * h"),
            ("not-divided", " / (2 * h)", ""),
            ("not-divided", "(2 * h)", "2"),
            ("all-at-once", "np.eye(len(w))", "np.ones(len(w))"),
            ("nudges-add-up", "np.eye", "np.tri"),
            ("large-h", "1e-5", "0.1"),
            ("large-h", "1e-5", "1"),
            ("small-h", "1e-5", "1e-13"),
            ("small-h", "1e-5", "1e-20"),
        ),
        ("all-at-once", "return (J(w + 1e-5) - J(w - 1e-5)) / 2e-5"),
        *(
            (mistake, f"h = {h}\nreturn [(J(w + e) - J(w - e)){rest} for e in h * np.eye(len(w))]")
            for mistake, rest in [("precedence", " / 2 * h"), ("not-divided", "")]
            for h in (1e-3, 1e-4, 1e-6, 1e-8)
        ),
        *(
            ("one-sided", f"return [(J(w + e) - J(w)) / {h} for e in {h} * np.eye(len(w))]")
            for h in (1e-2, 1e-5, 1e-8, -1e-6)
        ),
        *edits(
            "g = []\nfor i in range(len(w)):\n    a, b = w.astype(float), w.astype(float)\n"
            "    a[i] += 1e-5\n    b[i] -= 1e-5\n    g.append((J(a) - J(b)) / 2e-5)\nreturn g",
            ("integer-truncation", "astype(float)", "copy()"),
            ("early-return", "\nreturn g", "\n    return g"),
            ("early-return", "g.append(", "return ("),
        ),
        (
            "integer-truncation",
            "g = []\nfor e in 1e-5 * np.eye(len(w)):\n    a = w.copy()\n    a += e\n"
            "    g.append((J(a) - J(w - e)) / 2e-5)\nreturn g",
        ),
        (
            "integer-truncation",
            "g = np.zeros_like(w)\nfor i, e in enumerate(1e-5 * np.eye(len(w))):\n"
            "    g[i] = (J(w + e) - J(w - e)) / 2e-5\nreturn g",
        ),
    ],
    "worst_partial": edits(
        "return np.argmax(abs(grad(w) - gdkit.numerical_gradient(J, w)))",
        (None, "abs", "np.square"),
        ("signed", "abs", ""),
        ("signed", "abs", "-"),
        (
            "sizes-first",
            "grad(w) - gdkit.numerical_gradient(J, w)",
            "abs(grad(w)) - abs(gdkit.numerical_gradient(J, w))",
        ),
        ("off-by-one", "return", "return 1 +"),
        ("gap-not-index", "argmax", "max"),
        ("unused-argument", "gdkit.numerical_gradient(J, w)", "2 * w"),
    ),
}


def vector(rng, size=None):
    return rng.normal(size=size or rng.integers(1, 13)) * 10 ** rng.uniform(-2, 2)


def two_vectors(rng):
    first = vector(rng)
    return first, vector(rng, len(first))


def two_gradients(rng):
    """Their lengths are near the edge of the test, where a wrong length matters."""
    gradient, first = two_vectors(rng)
    tol = 10 ** rng.uniform(-6, -0.5)
    edge = tol * np.linalg.norm(first) / np.linalg.norm(gradient)
    return gradient * edge * rng.uniform(0.5, 1.5), first, tol


def a_run(rng):
    w = vector(rng)
    curvatures = rng.uniform(0.2, 2, len(w))
    return (
        lambda w: curvatures * w,
        w,
        rng.uniform(0.05, 0.9),
        10 ** rng.uniform(-5, 0.3),
        int(rng.integers(1, 80)),
    )


def a_cost_and_a_point(rng):
    """A quadratic, on which every h that the lesson allows is good enough."""
    w = rng.uniform(-3, 3, rng.integers(1, 13))
    A = rng.uniform(-0.2, 0.2, (len(w), len(w)))
    return lambda w: w @ A @ w + np.sum(w), w.astype(rng.choice([int, float]))


def a_faulty_gradient(rng):
    w, faults = two_vectors(rng)
    return lambda w: np.sum(w**2), lambda w: 2 * w + faults, w


RANDOM_CASES = {
    "directional_slope": two_vectors,
    "steepest_descent": lambda rng: (vector(rng),),
    "has_flattened": two_gradients,
    "steps_to_stop": a_run,
    "central_difference": a_cost_and_a_point,
    "worst_partial": a_faulty_gradient,
}
OBSERVED = {
    "steps_to_stop": [
        ("indented return", "early-return"),
        ("max_steps at most 1", "early-return"),
        ("without for k in range(max_steps):", "early-return"),
        ("without while k < max_steps and norm(grad(w)) > tol * first:", "early-return"),
        ("without while k < max_steps and norm(grad(w)) >= tol * first:", "early-return"),
        ("no return in return k", "never-stops"),
        ("without if norm(g) <= tol * norm(first):", "never-stops"),
        ("without if np.linalg.norm(grad(w)) <= flat_enough:", "never-stops"),
        ("without return k", "never-stops"),
        ("without w = w - alpha * g", "no-update"),
        ("without w = w - alpha * grad(w)", "no-update"),
    ],
    "central_difference": [
        ("1 for len(w)", "early-return"),
        ("indented return", "early-return"),
        ("without a[i] += 1e-05", "one-sided"),
        ("without b[i] -= 1e-05", "one-sided"),
    ],
}
