"""Lesson 11's exercises."""

import numpy as np

import gdkit


@gdkit.exercise(
    cases=[
        (np.array([2.0, 0.5]), np.array([0.0, 2.0]), np.array([1.0, 4.0])),
        (np.array([9.0, -0.3]), np.array([0.5, 1.0, 3.0, 7.0]), np.array([9.0, 6.0, 5.0, 2.0])),
        (np.array([-3.0, 0.2]), np.array([-4.0, -1.0, 2.5]), np.array([-2.0, 1.0, -6.0])),
        (np.array([1.5, 0.1]), np.arange(7.0), np.array([1.0, 2.0, 1.5, 3.0, 2.0, 4.0, 3.5])),
        (np.array([4.0, -1.0]), np.array([0.5]), np.array([3.0])),
    ],
    hint="Differentiate a·exp(b·t) with respect to a, and then with respect to b.",
    takeaway="For any model, ∂J/∂θⱼ is the mean of each error times that row's ∂h/∂θⱼ.",
    mistakes={
        "wrong-sign": dict(
            says="You reverse the sign of each error. A step against that gradient would climb.",
            hint="An error is the prediction minus the measurement.",
            change={"a * growth - y": "y - a * growth"},
        ),
        "missing-mean": dict(
            says="You add up the rows, but don't divide by how many there are.",
            hint="J is a mean, so its slopes are means too.",
            change={"np.mean": "np.sum"},
        ),
        "missing-t": dict(
            says="You leave the factor t out of the slope for b.",
            hint="Use the chain rule. What is the derivative of the exponent b·t with respect to b?",
            change={"a * t * growth": "a * growth"},
        ),
        "wrong-variable": dict(
            says="You differentiate with respect to t. The data are fixed: it is b that moves.",
            hint="Treat t as a constant, such as 3. What is the derivative of exp(3b)?",
            change={"a * t * growth": "a * b * growth"},
        ),
        "missing-a": dict(
            says="You leave the factor a out of the slope for b.",
            hint="A constant factor stays when you differentiate.",
            change={"a * t * growth": "t * growth"},
        ),
        "kept-280": dict(
            says="You add 280 to each prediction. This exercise's model has no 280.",
            hint="Here h(t) is only a·exp(b·t).",
            change={"a * growth - y": "280 + a * growth - y"},
        ),
        "line-gradient": dict(
            says="You multiply the errors by 1 and by t. Those are the slopes of a straight line.",
            hint="How much does this curve's prediction change with a? And with b?",
            change={"errors * growth": "errors", "a * t * growth": "t"},
        ),
    },
)
def exponential_gradient(theta, t, y):
    a, b = theta
    growth = np.exp(b * t)
    errors = a * growth - y
    return np.array([np.mean(errors * growth), np.mean(errors * a * t * growth)])


@gdkit.exercise(
    cases=[
        (np.array([50.0, 1.0]), np.array([2.0, 30.0]), 0.1, np.array([10.0, 0.5])),
        (np.array([-4.0, 0.2, 7.0]), np.array([-3.0, 80.0, 0.5]), 0.3, np.array([2.0, 0.1, 5.0])),
        (np.arange(7.0), np.array([1.0, -2, 3, 0, 5, -6, 7]), 0.02, np.array([3.0, 1, 0.5, 2, 10, 0.2, 4])),
        (np.array([0.03]), np.array([-500.0]), 0.2, np.array([0.01])),
    ],
    hint="Convert θ to v, move v against its own gradient, and convert the new v back to θ.",
    takeaway="The scale is used twice. So each parameter has its own learning rate: α × its scale².",
    mistakes={
        "gradient-not-scaled": dict(
            says="You move v with the gradient for θ, so that the scale is used only once.",
            hint="When v moves by 1, θ moves by scale. How much steeper does that make J?",
            change={"scale * gradient": "gradient"},
        ),
        "scale-cancels": dict(
            says="You take a plain step, in which the scale is missing or cancels out.",
            hint="θ = scale × v. Does the chain rule multiply the gradient by scale, or divide it?",
            change={"scale * gradient": "gradient / scale"},
        ),
        "upside-down": dict(
            says="You divide by the scale where you should multiply by it.",
            hint="v is θ / scale, not θ × scale.",
            like=lambda theta, gradient, alpha, scale: theta - alpha * gradient / scale**2,
        ),
        "still-scaled": dict(
            says="You return the new v. The model needs θ.",
            hint="Convert back at the end.",
            change={"return scale * v": "return v"},
        ),
        "wrong-sign": dict(
            says="You step uphill.",
            hint="Step against the gradient.",
            change={"v - alpha": "v + alpha"},
        ),
    },
)
def scaled_step(theta, gradient, alpha, scale):
    v = theta / scale
    v = v - alpha * scale * gradient
    return scale * v


