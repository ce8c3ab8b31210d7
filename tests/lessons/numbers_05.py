"""The numbers that lesson 5 quotes. This runs after the lesson's cells, and sees their names."""


def check_the_numbers():
    from numpy.testing import assert_allclose

    gradient = problems.tilted_bowl.grad([-1, 2])
    assert_allclose(gradient, (0, 3))
    assert round(gradient @ (1, -2) / np.sqrt(5), 2) == -2.68
    angles = np.radians([0, 90, 180, 270])
    assert_allclose(gradient @ [np.cos(angles), np.sin(angles)], [0, 3, 0, -3], atol=1e-12)

    def detour(start, alpha):
        path = gdkit.descend(problems.ravine, start, alpha, max_steps=2000).path
        return np.linalg.norm(np.diff(path, axis=0), axis=1).sum() / np.linalg.norm(start)

    assert 1.25 < detour([-4, 3], 0.01) < detour([-4, 3], 0.1) < detour([-4, 3], 0.45)
    assert_allclose([detour([-4, 0], 0.1), detour([0, 3], 0.1)], 1, rtol=1e-4)


check_the_numbers()
