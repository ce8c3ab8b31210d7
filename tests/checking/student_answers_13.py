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
    "my_product_rule": returns(
        (None, "[upstream * b, upstream * a]"),
        (None, "upstream * np.array([b, a])"),
        ("swapped", "[upstream * a, upstream * b]"),
        ("lost-upstream", "[b, a]"),
        ("rule-of-a-sum", "[upstream, upstream]"),
        ("added-upstream", "[b + upstream, a + upstream]"),
    ),
    "my_backward": edits(
        "for n in nodes: n.grad = 0.0\nnodes[-1].grad = 1.0\nfor n in nodes[::-1]:\n"
        "    for s, g in n.contributions():\n        s.grad += g\nreturn [n.grad for n in nodes]",
        (None, "nodes[::-1]", "reversed(nodes)"),
        (None, "n.contributions()", "n.contributions() if n.inputs else []"),
        ("wrong-order", "[::-1]", ""),
        ("stops-early", "\nreturn", "\n    return"),
        ("reset-too-late", "= 1.0\n", "= 1.0\nfor n in nodes: n.grad = 0\n"),
        ("never-reset", "for n in nodes: n.grad = 0.0\n", ""),
        ("no-start", "nodes[-1].grad = 1.0\n", ""),
        ("nothing-passed", "s.grad += g", "pass"),
        ("starts-from-value", "1.0", "nodes[-1].value"),
        ("overwrites", "+=", "="),
        ("reversed-result", "for n in nodes[::-1]:", "nodes.reverse()\nfor n in nodes:"),
        ("upstream-twice", "+= g", "+= n.grad * g"),
        ("lost-local", "+= g", "+= n.grad"),
    ),
    "my_matmul_rule": edits(
        "return [upstream @ W.T, X.T @ upstream]",
        (None, "X.T @ upstream", "np.dot(upstream.T, X).T"),
        ("missing-transpose", "W.T", "W"),
        ("missing-transpose", "X.T", "X"),
        ("transposed", "X.T @ upstream", "upstream.T @ X"),
        ("transposed", "upstream @ W.T", "W @ upstream.T"),
        ("swapped", "upstream @ W.T, X.T @ upstream", "X.T @ upstream, upstream @ W.T"),
        ("entry-by-entry", "@", "*"),
        ("extra-mean", "X.T @ upstream", "X.T @ upstream / X.shape[0]"),
    ),
    "my_bias_rule": returns(
        (None, "np.sum(upstream, axis=0)"),
        (None, "sum(upstream)"),
        ("not-summed", "upstream"),
        ("wrong-axis", "np.sum(upstream, axis=1)"),
        ("wrong-axis", "np.sum(upstream)"),
        ("extra-mean", "np.mean(upstream, axis=0)"),
        ("in-a-list", "[sum(upstream)]"),
    ),
    "my_tanh_rule": returns(
        (None, "[upstream * (1 - np.tanh(z) ** 2)]"),
        (None, "[upstream / np.cosh(z) ** 2]"),
        ("input-for-output", "[upstream * (1 - z * z)]"),
        ("square-inside", "[upstream * (1 - np.tanh(z * z))]"),
        ("no-square", "[upstream * (1 - np.tanh(z))]"),
        ("sigmoid-slope", "[upstream * np.tanh(z) * (1 - np.tanh(z))]"),
        ("lost-upstream", "[1 - np.tanh(z) ** 2]"),
        ("no-list", "upstream * (1 - np.tanh(z) ** 2)"),
        ("precedence", "[1 - np.tanh(z) ** 2 * upstream]"),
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
        self.inputs = [source for source, _ in self.links]

    def contributions(self):
        return [(source, local * self.grad) for source, local in self.links]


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
    "my_product_rule": lambda rng: tuple(rng.normal(0, 10 ** rng.uniform(-2, 3), 3).tolist()),
    "my_backward": graph,
    "my_matmul_rule": layer,
    "my_bias_rule": lambda rng: layer(rng)[2:],
    "my_tanh_rule": lambda rng: tuple(rng.normal(0, 2, (2, *rng.integers(1, 13, 2)))),
}
OBSERVED = {
    "pass_back": [("indented return", "one-input")],
    "backward": [
        ("indented return", "stops-early"),
        ("without nodes[-1].grad = 1", "no-start"),
        ("without nodes[-1].grad = 1.0", "no-start"),
    ],
}
OBSERVED["my_backward"] = OBSERVED["backward"]
