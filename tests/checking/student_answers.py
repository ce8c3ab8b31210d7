"""Function bodies for each exercise, each with the mistake that `check` should name (None if it is right)."""


def returns(*answers):
    return [(mistake, f"return {value}") for mistake, value in answers]


def edits(body, *changes):
    """A right body, and then that body with one piece of text replaced."""
    assert all(old in body for _, old, _ in changes)
    return [(None, body), *((mistake, body.replace(old, new)) for mistake, old, new in changes)]


def path_answers(g):
    step = f"w = w - alpha * {g}(w)"
    return edits(
        f"path = [w]\nfor _ in range(steps):\n    {step}\n    path.append(w)\nreturn path",
        (None, "return path", "return np.array(path)"),
        (None, "return path", "return (np.array(p).tolist() for p in path)"),
        ("wrong-sign", "w - alpha", "w + alpha"),
        ("stale-gradient", f"{g}(w)", f"{g}(path[0])"),
        ("alpha-is-step", f"{g}(w)", f"np.sign({g}(w))"),
        ("missing-start", "[w]", "[]"),
        ("missing-end", "range(steps)", "range(steps - 1)"),
        ("missing-end", "return path", "return path[:-1]"),
        ("wrong-sign", "[w]\nfor _ in range(steps):\n    w = w -", "[]\nfor _ in range(steps):\n    w = w +"),
        ("last-point-only", "return path", "return w"),
        ("early-return", "return", "    return"),
        ("unknown", "return path", "return path, w"),
    )


ERRORS = "m = len(x)\ne = theta[0] + theta[1] * x - y\n"
COLUMNS = "A = np.c_[np.ones(len(x)), x]\n"
GRADIENT = ERRORS + "g = np.array([np.sum(e), np.sum(e * x)]) / m\n"
GRADIENT_EDITS = [
    (None, "np.sum(e * x)", "sum(a * b for a, b in zip(e, x))"),
    ("wrong-sign", "theta[0] + theta[1] * x - y", "y - theta[0] - theta[1] * x"),
    ("missing-mean", " / m", ""),
    ("missing-half", "/ m", "* 2 / m"),
    ("double-mean", "np.sum", "np.mean"),
    ("extra-half", "/ m", "/ (2 * m)"),
    ("precedence", "/ m", "* 1/2*m"),
    ("chain-rule", "e * x", "e"),
    ("broadcast", "* x - y", "* x.reshape(-1, 1) - y"),
    ("broadcast", "* x - y", "* x - y.reshape(-1, 1)"),
]
IN_PLACE = "for _ in range(steps):\n    w -= alpha * grad(w)\n    path.append(w.copy())\nreturn path"

