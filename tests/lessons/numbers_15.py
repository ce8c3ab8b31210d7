"""The numbers that lesson 15 quotes. This runs after the lesson's cells, and sees their names."""

import importlib.util


def adam(J, start, alpha=0.01, steps=510, seed=0):
    return gdkit.descend(
        J, pack(start), alpha, optimizer=optimizers.adam, batch=64, max_steps=steps, seed=seed
    )


def check_the_first_sitting():
    assert pixels.shape == (1797, 64) and (pixels.min(), pixels.max()) == (0, 16) and not pixels[:, 0].any()
    assert [len(part) for part in (training, validation, test)] == [1077, 360, 360]
    assert np.isnan(standardized).any(axis=0).sum() == 3 and np.isnan(standardized).any(axis=1).all()
    assert np.isclose(J_linear(pack(zeros)), np.log(10)) and round(np.log(10), 2) == 2.3
    assert np.allclose(J_linear.grad(w_trial), by_differences) and run.steps_an_epoch == 17
    for seed in range(3):
        runs = {alpha: adam(J_linear, zeros, alpha, 170, seed) for alpha in (0.001, 0.01, 0.1, 1)}
        assert min(runs, key=lambda alpha: runs[alpha].held_out_costs[-1]) == 0.1
        assert runs[1].held_out_costs[-1] > 2 * runs[1].cost
        assert (np.diff(runs[1].costs) > 0).mean() > 0.3 > (np.diff(runs[0.01].costs) > 0).mean()
    weights = learnt[0].reshape(8, 8, 10)
    assert weights[3:5, 3:5, 0].mean() < -1 and weights[2:6, 2, 3].mean() < -1


def check_the_first_weights():
    spreads = [0.003, 0.01, 0.03, 0.1, 0.2, 0.5, 1, 3, 10]
    for seed in range(3):
        found = {spread: layer_sizes(spread, seed) for spread in spreads}
        unevenness = {spread: np.ptp(np.log(sizes), axis=0).max() for spread, (_, sizes) in found.items()}
        assert min(unevenness, key=unevenness.get) == 0.2
        first_loss, sizes = found[0.01]
        assert round(first_loss, 1) == 2.3 and sizes[-1][1] / sizes[0][1] > 1e6
        first_loss, sizes = found[10]
        assert first_loss > 20 and sizes[-1][0] > 0.98 and sizes[0][1] > 100 * sizes[-1][1]
        assert accuracy_by_epoch(None, seed)[-1] > 90
        assert max(accuracy_by_epoch(spread, seed)[-1] for spread in (0.01, 1)) < 75
    assert round(32**-0.5, 2) == 0.18 and 64 * 32 + 32 + 32 * 10 + 10 == 2410


def check_the_project():
    def model(parameters, X):
        W, b, V, c = parameters
        return tanh(X @ W + b) @ V + c

    gains = []
    for seed in range(5):
        rng = np.random.default_rng(seed)
        start = [
            rng.normal(0, 1 / 8, (64, 32)),
            np.zeros(32),
            rng.normal(0, 32**-0.5, (32, 10)),
            np.zeros(10),
        ]
        trained = unpack(adam(cost_of(model, start, X_train, y_train), start, seed=seed).w, start)
        assert np.mean(predict(model, trained, X_val) == y_val) >= 0.96
        simple = unpack(adam(J_linear, zeros, 0.1, 170, seed).w, zeros)
        right = [np.sum(predict(*each, X_test) == y_test) for each in [(model, trained), (linear, simple)]]
        gains.append(right[0] - right[1])
    assert np.mean(answers == y_test) >= 0.96
    assert 0.5 < 100 * np.mean(gains) / 360 < 1.5 and np.ptp(gains) >= np.mean(gains), gains
    if importlib.util.find_spec("torch"):
        assert compare_with_pytorch() < 1e-12


def check_the_penguins():
    def model(parameters, X):
        W, b, V, c = parameters
        return tanh(X @ W + b) @ V + c

    assert [len(y) for y in (y_birds, y_birds_val, y_birds_test)] == [205, 69, 68]
    for seed in range(5):
        rng = np.random.default_rng(seed)
        start = [rng.normal(0, 0.5, (4, 8)), np.zeros(8), rng.normal(0, 8**-0.5, (8, 3)), np.zeros(3)]
        trained = adam(cost_of(model, start, X_birds, y_birds), start, steps=120).w
        assert np.mean(predict(model, unpack(trained, start), X_birds_val) == y_birds_val) > 0.95


check_the_first_sitting()
check_the_first_weights()
check_the_project()
check_the_penguins()
