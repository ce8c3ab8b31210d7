"""The numbers that lesson 8 quotes. This runs after the lesson's cells, and sees their names."""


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
            path = np.array([np.tile(w0, 61), *(next(walk) for _ in range(200))])
            costs = np.sum(path * (curvatures @ path), axis=1)
        counts += [np.flatnonzero(~low)[-1] + 1 for low in (costs <= costs[0] / 10_000).T]
    return min(counts)


assert min([0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9], key=lambda b: trial("momentum", 0.2, beta=b).steps) == 0.7
assert [trial("momentum", 0.7, beta=b).cost < 1 for b in (0, 0.3, 0.5, 0.9)] == [False, False, True, True]
assert true_rate(0.2, 0.64) < min(true_rate(0.2, 0.63), true_rate(0.2, 0.65))
assert np.allclose([true_rate(a, 0.9) for a in (0.2, 0.4, 0.8)], 0.9**0.5)

tip = (4 / (2 + 0.2**0.5) ** 2, ((2 - 0.2**0.5) / (2 + 0.2**0.5)) ** 2)
best_rates = np.array([true_rate(*tip), true_rate(2 / 4.2, 0)])
assert np.allclose([*tip, *best_rates], [0.67, 0.40, 0.63, 0.90], atol=0.005)
assert all(true_rate(a, b) > best_rates[0] for a in np.arange(0, 1, 0.04) for b in np.arange(0, 1, 0.04))
assert np.round(-1 / np.log10(best_rates)).tolist() == [5, 23]

for rule_name, limit in [("nesterov", 0.34), ("plain", 0.5), ("momentum", 0.95)]:
    assert trial(rule_name, limit - 0.01).cost < 1 < trial(rule_name, limit + 0.01).cost
for rule_name, first_step in [("adagrad", 0.1), ("adam", 0.1), ("rmsprop", 1)]:
    assert np.allclose(abs(trial(rule_name, 0.1, steps=1).path[1] - (-5, 2)), first_step)
    assert trial(rule_name, 1).outcome != "diverged"
order = ["rmsprop", "nesterov", "momentum", "adam", "plain", "adagrad"]
assert sorted(order, key=lambda name: trial(name, 0.1).cost) == order

tenths = np.arange(10) / 10
assert fewest("plain", 0) == 1 < fewest("adagrad", 0)
assert fewest("adagrad", 1) < 10 < fewest("momentum", 1, "beta", tenths)
assert fewest("momentum", 2, "beta", tenths) < fewest("nesterov", 2, "beta", tenths) < 60
assert fewest("adam", 2, "beta1", tenths) > 60 and fewest("adagrad", 2) > 200
assert all(fewest("momentum", course) > 80 > 60 > fewest("nesterov", course) for course in (1, 2))