ANSWERS = {
    "two_steps_by_hand": returns(
        (None, "0.8, 0.32"),
        (None, "[2 * 0.4, 2 * 0.4**2]"),
        ("wrong-sign", "2 * 1.6, 2 * 1.6**2"),
        ("stale-gradient", "2 - 1.2, 2 - 2.4"),
        ("alpha-is-step", "1.9, 1.8"),
        ("wrong-slope", "1.6, 1.6 * 0.8"),
        ("wrong-slope", "1.4, 1.4 * 0.7"),
        ("cost-not-slope", "0.8, 0.8 - 0.3 * 0.8**2"),
    ),
    "my_slope": returns(
        (None, "6 * (3 * w - 1) + 1"),
        (None, "18 * w - 5"),
        ("chain-rule", "2 * (3 * w - 1) + 1"),
        ("dropped-term", "6 * (3 * w - 1)"),
        ("cost-not-slope", "(3 * w - 1) ** 2 + w"),
    ),
    "scalar_descent": path_answers("dJ"),
    "one_step_by_hand": returns(
        (None, "0.6, 0.2"),
        (None, "1 - 0.1 * np.array([4, 8])"),
        ("wrong-sign", "1.4, 1.8"),
        ("sequential-update", "0.6, 1 - 0.1 * (2 * 0.6 + 6)"),
        ("alpha-is-step", "0.9, 0.9"),
        ("dropped-term", "1 - 0.2, 1 - 0.6"),
    ),
    "my_gradient": edits(
        "a, b = w\nreturn np.array([2 * (a - 1) - 4 * (b - a), 4 * (b - a)])",
        (None, "np.array", "tuple"),
        ("wrong-sign", "np.array", "-np.array"),
        ("chain-rule", "- 4", "+ 4"),
        ("dropped-term", " - 4 * (b - a)", ""),
    ),
    "vector_descent": [
        *path_answers("grad"),
        *edits(
            f"w = w.copy()\npath = [w.copy()]\n{IN_PLACE}",
            (None, "w -= alpha * grad(w)", "w = np.array([a - alpha * b for a, b in zip(w, grad(w))])"),
            ("aliased-history", "w.copy()", "w"),
            ("aliased-history", "append(w.copy())", "append(w)"),
            ("aliased-history", "[w.copy()]", "[w]"),
            ("changes-input", "w = w.copy()\n", ""),
            (
                "sequential-update",
                "w -= alpha * grad(w)",
                "for i in range(len(w)): w[i] -= alpha * grad(w)[i]",
            ),
        ),
    ],
    "alphas_by_hand": returns(
        (None, "0.1, 0.2"),
        (None, "[1 / 10, 2 / 10]"),
        ("ignores-curvature", "0.5, 1"),
        ("wrong-slope", "1 / 5, 2 / 5"),
        ("swapped", "0.2, 0.1"),
    ),
    "regime": edits(
        "f = 1 - alpha * curvature\nif f > 0: return 'creeps'\nif f == 0: return 'arrives'\n"
        "return 'zigzags' if f > -1 else 'oscillates' if f == -1 else 'diverges'",
        (None, "'creeps'", "'Creeps'"),
        ("overshoot-diverges", "zigzags", "diverges"),
        ("ignores-curvature", "* curvature", "* 2"),
        ("extra-two", "* curvature", "* 2 * curvature"),
    ),
    "best_alpha": edits(
        "costs = [gdkit.descend(J, w0, a, max_steps=20).cost for a in alphas]\n"
        "return alphas[np.argmin(costs)]",
        (None, "alphas[np.argmin(costs)]", "min(zip(costs, alphas))[1]"),
        ("largest-alpha", "alphas[np.argmin(costs)]", "max(alphas)"),
        ("largest-alpha", "alphas[np.argmin(costs)]", "max(a for a, c in zip(alphas, costs) if c < J(w0))"),
        ("highest-cost", "argmin", "argmax"),
        ("cost-not-alpha", "alphas[np.argmin(costs)]", "min(costs)"),
    ),
    "cost_by_hand": returns(
        (None, "0.75"),
        (None, "6 / 8"),
        ("missing-half", "6 / 4"),
        ("missing-mean", "6 / 2"),
        ("precedence", "1/2*4 * 6"),
        ("square-of-sum", "(-1 + 0 + 2 - 1) ** 2 / 8"),
        ("not-squared", "4 / 8"),
    ),
    "mse_cost": [
        *edits(
            ERRORS + "return 1 / (2 * m) * np.sum(e**2)",
            (None, "np.sum(e**2)", "sum(float(each) ** 2 for each in e)"),
            ("missing-half", "(2 * m)", "m"),
            ("missing-mean", "(2 * m)", "2"),
            ("missing-mean", "(2 * m)", "1"),
            ("precedence", "(2 * m)", "2 * m"),
            ("square-of-sum", "(e**2)", "(e) ** 2"),
            ("double-mean", "np.sum", "np.mean"),
            ("square-of-sum", "np.sum(e**2)", "np.mean(e) ** 2 * m"),
            ("broadcast", "* x - y", "* x[:, None] - y"),
        ),
        *edits(
            COLUMNS + "e = A @ theta[:, None] - y[:, None]\nreturn e.T @ e / (2 * len(y))",
            ("broadcast", "y[:, None]\nreturn e.T @ e / (2 * len(y))", "y\nreturn np.mean(e**2) / 2"),
        ),
    ],
    "mse_gradient": [
        *edits(GRADIENT + "return g", *GRADIENT_EDITS),
        *edits(COLUMNS + "return A.T @ (A @ theta - y) / len(y)", ("broadcast", "theta", "theta[:, None]")),
    ],
    "regression_step": [
        *edits(
            GRADIENT + "return theta - alpha * g",
            *GRADIENT_EDITS,
            ("wrong-sign", "theta - alpha", "theta + alpha"),
            ("changes-input", "return theta - alpha * g", "theta -= alpha * g\nreturn theta"),
        ),
        (
            "sequential-update",
            "theta[0] -= alpha * np.mean(theta[0] + theta[1] * x - y)\n"
            "theta[1] -= alpha * np.mean((theta[0] + theta[1] * x - y) * x)\nreturn theta",
        ),
    ],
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
        ),
        *(
            ("one-sided", f"return [(J(w + e) - J(w)) / {h} for e in {h} * np.eye(len(w))]")
            for h in (1e-2, 1e-5, 1e-8, -1e-6)
        ),
        *edits(
            "g = []\nfor i in range(len(w)):\n    a, b = w.astype(float), w.astype(float)\n"
            "    a[i] += 1e-5\n    b[i] -= 1e-5\n    g.append((J(a) - J(b)) / 2e-5)\nreturn g",
            ("integer-truncation", "astype(float)", "copy()"),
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
    ),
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
        ("ignores-order", "order[i", "np.arange(len(order))[i"),
        (
            "size-is-count",
            "[order[i : i + size] for i in range(0, len(order), size)]",
            "np.array_split(order, size)",
        ),
    ),
    "averaged_epoch": edits(
        "first, seen = w, []\nfor batch in batches:\n    w = w - alpha * grad(w, batch)\n"
        "    seen.append(w.copy())\nreturn sum(seen) / len(seen)",
        (None, "sum(seen) / len(seen)", "np.mean(seen, axis=0)"),
        ("wrong-sign", "w - alpha", "w + alpha"),
        ("stale-gradient", "grad(w", "grad(first"),
        ("last-point-only", "sum(seen) / len(seen)", "w"),
        ("counts-start", "[]", "[w]"),
        ("changes-input", "w = w -", "w -="),
    ),
}
