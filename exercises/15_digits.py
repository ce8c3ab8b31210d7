"""Lesson 15's exercises, but for the whole model."""

import numpy as np

import gdkit


def probabilities(rows, classes):
    weights = 1 + np.arange(float(rows * classes)).reshape(rows, classes) % 7
    return weights / weights.sum(axis=1, keepdims=True)


@gdkit.exercise(
    cases=[
        (np.array([[1.0, 10.0], [5.0, 30.0]]), np.array([[7.0, 0.0], [3.0, 60.0], [1.0, 15.0]])),
        (np.array([[-2.0, 3.0], [-6.0, 3.0]]), np.array([[0.0, 3.0], [8.0, 5.0]])),
        (np.array([[0.0, -0.001], [0.0, 0.003], [0.0, 0.007]]), np.array([[-2.0, 0.001]])),
        (np.array([[0.1, 1.0], [0.1, 2.0], [0.1, 6.0]]), np.array([[0.3, 0.0]])),  # rounding leaves a spread
        (np.arange(56.0).reshape(8, 7) % 5, np.arange(42.0).reshape(6, 7) % 4),
    ],
    hint="Find one mean and one standard deviation for each column of X_train. For a constant column, "
    "change the standard deviation to 1. Then use them on X.",
    takeaway="Validation and test data must be scaled with the training set's numbers, as the model was.",
    mistakes={
        "own-statistics": dict(
            says="You take the mean and the standard deviation from X.",
            hint="Take both from X_train, so that a number means the same in training and afterwards.",
            change={"X_train.mean": "X.mean", "X_train.std": "X.std"},
        ),
        "divides-by-zero": dict(
            says="You divide by a standard deviation of 0, for a feature that is constant in X_train.",
            hint="Find the columns whose smallest and largest values are equal, and divide those by 1.",
            change={"spread[is_constant] = 1": "pass"},
        ),
        "misses-rounding": dict(
            says="You test whether the standard deviation is exactly 0. Rounding can leave a tiny number.",
            hint="A column is constant if its smallest and largest values are equal.",
            change={"spread[is_constant]": "spread[spread == 0]"},
        ),
        "tiny-divisor": dict(
            says="You divide a constant feature by a tiny number. A new value of it then becomes huge.",
            hint="Divide that feature by 1, and leave the other standard deviations as they are.",
            change={"spread[is_constant] = 1": "spread = spread + 1e-8"},
        ),
        "one-mean": dict(
            says="You use one mean and one standard deviation for the whole table.",
            hint="Each feature needs its own. Give axis=0.",
            change={"axis=0": "", "spread[is_constant] = 1": "pass"},
        ),
        "scales-training-set": dict(
            says="You return X_train standardized, and not X.",
            hint="X_train only gives the means and the standard deviations.",
            change={"(X - ": "(X_train - "},
        ),
        "precedence": dict(
            says="You divide only the mean by the standard deviation.",
            hint="Python divides before it subtracts. Use brackets.",
            change={"(X - centre)": "X - centre"},
        ),
    },
)
def my_standardize(X_train, X):
    centre = X_train.mean(axis=0)
    spread = X_train.std(axis=0)
    is_constant = X_train.min(axis=0) == X_train.max(axis=0)
    spread[is_constant] = 1
    return (X - centre) / spread


def whole_columns(labels, classes):
    Y = np.zeros((len(labels), classes))
    Y[:, labels] = 1
    return Y


