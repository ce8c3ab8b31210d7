"""Lesson 13's exercises."""

import numpy as np

import gdkit

from .graphs import GRAPHS, LOST_UPSTREAM, OVERWRITES, PASS_MISTAKES

NO_UPSTREAM = dict(LOST_UPSTREAM, hint="The chain rule multiplies two factors. The second is upstream.")


def table(rows, columns, period):
    """Small whole numbers, with no row like the next."""
    return np.arange(float(rows * columns)).reshape(rows, columns) % period - period // 2


@gdkit.exercise(
    hint="Forwards, a = 6, b = 9 and J = 18. Backwards, start with ∂J/∂b, and look for every use of w₂.",
    takeaway="w₂ reaches J along three paths, and its derivative is the sum of three contributions.",
    mistakes={
        "one-path": dict(
            says="You leave out at least one of the three contributions to w₂.",
            hint="Three arrows leave w₂: to a, to b and to J. Add what comes back along each.",
            gives=(4, 6),
        ),
        "one-path:only to b": dict(gives=(4, 2)),
        "one-path:only to J": dict(gives=(4, 9)),
        "one-path:not to J": dict(gives=(4, 8)),
        "one-path:not to b": dict(gives=(4, 15)),
        "one-path:not to a": dict(gives=(4, 11)),
        "lost-upstream": dict(
            LOST_UPSTREAM,
            hint="Multiply each local derivative by the derivative of J at the node that the arrow enters.",
            gives=(2, 13),
        ),
    },
)
def backward_by_hand():
    dJ_db = 2  # J = b w₂
    dJ_da = dJ_db  # b = a + w₂ + 1
    return dJ_da * 2, dJ_da * 3 + dJ_db + 9


@gdkit.exercise(
    cases=[(3.0, 4.0, 10.0), (-2.0, 0.5, 3.0), (1.5, -6.0, -2.0), (0.0, 2.0, 0.5)],
    hint="Treat b as a constant, differentiate a × b with respect to a, and multiply by upstream. "
    "Then do the same for b.",
    takeaway="Each input's local derivative is the other input. That is why the forward pass comes first.",
    mistakes={
        "swapped": dict(
            says="You put the two gradients in the wrong order.",
            hint="If a rises by 1, by how much does a × b rise?",
            change={"[b * upstream, a * upstream]": "[a * upstream, b * upstream]"},
        ),
        "lost-upstream": dict(NO_UPSTREAM, change={" * upstream": ""}),
        "rule-of-a-sum": dict(
            says="You use the local derivatives of a + b.",
            hint="The derivative of 4a with respect to a is not 1.",
            change={"b * ": "", "a * ": ""},
        ),
        "added-upstream": dict(
            says="You add the upstream gradient to the local derivative.",
            hint="Along one path, the chain rule multiplies.",
            change={"* upstream": "+ upstream"},
        ),
    },
)
def my_product_rule(a, b, upstream):
    return [b * upstream, a * upstream]


@gdkit.exercise(
    cases=GRAPHS,
    hint="It takes three stages: set every grad to 0, set the last to 1, then go through the nodes from "
    "the end, and add each contribution to source.grad.",
    takeaway="This is backpropagation. It visits each node once, however many parameters there are.",
    mistakes={
        **PASS_MISTAKES,
        "overwrites": dict(OVERWRITES, change={"+=": "="}),
        "nothing-passed": dict(
            says="You give J its grad of 1, but pass nothing back from it.",
            hint="For every node, loop over node.contributions(), and update source.grad.",
            change={"source.grad += gradient": "pass"},
        ),
        "reversed-result": dict(
            says="You return the right grads, but from the last node to the first.",
            hint="nodes.reverse() changes the list itself. reversed(nodes) does not.",
            change={"for node in nodes]": "for node in nodes[::-1]]"},
        ),
        "upstream-twice": dict(
            says="You multiply each contribution by node.grad, although the rule has already done that.",
            hint="gradient is already the local derivative × the upstream gradient. Add it as it is.",
            change={"+= gradient": "+= gradient * node.grad"},
        ),
        "lost-local": dict(
            says="You pass back the node's own grad, and not the contribution that its rule gives.",
            hint="The loop gives you a source and a gradient. Add that gradient.",
            change={"+= gradient": "+= node.grad"},
        ),
    },
)
def my_backward(nodes):
    for node in nodes:
        node.grad = 0
    nodes[-1].grad = 1
    for node in reversed(nodes):
        for source, gradient in node.contributions():
            source.grad += gradient
    return [node.grad for node in nodes]


