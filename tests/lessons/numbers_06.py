"""The numbers that lesson 6 quotes. This runs after the lesson's cells, and sees their names."""


def check_the_numbers():
    long_run = gdkit.descend(problems.bowl, [3, 4], 0.1, max_steps=200, tol=None)
    assert long_run.costs[86] > 4 and (long_run.costs[87:] == 4).all() and long_run.path.all()
    assert gdkit.descend(problems.bowl, [3, 4], 0.1).steps == 62 and 0.8**62 < 1e-6 < 0.8**61
    assert list(gdkit.descend(problems.bowl, [3, 4], 1, max_steps=1).costs) == [29, 29]
    assert gdkit.descend(lambda w: -(w**2), 0, 0.1).outcome == "stuck"

    ridge = gdkit.descend(problems.saddle, [2, 0], 0.2, max_steps=40)
    assert ridge.outcome == "stuck" and np.allclose(ridge.path[1], [2 * 0.6, 0])
    assert gdkit.descend(problems.saddle, [2, 0.03], 0.2, max_steps=40).outcome == "diverged"
    assert gdkit.descend(problems.double_well, 1.6, 0.04).outcome == "converged"

    thrown = [gdkit.descend(lambda w: 1 - np.exp(-(w**2)), 0.7, a, max_steps=40) for a in (5, 6, 7)]
    assert all(each.cost > 0.99 for each in thrown)
    assert [abs(each.grads[1] / each.grads[0]) < 1e-6 for each in thrown] == [False, True, True]
    assert [each.outcome for each in thrown] == ["unfinished", "stuck", "stuck"]


check_the_numbers()
