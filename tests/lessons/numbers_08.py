"""The numbers that lesson 8 quotes. This runs after the lesson's cells, and sees their names."""

from unittest import mock


def grid_of(cell):
    """What a hidden cell's function returns, and the grid of settings that it tries."""
    with mock.patch.object(np, "meshgrid", wraps=np.meshgrid) as meshgrid:
        shown = cell()
    return shown, np.meshgrid(*meshgrid.call_args_list[0].args)


def trial(name, alpha, steps=100, w0=(-5, 2), **settings):
    rule = partial(getattr(optimizers, name), **settings)
    return gdkit.descend(problems.ravine, w0, alpha, optimizer=rule, max_steps=steps)


def true_rate(alpha, beta):
    """From the matrix that takes one spring's (w, last step) to the next."""
    moves = [[[1 - alpha * c, beta], [-alpha * c, beta]] for c in (0.2, 4)]
    return abs(np.linalg.eigvals(moves)).max()


def fewest(name, course, setting=None, values=(None,)):
    """The race again, with the package's rules. For each of the 15 starts: the steps, after tuning."""
    curvatures = [np.diag([2.0, 2]), np.diag([0.02, 4]), np.array([[2.01, 1.99], [1.99, 2.01]])][course]
    angles = np.radians(7 + 12 * np.arange(15)).repeat(61)
    w0 = 5 * np.array([np.cos(angles), np.sin(angles)])
    counts = []
    for value in values:
        rule = partial(getattr(optimizers, name), **({setting: value} if setting else {}))
        walk = rule(curvatures.dot, w0, np.tile(np.geomspace(0.01, 10, 61), 15))
        with np.errstate(all="ignore"):
            path = np.array([w0, *(next(walk) for _ in range(1000))])
            costs = np.sum(path * (curvatures @ path), axis=1)
        counts.append([np.flatnonzero(~low)[-1] + 1 for low in (costs <= costs[0] / 10_000).T])
    return np.reshape(counts, (-1, 15, 61)).min(axis=(0, 2))


def steps_from(w0, kappa, damped):
    """Until w is ten times closer to the minimum, and stays so."""
    alpha = 2 / (1 + kappa)
    beta = (1 - alpha**0.5) ** 2 if damped else 0
    walk = optimizers.momentum(lambda w: np.array([[1], [kappa]]) * w, w0, alpha, beta)
    distances = np.linalg.norm([w0, *(next(walk) for _ in range(2 * kappa))], axis=1)
    return np.array([np.flatnonzero(far)[-1] + 1 for far in (distances >= distances[0] / 10).T])


# The first sitting
betas = [0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95]
assert [b for b in betas if trial("momentum", 0.2, beta=b).outcome == "converged"] == [0.7]
assert [b for b in betas if trial("momentum", 0.7, beta=b).outcome == "diverged"] == [0, 0.3]
assert trial("momentum", 0.74, beta=0.5).cost < 1 < trial("momentum", 0.76, beta=0.5).cost
assert true_rate(0.2, 0.64) < min(true_rate(0.2, 0.63), true_rate(0.2, 0.65))
for rule_name, limit in [("nesterov", 0.339), ("plain", 0.5), ("momentum", 0.95)]:
    assert trial(rule_name, limit - 0.01).cost < 1 < trial(rule_name, limit + 0.01).cost

assert round(2 * 1.9 / (2.8 * 4), 3) == 0.339 and 4 / 0.02 == 200 and steps_to_a_tenth(100, 0.03, 0) == np.inf

elsewhere = np.random.default_rng(0).uniform([-6, -3], [3, 3], (20, 2))
for w0 in elsewhere:
    assert min(betas, key=lambda b: trial("momentum", 0.2, 150, w0, beta=b).steps) == 0.7
    quickest = trial("nesterov", 0.1, 400, w0).steps
    assert all(trial(name, 0.1, 400, w0).steps > quickest for name in ("plain", "momentum"))

