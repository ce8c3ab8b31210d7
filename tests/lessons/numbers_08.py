"""The numbers that lesson 8 quotes. This runs after the lesson's cells, and sees their names."""

from unittest import mock


def grid_of(cell):
    """What a hidden cell's function returns, and the grid of settings that it tries."""
    with mock.patch.object(np, "meshgrid", wraps=np.meshgrid) as meshgrid:
        shown = cell()
    return shown, np.meshgrid(*meshgrid.call_args_list[0].args)


def trial(name, alpha, steps=100, **settings):
    rule = partial(getattr(optimizers, name), **settings)
    return gdkit.descend(problems.ravine, [-5, 2], alpha, optimizer=rule, max_steps=steps)


def true_rate(alpha, beta):
    """From the matrix that takes one spring's (w, last step) to the next."""
    moves = [[[1 - alpha * c, beta], [-alpha * c, beta]] for c in (0.2, 4)]
    return abs(np.linalg.eigvals(moves)).max()


def fewest(name, course, setting=None, values=(None,)):
    """The race again, with the package's rules."""
    curvatures, w0 = [
        (np.diag([2, 2]), [[3], [4]]),
        (np.diag([0.02, 4]), [[-7], [0.6]]),
        (np.array([[2.01, 1.99], [1.99, 2.01]]), [[-4], [3]]),
    ][course]
    counts = []
    for value in values:
        rule = partial(getattr(optimizers, name), **({setting: value} if setting else {}))
        walk = rule(curvatures.dot, np.array(w0), np.geomspace(0.01, 10, 61))
        with np.errstate(all="ignore"):
            path = np.array([np.tile(w0, 61), *(next(walk) for _ in range(1000))])
            costs = np.sum(path * (curvatures @ path), axis=1)
        counts += [np.flatnonzero(~low)[-1] + 1 for low in (costs <= costs[0] / 10_000).T]
    return min(counts)


# The first sitting
betas = [0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95]
assert [b for b in betas if trial("momentum", 0.2, beta=b).outcome == "converged"] == [0.7]
assert [b for b in betas if trial("momentum", 0.7, beta=b).outcome == "diverged"] == [0, 0.3]
assert trial("momentum", 0.74, beta=0.5).cost < 1 < trial("momentum", 0.76, beta=0.5).cost
assert true_rate(0.2, 0.64) < min(true_rate(0.2, 0.63), true_rate(0.2, 0.65))
for rule_name, limit in [("nesterov", 0.34), ("plain", 0.5), ("momentum", 0.95)]:
    assert trial(rule_name, limit - 0.01).cost < 1 < trial(rule_name, limit + 0.01).cost

# The second sitting
assert np.allclose(ravine.grad(start), [-1, 8])
for rule_name, first_step in [("adagrad", 0.1), ("adam", 0.1), ("rmsprop", 1)]:
    assert np.allclose(abs(trial(rule_name, 0.1, steps=1).path[1] - (-5, 2)), first_step)
    assert all(trial(rule_name, a).outcome != "diverged" for a in alphas)
for rule_name, first in [("nesterov", 0.35), ("plain", 0.6), ("momentum", 1)]:
    assert min(a for a in alphas if trial(rule_name, a).outcome == "diverged") == first
order = ["rmsprop", "nesterov", "momentum", "adam", "plain", "adagrad"]
assert sorted(order, key=lambda name: trial(name, 0.1).cost) == order

table, grid = grid_of(table_of_tuned_optimizers)
assert grid[0].shape == (12, 61)
assert np.allclose(np.linalg.eigvalsh([[2.01, 1.99], [1.99, 2.01]]), [0.02, 4])  # the same ravine, turned
assert {name: counts for name, *counts in table.rows} == {
    "plain": [1, "over 200", "over 200"],
    "momentum": [1, 45, 45],
    "nesterov": [1, 54, 53],
    "adagrad": [3, 4, "over 200"],
    "rmsprop": [3, 4, "over 200"],
    "adam": [10, 37, 92],
}
memories = grid[1][:, 0]
assert fewest("rmsprop", 1, "rho", [0.999]) == 4 < fewest("rmsprop", 1, "rho", memories[:-1])
assert fewest("rmsprop", 2, "rho", [0.9999, 0.99999]) > 200  # a still longer memory changes no winner
assert fewest("momentum", 0, "beta", [0]) == fewest("nesterov", 0, "beta", [0]) == 1
assert all(fewest("momentum", course) > 80 > 60 > fewest("nesterov", course) for course in (1, 2))

# The optional part
assert np.allclose([true_rate(a, 0.9) for a in (0.2, 0.4, 0.8)], 0.949, atol=0.0005)
for pair, quoted in [((0.476, 0), 0.905), ((0.668, 0.403), 0.635)]:
    assert round(true_rate(*pair), 3) == round(rate(*pair), 3) == quoted
assert round(true_rate(0.67, 0.40), 2) == 0.74 > true_rate(0.67, 0.42)
_, (across, up) = grid_of(draw_convergence_rates)
assert rate(across, up).min() > 0.634 and rate(across, 0).min() > 0.904
assert np.round(-1 / np.log10([0.635, 0.905])).tolist() == [5, 23]
