"""The numbers that lesson 11 quotes. This runs after the lesson's cells, and sees their names."""


def check_the_exponential():
    y = gdkit.dataset("co2")["co2_ppm"].to_numpy()
    t = np.arange(43.0)
    start = [50, 0.01]

    def curve(theta, t):
        return 280 + theta[0] * np.exp(theta[1] * t)

    def condition(cost, theta, scale):
        slopes = [(cost.grad(theta + h) - cost.grad(theta - h)) / (2 * h.sum()) for h in np.diag(theta / 1e4)]
        return np.linalg.cond(slopes * np.outer(scale, scale))

    J = gdkit.MeanSquaredError(t, y, model=curve)
    fit = gdkit.descend(J, start, 0.002, max_steps=500, scale=[10, 0.01])
    assert fit.outcome == "converged" and np.allclose([*fit.w, fit.cost], [35.9135, 0.0226404, 0.46398], 1e-4)
    assert fit.cost < np.var(y - np.polyval(np.polyfit(t, y, 1), t)) / 2 / 3
    assert np.allclose(J.grad(start), [1.2, -5700], rtol=0.01)
    moves = [curve(nudged, 42) - curve(start, 42) for nudged in ([50.01, 0.01], [50, 0.02])]
    assert np.allclose(moves, [0.015, 40], rtol=0.02)

    standard = gdkit.MeanSquaredError((t - 21) / t.std(), y, model=curve)
    standard_fit = fit.w * [np.exp(21 * fit.w[1]), t.std()]
    assert np.isclose(condition(standard, standard_fit, [1, 1]), 5000, rtol=0.02)
    assert np.allclose([condition(J, fit.w, s) for s in ([1, 1], [10, 0.01])], [8e6, 25], rtol=0.03)

    stalls = [gdkit.descend(J, start, a, max_steps=40) for a in (1e-8, 3e-8, 1e-7, 3e-7, 5e-7, 1e-6)]
    assert all(run.costs.min() > 38 and abs(run.w[0] - 50) < 0.01 for run in stalls)
    alphas = [0.0001, 0.0003, 0.001, 0.002, 0.003, 0.004]
    runs = [gdkit.descend(J, start, a, max_steps=80, scale=[10, 0.01]) for a in alphas]
    assert np.argmin([run.cost for run in runs]) == 4 and runs[5].cost > 10
    for nearby in start * np.random.default_rng(0).uniform(0.8, 1.2, (10, 2)):
        costs = [gdkit.descend(J, nearby, a, max_steps=80, scale=[10, 0.01]).cost for a in alphas]
        assert np.argmin(costs) == 4


def check_the_error_bars():
    """The recipe that curve_fit documents: the inverse of SᵀS, times the variance of the residuals."""
    slopes = np.column_stack([np.exp(b * t), a * t * np.exp(b * t)])
    residuals = ppm - growth([a, b], t)
    covariance = np.linalg.inv(slopes.T @ slopes) * np.sum(residuals**2) / (43 - 2)
    assert np.allclose([a_error, b_error], np.diag(covariance) ** 0.5, rtol=1e-4)
    assert np.allclose([a, b], fit.w, rtol=1e-4) and round(100 * np.expm1(b), 1) == 2.3
    assert np.corrcoef(residuals[1:], residuals[:-1])[0, 1] > 0.8  # slow waves
    assert stalled.cost > 38 and retried.outcome == "converged" and np.allclose(retried.w, fit.w, rtol=1e-4)


def check_that_a_curve_wins_on_co2():
    def validation_cost(seen, degree):
        return np.mean((np.polyval(np.polyfit(t[seen], ppm[seen], degree), t) - ppm)[~seen] ** 2) / 2

    rng = np.random.default_rng(0)
    tenths = np.array_split(np.arange(1, 42), 10)
    draws = [np.isin(t, [0, 42, *map(rng.choice, tenths)]) for _ in range(200)]
    ratios = np.array([validation_cost(seen, 2) / validation_cost(seen, 1) for seen in draws])
    assert round(1 / np.median(ratios)) == 5 and (ratios < 1).all()


