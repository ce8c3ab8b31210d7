"""Lesson 14's exercises. None imports torch, so they can be checked where it is not installed."""

import numpy as np

import gdkit


class Parameter:
    """Stands in for a tensor that holds one number and requires a gradient."""

    def __init__(self, value):
        self.value = value
        self.grad = None
        self.calls = []  # what was done to it, in order

    def item(self):
        return self.value

    def __repr__(self):
        return f"tensor({self.value}, requires_grad=True)"


class Loss:
    """Stands in for the result of a forward pass. As in PyTorch, it allows one backward pass."""

    def __init__(self, w, value, slope):
        self.w, self.value, self.slope = w, value, slope
        self.is_used = False

    def item(self):
        return self.value

    def backward(self):
        if self.is_used:
            raise RuntimeError("backward was called twice on one loss. Each step needs a new forward pass")
        self.is_used = True
        self.w.grad = (self.w.grad or 0) + self.slope
        self.w.calls.append("backward")


class SGD:
    """Stands in for torch.optim.SGD."""

    def __init__(self, params, lr=0.001, momentum=0):
        if isinstance(params, Parameter):
            raise TypeError("SGD needs a list of tensors, such as [w]")
        (self.w,) = params
        self.lr, self.momentum = lr, momentum
        self.velocity = 0
        self.w.calls.append("SGD")

    def zero_grad(self):
        self.w.grad = None
        self.w.calls.append("zero_grad")

    def step(self):
        self.w.calls.append("step")
        if self.w.grad is not None:
            self.velocity = self.momentum * self.velocity + self.w.grad
            self.w.value -= self.lr * self.velocity


def square(w):
    return Loss(w, w.item() ** 2, 2 * w.item())


def shifted_square(w):
    return Loss(w, 3 * (w.item() - 2) ** 2, 6 * (w.item() - 2))


def calls_made_by(loop):
    w = Parameter(1.0)
    loop(square, w, SGD, 0.1, 3)
    return " ".join(w.calls)


def keeps_the_tensor(loop):
    return all(isinstance(entry, Parameter) for entry in loop(square, Parameter(1.0), SGD, 0.1, 3) or [0])


