"""Lesson 13's exercises."""

import numpy as np

import gdkit


class Node:
    """Like the lesson's Node, with a name so that an example can be read."""

    def __init__(self, name, value, links=(), grad=0):
        self.name, self.value, self.links, self.grad = name, value, list(links), grad

    def __repr__(self):
        links = ", ".join(f"({source.name}, {local})" for source, local in self.links)
        return f"<{self.name}: grad {self.grad}" + (f", links [{links}]>" if links else ">")


class NodeWithInputs(Node):
    """For an example that holds one node, and so must show its inputs' grads too."""

    def __repr__(self):
        return f"<{self.name}: grad {self.grad}, links {self.links}>"


def product(name, a, b, grad=0, kind=Node):
    return kind(name, a.value * b.value, [(a, b.value), (b, a.value)], grad)


def one_product(a, b, upstream):
    return product("c", a, b, upstream, NodeWithInputs)


def one_square(a, upstream):
    return one_product(a, a, upstream)


def chain():
    """J = (w x) v."""
    w, x, v = Node("w", 2), Node("x", 3), Node("v", 5)
    a = product("a", w, x)
    return [w, x, a, v, product("J", a, v)]


def fork(first, second, old_grads=(0, 0, 0, 0, 0)):
    """J = (w₁w₂ + w₁)²."""
    w1, w2 = Node("w1", first), Node("w2", second)
    a = product("a", w1, w2)
    b = Node("b", a.value + w1.value, [(a, 1), (w1, 1)])
    nodes = [w1, w2, a, b, product("J", b, b)]
    for node, grad in zip(nodes, old_grads, strict=True):
        node.grad = grad
    return nodes


OVERWRITES = dict(
    says="Each contribution replaces what the input's grad held before. It should be added to it.",
    hint="A value that is used twice receives two contributions. Use += and not =.",
)
LOST_UPSTREAM = dict(
    says="You passed back the local derivative alone. The upstream gradient is missing.",
    hint="The chain rule multiplies two factors. The second one is the grad of the node itself.",
)