@gdkit.exercise(
    cases=[
        (np.array([2, 0]), 3),
        (np.array([1, 1, 0]), 4),  # a minibatch may lack some of the classes
        (np.array([1]), 2),
        (np.array([7, 3, 9, 0, 3, 5, 8, 1]), 10),
    ],
    hint="Start from zeros, with a row for each label and a column for each class. Set one entry a row.",
    takeaway="A label is a name, and not an amount: 8 is no more like 7 than 1 is. One-hot form says so.",
    mistakes={
        "transposed": dict(
            says="You make a column for each label, and not a row.",
            hint="The shape must be (len(labels), classes).",
            change={"return Y": "return Y.T"},
        ),
        "classes-from-labels": dict(
            says="You count the classes from the labels. A minibatch may not hold the last class.",
            hint="Use the argument classes.",
            change={"len(labels), classes": "len(labels), max(labels) + 1"},
        ),
        "off-by-one": dict(
            says="You put each 1 a column too far to the left.",
            hint="The classes count from 0, as Python does.",
            change={"[row, label]": "[row, label - 1]"},
        ),
        "whole-columns": dict(
            says="You set every label's column to 1 in all the rows.",
            hint="Row i must have a 1 only for labels[i]. With a list, [[0] * 3] * 2 holds one row twice.",
            like=whole_columns,
        ),
        "early-return": dict(
            says="You stop after the first label.",
            hint="A return ends the whole function at once. Is yours inside the loop?",
            change={"    return": "        return"},
        ),
    },
)
def my_one_hot(labels, classes):
    Y = np.zeros((len(labels), classes))
    for row, label in enumerate(labels):
        Y[row, label] = 1
    return Y


@gdkit.exercise(
    cases=[
        (np.array([[0.5, 0.3, 0.2], [0.1, 0.1, 0.8]]), np.array([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]), 1.0),
        (probabilities(4, 2), np.eye(2)[[0, 1, 1, 0]], 3.0),
        (probabilities(7, 10), np.eye(10)[[7, 3, 9, 0, 3, 5, 8]], -0.5),
    ],
    hint="One image's loss has the derivative p − y. In the mean of m losses, each counts for 1/m. "
    "Then the chain rule multiplies by upstream.",
    takeaway="Prediction minus truth, averaged: the same form as in lessons 4 and 12.",
    mistakes={
        "wrong-sign": dict(
            says="You subtract the prediction from the truth. Descent would then climb.",
            hint="If a wrong class has too much probability, raising its logit must raise the loss.",
            change={"P - Y": "Y - P"},
        ),
        "missing-mean": dict(
            says="You leave out the 1/m of the mean.",
            hint="m is the number of images, which is the number of rows.",
            change={" / len(P)": ""},
        ),
        "wrong-count": dict(
            says="You divide by the number of entries, and not by the number of images.",
            hint="The loss is a mean over the rows only. len(P) counts them.",
            change={"len(P)": "P.size"},
        ),
        "wrong-count:classes": dict(
            says="You divide by the number of classes, and not by the number of images.",
            change={"len(P)": "P.shape[1]"},
        ),
        "averaged-rows": dict(
            says="You average the rows into one. But every logit needs its own derivative.",
            hint="Keep the shape of P, and divide by the number of rows.",
            change={"(P - Y) / len(P)": "(P - Y).mean(axis=0)"},
        ),
        "no-list": dict(
            says="You return the gradient alone, and not in a list.",
            hint="A rule returns a list, with one gradient for each input. Put square brackets round it.",
            change={"return [": "return (", "upstream]": "upstream)"},
        ),
        "lost-upstream": dict(
            says="You give the local derivative alone, without the upstream gradient.",
            hint="It is 1 when this loss is all of J, but not when J is, say, half of it.",
            change={" * upstream": ""},
        ),
    },
)
def my_softmax_rule(P, Y, upstream):
    return [(P - Y) / len(P) * upstream]


@gdkit.exercise(
    hint="A layer multiplies the typical size by √n × spread. Here n is 400.",
    takeaway="A factor that is a little off in one layer is far off in six.",
    mistakes={
        "no-square-root": dict(
            says="You use n in place of √n.",
            hint="The products have random signs, so they partly cancel.",
            gives=(2, 64, 1 / 400),
        ),
        "no-square-root:in the spread": dict(gives=(0.1, 1e-6, 1 / 400)),
        "times-six": dict(
            says="You multiply the factor by 6.",
            hint="Each layer multiplies by the factor again, so it is a power.",
            gives=(0.1, 0.6, 0.05),
        ),
    },
)
def spread_by_hand():
    one_layer = np.sqrt(400) * 0.005
    return one_layer, one_layer**6, 1 / np.sqrt(400)