@gdkit.exercise(
    cases=[
        (np.arange(4.0), np.array([1.0, 3.0, 2.0, 7.0]), np.array([True, False, True, False]), 1),
        (np.arange(-3.0, 5.0), np.array([9.0, 3, -2, 0, -1, 5, 8, 20]), np.arange(8) % 3 != 1, 2),
        (
            np.arange(6.0),
            np.array([2.0, 1, 5, 4, 9, 7]),
            np.array([False, True, True, False, True, False]),
            1,
        ),
        (np.arange(-8, 9) / 8, np.arange(17.0) ** 2 % 7, np.arange(17) % 2 == 0, 6),
    ],
    hint="Fit to x[train] and y[train]. Then take half the mean squared error of the other rows.",
    takeaway="The fit never saw the validation rows, so their cost shows how it does on new data.",
    mistakes={
        "leak": dict(
            says="You fit to every row, so that the model has already seen the validation set.",
            hint="Which rows may np.polyfit be given?",
            change={"x[train], y[train]": "x, y"},
        ),
        "leak:held-out": dict(
            says="You fit to the validation rows. They must be used only to judge the fit.",
            change={"x[train], y[train]": "x[~train], y[~train]"},
        ),
        "swapped-sets": dict(
            says="You fit to the validation rows, and take the cost on the training rows.",
            hint="train is True for the rows to fit. ~train is True for the other rows.",
            change={"    coefficients =": "    train = ~train\n    coefficients ="},
        ),
        "training-cost": dict(
            says="You take the cost on the training rows. That makes a fit look better than it is.",
            hint="~train is True for the other rows.",
            change={"~train": "train"},
        ),
        "judged-on-all": dict(
            says="You take the cost over every row, including the training rows.",
            hint="~train is True for the validation rows only.",
            change={"[~train]": ""},
        ),
        "missing-half": dict(
            says="You leave out the ½ in the cost.",
            hint="J is half the mean squared error.",
            change={" / 2": ""},
        ),
    },
)
def held_out_score(x, y, train, degree):
    coefficients = np.polyfit(x[train], y[train], degree)
    return np.mean((np.polyval(coefficients, x[~train]) - y[~train]) ** 2) / 2


@gdkit.exercise(
    hint="Differentiate the penalty, add that to the gradient, and then take an ordinary step.",
    takeaway="Weight decay multiplied θ₁ by 1 − αλ = 0.95, and did not affect θ₀.",
    mistakes={
        "penalized-intercept": dict(
            says="You penalize θ₀ too. That would pull the whole curve towards zero.",
            hint="Which parameters appear in the penalty?",
            gives=(4.65, 3.25),
        ),
        "no-penalty": dict(
            says="You leave out the penalty.",
            hint="The penalty is part of the cost, so its slope is part of the gradient.",
            gives=(4.9, 3.4),
        ),
        "wrong-sign": dict(
            says="You give the penalty's slope the wrong sign, so that it pushes θ₁ away from zero.",
            hint="Add the penalty's slope to the gradient, and step against the total.",
            gives=(4.9, 3.55),
        ),
        "wrong-factor": dict(
            says="You use 2λθ₁ as the penalty's slope, which is twice too large.",
            hint="The 2 from the square cancels the half.",
            gives=(4.9, 3.1),
        ),
        "wrong-factor:half": dict(
            says="You use λθ₁/2 as the penalty's slope, which is half what it should be.", gives=(4.9, 3.325)
        ),
        "not-differentiated": dict(
            says="You add the penalty itself to the gradient. You need its slope.",
            hint="What is the derivative of (λ/2)θ₁²?",
            gives=(4.9, 3.175),
        ),
        "missing-alpha": dict(
            says="You don't multiply the penalty's slope by α.",
            hint="α multiplies the whole gradient.",
            gives=(4.9, 1.9),
        ),
    },
)
def ridge_by_hand():
    new_theta_0 = 5 - 0.1 * 1
    new_theta_1 = 3 - 0.1 * (-4 + 0.5 * 3)
    return new_theta_0, new_theta_1
