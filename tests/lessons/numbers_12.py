"""The numbers that lesson 12 quotes. This runs after the lesson's cells, and sees their names."""


def check_the_numbers():
    everyone = gdkit.dataset("penguins").dropna()
    two = everyone[everyone.species != "Gentoo"]
    y = (two.species == "Chinstrap").to_numpy()
    mm = two[["bill_length_mm", "bill_depth_mm"]].to_numpy()
    X = (mm - mm.mean(axis=0)) / mm.std(axis=0)

    def wrong(J, theta):
        return np.sum((J.log_odds(theta, J.X) > 0) != J.y)

    assert (np.sum(~y), np.sum(y)) == (151, 68)
    assert (round(mm[y, 0].min()), round(mm[~y, 0].max())) == (41, 46)
    assert (round(mm[~y, 1].mean(), 1), round(mm[y, 1].mean(), 1)) == (18.3, 18.4)
    assert round(100 * np.mean(~y)) == 69 and round(100 * (219 - 6) / 219) == 97
    p = 1 / (1 + np.exp(8))
    assert (round((p - 1) * p * (1 - p), 4), round(p - 1, 2)) == (-0.0003, -1)
    assert 1 / (1 + np.exp(-40)) == 1

    one = gdkit.CrossEntropy(X[:, 0], y)
    best = gdkit.descend(one, [0, 0], 30, max_steps=500)
    assert list(best.w.round(1)) == [-2.3, 5.7] and round(best.cost, 3) == 0.115
    assert wrong(one, best.w) == 11
    assert round(mm[:, 0].mean() - mm[:, 0].std() * best.w[0] / best.w[1], 1) == 44.1
    runs = {a: gdkit.descend(one, [0, 0], a, tol=1e-4) for a in (0.3, 1, 3, 10, 30, 50, 100, 200)}
    assert [a for a in runs if runs[a].outcome == "converged"] == [30, 50]
    assert runs[100].outcome == runs[200].outcome == "unfinished" and runs[200].costs.max() < 20
    elsewhere = np.random.default_rng(0).uniform([-12, -3], [6, 15], (20, 2))
    for a in runs:
        share = np.mean([gdkit.descend(one, w, a, tol=1e-4).outcome == "converged" for w in elsewhere])
        assert share >= 0.9 if a in (30, 50) else share == 0

    assert 0.7 * 0.5 == 0.35
    assert round(-np.log([0.7, 0.5]).mean(), 3) == round(-np.log(0.35) / 2, 3) == 0.525
    chinstrap = one.predict(best.w, one.X)
    assert np.isclose(best.cost, -np.log(np.prod(np.where(y, chinstrap, 1 - chinstrap))) / len(y))

    def squared_gradient(theta):
        p = one.predict(theta, one.X)
        pulls = (p - y) * p * (1 - p)
        return np.array([pulls.mean(), (pulls * X[:, 0]).mean()])

    def steps_to_200(grad, start, alpha):
        theta = np.array(start, dtype=float)
        for k in range(3000):
            if len(y) - wrong(one, theta) >= 200:
                return k
            theta = theta - alpha * grad(theta)

    stranded = gdkit.descend(gdkit.MeanSquaredError(X[:, 0], y, model=one.predict), [0, -8], 10)
    assert (one.predict(stranded.w, one.X) < 0.5).all()
    assert round(steps_to_200(squared_gradient, [0, -8], 10), -2) == 2800
    assert steps_to_200(one.grad, [0, 0], 10) <= 2
    assert steps_to_200(squared_gradient, [0, 0], 10) <= steps_to_200(one.grad, [0, -8], 10) == 2
    squared = gdkit.MeanSquaredError(X[:, 0], y, model=one.predict)
    sure_and_wrong = np.random.default_rng(0).uniform([-4, -12], [4, -6], (20, 2))
    mistakes = np.array(
        [[wrong(one, gdkit.descend(J, w, 10).w) for J in (squared, one)] for w in sure_and_wrong]
    )
    assert np.mean(mistakes[:, 0] >= 68) >= 0.8 and (mistakes[:, 1] == 11).all()

    both = gdkit.CrossEntropy(X, y)
    best = gdkit.descend(both, [0, 0, 0], 100, max_steps=2000)
    assert best.outcome == "converged" and best.w[2] < 0 < best.w[1]
    assert (round(best.cost, 3), wrong(both, best.w)) == (0.043, 6)

    def held_out(first, penalty):
        out = np.arange(len(y)) % 4 == first
        seen, unseen = (
            gdkit.CrossEntropy(X[~out], y[~out], penalty=penalty),
            gdkit.CrossEntropy(X[out], y[out]),
        )
        theta = gdkit.descend(seen, [0, 0, 0], 5, max_steps=2000).w
        return wrong(seen, theta), wrong(unseen, theta), len(unseen.y), unseen(theta)

    free, tamed = held_out(0, 0), held_out(0, 0.001)
    assert free[:3] == (0, 3, 55) and tamed[1] == 3 and tamed[3] < free[3] / 2
    free, tamed = held_out(1, 0), held_out(1, 0.001)
    assert free[0] > 0 and free[3] < tamed[3]

    def validation_cost(out, columns, penalty):
        seen = gdkit.CrossEntropy(X[~out, :columns], y[~out], penalty=penalty)
        theta = gdkit.descend(seen, np.zeros(columns + 1), 5, max_steps=2000, tol=1e-4).w
        return gdkit.CrossEntropy(X[out, :columns], y[out])(theta)

    splits = [np.random.default_rng(seed).permutation(219) < 55 for seed in range(40)]
    free, tamed, length_alone = (
        np.array([validation_cost(out, *model) for out in splits])
        for model in [(2, 0), (2, 0.001), (1, 0.001)]
    )
    assert 18 <= np.sum(tamed < free) <= 22 and np.mean(tamed < length_alone) >= 0.9

    easy = everyone[everyone.species != "Chinstrap"]
    sizes = easy[["flipper_length_mm", "bill_depth_mm"]].to_numpy()
    sizes = (sizes - sizes.mean(axis=0)) / sizes.std(axis=0)
    plane = gdkit.CrossEntropy(sizes, easy.species)
    assert (len(easy), wrong(plane, gdkit.descend(plane, [0, 0, 0], 10).w)) == (274, 0)
    weights = []
    for penalty in (0, 0.001, 0.01, 0.03, 0.1):
        parted = gdkit.CrossEntropy(sizes[:, 0] - sizes[:, 1], easy.species, penalty=penalty)
        run = gdkit.descend(parted, [0, 0], 5, max_steps=200, tol=1e-4)
        assert wrong(parted, run.w) == 0 and (run.outcome == "converged") == (penalty >= 0.01)
        weights.append(run.w[1])
    assert weights == sorted(weights, reverse=True)


check_the_numbers()
