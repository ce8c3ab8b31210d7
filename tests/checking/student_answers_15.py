"""Typed answers for lesson 15, each with the mistake that `check` should name (None if it is right)."""

import numpy as np

from tests.checking.student_answers import edits, returns

ANSWERS = {
    "my_standardize": edits(
        "s = np.std(X_train, axis=0)\ns = np.where(s < 1e-12, 1, s)\n"
        "return (X - np.mean(X_train, axis=0)) / s",
        (None, "np.where(s < 1e-12, 1, s)", "s + (np.ptp(X_train, axis=0) == 0)"),
        ("misses-rounding", "s < 1e-12", "s == 0"),
        ("divides-by-zero", "np.where(s < 1e-12, 1, s)", "s"),
        ("tiny-divisor", "np.where(s < 1e-12, 1, s)", "s + 1e-8"),
        ("own-statistics", "X_train", "X"),
        ("one-mean", ", axis=0", ""),
        ("scales-training-set", "(X - ", "(X_train - "),
        ("precedence", "(X - np.mean(X_train, axis=0))", "X - np.mean(X_train, axis=0)"),
    ),
    "my_one_hot": [
        *returns(
            (None, "np.eye(classes)[labels]"),
            (None, "[[int(j == label) for j in range(classes)] for label in labels]"),
            ("transposed", "np.eye(classes)[:, labels]"),
            ("classes-from-labels", "np.eye(labels.max() + 1)[labels]"),
            ("off-by-one", "np.eye(classes)[labels - 1]"),
        ),
        *edits(
            "Y = np.zeros((len(labels), classes))\n"
            "for i in range(len(labels)):\n    Y[i][labels[i]] = 1\nreturn Y",
            ("whole-columns", "np.zeros((len(labels), classes))", "[[0] * classes] * len(labels)"),
            ("early-return", "\nreturn", "\n    return"),
        ),
    ],
    "my_softmax_rule": returns(
        (None, "[upstream * (P - Y) / Y.shape[0]]"),
        (None, "[(P / len(Y) - Y / len(Y)) * upstream]"),
        ("wrong-sign", "[upstream * (Y - P) / len(Y)]"),
        ("missing-mean", "[upstream * (P - Y)]"),
        ("wrong-count", "[upstream * (P - Y) / Y.size]"),
        ("wrong-count", "[upstream * (P - Y) / len(Y[0])]"),
        ("averaged-rows", "[upstream * np.mean(P - Y, axis=0)]"),
        ("no-list", "upstream * (P - Y) / len(Y)"),
        ("lost-upstream", "[(P - Y) / len(Y)]"),
    ),
    "spread_by_hand": returns(
        (None, "0.1, 1e-6, 0.05"),
        (None, "20 * 0.005, 0.1**6, 1 / 20"),
        ("no-square-root", "2, 64, 0.0025"),
        ("times-six", "0.1, 0.6, 0.05"),
    ),
}


def two_tables(rng):
    columns = rng.integers(1, 13)
    X_train, X = (rng.normal(0, 10 ** rng.uniform(-3, 3), (rng.integers(2, 13), columns)) for _ in range(2))
    X_train[:, rng.random(columns) < 0.3] = rng.normal()
    return X_train, X


def some_labels(rng):
    classes = int(rng.integers(2, 13))
    return rng.integers(0, classes, rng.integers(1, 13)), classes


def one_batch(rng):
    labels, classes = some_labels(rng)
    return rng.dirichlet(np.ones(classes), len(labels)), np.eye(classes)[labels], rng.normal(0, 3)


RANDOM_CASES = {"my_standardize": two_tables, "my_one_hot": some_labels, "my_softmax_rule": one_batch}
