"""The same scenes two ways, for the kernel that benchmarks/explorer.py drives."""

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np

import gdkit

data = gdkit.dataset("co2")
line = gdkit.MeanSquaredError((data.year - 1959) / 10, data.co2_ppm)
LESSON_3 = [0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.5, 2]
LESSON_4 = [0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.28, 0.29, 0.3, 0.32]
MOST_POINTS = 1000  # nobody would scatter 100,000


def labelled(rows):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 2))
    return X, X @ [2, -1] + 0.5 + rng.logistic(size=rows) > 0


def network(theta, x):
    """Four tanh units: 13 parameters."""
    weights, biases, heights = theta[:12].reshape(3, 4)
    return np.tanh(np.outer(x, weights) + biases) @ heights + theta[12]


wave = np.linspace(-3, 3, 60)
seeded = np.random.default_rng(0).normal(size=13)
SCENES = {
    "bowl": (gdkit.problems.bowl, [3, 4], LESSON_3, 50, (-7, 7, -5, 5)),
    "regression": (line, [0, 0], LESSON_4, 200, (-80, 420, -200, 300)),
    "classes": (gdkit.CrossEntropy(*labelled(200)), [0, 0, 0], LESSON_3, 100, (-3, 3, -3, 3)),
    "100,000 rows": (gdkit.CrossEntropy(*labelled(100_000)), [0, 0, 0], LESSON_3, 100, (-3, 3, -3, 3)),
    "network": (
        gdkit.MeanSquaredError(wave, np.sin(wave), model=network),
        seeded,
        LESSON_4,
        100,
        (-3, 3, -3, 3),
    ),
}


def explorer(name, **options):
    J, start, alphas, steps, view = SCENES[name]
    return gdkit.explore(J, start, alphas, alpha=0.1, max_steps=steps, view=view, **options)


def draw_data(ax, J, theta):
    if isinstance(J, gdkit.CrossEntropy):
        ax.scatter(*J.X[:MOST_POINTS].T, c=J.y[:MOST_POINTS], s=4)
        ax.axline((0, -theta[0] / theta[2]), slope=-theta[1] / theta[2])
    else:
        ax.plot(J.X, J.y, ".", J.X, J.predict(theta, J.X))


def interact(name):
    """The usual way, written with care: the grid is worked out once, and the loop is bare numpy."""
    J, start, alphas, steps, view = SCENES[name]
    x, y = np.linspace(*view[:2], 60), np.linspace(*view[2:], 60)
    z = [[J(np.array([a, b, *start[2:]])) for a in x] for b in y]
    has_data = hasattr(J, "X")

    def draw(alpha):
        path = [np.array(start, dtype=float)]
        for _ in range(steps):
            path.append(path[-1] - alpha * J.grad(path[-1]))
        axes = plt.subplots(1, 3 if has_data else 2, figsize=(9, 3.5))[1]
        axes[0].contour(x, y, z, 9)
        axes[0].plot(*np.clip(path, -1e4, 1e4).T[:2], ".-")
        axes[0].set(xlim=view[:2], ylim=view[2:])
        if has_data:
            draw_data(axes[1], J, path[-1])
        axes[-1].semilogy([J(w) for w in path])
        plt.show()

    widgets.interact(draw, alpha=widgets.SelectionSlider(options=alphas, value=0.1))


def floor():
    """The least that anything takes if it has to ask the kernel."""
    slider, label = widgets.IntSlider(50), widgets.Label("50").add_class("floor")
    slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
    return widgets.VBox([slider, label])


def measurements(rows):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 4, rows)
    return x, 300 + 14 * x + rng.normal(size=rows)


few, many = measurements(100), measurements(100_000)