def check_the_polynomials():
    powers = np.vander((flipper - 201.5) / 29.5, 10, increasing=True)
    order = np.argsort(flipper, kind="stable")
    tenths = np.array_split(order[1:-1], 10)

    def best(seen, degree, penalty=0):
        rows = np.vstack([powers[seen, : degree + 1], (12 * penalty) ** 0.5 * np.eye(degree + 1)[1:]])
        return np.linalg.lstsq(rows, np.append(mass[seen], np.zeros(degree)), rcond=None)[0]

    def cost(theta, rows):
        return np.mean((powers[rows, : len(theta)] @ theta - mass[rows]) ** 2) / 2

    def draw(seed):
        rng = np.random.default_rng(seed)
        return np.isin(np.arange(342), [order[0], order[-1], *map(rng.choice, tenths)])

    assert (train.sum(), (~train).sum(), flipper.min(), flipper.max()) == (12, 330, 172, 231)
    assert train[order[[0, -1]]].all() and all(train[tenth].sum() == 1 for tenth in tenths)
    fits = [best(train, degree) for degree in range(1, 10)]
    validation = [cost(theta, ~train) for theta in fits]
    assert (round(validation[0], 3), round(validation[8], 2)) == (0.095, 0.52)
    assert (np.diff(validation) > 0).all() and (np.diff([cost(theta, train) for theta in fits]) < 0).all()
    assert abs(fits[8][1:]).max() > 100

    draws = np.array([[cost(best(seen, n), ~seen) for n in (1, 9)] for seen in map(draw, range(200))])
    line, ninth = np.median(draws, axis=0)
    assert (round(line, 3), round(ninth, 2), np.sum(draws[:, 1] > draws[:, 0])) == (0.083, 0.86, 199)
    twelves = list(map(draw, range(200)))
    gains = 1 - np.array([cost(best(seen, 2), ~seen) for seen in twelves]) / draws[:, 0]
    assert np.sum(gains > 0) == 152 and np.median(gains[gains > 0]) < 0.1

    line, second, ninth = (cost(best(every_third, n), ~every_third) for n in (1, 2, 9))
    assert every_third.sum() == 114 and second < line < ninth < validation[8] / 5
    larger = [np.random.default_rng(seed).permutation(342) < 114 for seed in range(200)]
    assert sum(cost(best(seen, 2), ~seen) < cost(best(seen, 1), ~seen) for seen in larger) == 195

    by_penalty = np.array([[cost(best(s, 9, p), ~s) for p in (0, 0.03, 0.1, 0.3, 1)] for s in twelves])
    assert np.mean(by_penalty.argmin(axis=1) == 1) > 0.9

    def validation_costs(seen):
        theta = np.array(horizontal, dtype=float)
        for _ in range(201):
            yield cost(theta, ~seen)
            theta = theta - 0.3 * powers[seen].T @ (powers[seen] @ theta - mass[seen]) / 12

    curves = np.array([list(validation_costs(seen)) for seen in twelves[:50]])
    assert np.median(curves.argmin(axis=1)) > 100 and (curves.min(axis=1) < draws[:50, 1]).all()

    penalized = []
    for penalty in (0, 0.03, 0.1, 0.3, 1):
        model = polynomial(9)
        model.penalty = penalty
        end = gdkit.descend(model, overfitted, 0.7, max_steps=600, tol=1e-5).w
        assert np.allclose(end, best(train, 9, penalty), atol=0.01)  # the explorer's runs really arrive
        penalized.append(cost(end, ~train))
    assert list(np.sign(np.diff(penalized))) == [-1, -1, 1, 1]
    assert [round(penalized[i], 2) for i in (0, 2, 4)] == [0.52, 0.10, 0.20]

    assert round(best_k, -1) == 30 and (np.diff(run.costs) < 0).all()
    assert np.mean((powers @ run.w > mass)[~train & (flipper > 210)]) > 0.8
    flattest = np.linalg.eigvalsh(degree_9.hessian)[0]
    assert 1e6 < 1 / (0.3 * flattest) < 1e8  # steps for the flattest direction


check_the_exponential()
check_the_error_bars()
check_that_a_curve_wins_on_co2()
check_the_polynomials()
