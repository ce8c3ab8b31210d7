"""Lesson 13's exercises."""

from itertools import groupby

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


def weighted_sum(weights, upstream):
    links = [(Node(f"x{i}", 1, grad=i), weight) for i, weight in enumerate(weights, start=1)]
    return NodeWithInputs("s", sum(weights), links, upstream)


def polynomial(x, coefficients, old_grad):
    """J = ((c₀x + c₁)x + c₂)x + …, a long graph that uses x again and again."""
    nodes = [Node("x", x), Node("c0", coefficients[0])]
    for i, value in enumerate(coefficients[1:], start=1):
        a, c = product(f"a{i}", nodes[-1], nodes[0]), Node(f"c{i}", value)
        nodes += [a, c, Node(f"b{i}", a.value + value, [(a, 1), (c, 1)])]
    nodes[-1].name = "J"
    for node in nodes:
        node.grad = old_grad
    return nodes


def square(value):
    w = Node("w", value)
    return [w, product("J", w, w)]


def watch(backward):
    """Run it on `chain`. Returns the nodes whose links it follows, in order, and each grad it gives J."""
    visits, grads_of_J = [], []

    class Watched(Node):
        def __getattribute__(self, attribute):
            value = super().__getattribute__(attribute)
            if attribute == "links" and value:
                visits.append(self.name)
            return value

        def __setattr__(self, attribute, value):
            if attribute == "grad" and self.name == "J":
                grads_of_J.append(value)
            super().__setattr__(attribute, value)

    nodes = chain()
    for node in nodes:
        node.__class__ = Watched
    backward(nodes)
    return [name for name, _ in groupby(visits)], grads_of_J


def goes_forwards(backward):
    return watch(backward)[0] == ["a", "J"]


def visits_only_J(backward):
    return watch(backward)[0] == ["J"]


def never_starts(backward):
    return 1 not in watch(backward)[1]


def clears_the_start(backward):
    grads_of_J = watch(backward)[1]
    return 1 in grads_of_J and grads_of_J[-1] == 0


OVERWRITES = dict(
    says="You replace what the input's grad held before. Each contribution should be added to it.",
    hint="A value that is used twice receives two contributions. Use += and not =.",
)
LOST_UPSTREAM = dict(
    says="You pass back the local derivative alone, without the upstream gradient.",
    hint="The chain rule multiplies two factors. The second one is the grad of the node itself.",
)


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
    cases=[
        chain(),
        fork(3, 4),
        fork(-1, 2, old_grads=(150, 90, 30, 30, 1)),
        square(-3),
        polynomial(2, [3, -1, 4, -5], old_grad=7),
    ],
    hint="It takes three stages: set every grad to 0, set the last to 1, then call pass_back on each node.",
    takeaway="This is backpropagation. It visits each node once, however many parameters there are.",
    mistakes={
        "wrong-order": dict(
            says="You visit the nodes from first to last. A node then passes its grad back before it has "
            "received it.",
            hint="Start at J. reversed(nodes) goes through a list from its end.",
            change={"reversed(nodes)": "nodes"},
            when=goes_forwards,
        ),
        "stops-early": dict(
            says="Only the last node, J, passes its grad back. Your function ends before the others do.",
            hint="Every node needs its turn. If you have a loop for that, is your return inside it?",
            change={"    return": "        return"},
            when=visits_only_J,
        ),
        "never-reset": dict(
            says="You don't clear the grads that an earlier backward pass left in the nodes.",
            hint="Before anything else, set every node's grad to 0.",
            change={"node.grad = 0": "pass"},
        ),
        "no-start": dict(
            says="You never set the grad of J to 1, so the backward pass has nothing to start from.",
            hint="What is ∂J/∂J? Store it in the last node, after the reset.",
            change={"nodes[-1].grad = 1": "nodes[-1].grad = 0"},
            when=never_starts,
        ),
        "reset-too-late": dict(
            says="You set the grad of J to 1, but later you set it to 0 again.",
            hint="Clear the old grads first, and only once. Then give J its grad.",
            change={"nodes[-1].grad = 1": "nodes[-1].grad = 0"},
            when=clears_the_start,
        ),
        "nothing-passed": dict(
            says="You give J its grad of 1, but pass nothing back from it.",
            hint="Call pass_back on every node, before you return. It must work, so finish Exercise 3 first.",
            change={"pass_back(node)": "pass"},
        ),
        "starts-from-value": dict(
            says="You start from the value of J. That multiplies every derivative by J.",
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
            says="You use 1 − z². The formula needs the output of tanh, and not its input.",
            hint="Work out h = tanh(z) first.",
            change={"h**2": "z**2"},
        ),
        "square-inside": dict(
            says="You square z, and then take tanh. Take tanh first, and square the result.",
            hint="Work out h = tanh(z), and then use h ** 2.",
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