@gdkit.exercise(
    hint="Make a table with a row for each step: w, the slope 2w, w.grad after backward, and the new w.",
    takeaway="w has reached the minimum, but w.grad holds 4.48. So the next step carries it far past.",
    mistakes={
        "grad-reset": dict(
            says="Those are the steps of a loop that does call zero_grad.",
            hint="Here, each backward pass adds the new slope to what w.grad already holds.",
            gives=[0.8, 0.64, 0.512],
        ),
        "stale-gradient": dict(
            says="You added the slope from the start, 2, on every step.",
            hint="Each forward pass uses the new w, so each backward pass adds a new slope.",
            gives=[0.8, 0.4, -0.2],
        ),
        "last-two": dict(
            says="On the third step, you added only the last two slopes.",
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
    cases=[(square, Parameter(1.0), SGD, 0.1, 3), (shifted_square, Parameter(-1.0), SGD, 0.05, 5)],
    hint="Each step has four lines: clear the gradient, the forward pass, the backward pass, the update.",
    takeaway="Your function works unchanged with a real tensor and torch.optim.SGD.",
    mistakes={
        "no-zero-grad": dict(
            says="The gradient is not cleared between steps, so each step also uses all the earlier ones.",
            hint="Call optimizer.zero_grad(), with its brackets, inside the loop.",
            change={"optimizer.zero_grad()": "pass"},
        ),
        "no-momentum": dict(
            says="Your steps are those of plain descent, with no momentum.",
            hint="Give SGD the keyword momentum=0.9.",
            change={", momentum=0.9": ""},
            when=lambda loop: calls_made_by(loop).count("SGD") == 1,
        ),
        "new-optimizer": dict(
            says="You make a new optimizer for every step, so it always starts with no velocity.",
            hint="The optimizer stores the velocity. Make it once, before the loop.",
            when=lambda loop: calls_made_by(loop).count("SGD") > 1,
        ),
        "no-backward": dict(
            says="There is no backward pass, so the optimizer has no gradient to use.",
            hint="J(w) is only the forward pass. Call backward() on its result, with the brackets.",
            when=lambda loop: "step" in (calls := calls_made_by(loop)) and "backward" not in calls,
        ),
        "no-step": dict(
            says="You find the gradient, but w never moves.",
            hint="backward() only fills in w.grad. Call optimizer.step(), with its brackets.",
            when=lambda loop: "backward" in (calls := calls_made_by(loop)) and "step" not in calls,
        ),
        "cleared-too-soon": dict(
            says="You clear the gradient after backward finds it, and before step can use it.",
            hint="zero_grad may come before backward, or after step, but not between them.",
            when=lambda loop: calls_made_by(loop).startswith("SGD backward zero_grad step"),
        ),
        "step-too-soon": dict(
            says="You call step before backward, when there is no gradient to use.",
            hint="step reads w.grad. Which call fills it in?",
            when=lambda loop: "zero_grad step backward" in calls_made_by(loop),
        ),
        "aliased-history": dict(
            says="Your list holds the tensor w itself. step changes it, so every entry shows the last value.",
            hint="w.item() gives the value that w has now, as a plain number.",
            when=keeps_the_tensor,
        ),
        "recorded-too-soon": dict(
            says="You record w before each step, so your list begins with the start and lacks the end.",
            hint="Append w.item() after optimizer.step().",
            change={"path = []": "path = [w.item()]", "return path": "return path[:-1]"},
        ),
    },
)
def momentum_loop(J, w, SGD, alpha, steps):
    optimizer = SGD([w], lr=alpha, momentum=0.9)
    path = []
    for _ in range(steps):
        optimizer.zero_grad()
        J(w).backward()
        optimizer.step()
        path.append(w.item())
    return path


@gdkit.exercise(
    hint="With the penalty, the gradient is 3 + 0.5 × 4. Adam's first step has length α for any gradient.",
    takeaway="Adam also gives 3.9 with no weight decay. On this step, its penalty changed nothing.",
    mistakes={
        "no-decay": dict(
            says="You left out the weight decay.",
            hint="SGD and Adam add λw to the gradient. AdamW multiplies w by 1 − αλ.",
            gives=[3.7, 3.9, 3.9],
        ),
        "adam-as-adamw": dict(
            says="You shrank w directly for Adam too. Only AdamW does that.",
            hint="Adam adds λw to the gradient, and then divides that gradient by its own size.",
            gives=[3.5, 3.7, 3.7],
        ),
        "adamw-as-adam": dict(
            says="Your AdamW takes Adam's step, but it never shrinks w.",
            hint="AdamW first multiplies w by 1 − αλ.",
            gives=[3.5, 3.9, 3.9],
        ),
        "missing-alpha": dict(
            says="Your AdamW multiplies w by 1 − λ. The learning rate is missing.",
            hint="The factor is 1 − αλ.",
            gives=[3.5, 3.9, 1.9],
        ),
        "not-divided": dict(
            says="Your Adam steps by α times the gradient, as SGD does.",
            hint="Adam divides by the size of the gradient. So how long is its first step?",
            gives=[3.5, 3.5, 3.5],
        ),
    },
)
def adamw_by_hand():
    w, slope, alpha, decay = 4, 3, 0.1, 0.5
    return w - alpha * (slope + decay * w), w - alpha, (1 - alpha * decay) * w - alpha


def fails_only_on_huge_logits(softmax):
    with np.errstate(all="ignore"):
        mild, huge = (softmax(np.array([[0.0, 1.0], [size, size]])) for size in (2.0, 1000.0))
    return np.allclose(mild, [[0.26894142, 0.73105858], [0.5, 0.5]]) and not np.isfinite(huge).all()


def sums_to_one(softmax, axis):
    return np.allclose(np.sum(softmax(np.array([[0.0, 1.0, 3.0], [2.0, 2.0, -1.0]])), axis=axis), 1)


@gdkit.exercise(
    cases=[
        (np.array([[0.0, 1.0], [2.0, 2.0]]),),
        (np.array([[2.0, 1.0, 0.0], [-1.0, 0.5, 3.0]]),),
        (np.array([[1000.0, 999.0, -2000.0], [-1000.0, -1002.0, -1001.0]]),),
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
            says="You took exp, but didn't divide, so the rows don't add up to 1.",
            hint="Divide each row by its own sum.",
            change={"powers / powers.sum(axis=1, keepdims=True)": "powers"},
        ),
        "sigmoid": dict(
            says="You took the sigmoid of each logit by itself, so the rows don't add up to 1.",
            hint="In softmax, each probability depends on all the logits in its row.",
            like=lambda logits: 1 / (1 + np.exp(-logits)),
        ),
        "broadcast": dict(
            says="You divided each column by the sum of a row.",
            hint="keepdims=True keeps the sums as a column, with one number beside each row.",
            change={"sum(axis=1, keepdims=True)": "sum(axis=1)"},
        ),
        "broadcast:unshifted": dict(like=lambda logits: np.exp(logits) / np.exp(logits).sum(axis=1)),
        "broadcast:max": dict(
            says="You subtracted the largest logit of a row from a column.",
            hint="max needs keepdims=True too, to keep one number beside each row.",
            change={"max(axis=1, keepdims=True)": "max(axis=1)"},
        ),
        "broadcast:both": dict(change={", keepdims=True": ""}),
        "not-finite": dict(
            says="Your formula is right on paper, but huge logits turn it into nan.",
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
    ],
    hint="Find the predicted class of each row, compare those with the labels, and take the mean.",
    takeaway="No softmax is needed, because the largest logit always has the largest probability.",
    mistakes={
        "missing-mean": dict(
            says="You counted the correct birds, but didn't divide by the number of birds.",
            hint="Accuracy is a fraction, between 0 and 1.",
            change={"np.mean": "np.sum"},
        ),
        "percent": dict(
            says="That is the accuracy as a percentage.",
            hint="Return a fraction, between 0 and 1.",
            change={"np.mean": "100 * np.mean"},
        ),
        "error-rate": dict(
            says="That is the fraction of birds that are classified wrongly.",
            hint="Count the birds whose predicted class equals their label.",
            change={"==": "!="},
        ),
        "wrong-axis": dict(
            says="You found the best bird for each class. You need the best class for each bird.",
            hint="axis=1 works along each row.",
            change={"axis=1": "axis=0"},
        ),
        "max-for-argmax": dict(
            says="You compared the largest logit itself with the label.",
            hint="max gives the largest value, and argmax gives its position.",
            change={"argmax": "max"},
        ),
    },
)
def accuracy_from_logits(logits, labels):
    return np.mean(logits.argmax(axis=1) == labels)
