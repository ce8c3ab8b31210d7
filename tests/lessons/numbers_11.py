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


def check_the_polynomials():
    y = gdkit.dataset("co2")["co2_ppm"].to_numpy()
    powers = np.vander(np.linspace(-1, 1, 43), 10, increasing=True)
    seen = np.arange(43) % 4 == 0
    hessian = powers[seen].T @ powers[seen] / 11
    pull = powers[seen].T @ y[seen] / 11

    def best(degree, penalty=0):
        n = degree + 1
        return np.linalg.solve(hessian[:n, :n] + penalty * np.diag([0] + [1] * degree), pull[:n])

    def misses(theta):
        return (powers[:, : len(theta)] @ theta - y)[~seen]

    def score(theta, years=32):
        return np.mean(misses(theta)[:years] ** 2) / 2

    by_degree = [score(best(n)) for n in range(1, 10)]
    assert seen.sum() == 11 and np.argmin(by_degree) == 3 and abs(best(9)[1:]).max() > 100
    assert np.allclose([by_degree[n] for n in (0, 2, 8)], [1.41, 0.162, 4.9], rtol=0.01)
    assert round(misses(best(9))[-1]) == 16 and 30 * score(best(9), 30) < 0.1 * 32 * by_degree[8]
    assert score(best(3), 30) < score(best(9), 30) < score(best(1), 30)

    ridge = [score(best(9, penalty)) for penalty in (0, 1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.1, 1)]
    assert list(np.sign(np.diff(ridge))) == [-1] * 4 + [1] * 3
    assert (round(ridge[4], 2), round(ridge[7])) == (0.18, 58)
    assert 1e7 < 1 / np.linalg.eigvalsh(hessian)[0] < 2e7  # steps, at α = 1, for the flattest direction


check_the_exponential()
check_the_polynomials()
