"""Typed answers for lessons 5 to 7, each with the mistake that `check` should name (None if it is right)."""

from tests.checking.student_answers import edits, returns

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
        ("not-summed", "np.sum", ""),
        ("lost-sign", "np.sum(gradient * direction)", "abs(gradient @ direction)"),
        ("changes-input", "return", "direction /= norm(direction)\nreturn"),
    ),
    "steepest_descent": returns(
        (None, "-gradient / norm(gradient)"),
        (None, "[-g / sum(gradient**2) ** 0.5 for g in gradient]"),
        ("wrong-sign", "gradient / norm(gradient)"),
        ("not-unit", "-gradient"),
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
        ("unknown", "> tol", "< tol"),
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
            ("large-h", "1e-5", "0.1"),
            ("large-h", "1e-5", "1"),
            ("small-h", "1e-5", "1e-13"),
            ("small-h", "1e-5", "1e-20"),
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
        ("off-by-one", "return", "return 1 +"),
        ("gap-not-index", "argmax", "max"),
        ("unused-argument", "gdkit.numerical_gradient(J, w)", "2 * w"),
    ),
}