@gdkit.exercise(
    hint="X has the shape (32, 5), and X @ W has a column for each unit. "
    "For the parameters, count the entries of W, b, V and c.",
    takeaway="The number of points decides the shape of H, but not the number of parameters.",
    mistakes={
        "parameters-left-out": dict(
            says="You leave some of the parameters out of your count.",
            hint="There are four groups: the hidden layer's W and b, and the output's V and c.",
            gives=(5, 10, 32, 10, 60),
        ),
        "parameters-left-out:c": dict(gives=(5, 10, 32, 10, 70)),
        "four-for-each-unit": dict(
            says="You count 4 parameters for each unit. That is right only with 2 features.",
            hint="Each unit has a weight for every feature, a bias, and a weight in V.",
            gives=(5, 10, 32, 10, 41),
        ),
        "transposed": dict(
            says="You swap the rows and columns of W.",
            hint="In X @ W, the number of columns of X must equal the number of rows of W.",
            gives=(10, 5, 32, 10, 71),
        ),
    },
)
def shapes_by_hand():
    points, features, units = 32, 5, 10
    parameters = features * units + units + units + 1
    return [features, units, points, units, parameters]


@gdkit.exercise(
    cases=[
        (
            np.array([[1.0, 2.0], [3.0, 5.0]]),
            np.array([[2.0, -1.0], [0.0, 4.0]]),
            np.array([[1.0, -3.0], [2.0, 1.0]]),
        ),
        (table(3, 2, 5), np.array([[2.0], [-3.0]]), np.array([[0.5], [-2.0], [1.0]])),
        (np.array([[2.0, -1.0]]), table(2, 3, 7), np.array([[-1.0, 2.0, 3.0]])),
        (table(7, 6, 5), table(6, 8, 7), table(7, 8, 9)),
    ],
    hint="The first gradient has the shape of X, and the second that of W. Each is one matrix product.",
    takeaway="Two matrix products backwards, for one forwards. The cost grows no faster than J's own.",
    mistakes={
        "missing-transpose": dict(
            says="You leave out a transpose, so that a product adds up over the wrong index.",
            hint="Square arrays hide this. Write down the shapes for 200 points, 2 inputs and 8 units.",
            change={"W.T": "W"},
        ),
        "missing-transpose:of X": dict(change={"X.T": "X"}),
        "transposed": dict(
            says="You swap the rows and columns of the gradient for W.",
            hint="Like W, it needs a row for each input and a column for each unit.",
            change={"X.T @ upstream": "upstream.T @ X"},
        ),
        "transposed:for X": dict(
            says="You swap the rows and columns of the gradient for X.",
            hint="Like X, it needs a row for each point and a column for each input.",
            change={"upstream @ W.T": "W @ upstream.T"},
        ),
        "swapped": dict(
            says="You put the two gradients in the wrong order.",
            hint="The gradient for X comes first.",
            change={"for_X, for_W]": "for_W, for_X]"},
        ),
        "entry-by-entry": dict(
            says="You use *, which multiplies entry by entry and adds nothing up.",
            hint="A sum of products is a matrix product, which is written @.",
            change={" @ ": " * "},
        ),
        "extra-mean": dict(
            says="You take a mean over the points, where the chain rule has a sum.",
            hint="The loss's factor 1/m is already inside upstream. Don't divide by m again.",
            change={"X.T @ upstream": "X.T @ upstream / len(X)"},
        ),
    },
)
def my_matmul_rule(X, W, upstream):
    for_X = upstream @ W.T
    for_W = X.T @ upstream
    return [for_X, for_W]


