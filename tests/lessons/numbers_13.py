"""The numbers that lesson 13 quotes. This runs after the lesson's cells, and sees their names."""


def check_the_graphs():
    assert round(2e6 / (24 * 3600)) == 23

    w, x, b, target = Node(2), Node(3), Node(1), Node(3)
    a = w * x
    h = a + b
    e = h - target
    line = {"w": w, "x": x, "a": a, "b": b, "h": h, "y": target, "e": e, "J": e**2}
    backward(in_order(line["J"]))
    for name, (*_, value, slope) in line_graph()[0].items():
        assert (line[name].value, line[name].grad) == (value, int(str(slope).replace("−", "-")))
    assert round((2.001 * 3 + 1 - 3) ** 2, 3) == 16.024

    w1, w2 = Node(3), Node(4)
    a = w1 * w2
    b = a + w1
    nodes = [w2, w1, a, b, b * b]
    backward(nodes)
    assert [node.value for node in nodes] == [drawn[3] for drawn in fork_graph()[0].values()]
    assert [node.grad for node in nodes] == [90, 120 + 30, 30, 30, 1]
    assert list(auto_gradient(lambda w: (w[0] * w[1] + w[1] + 1) * w[1], [3, 2])) == [4, 17]

    for alpha in (0.01, 0.03, 0.1, 0.2, 0.4):
        reset = gdkit.descend(tilted_bowl, [3, 4], alpha, max_steps=70)
        assert (reset.outcome == "converged") == (alpha >= 0.2)
        piled = gdkit.descend(tilted_bowl, [3, 4], alpha, optimizer=never_reset, max_steps=1000)
        assert piled.outcome != "converged" and piled.costs[-40:].max() > 0.9 * piled.costs[0]


def check_the_network():
    losses = cross_entropy(Node([2, 2]), np.array([0, 1])).value
    assert np.allclose(losses, np.log(1 + np.exp([2, -2])))
    assert (np.array([[1, 2]]) @ [[3, 0, 5], [4, 1, -1]]).tolist() == [[11, 2, 3]]
    assert len(X) * 8 * 7 > 10_000  # a unit is three products, three sums and a tanh for each point

    def adam(start, alpha=0.1, steps=150):
        return gdkit.descend(
            J, start, alpha, grad=engine_gradient, optimizer=optimizers.adam, max_steps=steps
        )

    assert len(start) == 33 and np.isclose(loss(random_start(8)).value, J(start))
    runs = {alpha: adam(start, alpha) for alpha in (0.01, 0.03, 0.1, 0.3, 1, 10)}
    assert [alpha for alpha, run in runs.items() if run.costs.min() < 0.15] == [0.1, 0.3, 1]
    assert all(run.outcome == "unfinished" for run in runs.values())
    assert round(runs[0.01].cost, 2) == 0.33 and np.allclose(runs[0.1].costs[6:22], 0.33, atol=0.03)
    assert runs[10].costs[:10].max() > 5 * runs[10].costs[0]
    assert round(accuracy(logits(trained.w, X_test)), 2) == 0.97

    for units in (1, 2, 3, 4):
        lowest = min(adam(pack(random_start(units)), alpha).costs.min() for alpha in runs)
        assert (lowest < 0.15) == (units == 4)
    assert adam(pack(random_start(3, seed=1))).cost < 0.15

    for seed in range(1, 6):  # what the lesson says of the network against the line holds from other starts
        assert accuracy(logits(train(pack(random_start(8, seed))).w, X_test)) > 0.95

    equal = train(np.full(33, 0.5))
    W, b, V, _ = unpack(equal.w, random_start(8))
    assert np.allclose(W, W[:, :1]) and np.allclose(b, b[0]) and np.allclose(V, V[0])
    assert equal.cost < equal.costs[0] and equal.cost > 0.3
    assert not engine_gradient(np.zeros(33)).any()


check_the_graphs()
check_the_network()
