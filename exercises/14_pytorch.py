"""Lesson 14's exercises that need no PyTorch, and so can be checked where it is not installed."""

import numpy as np

import gdkit


@gdkit.exercise(
    hint="Make a table with a row for each step: w, the slope 2w, w.grad after backward, and the new w.",
    takeaway="w has reached the minimum, but w.grad holds 4.48. So the next step moves w far beyond it.",
    mistakes={
        "grad-reset": dict(
            says="You clear the gradient on every step, as zero_grad does.",
            hint="Here, each backward pass adds the new slope to what w.grad already holds.",
            gives=[0.8, 0.64, 0.512],
        ),
        "stale-gradient": dict(
            says="You add the slope from the start, 2, on every step.",
            hint="Each forward pass uses the new w, so each backward pass adds a new slope.",
            gives=[0.8, 0.4, -0.2],
        ),
        "last-two": dict(
            says="You add only the last two slopes on the third step.",
            hint="Nothing ever clears w.grad, so the first slope is still in it.",
            gives=[0.8, 0.44, 0.192],
        ),
    },
)
def no_zero_grad_by_hand():
    w, grad, path = 1, 0, []
    for _ in range(3):
        grad = grad + 2 * w
        w = w - 0.1 * grad
        path.append(w)
    return path


@gdkit.exercise(
    hint="With the penalty, the gradient is 3 + 0.5 × 4. Adam's first step has length α for any gradient.",
    takeaway="Adam also gives 3.9 with no weight decay. On this step, its penalty changed nothing.",
    mistakes={
        "no-decay": dict(
            says="You leave out the weight decay.",
            hint="SGD and Adam add λw to the gradient. AdamW multiplies w by 1 − αλ.",
            gives=[3.7, 3.9, 3.9],
        ),
        "adam-as-adamw": dict(
            says="You shrink w directly for Adam too. Only AdamW does that.",
            hint="Adam adds λw to the gradient, and then divides that gradient by its own size.",
            gives=[3.5, 3.7, 3.7],
        ),
        "adamw-as-adam": dict(
            says="You take Adam's step for AdamW, but never shrink w.",
            hint="AdamW first multiplies w by 1 − αλ.",
            gives=[3.5, 3.9, 3.9],
        ),
        "missing-alpha": dict(
            says="You multiply w by 1 − λ for AdamW, without the learning rate.",
            hint="The factor is 1 − αλ.",
            gives=[3.5, 3.9, 1.9],
        ),
        "decay-after-step": dict(
            says="You take AdamW's step first, and then shrink the new w.",
            hint="AdamW shrinks the old w, and then takes Adam's step.",
            gives=[3.5, 3.9, 3.705],
        ),
        "not-divided": dict(
            says="You make Adam step by α times the gradient, as SGD does.",
            hint="Adam divides by the size of the gradient. So how long is its first step?",
            gives=[3.5, 3.5, 3.5],
        ),
    },
)
def adamw_by_hand():
    w, slope, alpha, decay = 4, 3, 0.1, 0.5
    return w - alpha * (slope + decay * w), w - alpha, (1 - alpha * decay) * w - alpha


SMALL_LOGITS = np.array([[0.0, 1.0, 3.0], [2.0, 2.0, -1.0]])
HUGE_LOGITS = np.array([[1000.0, 999.0, -1000.0], [-1000.0, -998.0, -999.0], [-1000.0, 1000.0, -1000.0]])


def fails_only_on_huge_logits(softmax):
    with np.errstate(all="ignore"):
        small, huge = softmax(SMALL_LOGITS.copy()), softmax(HUGE_LOGITS.copy())
    return np.allclose(small, softmax_rows(SMALL_LOGITS)) and not np.isfinite(huge).all()


def sums_to_one(softmax, axis):
    tables = (SMALL_LOGITS.copy(), SMALL_LOGITS.T.copy())
    return all(np.allclose(np.sum(softmax(logits), axis=axis), 1) for logits in tables)


