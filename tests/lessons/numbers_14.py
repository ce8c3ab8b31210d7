"""The numbers that lesson 14 quotes. This runs after the lesson's cells, and sees their names."""

from numpy.testing import assert_allclose

from gdkit.checking import library


def parameter(value):
    return torch.tensor(value, dtype=torch.float64, requires_grad=True)


def walk(rule, alpha, steps, **options):
    exact = gdkit.problems.ravine.grad
    return gdkit.descend(ravine, [-5, 2], alpha, grad=exact, optimizer=rule, max_steps=steps, **options)


def answer(name):
    return library.find(name).answer


# A second backward pass adds, and a step multiplies by lesson 3's factors.
twice = parameter([-5.0, 2.0])
for expected in [(-1, 8), (-2, 16)]:
    ravine(twice).backward()
    assert_allclose(twice.grad.tolist(), expected)
assert_allclose(walk(pytorch, 0.1, 1).w, [-5 * 0.98, 2 * 0.6])

# With no zero_grad, SGD is momentum with β = 1, and its swings never shrink.
for a in [0.01, 0.03, 0.1, 0.2, 0.4]:
    forgetful = walk(racers["without"], a, 300, tol=None)
    assert_allclose(np.diff(forgetful.path, axis=0), -a * np.cumsum(forgetful.grads[:-1], axis=0), atol=1e-9)
    assert np.all(np.abs(forgetful.path[150:]).max(axis=0) > [4.9, 1.9])
assert walk(pytorch, 0.4, 100, tol=1e-3).outcome == "converged"

assert len(paths) == 6 and all(len(ours) == 31 for ours, _ in paths.values())
assert max(np.abs(ours - theirs).max() for ours, theirs in paths.values()) < 1e-14
assert torch.tensor(1.0).dtype == torch.float32
assert_allclose(
    walk(partial(pytorch, kind=partial(torch.optim.RMSprop, alpha=0.5)), 0.2, 5).path,
    walk(partial(optimizers.rmsprop, rho=0.5), 0.2, 5).path,
)

# The exercises' answers are what PyTorch itself gives.
one = parameter(1.0)
never_cleared = SGD([one], lr=0.1)
for expected in answer("no_zero_grad_by_hand")():
    (one**2).backward()
    never_cleared.step()
    assert_allclose(one.item(), expected)
assert_allclose(one.grad.item(), 4.48)
assert_allclose(answer("momentum_loop")(lambda w: w**2, parameter(1.0), SGD, 0.1, 3), [0.8, 0.46, 0.062])
kinds = [SGD, torch.optim.Adam, torch.optim.AdamW, torch.optim.Adam]
for kind, decay, expected in zip(kinds, [0.5, 0.5, 0.5, 0], [*answer("adamw_by_hand")(), 3.9], strict=True):
    weight = parameter(4.0)
    (3 * weight).backward()
    kind([weight], lr=0.1, weight_decay=decay).step()
    assert_allclose(weight.item(), expected)
rows = np.array([[2.0, 1, 0], [12, 11, 10], [20, 10, 0]])
assert_allclose(answer("softmax_rows")(rows), torch.softmax(torch.tensor(rows), dim=1).numpy())
assert answer("softmax_rows")(rows).round(2).tolist() == [[0.67, 0.24, 0.09], [0.67, 0.24, 0.09], [1, 0, 0]]
assert (rows[1] / rows[1].sum()).round(2).tolist() == [0.36, 0.33, 0.30]

# The healthy run.
assert [len(part) for part in (y, training, validation, test)] == [342, 206, 68, 68]
assert list(species) == ["Adelie", "Chinstrap", "Gentoo"] and len(loader) == 7
assert sum(values.numel() for values in model.parameters()) == 67
assert round(np.log(3), 2) == 1.10 and abs(history[0, 0] - np.log(3)) < 0.15
assert np.all(np.diff(history[:, 0]) < 0) and history[30, 2] < history[20, 2] < history[10, 2]
assert history[10:, [1, 3]].min() > 0.97 and 0 < history[-1, 2] - history[-1, 0] < 0.03
assert max(values.abs().max().item() for values in model.parameters()) < 3
assert round(100 / len(test), 1) == 1.5

# The broken runs. Run 2 is chaotic, so only its early epochs are the same on every machine.
broken = broken_runs()
assert np.all(np.abs(broken["run 1"][:, 0] - np.log(3)) < 0.15)
assert broken["run 2"][:4, 0].max() > 5 * broken["run 2"][0, 0]
assert np.median(broken["run 2"][:, 1]) > 0.7
waves = broken["run 3"][:, 0]
assert np.max(waves / np.minimum.accumulate(waves)) > 2 and waves[1:].max() < waves[0]
assert 2 <= np.sum(np.diff(np.sign(np.diff(waves))) != 0) <= 8 and broken["run 3"][-1, 3] > 0.95
assert waves[30] < history[30, 0] and waves[25] > 2 * history[25, 0]
assert torch.optim.Adam([twice]).defaults["lr"] == 0.001
unscaled = torch.tensor(measured)
saturated = train(unscaled)[0]
hidden = saturated[:2](unscaled)
assert (hidden == hidden[0]).all() and (hidden.abs() == 1).all()
assert (saturated(unscaled).argmax(dim=1) == 0).all() and np.bincount(labels[training]).argmax() == 0
for a in [0.001, 0.01, 0.1, 1]:
    assert train(unscaled, lr=a)[1][-1, 3] < 0.5
    assert (train(X, lr=a)[1][-1, 3] > 0.95) == (a > 0.001)
