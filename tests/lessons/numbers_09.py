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
for seed in range(1, 11):
    noisy = dict(batch=8, seed=seed, max_steps=430)
    constant, slow_decay, fast_decay = (
        excess(gdkit.descend(J, [0, 0], 0.4, schedule=s, **noisy)) for s in (None, decay, lambda k: 0.8**k)
    )
    assert fast_decay > constant > 200 * slow_decay
    without, with_decay = (
        excess(gdkit.descend(J, [0, 0], 0.4, optimizer=optimizers.adam, schedule=s, **noisy))
        for s in (None, decay)
    )
    assert without > 30 * with_decay
    assert gdkit.descend(J, [0, 0], 0.2, batch=8, seed=seed, max_steps=43).cost < 1.15 * best.cost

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
assert abs(by_sgd[0.1] - (line.cost + by_adam[0.1]) / 2) < 0.01  # halfway


def steepness(rule):
    """How fast the learnt curve falls: at its left end, at its steepest, and at its right end."""
    theta = gdkit.descend(J_network, theta0, 0.1, optimizer=rule, **training).w
    falls = -np.diff(network(theta, np.linspace(-2, 2, 41)))
    return falls[0], falls.max(), falls[-1]


left, middle, right = steepness(optimizers.plain)
assert 5 * max(left, right) < middle < steepness(optimizers.adam)[1] / 2  # an S, but a gentle one


def network_gradient(theta, rows):
    """By formula, which makes the next 160 runs quick."""
    a, b, c = theta[1:].reshape(3, 3).T
    x = z[rows, None]
    hidden = np.tanh(a * x + b)
    errors = (hidden @ c + theta[0] - J_network.y[rows])[:, None] / len(rows)
    inner = errors * c * (1 - hidden**2)
    return np.append(errors.sum(), np.sum([inner * x, inner, errors * hidden], axis=1).T)


def final_cost(rule, alpha, theta, seed):
    batches = optimizers.batches(342, 32, seed)
    walk = rule(lambda _: network_gradient(theta, next(batches)), 0, alpha)
    last = 0
    for k in range(165):
        point = next(walk)
        theta, last = theta + decay(k) * (point - last), point
    return J_network(theta)


assert np.allclose(
    [final_cost(rule, 0.1, theta0, 0) for rule in racers.values()], [by_sgd[0.1], by_adam[0.1]]
)
starts = [np.random.default_rng(seed).normal(size=10) for seed in range(20)]
sgd_ends, adam_ends = (
    np.array([[final_cost(rule, a, theta, seed) for a in rates] for seed, theta in enumerate(starts)])
    for rule in racers.values()
)
assert (adam_ends[:, 1] < sgd_ends[:, 1]).all()
assert all(len(set(ends.argmin(axis=1))) > 1 for ends in (sgd_ends, adam_ends))
assert abs(np.median(sgd_ends.min(axis=1) - adam_ends.min(axis=1))) < 0.03
assert np.median(adam_ends, axis=0)[1:].max() < 0.82 < 0.95 < np.median(sgd_ends[:, 1])
assert min(np.median(sgd_ends[:, 0]), np.median(adam_ends[:, 0])) > 1.2

twins = gdkit.descend(J_network, np.ones(10), 0.3, batch=32, max_steps=11).w[1:].reshape(3, 3)
assert np.allclose(twins, twins[0], atol=1e-5)  # neurons that start equal stay equal
