"""The numbers that lesson 14 quotes. This runs after the lesson's cells, and sees their names."""

from contextlib import contextmanager

from numpy.testing import assert_allclose
from torch.optim.optimizer import register_optimizer_step_post_hook, register_optimizer_step_pre_hook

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

# The explorer. RMSprop's alpha is ρ, so that run keeps the default learning rate.
assert torch.optim.RMSprop([twice]).defaults["lr"] == 0.01
for a in [0.01, 0.03, 0.1, 0.2, 0.4]:
    right, wrong = (walk(two_keywords()[name], a, 100, tol=1e-3) for name in ["lr=α", "alpha=α"])
    assert (right.outcome == "converged") == (a >= 0.1) and wrong.outcome == "unfinished"
    assert_allclose(wrong.w, [-4, 1], atol=0.01)
    assert_allclose(np.abs(np.diff(wrong.path, axis=0)), 0.01, rtol=0.3)

# The six rules.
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

# The optional part: scikit-learn minimizes C × (the sum of the losses) + w²/2.
lam, m, mean_loss, weight = 0.3, 206, 0.7, 4
C = 1 / (lam * m)
assert_allclose(lam * (C * m * mean_loss + weight**2 / 2), mean_loss + lam / 2 * weight**2)

# The data and the model.
assert [len(part) for part in (y, training, validation, test)] == [342, 206, 68, 68]
assert list(species) == ["Adelie", "Chinstrap", "Gentoo"] and len(loader) == 7
assert sum(values.numel() for values in model.parameters()) == 67
assert round(np.log(3), 2) == 1.10 and round(100 / len(test), 1) == 1.5
assert torch.optim.Adam([twice]).defaults["lr"] == 0.001
fresh = [new_model(np.random.default_rng(seed)) for seed in range(100)]
for position, spread_wanted in [(0, 0.5), (2, 0.35)]:
    assert_allclose(np.std([each[position].weight.tolist() for each in fresh]), spread_wanted, rtol=0.05)
for n in [16, 1600]:  # PyTorch's own first weights
    assert 0.9 < nn.Linear(n, 100).weight.abs().max().item() * np.sqrt(n) < 1.0001


class Runs:
    """The lesson's own `train`, with ten seeds. Seed 0 is the run that the lesson shows."""

    def __init__(self, features, **options):
        self.models, histories = zip(*(train(features, seed=s, **options) for s in range(10)), strict=True)
        self.loss, self.accuracy, self.validation_loss, self.validation_accuracy = np.moveaxis(
            histories, 2, 0
        )


@contextmanager
def step_lengths():
    """Collects the length of every step that any optimizer takes."""
    lengths, before = [], []

    def point(optimizer):
        return nn.utils.parameters_to_vector(optimizer.param_groups[0]["params"]).detach()

    with (
        register_optimizer_step_pre_hook(lambda it, *_: before.append(point(it))),
        register_optimizer_step_post_hook(lambda it, *_: lengths.append(float(point(it).dist(before.pop())))),
    ):
        yield lengths


# The healthy run.
with step_lengths() as healthy_steps:
    healthy = Runs(X)
assert_allclose(healthy.loss[0], history[:, 0])
assert [healthy.loss[:, 0].min().round(1), healthy.loss[:, 0].max().round(1)] == [0.5, 1.5]
assert np.all(np.diff(healthy.loss) < 0) and np.all(np.diff(healthy.validation_loss[:, ::10]) < 0)
assert np.all(history[20:, [1, 3]] == history[20, [1, 3]])
gaps = healthy.validation_loss[:, -1] - healthy.loss[:, -1]
assert np.all((gaps > 0) & (gaps < 0.03))
assert max(values.abs().max().item() for each in healthy.models for values in each.parameters()) < 3

# Run 1: unscaled features.
broken, unscaled = broken_runs(), torch.tensor(measured)
level = Runs(unscaled)
assert_allclose(level.loss[0], broken["run 1"][:, 0])
assert np.all(np.abs(level.loss[:, 3:] - np.log(3)) < 0.15) and np.bincount(labels[training]).argmax() == 0
assert round(measured[:, 3].mean(), -3) == 4000
for saturated in level.models:
    hidden = saturated[:2](unscaled)
    assert ((hidden - hidden[0]).abs() < 1e-6).all() and (hidden.abs() > 1 - 1e-6).all()
    assert (saturated(unscaled).argmax(dim=1) == 0).all()

# Run 2: α = 100. It is chaotic, so its later epochs differ between machines, and these bounds are wide.
wild = Runs(X, lr=100)
assert_allclose(wild.loss[0, :3], broken["run 2"][:3, 0])
assert np.all(wild.loss[:, :4].max(axis=1) > 10 * wild.loss[:, 0])
assert np.all(np.median(wild.loss, axis=1) > 3 * wild.loss[:, 0])
assert np.all(np.median(wild.accuracy, axis=1) > 0.6)
assert np.sum(wild.validation_loss[:, -1] > 10 * healthy.validation_loss[:, -1]) >= 8
weight = parameter(0.0)
(3 * weight).backward()
torch.optim.Adam([weight], lr=100).step()
assert_allclose(weight.item(), -100)

# Run 3: no zero_grad.
with step_lengths() as long_steps:
    waves = Runs(X, clear=False)
assert_allclose(waves.loss[0], broken["run 3"][:, 0])
assert_allclose(waves.loss[:, 1], healthy.loss[:, 1], rtol=0.1)
has_waves = np.max(waves.loss / np.minimum.accumulate(waves.loss, axis=1), axis=1) > 2
assert has_waves[0] and has_waves.sum() == 9 and np.all(waves.loss[:, 1:].max(axis=1) < waves.loss[:, 0])
assert np.all(waves.validation_accuracy[:, -1] > 0.95)
assert np.any(has_waves & (waves.loss[:, -1] < healthy.loss[:, -1]))
ratios = np.reshape(long_steps, (10, 30, 7)).mean(axis=2) / np.reshape(healthy_steps, (10, 30, 7)).mean(
    axis=2
)
assert np.median(ratios[:, [5, 29]], axis=0).round().tolist() == [3, 10]
assert_allclose(ratios[:, [5, 29]] / [3, 10], 1, rtol=0.3)

# "Try it", and the choice of α.
tried = [0.001, 0.01, 0.1, 1]
ends = np.array([Runs(unscaled, lr=a).validation_accuracy[:, -1] for a in tried])
assert ends.size == 40 and np.all(ends[:, 0] < 0.5) and ends.max().round(2) == 0.69
scaled = {a: Runs(X, lr=a) for a in tried}
assert all(np.all(scaled[a].validation_accuracy[:, -1] > 0.95) for a in tried[1:])
slow = scaled[0.001]
assert np.all(np.diff(slow.loss) < 0) and np.all(slow.loss[:, -1] > 10 * healthy.loss[:, -1])
best = np.argmin([runs.validation_loss[:, -1] for runs in [*scaled.values(), healthy, waves]], axis=0)
assert best[0] == tried.index(0.1) and np.sum(best == tried.index(0.1)) >= 7
assert broken["run 2"][-1, 2] > scaled[0.1].validation_loss[0, -1]
