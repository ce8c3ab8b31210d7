"""The numbers that lesson 9 quotes. This runs after the lesson's cells, and sees their names."""

from unittest import mock

assert len(penguins) == 342 and best.steps == 1
assert theirs.epochs[-1] == 1 and theirs.steps == 43 and theirs.cost < 1.05 * best.cost
for size, outcome in [
    (1, "unfinished"),
    (4, "unfinished"),
    (16, "unfinished"),
    (114, "unfinished"),
    (342, "converged"),
]:
    assert gdkit.descend(J, [3, -0.3], 0.4, batch=size).outcome == outcome


def excess(run):
    """How far the cost is above its minimum during the last epoch."""
    return np.mean(run.costs[-43:]) - best.cost


with mock.patch.object(plot, "cost", wraps=plot.cost) as drawn:
    draw_three_schedules()
runs = drawn.call_args.args
constant, slow_decay, fast_decay = map(excess, runs)
assert 200 < constant / slow_decay < 1000 and fast_decay > constant
assert np.array_equal(decaying.path, runs[1].path)
assert excess(adam_constant) > 100 * excess(adam_decaying)

assert len(theta0) == 10 and trained.epochs[-1] == 15
assert (penguins["species"][z > 0.7] == "Gentoo").mean() > 0.9
rates = [0.01, 0.1, 0.3, 1]
by_sgd, by_adam = (
    {a: gdkit.descend(J_network, theta0, a, optimizer=rule, **training).cost for a in rates}
    for rule in racers.values()
)
assert min(rates, key=by_sgd.get) == 1 and min(rates, key=by_adam.get) == 0.3
assert np.round([by_adam[0.1], by_sgd[0.1], by_adam[0.3], by_sgd[1]], 2).tolist() == [0.77, 1.02, 0.76, 0.78]
assert min(by_sgd[0.01], by_adam[0.01]) > 1 and by_adam[1] < 0.8 < by_sgd[0.3]

twins = gdkit.descend(J_network, np.ones(10), 0.3, batch=32, max_steps=11).w[1:].reshape(3, 3)
assert np.allclose(twins, twins[0], atol=1e-5)  # neurons that start equal stay equal
