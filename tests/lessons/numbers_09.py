"""The numbers that lesson 9 quotes. This runs after the lesson's cells, and sees their names."""


def check_the_numbers():
    birds = gdkit.dataset("penguins").dropna()
    assert len(birds) == 342 and len(range(0, 342, 8)) == 43
    assert len(range(0, 342, 32)) == 11 and 330 / 11 == 30 and 3 * 4 + 1 == 13
    lengths = birds["flipper_length_mm"].to_numpy()
    x = (lengths - lengths.mean()) / lengths.std()

    line = gdkit.MeanSquaredError(x, birds["body_mass_g"] / 1000)
    assert gdkit.descend(line, [0, 0], 1).steps == 1
    for size, outcome in [(4, "unfinished"), (114, "unfinished"), (342, "converged")]:
        batches = partial(optimizers.minibatch, rows=342, size=size)
        assert gdkit.descend(line, [3, -0.3], 0.4, optimizer=batches).outcome == outcome

    def trend(group):
        return np.polyfit(group["flipper_length_mm"], group["bill_depth_mm"], 1)

    lines = [trend(group) for _, group in birds.groupby("species")]
    assert trend(birds)[0] < 0 and len(lines) == 3 and all(slope > 0.05 for slope, _ in lines)

    def model(w, x):
        return w[12] + np.tanh(np.outer(x, w[:4]) + w[4:8]) @ w[8:12]

    depths = birds["bill_depth_mm"].to_numpy()
    misfit = gdkit.MeanSquaredError(x, depths - depths.mean(), model=model)
    start = np.random.default_rng(1).normal(size=13)
    batches = partial(optimizers.minibatch, rows=342, size=32, decay=0.005)
    trained = gdkit.descend(misfit, start, 0.4, optimizer=batches, max_steps=330, tol=None)
    fall = trained.costs[0] - trained.costs
    assert 0.7 < fall[11] / fall[-1] < 0.8
    at_205 = model(trained.w, [(205 - lengths.mean()) / lengths.std()])[0] + depths.mean()
    assert all(abs(np.polyval(each, 205) - at_205) > 1.5 for each in lines)


check_the_numbers()
