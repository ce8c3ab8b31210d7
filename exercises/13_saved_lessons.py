"""Exercises that only lesson 13 of release 0.3 and 0.4 has. Students have saved it, so they must stay."""

import numpy as np

import gdkit

from .graphs import GRAPHS, LOST_UPSTREAM, OVERWRITES, PASS_MISTAKES, Node, product


class NodeWithInputs(Node):
    """For an example that holds one node, and so must show its inputs' grads too."""

    def __repr__(self):
        return f"<{self.name}: grad {self.grad}, links {self.links}>"


def one_product(a, b, upstream):
    return product("c", a, b, upstream, NodeWithInputs)


def one_square(a, upstream):
    return one_product(a, a, upstream)


def weighted_sum(weights, upstream):
    links = [(Node(f"x{i}", 1, grad=i), weight) for i, weight in enumerate(weights, start=1)]
    return NodeWithInputs("s", sum(weights), links, upstream)


@gdkit.exercise(
    cases=[(3.0, 4.0), (-2.0, 0.5), (1.5, -6.0), (0.0, 2.0)],
    hint="Treat b as a constant, and differentiate a × b with respect to a. Then do the reverse.",
    takeaway="Each input's local derivative is the other input. That is why the forward pass comes first.",
    mistakes={
        "swapped": dict(
            says="You put the two local derivatives in the wrong order.",
            hint="If a rises by 1, by how much does a × b rise?",
            change={"[b, a]": "[a, b]"},
        ),
        "rule-of-a-sum": dict(
            says="You use the local derivatives of a + b.",
            hint="The derivative of 4a with respect to a is not 1.",
            change={"[b, a]": "[1, 1]"},
        ),
    },
)
def product_rule(a, b):
    return a * b, [b, a]


def updates_one_input(pass_back):
    node = weighted_sum([2, 3, 4], upstream=10)
    before = [(source, source.grad) for source, _ in node.links]
    pass_back(node)
    return sum(source.grad != old for source, old in before) == 1


def listed_inside_the_loop(node):
    grads = []
    for source, local in node.links:
        source.grad += local * node.grad
        grads.append(source.grad)
    return grads


@gdkit.exercise(
    cases=[
        one_product(Node("a", 3), Node("b", 4), upstream=10),
        one_product(Node("a", 3, grad=100), Node("b", -4, grad=7), upstream=2),
        one_square(Node("a", 5), upstream=-3),
        weighted_sum([-4], upstream=0.5),
        weighted_sum([2, -1, 3, 0.5, -2, 4], upstream=3),
        NodeWithInputs("w", 2, grad=5),  # a parameter has no inputs, and backward passes it in too
    ],
    hint="Add (local derivative) × (upstream gradient) to source.grad itself, inside the loop. "
    "Make the list of grads after the loop.",
    takeaway="That one line is the chain rule, for every operation that there is.",
    mistakes={
        "overwrites": dict(OVERWRITES, change={"+=": "="}),
        "lost-upstream": dict(LOST_UPSTREAM, change={"local * node.grad": "local"}),
        "lost-local": dict(
            says="You pass back the upstream gradient alone, without the local derivative.",
            hint="That is right only for a sum, whose local derivatives are 1.",
            change={"local * node.grad": "node.grad"},
        ),
        "value-for-grad": dict(
            says="You multiply by the node's value, and not by its upstream gradient.",
            hint="node.value comes from the forward pass. The derivative of J is in node.grad.",
            change={"node.grad": "node.value"},
        ),
        "one-input": dict(
            says="Your function changes the grad of only one of the node's inputs.",
            hint="Look at the indentation. The update belongs inside the loop, and the return after it.",
            when=updates_one_input,
        ),
        "listed-too-soon": dict(
            says="You list each grad inside the loop. An input that is used twice is then not finished.",
            hint="Make the list after the loop has finished.",
            like=listed_inside_the_loop,
        ),
    },
)
def pass_back(node):
    for source, local in node.links:
        source.grad += local * node.grad
    return [source.grad for source, local in node.links]


EACH_LINK = "for source, local in node.links: source.grad"


@gdkit.exercise(
    cases=GRAPHS,
    hint="It takes three stages: set every grad to 0, set the last to 1, then call pass_back on each node.",
    takeaway="This is backpropagation. It visits each node once, however many parameters there are.",
    mistakes={
        **PASS_MISTAKES,
        "nothing-passed": dict(
            says="You give J its grad of 1, but pass nothing back from it.",
            hint="Call pass_back on every node, before you return. It must work, so finish Exercise 3 first.",
            change={"pass_back(node)": "pass"},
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
    hint="The value is h = np.tanh(z). Write the local derivative in terms of h.",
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
    },
)
def tanh_rule(z):
    h = np.tanh(z)
    return h, [1 - h**2]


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
        (
            np.arange(42.0).reshape(7, 6) % 5 - 2,
            np.arange(48.0).reshape(6, 8) % 7 - 3,
            np.arange(56.0).reshape(7, 8) % 9 - 4,
        ),
    ],
    hint="dX has the shape of X, dW that of W, and db has one entry for each unit. Print the shapes.",
    takeaway="Two matrix products backwards, for one forwards. The cost grows no faster than J's own.",
    mistakes={
        "missing-transpose": dict(
            says="You leave out a transpose, so that a product adds up over the wrong index.",
            hint="Square arrays hide this. Write down the shapes for 200 points, 2 inputs and 8 units.",
            change={"W.T": "W"},
        ),
        "missing-transpose:of X": dict(change={"X.T": "X"}),
        "transposed": dict(
            says="You swap the rows and columns of dW.",
            hint="Like W, it needs a row for each input and a column for each unit.",
            change={"X.T @ dZ": "dZ.T @ X"},
        ),
        "entry-by-entry": dict(
            says="You use *, which multiplies entry by entry and adds nothing up.",
            hint="A sum of products is a matrix product, which is written @.",
            change={" @ ": " * "},
        ),
        "not-summed": dict(
            says="You don't add up the rows of dZ, so that db still has a row for each point.",
            hint="Every point uses the same bias, so their contributions add up.",
            change={"dZ.sum(axis=0)": "dZ"},
        ),
        "wrong-axis": dict(
            says="You add up dZ along the wrong axis. db needs one sum for each unit.",
            hint="Add up over the points, which are the rows: axis=0.",
            change={"axis=0": "axis=1"},
        ),
        "wrong-axis:everything": dict(
            says="You add up all of dZ into one number. db needs one sum for each unit.",
            change={"axis=0": ""},
        ),
        "extra-mean": dict(
            says="You take a mean over the points, where the chain rule has a sum.",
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