@gdkit.exercise(
    hint="Forwards, a = 6, b = 9 and J = 18. Backwards, start with ∂J/∂b, and look for every use of w₂.",
    takeaway="w₂ reaches J along three paths, and its derivative is the sum of three contributions.",
    mistakes={
        "one-path": dict(
            says="w₂ is used three times, and you have left out at least one of its contributions.",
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
    cases=[(3.0, 4.0), (-2.0, 0.5), (1.5, -6.0)],
    hint="Treat b as a constant, and differentiate a × b with respect to a. Then do the reverse.",
    takeaway="Each input's local derivative is the other input. That is why the forward pass comes first.",
    mistakes={
        "swapped": dict(
            says="Your two local derivatives are in the wrong order.",
            hint="If a rises by 1, by how much does a × b rise?",
            change={"[b, a]": "[a, b]"},
        ),
        "rule-of-a-sum": dict(
            says="Those are the local derivatives of a + b.",
            hint="The derivative of 4a with respect to a is not 1.",
            change={"[b, a]": "[1, 1]"},
        ),
    },
)
def product_rule(a, b):
    return a * b, [b, a]


@gdkit.exercise(
    cases=[
        one_product(Node("a", 3), Node("b", 4), upstream=10),
        one_product(Node("a", 3, grad=100), Node("b", -4, grad=7), upstream=2),
        one_square(Node("a", 5), upstream=-3),
    ],
    hint="Add (local derivative) × (upstream gradient) to source.grad itself, inside the loop. "
    "Make the list of grads after the loop.",
    takeaway="That one line is the chain rule, for every operation that there is.",
    mistakes={
        "overwrites": dict(OVERWRITES, change={"+=": "="}),
        "lost-upstream": dict(LOST_UPSTREAM, change={"local * node.grad": "local"}),
        "lost-local": dict(
            says="You passed back the upstream gradient alone. The local derivative is missing.",
            hint="That is right only for a sum, whose local derivatives are 1.",
            change={"local * node.grad": "node.grad"},
        ),
        "value-for-grad": dict(
            says="You multiplied by the node's value, and not by its upstream gradient.",
            hint="node.value comes from the forward pass. The derivative of J is in node.grad.",
            change={"node.grad": "node.value"},
        ),
    },
)
def pass_back(node):
    for source, local in node.links:
        source.grad += local * node.grad
    return [source.grad for source, local in node.links]


EACH_LINK = "for source, local in node.links: source.grad"


@gdkit.exercise(
    cases=[chain(), fork(3, 4), fork(-1, 2, old_grads=(150, 90, 30, 30, 1))],
    hint="It takes three stages: set every grad to 0, set the last to 1, then call pass_back on each node.",
    takeaway="This is backpropagation. It visits each node once, however many parameters there are.",
    mistakes={
        "wrong-order": dict(
            says="You visit the nodes from first to last. A node then passes its grad back before it has "
            "received it.",
            hint="Start at J. reversed(nodes) goes through a list from its end.",
            change={"reversed(nodes)": "nodes"},
        ),
        "never-reset": dict(
            says="It works on new nodes. But these nodes still hold the grads of an earlier backward pass, "
            "and you added to them.",
            hint="Before anything else, set every node's grad to 0.",
            change={"node.grad = 0": "pass"},
        ),
        "no-start": dict(
            says="Every grad is 0, because the backward pass had nothing to start from.",
            hint="What is ∂J/∂J? Store it in the last node, after the reset.",
            change={"nodes[-1].grad = 1": "nodes[-1].grad = 0"},
        ),
        "nothing-passed": dict(
            says="J has its grad of 1, but nothing was passed back from it.",
            hint="Call pass_back on every node. It must work first, so finish Exercise 3.",
            change={"pass_back(node)": "pass"},
        ),
        "starts-from-value": dict(
            says="You started from the value of J, so every derivative is J times too large.",
            hint="If J rises by 1, by how much does J rise?",
            change={"nodes[-1].grad = 1": "nodes[-1].grad = nodes[-1].value"},
        ),
        "overwrites": dict(OVERWRITES, change={"pass_back(node)": f"{EACH_LINK} = local * node.grad"}),
        "lost-upstream": dict(LOST_UPSTREAM, change={"pass_back(node)": f"{EACH_LINK} += local"}),
    },
)
def backward(nodes):
    for node in nodes:
        node.grad = 0
    nodes[-1].grad = 1
    for node in reversed(nodes):
        pass_back(node)
    return [node.grad for node in nodes]


@gdkit.exercise(
    cases=[0.5, -1.2, 3.0],
    hint="The value is h = tanh(z). Write the local derivative in terms of h.",
    takeaway="Far from z = 0 the local derivative is almost 0, so such a unit passes almost nothing back.",
    mistakes={
        "input-for-output": dict(
            says="You used 1 − z². The formula needs the output of tanh, and not its input.",
            hint="Work out h = tanh(z) first.",
            change={"h**2": "z**2"},
        ),
        "square-inside": dict(
            says="You squared z, and then took tanh. Take tanh first, and square the result.",
            hint="Work out h = tanh(z), and then use h ** 2.",
            change={"h**2": "np.tanh(z**2)"},
        ),
        "no-square": dict(
            says="You used 1 − tanh(z). The square is missing.",
            hint="The slope of tanh is the same at z and at −z.",
            change={"h**2": "h"},
        ),
        "sigmoid-slope": dict(
            says="h(1 − h) is the derivative of lesson 12's sigmoid, and not of tanh.",
            hint="At z = 0, tanh has the value 0 and the slope 1.",
            change={"1 - h**2": "h * (1 - h)"},
        ),
    },
)
def tanh_rule(z):
    h = np.tanh(z)
    return h, [1 - h**2]


@gdkit.exercise(
    hint="X has the shape (32, 5), and X @ W has a column for each unit. "
    "For the parameters, count the entries of W, b, V and c.",
    takeaway="The number of points decides the shape of H, but not the number of parameters.",
    mistakes={
        "parameters-left-out": dict(
            says="Your count leaves out some of the parameters.",
            hint="There are four groups: the hidden layer's W and b, and the output's V and c.",
            gives=(5, 10, 32, 10, 60),
        ),
        "parameters-left-out:c": dict(gives=(5, 10, 32, 10, 70)),
        "four-for-each-unit": dict(
            says="You counted 4 parameters for each unit. That is right only with 2 features.",
            hint="Each unit has a weight for every feature, a bias, and a weight in V.",
            gives=(5, 10, 32, 10, 41),
        ),
        "transposed": dict(
            says="The rows and columns of W have changed places.",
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
        (
            np.array([[1.0, -2.0], [0.5, 3.0], [-1.0, 4.0]]),
            np.array([[2.0], [-3.0]]),
            np.array([[0.5], [-2.0], [1.0]]),
        ),
        (
            np.array([[2.0, -1.0]]),
            np.array([[1.0, 0.5, -2.0], [3.0, -1.0, 4.0]]),
            np.array([[-1.0, 2.0, 3.0]]),
        ),
    ],
    hint="dX has the shape of X, dW that of W, and db has one entry for each unit. Print the shapes.",
    takeaway="Two matrix products backwards, for one forwards. The cost grows no faster than J's own.",
    mistakes={
        "missing-transpose": dict(
            says="A transpose is missing, so one of your products adds up over the wrong index.",
            hint="Square arrays hide this. Write down the shapes for 200 points, 2 inputs and 8 units.",
            change={"W.T": "W"},
        ),
        "missing-transpose:of X": dict(change={"X.T": "X"}),
        "transposed": dict(
            says="Your dW has the right numbers, but its rows and columns have changed places.",
            hint="Like W, it needs a row for each input and a column for each unit.",
            change={"X.T @ dZ": "dZ.T @ X"},
        ),
        "entry-by-entry": dict(
            says="You used *, which multiplies entry by entry and adds nothing up.",
            hint="A sum of products is a matrix product, which is written @.",
            change={" @ ": " * "},
        ),
        "not-summed": dict(
            says="Your db still has a row for each point.",
            hint="Every point uses the same bias, so their contributions add up.",
            change={"dZ.sum(axis=0)": "dZ"},
        ),
        "wrong-axis": dict(
            says="Your db does not have one sum for each unit.",
            hint="Add up over the points, which are the rows: axis=0.",
            change={"axis=0": "axis=1"},
        ),
        "wrong-axis:everything": dict(change={"axis=0": ""}),
        "extra-mean": dict(
            says="You took a mean over the points, where the chain rule has a sum.",
            hint="The loss's factor 1/m is already inside dZ. Don't divide by m again.",
            change={"dZ.sum": "dZ.mean"},
        ),
        "extra-mean:in dW": dict(change={"X.T @ dZ": "X.T @ dZ / len(X)"}),
    },
)
def layer_backward(X, W, dZ):
    dX = dZ @ W.T
    dW = X.T @ dZ
    db = dZ.sum(axis=0)
    return dX, dW, db
