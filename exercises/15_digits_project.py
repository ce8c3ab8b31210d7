"""Lesson 15's whole model. Many networks are right, so it is judged by its validation accuracy."""

# ruff: noqa: F821 (the answer uses the lesson's own functions)

import numpy as np

import gdkit
from gdkit.checking.results import outline

TARGET = 0.96
WHAT_TO_TRY = (
    "Inside your function, print run.costs[0] and run.cost. If the first is far above 2.3, make the first "
    "weights smaller. If the last is above 0.05, try more steps, another α or more hidden units. If both are "
    "good, check that you predict for X_new, with the trained parameters."
)

digits = gdkit.dataset("digits")
images = digits.drop(columns="digit").to_numpy() / 16
truth = digits["digit"].to_numpy()
# The lesson's split. The validation digits come in another order, so that only X_new's own rows will do.
learn, validate, _ = np.split(np.random.default_rng(0).permutation(len(truth)), [1077, 1437])
validate = validate[::-1]


def by_accuracy(result):
    m = len(validate)
    wanted = f"It should give {m} digits: those that predict gives for X_new."
    if not (isinstance(result, list) and len(result) == m and all(type(x) in (int, float) for x in result)):
        return False, f"Your function gave {outline(result)}. {wanted}"
    if not set(result) <= set(range(10)):
        return False, f"Your result holds numbers that are not digits. {wanted}"
    right = int(np.sum(truth[validate] == result))
    share = f"{right / m:.1%}"
    if right >= TARGET * m:
        return True, f"Your model reads {right} of the {m} validation digits correctly, which is {share}."
    if np.mean(truth[validate[::-1]] == result) > 0.5:
        return False, "Your function predicts for X_val. Predict for X_new, whose rows are in another order."
    words = f"{right} of your {m} predictions are right, which is {share}. The target is {TARGET:.0%}."
    if len(set(result)) == 1:
        return False, f"{words} It calls every one of them a {result[0]:.0f}. Did its weights start at 0?"
    return False, f"{words} {WHAT_TO_TRY}"


@gdkit.exercise(
    cases=[(images[learn], truth[learn], images[validate])],
    judge=by_accuracy,
    takeaway="You have built and trained a whole classifier, from the chain rule up.",
)
def my_classifier(X, y, X_new):
    def model(parameters, X):
        W, b, V, c = parameters
        return tanh(X @ W + b) @ V + c

    rng = np.random.default_rng(1)
    W = rng.normal(0, 1 / np.sqrt(64), (64, 32))
    V = rng.normal(0, 1 / np.sqrt(32), (32, 10))
    start = [W, np.zeros(32), V, np.zeros(10)]

    J = cost_of(model, start, X, y)
    run = gdkit.descend(J, pack(start), 0.01, optimizer=optimizers.adam, batch=64, max_steps=510)
    return predict(model, unpack(run.w, start), X_new)
