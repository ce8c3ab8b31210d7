"""Function bodies for lessons 1 to 4, each with the mistake that `check` should name (None if right)."""

import numpy as np


def returns(*answers):
    return [(mistake, f"return {value}") for mistake, value in answers]


def edits(body, *changes):
    """A right body, and then that body with one piece of text replaced."""
    assert all(old in body for _, old, _ in changes)
    return [(None, body), *((mistake, body.replace(old, new)) for mistake, old, new in changes)]


def above_the_def(name):
    """A line that does what `name = []` does in the lines above the function."""
    return f"globals().setdefault({name!r}, [])"


def path_answers(g):
    step = f"w = w - alpha * {g}(w)"
    return edits(
        f"path = [w]\nfor _ in range(steps):\n    {step}\n    path.append(w)\nreturn path",
        (None, "return path", "return np.array(path)"),
        (None, "return path", "return (np.array(p).tolist() for p in path)"),
        (None, "for _ in range(steps):", "while len(path) <= steps:"),
        (None, f"{step}\n    path.append(w)", f"path = path + [path[-1] - alpha * {g}(path[-1])]"),
        ("wrong-sign", "w - alpha", "w + alpha"),
        ("stale-gradient", f"{g}(w)", f"{g}(path[0])"),
        ("alpha-is-step", f"{g}(w)", f"np.sign({g}(w))"),
        ("missing-start", "[w]", "[]"),
        ("missing-end", "range(steps)", "range(steps - 1)"),
        ("missing-end", "return path", "return path[:-1]"),
        ("wrong-sign", "[w]\nfor _ in range(steps):\n    w = w -", "[]\nfor _ in range(steps):\n    w = w +"),
        ("last-point-only", "return path", "return w"),
        ("early-return", "return", "    return"),
        ("early-return", "path.append(w)\nreturn path", "return w"),
        ("early-return", "path.append(w)\nreturn path", "return path"),
        ("unknown", "path.append(w)\nreturn path", "return path.append(w)"),
        ("early-return", "for _ in range(steps):", "if True:"),
        ("unknown", "\nreturn path", ""),
        ("unknown", "return path", "print(path)"),
        ("unknown", "append(w)", "append([w])"),
        ("unknown", "path = [w]", above_the_def("path") + "\npath.append(w)"),
        ("missing-append", "\n    path.append(w)", ""),
        ("late-append", "    path.append(w)", "path.append(w)"),
        ("repeated-start", f"{step}\n    path.append(w)", f"path.append(w)\n    {step}"),
        ("extra-step", "range(steps)", "range(steps + 1)"),
        ("stops-early", step, f"if norm({g}(w)) < 0.001: break\n    {step}"),
        ("stops-early", step, f"if norm({g}(w)) == 0: break\n    {step}"),
        ("stops-early", "append(w)", f"append(w)\n    if norm({g}(path[-2])) < 1e-6: break"),
        ("alpha-is-step", f" * {g}(w)", ""),
        ("early-return", f"{step}\n    path.append(w)\nreturn path", f"return [w - alpha * {g}(w)]"),
        ("missing-alpha", "alpha * ", ""),
        ("missing-alpha", "alpha * ", "0.1 * "),
        ("missing-alpha", f"w - alpha * {g}(w)", f"w + {g}(w) / 3"),
        ("no-update", "w = w - ", "w - "),
        ("no-update", "w = w - ", "w == w - "),
        ("no-update", "w = w - ", "new_w = w - "),
        ("no-update", f"{step}\n    path.append(w)", f"path.append(w - alpha * {g}(w))"),
        ("no-update", f"{step}\n    path.append(w)\nreturn path", f"new = w - alpha * {g}(w)\nreturn new"),
        ("no-update", "path = [w]", f"return [w - alpha * {g}(w) for _ in range(steps)]"),
        ("unknown", "return path", "return path, w"),
        ("unused-argument", f"{g}(w)", "gdkit.problems.parabola.grad(w)" if g == "dJ" else "2 * w"),
    )


