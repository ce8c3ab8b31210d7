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
assert 4 / 0.2 == 20
beyond = [gdkit.descend(problems.ravine, [-5, 2], a, max_steps=400).outcome for a in (0.5, 0.55)]
assert beyond == ["oscillating", "diverged"]


def fewest_steps(condition_number, start=(-5, 2)):
    tried = [
        gdkit.descend(
            lambda w: ravine(w, condition_number),
            start,
            a,
            grad=lambda w: ravine_gradient(w, condition_number),
            max_steps=400,
        )
        for a in [0.1, 0.2, 0.25, 0.35, 0.45, 0.5, 0.55, 0.9, 1.5, 3, 5]
    ]
    (steps, best), *others = sorted((run.steps, run.alpha) for run in tried if run.outcome == "converged")
    assert all(more > steps for more, _ in others)
    return best, steps


table = {1: (5, 1), 2: (3, 15), 5: (1.5, 39), 10: (0.9, 70), 20: (0.45, 150), 40: (0.2, 343)}
assert {number: fewest_steps(number) for number in table} == table
for elsewhere in np.random.default_rng(0).uniform([-6, -2.8], [3, 2.8], (8, 2)):
    assert all(fewest_steps(number, elsewhere)[0] == table[number][0] for number in table)
    assert [gdkit.descend(problems.bowl, elsewhere, a).steps for a in (0.1, 0.5, 0.9)] == [62, 1, 62]
