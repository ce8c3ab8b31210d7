"""Typed answers for lesson 10, each with the mistake that `check` should name (None if it is right)."""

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