ERRORS = "m = len(x)\ne = theta[0] + theta[1] * x - y\n"
COLUMNS = "A = np.c_[np.ones(len(x)), x]\n"
GRADIENT = ERRORS + "g = np.array([np.sum(e), np.sum(e * x)]) / m\n"
GRADIENT_EDITS = [
    (None, "np.sum(e * x)", "sum(a * b for a, b in zip(e, x))"),
    ("wrong-sign", "theta[0] + theta[1] * x - y", "y - theta[0] - theta[1] * x"),
    ("missing-mean", " / m", ""),
    ("missing-half", "/ m", "* 2 / m"),
    ("wrong-count", "len(x)", "len(theta)"),
    ("wrong-count", "/ m", "/ (2 * len(theta))"),
    ("chain-rule", "e * x)]) / m", "e)]) * 2 / m"),
    ("double-mean", "np.sum", "np.mean"),
    ("extra-half", "/ m", "/ (2 * m)"),
    ("precedence", "/ m", "* 1/2*m"),
    ("chain-rule", "e * x", "e"),
    ("product-of-means", "np.sum(e * x)", "np.sum(e) * x.mean()"),
    ("product-of-means", "np.sum(e * x)", "np.sum(e) * np.sum(x)"),
    ("product-of-means", "np.sum(e * x)", "np.sum(e[:, None] * x) / m"),
    ("early-return", "np.sum(e), np.sum(e * x)", "e[0], e[0] * x[0]"),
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
        ("missing-alpha", "2 - 12, -10 + 60"),
        ("no-update", "2 - 1.2, 2 - 1.2"),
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
        ("missing-alpha", "1 - 4, 1 - 8"),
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
        ("smallest-alpha", "alphas[np.argmin(costs)]", "min(zip(alphas, costs))[0]"),
        ("index-not-alpha", "alphas[np.argmin(costs)]", "np.argmin(costs)"),
        ("highest-cost", "argmin", "argmax"),
        ("cost-not-alpha", "alphas[np.argmin(costs)]", "min(costs)"),
        ("last-alpha", "np.argmin(costs)", "-1"),
        (
            "ranks-by-w",
            "gdkit.descend(J, w0, a, max_steps=20).cost",
            "norm(gdkit.descend(J, w0, a, max_steps=20).path[-1])",
        ),
        *(("step-count", "=20", f"={steps}") for steps in (1, 2, 10, 19, 21, 100)),
        ("step-count", ", max_steps=20", ""),
        ("early-return", "for a in alphas]", "for a in alphas[:1]]"),
        ("unknown", "np.argmin(costs)", "0"),
        ("unknown", "w0, a, max", "w0, 0.1, max"),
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
            ("wrong-count", "len(x)", "len(theta)"),
            ("wrong-count", "(2 * m)", "len(theta)"),
            ("unknown", "theta[0] + theta[1] * x", "np.polyval(theta, x)"),
            ("precedence", "(2 * m)", "2 * m"),
            ("square-of-sum", "(e**2)", "(e) ** 2"),
            ("not-squared", "e**2", "e"),
            ("double-mean", "np.sum", "np.mean"),
            ("square-of-sum", "np.sum(e**2)", "np.mean(e) ** 2 * m"),
            ("broadcast", "* x - y", "* x[:, None] - y"),
        ),
        (
            "early-return",
            ERRORS + "total = 0\nfor each in e:\n    total += each**2\n    return total / (2 * m)",
        ),
        *edits(
            COLUMNS + "e = A @ theta[:, None] - y[:, None]\nreturn e.T @ e / (2 * len(y))",
            ("broadcast", "y[:, None]\nreturn e.T @ e / (2 * len(y))", "y\nreturn np.mean(e**2) / 2"),
        ),
    ],
    "mse_gradient": [
        *edits(GRADIENT + "return g", *GRADIENT_EDITS),
        ("product-of-means", ERRORS + "return [e.mean(), e.mean() * x.mean()]"),
        ("product-of-means", ERRORS + "return [-e.mean(), -e.mean() * x.mean()]"),
        *edits(COLUMNS + "return A.T @ (A @ theta - y) / len(y)", ("broadcast", "theta", "theta[:, None]")),
    ],
    "regression_step": [
        *edits(
            GRADIENT + "return theta - alpha * g",
            *GRADIENT_EDITS,
            ("wrong-sign", "theta - alpha", "theta + alpha"),
            ("missing-alpha", "alpha * ", ""),
            ("no-update", "return theta - alpha * g", "new = theta - alpha * g\nreturn theta"),
            ("changes-input", "return theta - alpha * g", "theta -= alpha * g\nreturn theta"),
        ),
        (
            "sequential-update",
            "theta[0] -= alpha * np.mean(theta[0] + theta[1] * x - y)\n"
            "theta[1] -= alpha * np.mean((theta[0] + theta[1] * x - y) * x)\nreturn theta",
        ),
    ],
}


SEARCH = (
    "costs = []\nfor alpha in alphas:\n    costs.append(gdkit.descend(J, w0, alpha, max_steps=20).cost)\n"
    "return alphas[costs.index(min(costs))]"
)
ANSWERS["best_alpha"] += edits(
    SEARCH,
    ("early-return", "return", "    return"),
    ("unknown", "costs = []", above_the_def("costs")),
)


def numbers(rng, size=None):
    """Of either sign, and of a size between about 0.01 and 100."""
    return rng.normal(size=size) * 10.0 ** rng.integers(-2, 3)


def descent_case(rng, size=None):
    curvature, centre = rng.uniform(0.1, 3, size), numbers(rng, size)
    return (
        lambda w: curvature * (w - centre) + np.sin(np.sum(w)) / 100,
        numbers(rng, size),
        rng.uniform(0.01, 0.9),
        int(rng.integers(0, 13)),
    )


def search_case(rng):
    """No α comes so near to the minimum that rounding would choose between two of them."""
    curvature, centre, lowest = 10 ** rng.uniform(-1, 1), rng.normal(0, 5), rng.normal(0, 100)
    products = rng.choice([*np.linspace(0.01, 0.25, 13), 1.9, 1.96, 2.1], rng.integers(1, 13), replace=False)
    start = centre + rng.choice([-1, 1]) * rng.uniform(1, 10)
    return lambda w: curvature / 2 * (w - centre) ** 2 + lowest, start, (products / curvature).tolist()


def line_case(rng):
    m = rng.integers(1, 13)
    return numbers(rng, 2), numbers(rng, m), numbers(rng, m)


RANDOM_CASES = {
    "my_slope": lambda rng: (numbers(rng),),
    "scalar_descent": descent_case,
    "my_gradient": lambda rng: (numbers(rng, 2),),
    "vector_descent": lambda rng: descent_case(rng, rng.integers(1, 13)),
    "regime": lambda rng: (int(rng.integers(1, 9)) / 8, 2.0 ** int(rng.integers(-2, 5))),  # exact in binary
    "best_alpha": search_case,
    "mse_cost": line_case,
    "mse_gradient": line_case,
    "regression_step": lambda rng: (*line_case(rng), 10 ** rng.uniform(-3, 0)),
}

OBSERVED = {
    "scalar_descent": [("without path.append(w)", "missing-append")],
    "vector_descent": [
        ("without path.append(w)", "missing-append"),
        ("without path.append(w.copy())", "missing-append"),
    ],
    "best_alpha": [("indented return", "early-return"), ("only the first 1 of alphas", "early-return")],
}
