"""The numbers that lesson 10 quotes. This runs after the lesson's cells, and sees their names."""


def check_numbers():
    J, w0 = problems.rosenbrock, np.array([-1.2, 1.0])

    def curvatures(cost, w):
        slopes = [lambda w, i=i: cost.grad(w)[i] for i in range(2)]
        return np.linalg.eigh([gdkit.numerical_gradient(slope, w) for slope in slopes])

    values, directions = curvatures(problems.tilted_bowl, [3, 4])
    assert np.allclose(values, [1, 3]) and np.isclose(*directions[:, 1])
    assert [round(2 / curvatures(J, w)[0][1], 3) for w in ([0, 0], [1, 1])] == [0.01, 0.002]
    fixed = [
        gdkit.descend(J, w0, a, max_steps=200) for a in (0.0005, 0.001, 0.002, 0.003, 0.004, 0.005, 0.01)
    ]
    assert all(run.cost > 0.05 for run in fixed) and fixed[-1].outcome == "diverged"
    assert fixed[4].outcome != "diverged" and max(fixed[4].costs) > fixed[4].costs[0]
    flattest, steepest = curvatures(J, [1, 1])[0]
    assert round(steepest / flattest, -2) == 2500
    for a, outcome in [(0.1, "unfinished"), (0.25, "unfinished"), (0.5, "converged")]:
        assert gdkit.descend(J, w0, a, optimizer=optimizers.newton, max_steps=60).outcome == outcome
    for a in (0.001, 1, 100):
        assert (np.diff(gdkit.descend(J, w0, a, optimizer=optimizers.line_search).costs) <= 0).all()
    run = gdkit.descend(J, w0, 1, optimizer=optimizers.newton)
    assert round(run.costs[2]) == 1412 and run.costs[5] < 1e-4 and run.steps == 7
    assert round(gdkit.descend(J, w0, 0.5, optimizer=optimizers.newton).steps, -1) == 50
    tries = (0.001, 0.01, 0.1, 1, 10, 100)
    ends = {a: gdkit.descend(J, w0, a, optimizer=optimizers.line_search, max_steps=100).cost for a in tries}
    assert min(ends, key=ends.get) == 1
    elsewhere = np.random.default_rng(0).uniform([-1.7, -1], [1.7, 1.8], (15, 2))
    searches = [
        [gdkit.descend(J, w, a, optimizer=optimizers.line_search).cost for a in tries] for w in elsewhere
    ]
    assert np.mean(np.argmin(searches, axis=1) == tries.index(1)) < 0.5
    for w in elsewhere:
        whole, half = (gdkit.descend(J, w, a, optimizer=optimizers.newton).steps for a in (1, 0.5))
        assert whole < half / 2

    third = gdkit.descend(lambda w: w**3 / 3 - 2 * w, 1, 1, optimizer=optimizers.newton, max_steps=3).w
    assert np.isclose(third, 577 / 408) and f"{2**0.5:.14f}" == "1.41421356237310"
    guesses = np.array([3 / 2, 17 / 12, 577 / 408, 665857 / 470832])
    assert np.allclose(guesses[1:], guesses[:-1] / 2 + 1 / guesses[:-1], rtol=1e-15, atol=0)
    right_digits = [sum(int(w * 10**n) == int(2**0.5 * 10**n) for n in range(15)) for w in guesses]
    errors = guesses - 2**0.5
    assert right_digits == [1, 3, 6, 12] and np.allclose(errors[1:] / errors[:-1] ** 2, 0.35, atol=0.02)

    for cost in (problems.tilted_bowl, problems.ravine):
        assert gdkit.descend(cost, cost.start, 1, optimizer=optimizers.newton).costs[1] < 1e-12

    cost = problems.himmelblau
    maximum, saddle = (gdkit.descend(cost, w, 1, optimizer=optimizers.newton) for w in ([0, 0], [0, 3]))
    assert (maximum.outcome, maximum.costs[0], round(maximum.cost, 1)) == ("stuck", 170, 181.6)
    assert curvatures(cost, [0, 0])[0].max() < 0 and curvatures(cost, maximum.w)[0].max() < 0
    assert curvatures(cost, saddle.w)[0].prod() < 0
    assert gdkit.descend(cost, [0, 0], 1, optimizer=safeguarded, max_steps=30).outcome == "converged"
    for w in np.random.default_rng(0).uniform([-6, -4.5], [6, 4.5], (20, 2)):
        assert gdkit.descend(cost, w, 1, optimizer=safeguarded, max_steps=30).outcome == "converged"

    def trip(rule, alpha, w):
        """The evaluations spent on reaching the goal. It gives up at 5,000."""
        calls = []
        extra = {"J": lambda w: calls.append(1) or J(w)} if rule is optimizers.line_search else {}
        path = rule(lambda w: calls.append(1) or J.grad(w), np.array(w), alpha, **extra)
        return next(len(calls) for point in path if J(point) < 1e-4 or len(calls) >= 5000)

    assert trip(optimizers.newton, 1, w0) == 5 * 5
    assert 45 < trip(optimizers.plain, 0.002, w0) / trip(optimizers.line_search, 1, w0) < 55
    starts = [(-1.0, -1.0), (0.0, 1.0), (0.5, -1.0), (1.5, 0.0), (-0.5, 0.5)]
    plain = np.median([trip(optimizers.plain, 0.002, w) for w in starts])
    for a in (0.002, 0.003, 0.01, 0.1, 1):
        assert np.median([trip(optimizers.line_search, a, w) for w in starts]) > plain
    by_newton, by_plain, by_search = (
        np.array([evaluations(rule, a, w) for w in elsewhere])
        for rule, a in [(optimizers.newton, 1), (optimizers.plain, 0.002), (optimizers.line_search, 0.003)]
    )
    assert (by_newton < np.minimum(by_plain, by_search)).all() and np.mean(by_plain < by_search) > 0.8
    assert [np.zeros(1).itemsize * n**2 for n in (2, 1000, 10**6)] == [32, 8e6, 8e12]


check_numbers()
