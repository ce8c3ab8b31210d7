"""Typed answers for lesson 13, each with the mistake that `check` should name (None if it is right)."""

from tests.checking.student_answers import edits, returns

PASS = "    for s, d in n.links:\n        s.grad += d * n.grad"

ANSWERS = {
    "backward_by_hand": returns(
        (None, "4, 17"),
        (None, "[2 * 2, 9 + 2 + 2 * 3]"),
        ("one-path", "4, 6"),
        ("one-path", "4, 8"),
        ("one-path", "4, 9"),
        ("lost-upstream", "2, 3 + 1 + 9"),
    ),
    "product_rule": returns(
        (None, "a * b, [b, a]"),
        (None, "[b * a, (b, a)]"),
        ("swapped", "a * b, [a, b]"),
        ("rule-of-a-sum", "a * b, [1, 1]"),
    ),
    "pass_back": edits(
        "for n, d in node.links:\n    n.grad = n.grad + node.grad * d\n"
        "return [n.grad for n, _ in node.links]",
        (None, "= n.grad +", "+="),
        ("overwrites", "n.grad + ", ""),
        ("overwrites", "n.grad + node.grad * d", "d"),
        ("lost-upstream", "node.grad * d", "d"),
        ("lost-local", " * d", ""),
        ("value-for-grad", "node.grad", "node.value"),
        ("one-input", "\nreturn", "\n    return"),
        ("one-input", ":\n    n.grad", ": pass\nn.grad"),
    )
    + [
        (
            "listed-too-soon",
            "grads = []\nfor n, d in node.links:\n    n.grad += d * node.grad\n    grads.append(n.grad)\n"
            "return grads",
        )
    ],
    "backward": edits(
        "for n in nodes: n.grad = 0.0\nnodes[-1].grad = 1.0\nfor n in nodes[::-1]:\n"
        "    for s, d in n.links:\n        s.grad += d * n.grad\nreturn [n.grad for n in nodes]",
        (None, "nodes[::-1]", "reversed(nodes)"),
        ("wrong-order", "[::-1]", ""),
        (None, "nodes[::-1]", "[nodes[i] for i in range(len(nodes) - 1, -1, -1)]"),
        ("stops-early", "\nreturn", "\n    return"),
        ("stops-early", "nodes[::-1]", "nodes[-1:]"),
        ("stops-early", "nodes[::-1]:\n" + PASS + "\n", "reversed(nodes):\n" + PASS + "\n    "),
        ("reset-too-late", "= 1.0\n", "= 1.0\nfor n in nodes: n.grad = 0\n"),
        ("error", "nodes[::-1]", "[nodes[i] for i in (4, 3, 2, 1, 0)]"),
        ("unknown", "nodes[::-1]", "nodes[::-1][:5]"),
        ("never-reset", "for n in nodes: n.grad = 0.0\n", ""),
        ("no-start", "nodes[-1].grad = 1.0\n", ""),
        ("nothing-passed", "s.grad += d * n.grad", "..."),
        ("starts-from-value", "1.0", "nodes[-1].value"),
        ("overwrites", "+=", "="),
        ("lost-upstream", " * n.grad", ""),
    ),
    "tanh_rule": returns(
        (None, "np.tanh(z), [1 - np.tanh(z) ** 2]"),
        (None, "np.tanh(z), [1 / np.cosh(z) ** 2]"),
        ("input-for-output", "np.tanh(z), [1 - z * z]"),
        ("square-inside", "np.tanh(z), [1 - np.tanh(z * z)]"),
        ("no-square", "np.tanh(z), [1 - np.tanh(z)]"),
        ("sigmoid-slope", "np.tanh(z), [np.tanh(z) * (1 - np.tanh(z))]"),
    ),
    "shapes_by_hand": returns(
        (None, "5, 10, 32, 10, 71"),
        (None, "[*(5, 10), *(32, 10), 6 * 10 + 11]"),
        ("parameters-left-out", "5, 10, 32, 10, 50 + 10"),
        ("parameters-left-out", "5, 10, 32, 10, 70"),
        ("four-for-each-unit", "5, 10, 32, 10, 4 * 10 + 1"),
        ("transposed", "10, 5, 32, 10, 71"),
    ),
    "layer_backward": edits(
        "return dZ @ W.T, X.T @ dZ, np.sum(dZ, axis=0)",
        (None, "np.sum(dZ, axis=0)", "np.ones(len(X)) @ dZ"),
        ("missing-transpose", "W.T", "W"),
        ("missing-transpose", "X.T", "X"),
        ("transposed", "X.T @ dZ", "dZ.T @ X"),
        ("entry-by-entry", "@", "*"),
        ("not-summed", "np.sum(dZ, axis=0)", "dZ"),
        ("wrong-axis", "axis=0", "axis=1"),
        ("wrong-axis", ", axis=0", ""),
        ("extra-mean", "np.sum", "np.mean"),
        ("extra-mean", "X.T @ dZ", "X.T @ dZ / X.shape[0]"),
    ),
}


class Node:
    def __init__(self, rng, earlier, inputs):
        self.value, self.grad = rng.normal(0, 3, 2).tolist()
        self.links = [(earlier[i], rng.normal(0, 2)) for i in rng.integers(0, len(earlier) or 1, inputs)]


def one_node(rng):
    return (Node(rng, [Node(rng, [], 0) for _ in range(8)], rng.integers(0, 13)),)


def graph(rng):
    nodes = [Node(rng, [], 0)]
    for _ in range(rng.integers(0, 12)):
        nodes.append(Node(rng, nodes, rng.integers(0, 4)))
    return (nodes,)


def layer(rng):
    points, inputs, units = rng.integers(1, 13, 3)
    return tuple(rng.normal(0, 3, shape) for shape in [(points, inputs), (inputs, units), (points, units)])


RANDOM_CASES = {
    "product_rule": lambda rng: tuple(rng.normal(0, 10 ** rng.uniform(-2, 3), 2).tolist()),
    "pass_back": one_node,
    "backward": graph,
    "tanh_rule": lambda rng: (rng.normal(0, 4),),
    "layer_backward": layer,
}
OBSERVED = {
    "pass_back": [("indented return", "one-input")],
    "backward": [
        ("indented return", "stops-early"),
        ("without nodes[-1].grad = 1", "no-start"),
        ("without nodes[-1].grad = 1.0", "no-start"),
    ],
}
