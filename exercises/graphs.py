"""Small computational graphs on which to try a backward pass, and the mistakes that they show."""

from itertools import groupby


class Node:
    """Like the lesson's Node, with a name so that an example can be read."""

    def __init__(self, name, value, links=(), grad=0):
        self.name, self.value, self.links, self.grad = name, value, list(links), grad

    @property
    def inputs(self):
        return [source for source, _ in self.links]

    def contributions(self):
        return [(source, local * self.grad) for source, local in self.links]

    def __repr__(self):
        links = ", ".join(f"({source.name}, {local})" for source, local in self.links)
        return f"<{self.name}: grad {self.grad}" + (f", local derivatives [{links}]>" if links else ">")


def product(name, a, b, grad=0, kind=Node):
    return kind(name, a.value * b.value, [(a, b.value), (b, a.value)], grad)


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


GRAPHS = [
    chain(),
    fork(3, 4),
    fork(-1, 2, old_grads=(150, 90, 30, 30, 1)),
    square(-3),
    polynomial(2, [3, -1, 4, -5], old_grad=7),
]
PASS_MISTAKES = {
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
    "starts-from-value": dict(
        says="You start from the value of J. That multiplies every derivative by J.",
        hint="If J rises by 1, by how much does J rise?",
        change={"nodes[-1].grad = 1": "nodes[-1].grad = nodes[-1].value"},
    ),
}