@gdkit.exercise(
    cases=[
        np.array([[1.0, -3.0], [2.0, 1.0], [4.0, 0.5]]),
        np.array([[-1.0, 2.0, 3.0]]),
        np.array([[0.5], [-2.0]]),
        table(7, 8, 9),
        np.array([2.0, 5.0, -1.0]),  # one number is broadcast too, as b is in w * x + b
    ],
    hint="The result needs one number for each column of upstream.",
    takeaway="A value that is copied in the forward pass receives a sum in the backward pass.",
    mistakes={
        "not-summed": dict(
            says="You don't add up the rows, so that the result still has a row for each point.",
            hint="Every point uses the same bias, so their contributions add up.",
            change={".sum(axis=0)": ""},
        ),
        "wrong-axis": dict(
            says="You add up along the wrong axis. The bias needs one sum for each unit.",
            hint="Add up over the points, which are the rows: axis=0.",
            change={"axis=0": "axis=1"},
        ),
        "wrong-axis:everything": dict(
            says="You add up all of upstream into one number. The bias needs one sum for each unit.",
            change={"axis=0": ""},
        ),
        "extra-mean": dict(
            says="You take a mean over the points, where the chain rule has a sum.",
            hint="The loss's factor 1/m is already inside upstream. Don't divide by m again.",
            change={".sum": ".mean"},
        ),
        "in-a-list": dict(
            says="You put the gradient in a list, as the other rules do.",
            hint="This rule returns the sums alone, with no square brackets round them.",
            change={"upstream.sum(axis=0)": "[upstream.sum(axis=0)]"},
        ),
    },
)
def my_bias_rule(upstream):
    return upstream.sum(axis=0)


@gdkit.exercise(
    cases=[
        (np.array([0.5, -1.2]), np.array([2.0, 3.0])),
        (np.array([[3.0, 0.0], [-0.4, 1.0]]), np.array([[1.0, -3.0], [2.0, 0.5]])),
        (table(7, 8, 5) / 3, table(7, 8, 9)),
    ],
    hint="Work out h = np.tanh(z). Write the local derivative in terms of h, and multiply by upstream.",
    takeaway="Far from z = 0 the local derivative is almost 0, so such a unit passes almost nothing back.",
    mistakes={
        "input-for-output": dict(
            says="You use 1 − z². The formula needs the output of tanh, and not its input.",
            hint="Work out h = np.tanh(z) first.",
            change={"h**2": "z**2"},
        ),
        "square-inside": dict(
            says="You square z, and then take tanh. Take tanh first, and square the result.",
            hint="Work out h = np.tanh(z), and then use h ** 2.",
            change={"h**2": "np.tanh(z**2)"},
        ),
        "no-square": dict(
            says="You use 1 − tanh(z), without the square.",
            hint="The slope of tanh is the same at z and at −z.",
            change={"h**2": "h"},
        ),
        "sigmoid-slope": dict(
            says="You use h(1 − h). That is the derivative of lesson 12's sigmoid, and not of tanh.",
            hint="At z = 0, tanh has the value 0 and the slope 1.",
            change={"1 - h**2": "h * (1 - h)"},
        ),
        "lost-upstream": dict(NO_UPSTREAM, change={" * upstream": ""}),
        "no-list": dict(
            says="You return the gradient alone, and not in a list.",
            hint="A rule returns a list, with one gradient for each input. Put square brackets round it.",
            change={"return [": "return (", "upstream]": "upstream)"},
        ),
        "precedence": dict(
            says="You multiply only the square by upstream, and not the whole local derivative.",
            hint="Python multiplies before it subtracts. Use brackets.",
            change={"(1 - h**2)": "1 - h**2"},
        ),
    },
)
def my_tanh_rule(z, upstream):
    h = np.tanh(z)
    return [(1 - h**2) * upstream]
