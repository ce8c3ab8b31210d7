"""Lesson 15's whole model. Many networks are right, so it is judged by its validation accuracy."""

# ruff: noqa: F821 (the answer uses the lesson's own functions)

import numpy as np

import gdkit
from gdkit.checking.results import outline

TARGET = 0.96

digits = gdkit.dataset("digits")
images = digits.drop(columns="digit").to_numpy() / 16
truth = digits["digit"].to_numpy()
# The lesson's split. The validation digits come in another order, so that only X_new's own rows will do.
learn, validate, _ = np.split(np.random.default_rng(0).permutation(len(truth)), [1077, 1437])
validate = validate[::-1]


def by_accuracy(result):
    m = len(validate)
    if not (isinstance(result, list) and len(result) == m and all(type(x) in (int, float) for x in result)):
        return False, f"Your function gave {outline(result)}. It should give {m} digits, one for each row."
    if not set(result) <= set(range(10)):
        return False, "Your result holds numbers that are not digits from 0 to 9."
    right = int(np.sum(truth[validate] == result))
    words = f"Your model reads {right} of the {m} validation digits rightly, which is {right / m:.1%}."
    if len(set(result)) == 1:
        words += f" It calls every one of them a {result[0]:.0f}."
    if right < TARGET * m:
        return False, f"{words} The target is {TARGET:.0%}."
    return True, words


@gdkit.exercise(
    cases=[(images[learn], truth[learn], images[validate])],
    judge=by_accuracy,
    hint="Inside your function, print run.costs[0] and run.cost. If the first is far above 2.3, make the "
    "first weights smaller. If the last is above 0.05, take more steps or try another α. If both are good, "
    "check that you predict for X_new with the trained parameters, and then try more hidden units.",
    takeaway="You have built and trained a neural network, from the chain rule up.",
)
def my_classifier(X, y, X_new):
    def model(parameters, X):
        W, b, V, c = parameters
        return tanh(X @ W + b) @ V + c

    rng = np.random.default_rng(0)
    W = rng.normal(0, 1 / np.sqrt(64), (64, 32))
    V = rng.normal(0, 1 / np.sqrt(32), (32, 10))
    start = [W, np.zeros(32), V, np.zeros(10)]

    J = cost_of(model, start, X, y)
    run = gdkit.descend(J, pack(start), 0.01, optimizer=optimizers.adam, batch=64, max_steps=510)
    return predict(model, unpack(run.w, start), X_new)
