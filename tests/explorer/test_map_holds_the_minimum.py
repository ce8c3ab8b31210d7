"""On costs that no lesson uses, from random starts, the map holds the minimum that scipy finds."""

import numpy as np
import pytest
from numpy import cosh, exp, log, sqrt

from gdkit import descend, explore

X = np.linspace(0, 4, 15)
COSTS = {
    "log cosh": (2, lambda w: log(cosh(w[0] - 5)) + 50 * w[1] ** 2),
    "corner": (1, lambda w: abs(w - 3)),
    "two corners": (2, lambda w: abs(w[0] - 2) + abs(w[1] + 1)),
    "turned crease": (2, lambda w: 10 * abs(w[0] - w[1]) + abs(w[0] + w[1] - 14)),
    "flat shoulders": (2, lambda w: log(1 + (w[0] - 3) ** 2 + 10 * w[1] ** 2)),
    "cone": (2, lambda w: sqrt((w[0] + 7) ** 2 + 4 * (w[1] - 1) ** 2)),
    "largest": (2, lambda w: max(abs(w[0] - 8), 3 * abs(w[1]))),
    "quartic": (2, lambda w: (w[0] - 9) ** 4 + (w[1] + 2) ** 4),
    "booth": (2, lambda w: (w[0] + 2 * w[1] - 7) ** 2 + (2 * w[0] + w[1] - 5) ** 2),
    "matyas": (2, lambda w: 0.26 * (w[0] ** 2 + w[1] ** 2) - 0.48 * w[0] * w[1]),
    "far away": (2, lambda w: (w[0] - 400) ** 2 / 1e4 + (w[1] + 3) ** 2),
    "banana": (2, lambda w: (4 - w[0]) ** 2 + 20 * (w[1] - w[0] ** 2 / 4) ** 2),
    "wall": (1, lambda w: exp(w) - 20 * w),
    "soft corner": (1, lambda w: sqrt(1 + (w - 30) ** 2)),
    "dip": (2, lambda w: -exp(-((w[0] - 2) ** 2 + (w[1] - 1) ** 2) / 20)),
    "soft maximum": (2, lambda w: log(exp(w[0] + 3 * w[1]) + exp(w[0] - 3 * w[1]) + exp(12 - w[0]))),
    "absolute errors": (2, lambda w: np.mean(abs(w[0] + w[1] * X - 11 - 2 * X - np.sin(9 * X)))),
    "hinge": (2, lambda w: max(0, 9 - w[0] - w[1]) + 0.05 * (w[0] ** 2 + 3 * w[1] ** 2)),
    "three": (3, lambda w: abs(w[0] - 12) + log(cosh(w[1] + w[2])) + (w[2] - 6) ** 2),
    "six": (6, lambda w: np.sum(10.0 ** np.arange(6) * (w - 10) ** 2) / 1e3),
}


def holds(ui, w):
    terrain = ui._scene.map
    return bool(terrain.box.holds(terrain.locate(np.ravel(w))))


@pytest.mark.parametrize(
    ("name", "start", "minimum"),
    [
        ("log cosh", [1, 0.8], [5, 0]),
        ("corner", -2, 3.0),
        ("two corners", [5, 5], [2, -1]),
        ("flat shoulders", [-3, 2], [3, 0]),
    ],
)
@pytest.mark.parametrize(("unit", "size", "added"), [(1, 1, 0), (1e-6, 1e9, 0), (1e6, 1e-9, 0), (1, 1, 1e4)])
def test_where_newtons_method_fails_in_any_units(name, start, minimum, unit, size, added):
    ui = explore(lambda w: size * COSTS[name][1](w / unit) + added, unit * np.array(start), max_steps=30)
    assert holds(ui, unit * np.array(minimum, dtype=float))


@pytest.mark.parametrize("name", COSTS)
def test_from_random_starts(name):
    optimize = pytest.importorskip("scipy.optimize")
    n, J = COSTS[name]
    rng = np.random.default_rng(list(COSTS).index(name))
    for start in rng.uniform(-5, 5, (2, n)):
        best = start
        for method in ("Powell", "Nelder-Mead", "Nelder-Mead"):
            best = optimize.minimize(lambda w: J(w.squeeze()[()]), best, method=method).x
        assert holds(explore(J, start.squeeze(), max_steps=30), best), start


def test_the_best_run_is_in_view_though_it_ends_in_another_valley():
    def J(w):
        return -exp(-(w**2)) - 3 * exp(-((w + 12) ** 2) / 20)

    assert descend(J, 0.7, 5).cost < -2.9
    assert holds(explore(J, 0.7, [0.1, 5], alpha=0.1), -12.0)
