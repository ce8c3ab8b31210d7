"""The numbers that lesson 1 quotes. This runs after the lesson's cells, and sees their names."""

from numpy.testing import assert_allclose

parabola, valleys = problems.parabola, problems.double_well
assert 100**10 == 10**20 and parabola.grad(5) == 6 and parabola.grad(6) == 8
assert_allclose(gdkit.descend(parabola, 6, 0.25, max_steps=5).path, [6, 4, 3, 2.5, 2.25, 2.125])
assert_allclose(gdkit.descend(parabola, 6, 0.1).path[1:3], [6 - 0.8, 6 - 0.8 - 0.64])
outcomes = [gdkit.descend(parabola, 6, a, max_steps=70).outcome for a in (0.9, 1, 1.1)]
assert outcomes == ["converged", "oscillating", "diverged"]
assert gdkit.descend(parabola, 6, 0.5).steps == 1
assert set(gdkit.descend(parabola, 6, 1).path) == {6, -2}
assert_allclose(valleys.grad(0.07543), 0, atol=1e-4)
assert 1.6 - 0.14 * valleys.grad(1.6) > 0.07543 > 1.6 - 0.16 * valleys.grad(1.6)
assert gdkit.descend(valleys, 1.6, 0.14).w > 0 > gdkit.descend(valleys, 1.6, 0.16).w
ends = [gdkit.descend(valleys, w0, 0.04).w for w0 in (-1.7, 0.05, 0.1, 1.6)]
assert_allclose(ends, [-1.03558, -1.03558, 0.96015, 0.96015], atol=1e-5)
for w0 in (-5, -1, 0.5, 4, 9):  # what each α does is the same from any start
    assert gdkit.descend(parabola, w0, 0.5).steps == 1
    assert [gdkit.descend(parabola, w0, a, max_steps=70).outcome for a in (0.9, 1, 1.1)] == outcomes
