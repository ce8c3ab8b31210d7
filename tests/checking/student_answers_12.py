"""Typed answers for lesson 12, each with the mistake that `check` should name (None if it is right)."""

from tests.checking.student_answers import edits, returns

FROM_P = "p = {}\nreturn -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))"

ANSWERS = {
    "entropy_by_hand": returns(
        (None, "0.4149"),
        (None, "-(np.log(0.9) + np.log(0.8) + np.log(0.4)) / 3"),
        ("wrong-sign", "-0.4149"),
        ("missing-mean", "1.2448"),
        ("base-ten", "0.1802"),
        ("wrong-class", "0.7419"),
        ("one-class", "0.03512"),
        ("extra-half", "0.20747"),
    ),
    "logistic_gradient": edits(
        "s = theta[0] + theta[1] * x\nh = 1 / (1 + np.exp(-s))\ne = h - y\n"
        "return [sum(e) / len(x), e @ x / len(x)]",
        (None, "1 / (1 + np.exp(-s))", "(1 + np.tanh(s / 2)) / 2"),
        ("wrong-sign", "h - y", "y - h"),
        ("missing-mean", " / len(x)", ""),
        ("no-sigmoid", "h - y", "s - y"),
        ("flipped-sigmoid", "(-s)", "(s)"),
        ("squared-error", "h - y", "h * (1 - h) * (h - y)"),
        ("rounded", "h - y", "(h > 0.5) - y"),
        ("missing-x", "e @ x", "sum(e)"),
    ),
    "boundary_length": returns(
        (None, "mu - sigma * theta[0] / theta[1]"),
        (None, "-(theta[0] - theta[1] * mu / sigma) / (theta[1] / sigma)"),
        ("wrong-sign", "mu + sigma * theta[0] / theta[1]"),
        ("half-score", "mu + sigma * (0.5 - theta[0]) / theta[1]"),
        ("still-standardized", "-theta[0] / theta[1]"),
        ("upside-down", "mu - sigma * theta[1] / theta[0]"),
    ),
    "safe_entropy": [
        *returns(
            (None, "np.mean(np.logaddexp(0, scores) - y * scores)"),
            (None, "np.mean(y * np.logaddexp(0, -scores) + (1 - y) * np.logaddexp(0, scores))"),
            (None, "np.mean(np.maximum(scores, 0) - y * scores + np.log1p(np.exp(-abs(scores))))"),
            ("unknown", "np.max(np.log(1 + np.exp(scores)) - y * scores)"),
            ("wrong-class", "np.mean(np.logaddexp(0, (2 * y - 1) * scores))"),
            ("one-class", "np.mean(np.logaddexp(0, -scores))"),
            ("missing-mean", "sum(np.logaddexp(0, scores) - y * scores)"),
            ("not-finite", "np.mean(np.log(1 + np.exp(scores)) - y * scores)"),
        ),
        ("not-finite", FROM_P.format("1 / (1 + np.exp(-scores))")),
        ("clipped", FROM_P.format("np.clip(1 / (1 + np.exp(-scores)), 1e-12, 1 - 1e-12)")),
    ],
}


def labelled_birds(rng):
    m = rng.integers(1, 13)
    return rng.normal(0, 2, 2), rng.normal(0, 2, m), rng.integers(0, 2, m)


def logits_of_both_species(rng):
    y = rng.permutation([0, 1, *rng.integers(0, 2, rng.integers(0, 11))])
    return rng.uniform(-1, 1, len(y)) * rng.choice([3, 50, 1000]), y


RANDOM_CASES = {
    "logistic_gradient": labelled_birds,
    "boundary_length": lambda rng: (rng.normal(0, 5, 2), rng.normal(0, 50), rng.uniform(0.1, 20)),
    "safe_entropy": logits_of_both_species,
}
