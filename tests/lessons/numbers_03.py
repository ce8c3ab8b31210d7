"""The numbers that lesson 3 quotes. This runs after the lesson's cells, and sees their names."""

from numpy.testing import assert_allclose

for a, points, costs, verdict in [
    (0.1, [(3, 4), (2.4, 3.2), (1.92, 2.56)], [29, 20, 14.24], "converged"),
    (0.5, [(3, 4), (0, 0), (0, 0)], [29, 4, 4], "converged"),
    (1, [(3, 4), (-3, -4), (3, 4)], [29, 29, 29], "oscillating"),
    (2, [(3, 4), (-9, -12), (27, 36)], [29, 229, 2029], "diverged"),
]:
    opening = gdkit.descend(problems.bowl, [3, 4], a, max_steps=2, tol=None)
    assert_allclose(np.c_[opening.path, opening.costs], np.c_[points, costs])
    assert gdkit.descend(problems.bowl, [3, 4], a).outcome == verdict
slow = gdkit.descend(problems.bowl, [3, 4], 0.1, max_steps=30)
assert_allclose([*slow.w, slow.cost], [0.0037138, 0.0049518, 4.0000383], atol=1e-7)
assert [gdkit.descend(problems.bowl, [3, 4], a).steps for a in (0.1, 0.9)] == [62, 62]
assert 0.8**62 < 1e-6 < 0.8**61
factors = [gdkit.descend(problems.ravine, [1, 1], a).path[1] for a in (0.25, 5, 0.5)]
assert_allclose(factors, [(0.95, 0), (0, -19), (0.9, -1)])
assert gdkit.descend(problems.ravine, [-5, 2], 0.5).outcome == "unfinished"


def best_notch(narrowness):
    def cost(w):
        return 0.1 * (w[0] ** 2 + narrowness * w[1] ** 2)

    notches = [0.1, 0.2, 0.25, 0.35, 0.45, 0.5, 0.55, 0.9, 1.5, 3, 5]
    tried = [gdkit.descend(cost, [-5, 2], a) for a in notches]
    calm = [run for run in tried if run.outcome != "diverged"]
    best = min(calm, key=lambda run: (run.outcome != "converged", run.steps, run.cost))
    return best.alpha, best.steps, best.outcome


assert [best_notch(n) for n in (1, 5, 10, 20, 40)] == [
    (5, 1, "converged"),
    (1.5, 39, "converged"),
    (0.9, 70, "converged"),
    (0.45, 100, "unfinished"),
    (0.2, 100, "unfinished"),
]