@gdkit.exercise(
    cases=[
        (np.array([[0.0, 1.0], [2.0, 2.0]]),),
        (np.array([[2.0, 1.0, 0.0], [-1.0, 0.5, 3.0]]),),
        (HUGE_LOGITS,),
        (np.array([[1.0, -2.0, 0.5, 3.0]]),),
        (np.arange(42.0).reshape(7, 6) % 5 - 2,),
    ],
    hint="For each row: subtract its largest logit, take exp, and divide by the sum of that row.",
    takeaway="torch.softmax(logits, dim=1) does the same. PyTorch writes dim where numpy writes axis.",
    mistakes={
        "wrong-axis": dict(
            says="Your columns add up to 1. Each row is one bird, so it is the rows that should.",
            hint="axis=1 works along each row.",
            when=lambda softmax: sums_to_one(softmax, axis=0),
        ),
        "whole-table": dict(
            says="Your whole table adds up to 1. Each row should do so by itself.",
            hint="With no axis, sum adds every entry. Give it axis=1 and keepdims=True.",
            when=lambda softmax: sums_to_one(softmax, axis=None),
        ),
        "not-normalized": dict(
            says="You take exp, but don't divide. Then the rows don't add up to 1.",
            hint="Divide each row by its own sum.",
            change={"powers / powers.sum(axis=1, keepdims=True)": "powers"},
        ),
        "not-normalized:unshifted": dict(like=np.exp),
        "sigmoid": dict(
            says="You take the sigmoid of each logit by itself. Then the rows don't add up to 1.",
            hint="In softmax, each probability depends on all the logits in its row.",
            like=lambda logits: 1 / (1 + np.exp(-logits)),
        ),
        "broadcast": dict(
            says="You divide each column by the sum of a row.",
            hint="keepdims=True keeps the sums as a column, with one number beside each row.",
            change={"sum(axis=1, keepdims=True)": "sum(axis=1)"},
        ),
        "broadcast:unshifted": dict(like=lambda logits: np.exp(logits) / np.exp(logits).sum(axis=1)),
        "broadcast:max": dict(
            says="You subtract the largest logit of a row from a column.",
            hint="max needs keepdims=True too, to keep one number beside each row.",
            change={"max(axis=1, keepdims=True)": "max(axis=1)"},
        ),
        "broadcast:both": dict(
            says="You leave out keepdims=True, so that each row's max and sum are used on a column.",
            change={", keepdims=True": ""},
        ),
        "not-finite": dict(
            says="Your function is right for small logits, but huge logits make it give inf or nan.",
            hint="Before you take exp, subtract from each row the largest logit of that row.",
            when=fails_only_on_huge_logits,
        ),
    },
)
def softmax_rows(logits):
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


@gdkit.exercise(
    cases=[
        (np.array([[2.0, 1.0, 0.0], [1.0, 4.0, -1.0], [0.0, 3.0, 1.5]]), np.array([0, 1, 2])),
        (
            np.array([[-1.0, -3, -2], [0, 1, 4], [2, 0, 1], [1, 3, 2], [0, -2, 0.5]]),
            np.array([0, 2, 1, 0, 2]),
        ),
        # The next two tell argmax with no axis, and max for argmax, from each other and from 0.
        (
            np.array([[-1.0, 5], [1, 0], [0.5, 1], [2, -2], [-3, 1], [0, -1], [1.5, 3]]),
            np.array([1, 0, 1, 1, 1, 0, 0]),
        ),
        (np.array([[0.5, -1.0, 2.0, 1.0, 0.0, 3.5]]), np.array([5])),
    ],
    hint="Find the predicted class of each row, compare those with the labels, and take the mean.",
    takeaway="No softmax is needed, because the largest logit always has the largest probability.",
    mistakes={
        "missing-mean": dict(
            says="You count the correct birds, but don't divide by the number of birds.",
            hint="Accuracy is a fraction, between 0 and 1.",
            change={"np.mean": "np.sum"},
        ),
        "percent": dict(
            says="You give the accuracy as a percentage.",
            hint="Return a fraction, between 0 and 1.",
            change={"np.mean": "100 * np.mean"},
        ),
        "error-rate": dict(
            says="You count the birds that are classified wrongly.",
            hint="Count the birds whose predicted class equals their label.",
            change={"==": "!="},
        ),
        "wrong-axis": dict(
            says="You find the best bird for each class. You need the best class for each bird.",
            hint="axis=1 works along each row.",
            change={"axis=1": "axis=0"},
        ),
        "no-axis": dict(
            says="You give argmax no axis. It then finds one position in the whole table.",
            hint="You need one class for each bird. axis=1 works along each row.",
            change={"axis=1": ""},
        ),
        "max-for-argmax": dict(
            says="You compare the largest logit itself with the label.",
            hint="max gives the largest value, and argmax gives its position.",
            change={"argmax": "max"},
        ),
    },
)
def accuracy_from_logits(logits, labels):
    return np.mean(logits.argmax(axis=1) == labels)
