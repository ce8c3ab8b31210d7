"""Typed answers for lessons 8 and 9, each with the mistake that `check` should name (None if it is right)."""

from tests.checking.student_answers import edits, returns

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
        ("uses-size", "np.sign", ""),
        ("yields-start", "while", "yield w\nwhile"),
        ("not-moving", "w = w - alpha * np.sign(grad(w))\n    yield w", "yield w - alpha * np.sign(grad(w))"),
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
