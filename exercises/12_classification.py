"""Lesson 12's exercises."""

import numpy as np

import gdkit

MISSING_MEAN = dict(says="You add up over the birds, but don't divide by m.", hint="J is a mean.")


@gdkit.exercise(
    hint="For each bird, write down the probability given to its true species. Then take −log of each.",
    takeaway="Only the third bird is classified wrongly, and it gives about three quarters of the cost.",
    mistakes={
        "wrong-sign": dict(
            says="You leave out the minus sign.",
            hint="The log of a probability is below zero. What does the formula do about that?",
            gives=np.log(0.9 * 0.8 * 0.4) / 3,
        ),
        "missing-mean": dict(MISSING_MEAN, gives=-np.log(0.9 * 0.8 * 0.4)),
        "base-ten": dict(
            says="You use logs to base 10.",
            hint="Here log is the natural log: ln on a calculator, and np.log in Python.",
            gives=-np.log10(0.9 * 0.8 * 0.4) / 3,
        ),
        "wrong-class": dict(
            says="You use the loss −log p for every bird, as if all three were Chinstraps.",
            hint="What probability did the model give to Adelie?",
            gives=-np.log(0.9 * 0.2 * 0.6) / 3,
        ),
        "one-class": dict(
            says="You count only the Chinstrap's loss.",
            hint="A bird with y = 0 has a loss too: the second term of the formula.",
            gives=-np.log(0.9) / 3,
        ),
        "extra-half": dict(
            says="You divide by 2m, as in lesson 4.",
            hint="There is no square here, so there is no half to cancel its 2.",
            gives=-np.log(0.9 * 0.8 * 0.4) / 6,
        ),
    },
)
def entropy_by_hand():
    own_species = [0.9, 1 - 0.2, 1 - 0.6]
    return -np.mean(np.log(own_species))


@gdkit.exercise(
    cases=[
        (np.array([0.0, 1.0]), np.array([-1.0, 0.5, 2.0]), np.array([0.0, 0.0, 1.0])),
        (np.array([-0.5, 2.0]), np.array([-2.0, -1.0, 0.5, 1.0]), np.array([1.0, 0.0, 1.0, 1.0])),
        (np.array([1.5, -0.7]), np.array([3.0, -1.5, 0.2, 4.0, 1.0]), np.array([1.0, 0.0, 0.0, 1.0, 1.0])),
        (np.array([0.3, 0.8]), np.arange(-3.0, 5.0), np.array([0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 1.0, 0.0])),
        (np.array([-1.0, 0.5]), np.array([3.0]), np.array([1.0])),
    ],
    hint="Work in three stages: the logits, the probabilities, the errors. Print each for the example.",
    takeaway="The sigmoid is the only difference from the gradient of lesson 4.",
    mistakes={
        "wrong-sign": dict(
            says="You reverse the sign of each error. A step against that gradient would climb.",
            hint="An error is the prediction minus the truth.",
            change={"p - y": "y - p"},
        ),
        "missing-mean": dict(MISSING_MEAN, change={"np.mean": "np.sum"}),
        "no-sigmoid": dict(
            says="You use the logit itself in each error. That is lesson 4's gradient, for a straight line.",
            hint="Turn each logit into a probability first.",
            change={"p - y": "scores - y"},
        ),
        "flipped-sigmoid": dict(
            says="You reverse the sigmoid, so that a high logit gives a low probability.",
            hint="Look at the sign inside exp.",
            change={"np.exp(-scores)": "np.exp(scores)"},
        ),
        "squared-error": dict(
            says="You multiply each error by p(1 − p). That is the gradient of the squared error.",
            hint="With cross-entropy, the log's derivative cancels that factor.",
            change={"p - y": "(p - y) * p * (1 - p)"},
        ),
        "rounded": dict(
            says="You round each probability to 0 or 1 before you take the error.",
            hint="Even a correctly classified bird has a small error. Keep p as it is.",
            change={"p - y": "np.round(p) - y"},
        ),
        "missing-x": dict(
            says="You leave the factor x out of the slope for θ₁.",
            hint="How much does a bird's logit change when θ₁ does?",
            change={"errors * x": "errors"},
        ),
    },
)
def logistic_gradient(theta, x, y):
    scores = theta[0] + theta[1] * x
    p = 1 / (1 + np.exp(-scores))
    errors = p - y
    return np.array([np.mean(errors), np.mean(errors * x)])