around = np.column_stack([(1, 1), *elsewhere])  # the first is the lesson's start
counts = {(k, damped): steps_from(around, k, damped) for k in (100, 10_000) for damped in (False, True)}
for k in (100, 10_000):
    assert np.allclose(counts[k, False], k, rtol=0.2)
    assert (counts[k, True] < 3 * k**0.5).all() and np.median(counts[k, True]) > 2 * k**0.5
    assert steps_to_a_tenth(k, 2 / (1 + k), 0) == counts[k, False][0]
    assert steps_to_a_tenth(k, 2 / (1 + k), (1 - (2 / (1 + k)) ** 0.5) ** 2) == counts[k, True][0]
assert np.allclose(counts[10_000, False] / counts[100, False], 100, rtol=0.02)
assert np.allclose(counts[10_000, True] / counts[100, True], 10, rtol=0.15)

# The second sitting
assert np.allclose(ravine.grad(start), [-1, 8])
for rule_name, first_step in [("adagrad", 0.1), ("adam", 0.1), ("rmsprop", 1)]:
    assert np.allclose(abs(trial(rule_name, 0.1, steps=1).path[1] - (-5, 2)), first_step)
    assert all(trial(rule_name, a).outcome != "diverged" for a in alphas)
for rule_name, first in [("nesterov", 0.35), ("plain", 0.6), ("momentum", 1)]:
    assert min(a for a in alphas if trial(rule_name, a).outcome == "diverged") == first
order = ["rmsprop", "nesterov", "momentum", "adam", "plain", "adagrad"]
assert sorted(order, key=lambda name: trial(name, 0.1).cost) == order
orders = [sorted(order, key=lambda name: trial(name, 0.1, w0=w0).cost) for w0 in elsewhere]
assert all(each[0] == "rmsprop" for each in orders) and sum(each[-1] == "adagrad" for each in orders) >= 17

table, grid = grid_of(table_of_tuned_optimizers)
assert grid[0].shape == (12, 61)
assert np.allclose(np.linalg.eigvalsh([[2.01, 1.99], [1.99, 2.01]]), [0.02, 4])  # the same ravine, turned
assert {name: counts for name, *counts in table.rows} == {
    "plain": [1, "over 100", "over 100"],
    "momentum": [1, 37, 37],
    "nesterov": [1, 29, 29],
    "adagrad": [4, 3, "over 100"],
    "rmsprop": [4, 3, "over 100"],
    "adam": [17, 16, 87],
}
memories = grid[1][:, 0]
tuned = {"momentum": "beta", "nesterov": "beta", "rmsprop": "rho", "adam": "beta1"}
turned = np.array([fewest(name, 2, tuned.get(name), memories if name in tuned else [0]) for name in order])
wins = {name: np.sum(turned[i] < np.delete(turned, i, 0).min(axis=0)) for i, name in enumerate(order)}
assert (wins["nesterov"], wins["momentum"]) == (11, 2)
assert (
    np.median(fewest("rmsprop", 1, "rho", [0.999])) == 3 < np.median(fewest("rmsprop", 1, "rho", [0.9, 0.99]))
)
assert np.median(fewest("rmsprop", 2, "rho", [0.9999, 0.99999])) > 100  # a longer memory changes no winner
assert (fewest("momentum", 0, "beta", [0]) == 1).all() and (fewest("nesterov", 0, "beta", [0]) == 1).all()
assert [np.median(fewest("momentum", course)) for course in (1, 2)] == [86, 86]

# The optional part
assert np.allclose([true_rate(a, 0.9) for a in (0.2, 0.4, 0.8)], 0.949, atol=0.0005)
for pair, quoted in [((0.476, 0), 0.905), ((0.668, 0.403), 0.635)]:
    assert round(true_rate(*pair), 3) == round(rate(*pair), 3) == quoted
assert round(true_rate(0.67, 0.40), 2) == 0.74 > true_rate(0.67, 0.42)
_, (across, up) = grid_of(draw_convergence_rates)
assert rate(across, up).min() > 0.634 and rate(across, 0).min() > 0.904
assert np.round(-1 / np.log10([0.635, 0.905])).tolist() == [5, 23]
