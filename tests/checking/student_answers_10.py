"""Typed answers for lesson 10, each with the mistake that `check` should name (None if it is right)."""

import numpy as np

from tests.checking.student_answers import edits, returns

ANSWERS = {
    "limit_from_hessian": returns(
        (None, "2 / np.linalg.eigvalsh(H)[-1]"),
        (None, "min(2 / np.linalg.eigvals(H))"),
        (None, "2 / np.linalg.eigvalsh(H)[-1] + 0j"),
        (None, "2 / max(np.linalg.eigvals(H).astype(complex))"),
        ("unsorted", "2 / np.linalg.eigvals(H)[-1]"),
        ("unsorted", "2 / np.linalg.eig(H)[0][0]"),
        ("axes-only", "2 / H.diagonal().max()"),
        ("flattest", "2 / np.linalg.eigvalsh(H)[0]"),
        ("one-over", "1 / np.linalg.eigvalsh(H)[-1]"),
        ("curvature-itself", "np.linalg.eigvalsh(H).max()"),
    ),
    "backtrack_by_hand": returns(
        (None, "0.25, 0.5"),
        (None, "[1 / 4, 10 - 38 / 4]"),
        ("any-fall", "0.5, 10 - 19"),
        ("halved-again", "1 / 8, 10 - 38 / 8"),
        ("wrong-sign", "0.25, 10 + 9.5"),
        ("no-two", "0.5, 10 - 0.5 * 19"),
    ),
    "newton_steps": edits(
        "c = d2J(w)\nfor k in range(steps):\n    c = d2J(w)\n    w -= dJ(w) / c\nreturn w",
        (None, "dJ(w) / c", "(1 / c) * dJ(w)"),
        ("wrong-sign", "-=", "+="),
        ("multiplied", "/ c", "* c"),
        ("upside-down", "dJ(w) / c", "c / dJ(w)"),
        ("stale-curvature", "    c = d2J(w)\n", ""),
        ("off-by-one", "range(steps)", "range(steps - 1)"),
        ("off-by-one", "range(steps)", "range(steps + 1)"),
        (
            "stale-gradient",
            "c = d2J(w)\nfor k in range(steps):\n    c = d2J(w)\n    w -= dJ(w) / c",
            "g = dJ(w)\nfor k in range(steps):\n    w -= g / d2J(w)",
        ),
        ("unknown", "return w", "    if abs(dJ(w)) < 1e-8: break\nreturn w"),
        ("early-return", "return w", "    return w"),
        ("early-return", "w -= dJ(w) / c\nreturn w", "return w - dJ(w) / c"),
        ("no-update", "w -= dJ(w) / c\nreturn w", "new = w - dJ(w) / c\nreturn new"),
        ("no-update", "w -= ", "w - "),
    ),
    "kind_of_point": edits(
        "e = np.linalg.eigvals(H)\nreturn 'minimum' if all(e > 0) else 'maximum' if all(e < 0) else 'saddle'",
        (None, "'maximum'", "'Maximum'"),
        (None, "'maximum'", "'top'"),
        (None, "'maximum'", "'Top'"),
        (None, "'saddle'", "'saddle point'"),
        (None, "eigvals(H)", "eigvalsh(H)[[0, -1]]"),
        ("unsorted", "eigvals(H)", "eigvals(H)[[0, -1]]"),
        ("unsorted", "all(e > 0) else 'maximum' if all(e < 0)", "e[0] > 0 else 'maximum' if e[-1] < 0"),
        ("axes-only", "np.linalg.eigvals(H)", "H.diagonal()"),
        ("swapped", "> 0) else 'maximum' if all(e < 0)", "< 0) else 'maximum' if all(e > 0)"),
        ("any-upward", "all(e > 0)", "any(e > 0)"),
        ("any-downward", "all(e < 0)", "any(e < 0)"),
    ),
}


def hessian(rng, upward):
    """Each eigenvalue is positive with the chance `upward`."""
    size = rng.integers(1, 13)
    curvatures = 10 ** rng.uniform(-2, 2, size) * np.where(rng.random(size) < upward, 1, -1)
    directions, _ = np.linalg.qr(rng.normal(size=(size, size)))
    H = directions * curvatures @ directions.T
    return ((H + H.T) / 2,)


def a_power(rng):
    n, minimum = 2 * int(rng.integers(2, 5)), rng.normal()
    return (
        lambda w: n * (w - minimum) ** (n - 1),
        lambda w: n * (n - 1) * (w - minimum) ** (n - 2),
        rng.normal() * 10 ** rng.uniform(-1, 1),
        int(rng.integers(1, 13)),
    )


RANDOM_CASES = {
    "limit_from_hessian": lambda rng: hessian(rng, upward=1),
    "newton_steps": a_power,
    "kind_of_point": lambda rng: hessian(rng, upward=rng.choice([0, 0.2, 0.8, 1])),
}
OBSERVED = {"newton_steps": [("indented return", "early-return"), ("steps at most 1", "early-return")]}