@gdkit.exercise(
    cases=[
        (np.array([-2.0, 4.0]), 40.0, 6.0),
        (np.array([3.0, 2.5]), 17.0, 2.0),
        (np.array([1.0, -0.2]), -9.0, 1.5),
    ],
    hint="Find the x at which the logit is 0. Then undo x = (length − mu) / sigma.",
    takeaway="The decision boundary depends only on the ratio of the bias to the weight.",
    mistakes={
        "wrong-sign": dict(
            says="You lose a minus sign, which puts the decision boundary on the wrong side of the mean.",
            hint="Put your x back into θ₀ + θ₁x. Do you get 0?",
            change={"-theta[0]": "theta[0]"},
        ),
        "half-score": dict(
            says="You find where the logit is ½. It is the probability that should be ½.",
            hint="Which logit does the sigmoid turn into ½?",
            change={"-theta[0]": "(0.5 - theta[0])"},
        ),
        "still-standardized": dict(
            says="You leave the decision boundary in standardized units. It should be in millimetres.",
            hint="Undo x = (length − mu) / sigma.",
            change={"mu + sigma * x": "x"},
        ),
        "upside-down": dict(
            says="You divide the weight by the bias. It should be the other way round.",
            hint="Solve θ₀ + θ₁x = 0 one line at a time.",
            change={"-theta[0] / theta[1]": "-theta[1] / theta[0]"},
        ),
    },
)
def boundary_length(theta, mu, sigma):
    x = -theta[0] / theta[1]
    return mu + sigma * x


def is_right_when_unsure(cost, tolerance):
    scores, y = np.array([1.0, -2.0, 0.5, 3.0, -0.2, -1.5, 2.5]), np.array([1.0, 1, 0, 1, 0, 0, 0])
    return np.isclose(cost(scores, y), safe_entropy(scores, y), rtol=tolerance)


def costs_when_sure(cost, *logits):
    """For a Chinstrap with each of these logits, beside an Adelie with the opposite one."""
    with np.errstate(all="ignore"):
        return [cost(np.array([logit, -logit]), np.array([1.0, 0.0])) for logit in logits]


def breaks_only_when_sure(cost):
    return is_right_when_unsure(cost, 1e-7) and not np.isfinite(costs_when_sure(cost, 1000.0, -1000.0)).all()


def has_a_ceiling(cost):
    bad, worse = costs_when_sure(cost, -900.0, -1000.0)
    return is_right_when_unsure(cost, 0.01) and np.isfinite(worse) and bad == worse


@gdkit.exercise(
    cases=[
        (np.array([2.0, -1.0, 0.5]), np.array([1.0, 0.0, 0.0])),
        (np.array([40.0, -3.0]), np.array([1.0, 1.0])),
        (np.array([800.0, -900.0, 1000.0, -850.0]), np.array([0.0, 1.0, 1.0, 0.0])),
        (np.array([1000.0, -1000, 0, 1000, -1000, 2, -5]), np.array([1.0, 1, 1, 0, 0, 0, 1])),
    ],
    hint="For y = 1 the loss is log(1 + exp(−s)). What is it for y = 0?",
    takeaway="This is why the loss functions in libraries such as PyTorch accept logits.",
    mistakes={
        "wrong-class": dict(
            says="You give each bird the loss of the other species.",
            hint="A bird with y = 1 and a high logit should have almost no loss.",
            change={"y == 1": "y == 0"},
        ),
        "one-class": dict(
            says="You use the loss for y = 1 for every bird.",
            hint="For y = 0, a high logit should give a large loss.",
            change={"-scores, scores": "-scores, -scores"},
        ),
        "missing-mean": dict(MISSING_MEAN, change={"np.mean": "np.sum"}),
        "not-finite": dict(
            says="Your function is right for small logits, but a huge logit makes it give inf or nan.",
            hint="Never work out p, or exp of a logit. np.logaddexp(0, t) is log(1 + exp(t)), done safely.",
            when=breaks_only_when_sure,
        ),
        "clipped": dict(
            says="Your loss stops rising: a wrong logit of 1000 costs no more than one of 900.",
            hint="Keeping p away from 0 and 1 hides the nan, but changes J. Work from the logits.",
            when=has_a_ceiling,
        ),
    },
)
def safe_entropy(scores, y):
    against = np.where(y == 1, -scores, scores)
    return np.mean(np.logaddexp(0, against))
