"""Typed answers for lesson 11, each with the mistake that `check` should name (None if it is right)."""

from tests.checking.student_answers import edits, returns

ANSWERS = {
    "exponential_gradient": edits(
        "g = np.exp(theta[1] * t)\nh = theta[0] * g\ne = h - y\n"
        "return [e @ g / len(t), e @ (t * h) / len(t)]",
        (None, "np.exp(theta[1] * t)", "np.e ** (t * theta[1])"),
        ("wrong-sign", "h - y", "y - h"),
        ("missing-mean", " / len(t)", ""),
        ("missing-t", "(t * h)", "h"),
        ("wrong-variable", "(t * h)", "(theta[1] * h)"),
        ("missing-a", "(t * h)", "(t * g)"),
        ("line-gradient", "e @ g / len(t), e @ (t * h)", "e.mean(), e @ t"),
    ),
    "scaled_step": returns(
        (None, "theta - alpha * scale**2 * gradient"),
        (None, "(theta / scale - alpha * gradient * scale) * scale"),
        ("gradient-not-scaled", "theta - alpha * scale * gradient"),
        ("scale-cancels", "theta - alpha * gradient"),
        ("upside-down", "(theta * scale - alpha * gradient / scale) / scale"),
        ("still-scaled", "theta / scale - alpha * gradient * scale"),
        ("wrong-sign", "theta + alpha * scale**2 * gradient"),
    ),
    "held_out_score": edits(
        "c = np.polyfit(x[train], y[train], degree)\ne = (y - np.polyval(c, x))[~train]\n"
        "return 0.5 * sum(e**2) / len(e)",
        (None, "np.polyval(c, x)", "np.poly1d(c)(x)"),
        ("leak", "x[train], y[train]", "x, y"),
        ("leak", "x[train], y[train]", "x[~train], y[~train]"),
        ("training-cost", "[~train]", "[train]"),
        ("judged-on-all", "[~train]", ""),
        ("missing-half", "0.5 * ", ""),
    ),
    "ridge_by_hand": returns(
        (None, "4.9, 3.25"),
        (None, "5 - 0.1, 0.95 * 3 + 0.4"),
        ("penalized-intercept", "0.95 * 5 - 0.1, 3.25"),
        ("no-penalty", "4.9, 3 + 0.4"),
        ("wrong-sign", "4.9, 3.4 + 0.15"),
        ("wrong-factor", "4.9, 3.4 - 0.3"),
        ("wrong-factor", "4.9, 3.4 - 0.075"),
        ("not-differentiated", "4.9, 3.4 - 0.1 * 0.25 * 9"),
        ("missing-alpha", "4.9, 3.4 - 1.5"),
    ),
}
