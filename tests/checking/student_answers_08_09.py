"""Typed answers for lessons 8 and 9, each with the mistake that `check` should name (None if it is right)."""

import numpy as np

from tests.checking.student_answers import edits, returns
from tests.checking.student_answers_05_07 import vector

ANSWERS = {
    "momentum_by_hand": returns(
        (None, "0.8, 0.54"),
        (None, "[1 - 0.2, 0.8 - 0.1 * (1 + 1.6)]"),
        ("wrong-sign", "1.2, 1.2 + 0.1 * (1 + 2.4)"),
        ("stale-gradient", "0.8, 0.8 - 0.1 * (1 + 2)"),
        ("no-memory", "0.8, 0.8**2"),
        ("old-velocity", "1, 1 - 0.2"),
    ),
    "cruising_step": [
        *returns((None, "alpha * slope / (1 - beta)"), ("wrong-sign", "alpha * slope / (beta - 1)")),
        *edits(
            "v = 0\nfor _ in range(100): v = beta * v + slope\nreturn alpha * v",
            ("no-memory", "100", "1"),
            ("no-alpha", "alpha * v", "v"),
            ("short-memory", "100", "2"),
        ),
    ],
    "corrected_average": [
        *returns(("plain-mean", "sum(values) / len(values)")),
        *edits(
            "s = k = 0\nfor g in values:\n    k += 1\n    s = rho * s + (1 - rho) * g\n"
            "return s / (1 - rho**k)",
            (None, "s = rho * s + (1 - rho) * g", "s += (1 - rho) * (g - s)"),
            ("no-correction", " / (1 - rho**k)", ""),
            ("no-power", "**k", ""),
            ("counts-from-zero", "**k", "**(k - 1)"),
            ("moving-sum", "(1 - rho) * g", "g"),
            ("swapped-fractions", "rho * s + (1 - rho) * g", "rho * g + (1 - rho) * s"),
            ("squared-values", "* g", "* g * g"),
            ("kept-correction", "return s / (1 - rho**k)", "    s = s / (1 - rho**k)\nreturn s"),
            ("early-return", "return", "    return"),
            ("early-return", "return s / (1 - rho**k)", "    return s / (1 - rho ** len(values))"),
        ),
    ],
    "adam_by_hand": returns(
        (None, "0.7, 0.8"),
        (None, "[1 - 0.3 * 4 / 4, 0.7 + 0.3 * 1.3333 / 4]"),
        ("wrong-sign", "1.3, 1.2"),
        ("no-correction", "0.5257, 0.6977"),
        ("no-power", "0.7, 0.8088"),
        ("no-root", "1 - 0.3 / 4, 0.925 + 0.4 / 16"),
        ("no-memory", "0.7, 1.0"),
        ("kept-correction", "0.7, 0.7 - 0"),
    ),
    "sign_descent": edits(
        "first = w\nwhile True:\n    w = w - alpha * np.sign(grad(w))\n    yield w",
        (None, "np.sign(grad(w))", "grad(w) / abs(grad(w))"),
        (None, "w = w -", "w -="),
        ("wrong-sign", "w - alpha", "w + alpha"),
        ("stale-gradient", "grad(w)", "grad(first)"),
        ("missing-alpha", "alpha * ", ""),
        ("added-epsilon", "np.sign(grad(w))", "grad(w) / (np.sqrt(grad(w) ** 2) + 1e-8)"),
        ("uses-size", "np.sign", ""),
        ("yields-start", "while", "yield w\nwhile"),
        ("not-moving", "w = w - alpha * np.sign(grad(w))\n    yield w", "yield w - alpha * np.sign(grad(w))"),
        (
            "no-loop",
            "while True:\n    w = w - alpha * np.sign(grad(w))\n    yield w",
            "yield w - alpha * np.sign(grad(w))",
        ),
        ("unknown", "    yield w", "    yield w\n    if norm(grad(w)) < 1e-6:\n        break"),
        ("no-yield", "yield", "return"),
        ("unit-step", "np.sign(grad(w))", "grad(w) / norm(grad(w))"),
        ("unknown", "while True", "for _ in range(10)"),
        ("unknown", "while True", "for _ in range(1000)"),
    ),
    "epochs_by_hand": returns(
        (None, "11, 55"),
        (None, "[np.ceil(342 / 32), 5 * 11]"),
        ("dropped-rows", "342 // 32, 50"),
        ("part-step", "10.6875, 53.4375"),
    ),
    "make_batches": edits(
        "return [order[i : i + size] for i in range(0, len(order), size)]",
        (None, "order[i : i + size]", "tuple(order[i:][:size])"),
        ("dropped-rows", "len(order)", "len(order) - size + 1"),
        ("early-return", "len(order)", "1"),
        ("slice-end", "i + size", "size"),
        ("empty-batch", "len(order)", "len(order) + 1"),
        (
            "evened-out",
            "[order[i : i + size] for i in range(0, len(order), size)]",
            "np.array_split(order, np.ceil(len(order) / size))",
        ),
        ("ignores-order", "order[i", "np.arange(len(order))[i"),
        (
            "size-is-count",
            "[order[i : i + size] for i in range(0, len(order), size)]",
            "np.array_split(order, size)",
        ),
    ),
    "step_decay": returns(
        (None, "1 / 2 ** (k // every)"),
        (None, "0.5 ** int(k / every)"),
        ("smooth-decay", "0.5 ** (k / every)"),
        ("growing", "2 ** (k // every)"),
        ("halves-early", "0.5 * 0.5 ** (k // every)"),
        ("halves-once", "1 if k < every else 0.5"),
        ("no-power", "(k // every) / 2"),
    ),
    "relu_network_by_hand": returns(
        (None, "13, 5"),
        (None, "[1 + 2 * max(0, x - 1) + 3 * max(0, 4 - 2 * x) for x in (0, 3)]"),
        ("no-activation", "1 - 2 + 12, 1 + 4 - 6"),
        ("absolute-value", "1 + 2 + 12, 1 + 4 + 6"),
        ("no-bias", "12, 4"),
    ),
    "averaged_epoch": edits(
        "first, seen = w, []\nfor batch in batches:\n    w = w - alpha * grad(w, batch)\n"
        "    seen.append(w.copy())\nreturn sum(seen) / len(seen)",
        (None, "sum(seen) / len(seen)", "np.mean(seen, axis=0)"),
        ("wrong-sign", "w - alpha", "w + alpha"),
        ("stale-gradient", "grad(w", "grad(first"),
        ("last-point-only", "sum(seen) / len(seen)", "w"),
        ("missing-alpha", "alpha * ", ""),
        (
            "no-update",
            "w = w - alpha * grad(w, batch)\n    seen.append(w.copy())",
            "seen.append(w - alpha * grad(w, batch))",
        ),
        ("early-return", "return", "    return"),
        ("early-return", "return sum(seen) / len(seen)", "    return sum(seen) / len(batches)"),
        (
            "unknown",
            "    seen.append(w.copy())",
            "    seen.append(w.copy())\n    if norm(grad(w, batch)) < 1e-6: break",
        ),
        ("counts-start", "[]", "[w]"),
        ("missing-axis", "sum(seen) / len(seen)", "np.mean(seen)"),
        ("missing-axis", "sum(seen) / len(seen)", "np.mean(seen, axis=1)"),
        ("missing-mean", " / len(seen)", ""),
        (
            "aliased-history",
            "w = w - alpha * grad(w, batch)\n    seen.append(w.copy())",
            "w -= alpha * grad(w, batch)\n    seen.append(w)",
        ),
        (
            "last-point-only",
            "w = w - alpha * grad(w, batch)\n    seen.append(w.copy())\nreturn sum(seen) / len(seen)",
            "w -= alpha * grad(w, batch)\nreturn w",
        ),
        ("changes-input", "w = w -", "w -="),
    ),
}


def a_bowl(rng):
    w = vector(rng)
    curvatures, minimum = 10 ** rng.uniform(-9, 3, len(w)), vector(rng, len(w))
    return lambda w: curvatures * (w - minimum), w, 10 ** rng.uniform(-2, 0)


def an_epoch(rng):
    w = vector(rng)
    data = rng.normal(size=(30, len(w)))
    batches = np.array_split(rng.permutation(30), rng.integers(1, 13))
    return lambda w, rows: w - data[rows].mean(axis=0), w, rng.uniform(0.01, 1.5), batches


RANDOM_CASES = {
    "cruising_step": lambda rng: (10 ** rng.uniform(-2, 2), 10 ** rng.uniform(-3, 0), rng.uniform(0, 0.9)),
    "corrected_average": lambda rng: (vector(rng).tolist(), rng.uniform(0.05, 0.999)),
    "sign_descent": a_bowl,
    "make_batches": lambda rng: (rng.permutation(rng.integers(1, 30)), int(rng.integers(1, 13))),
    "step_decay": lambda rng: (int(rng.integers(0, 100)), int(rng.integers(1, 30))),
    "averaged_epoch": an_epoch,
}
