"""The numbers that lesson 4 quotes. This runs after the lesson's cells, and sees their names."""

from numpy.testing import assert_allclose


def check_the_line():
    year, ppm = gdkit.dataset("co2")[["year", "co2_ppm"]].to_numpy().T
    assert (len(ppm), round(ppm[0]), round(ppm[-1])) == (43, 316, 371)
    decades = (year - 1959) / 10
    J = gdkit.MeanSquaredError(decades, ppm)
    run = gdkit.descend(J, [0, 0], 0.2, max_steps=400, tol=None)
    assert_allclose(run.w, [311.6945, 13.5083], atol=1e-4)
    assert round(run.cost, 2) == 1.49
    normal_equations = [[1, decades.mean()], [decades.mean(), np.mean(decades**2)]]
    solution = np.linalg.solve(normal_equations, [ppm.mean(), np.mean(decades * ppm)])
    assert_allclose(np.polyfit(decades, ppm, 1)[::-1], solution)

    assert round(np.polyfit(decades[:10], ppm[:10], 1)[0], 1) == 7.5
    assert round(np.polyfit(decades[-10:], ppm[-10:], 1)[0], 1) == 17.1
    residuals = ppm - (run.w[0] + run.w[1] * decades)
    assert min(residuals[:5]) > 0 > max(residuals[10:28]) and min(residuals[-5:]) > 0

    flat, steep = np.linalg.eigvalsh(J.hessian)
    assert_allclose(np.diag(J.hessian), [1, 5.95])
    assert_allclose([flat, steep, 2 / steep], [0.229, 6.72, 0.2976], rtol=1e-3)
    runs = {a: gdkit.descend(J, [0, 0], a, max_steps=200, tol=1e-5) for a in (0.25, 0.28, 0.29, 0.3)}
    assert min(runs, key=lambda a: runs[a].steps) == 0.28
    assert round(runs[0.29].cost, 2) == 1.49 and runs[0.3].outcome == "diverged"
    for start in np.random.default_rng(0).uniform([-80, -200], [420, 300], (20, 2)):
        steps = {a: gdkit.descend(J, start, a, max_steps=400, tol=1e-5).steps for a in (0.25, 0.28, 0.29)}
        assert min(steps, key=steps.get) == 0.28

    neither, unit, origin, both = (
        gdkit.MeanSquaredError(time, ppm).hessian for time in (decades, year - 1959, year / 10, year)
    )
    conditions = np.linalg.cond([neither, unit, origin, both])
    assert list(conditions[:2].round()) == [29, 2305]
    assert_allclose(conditions[2:], [1e9, 1e11], rtol=0.01)
    assert round(conditions[1] / conditions[0], -1) == 80 and conditions[2] / conditions[0] > 3e7
    flat, steep = np.linalg.eigvalsh(both)
    assert_allclose(2 / steep, 5.1e-7, rtol=0.01)
    assert 2e11 < np.log(1e6) / (2 / steep * flat) < 1e12  # steps to get a million times closer

    J_z = gdkit.MeanSquaredError((year - year.mean()) / year.std(), ppm)
    assert_allclose(J_z.hessian, np.eye(2), atol=1e-12)
    assert gdkit.descend(J_z, [0, 0], 1).steps == 1
    assert gdkit.descend(J_z, [0, 0], 2).outcome == "oscillating"


def check_the_plant():
    plant = gdkit.dataset("stackloss")
    X, loss = plant.iloc[:, :3].to_numpy(), plant["stack_loss"]
    J = gdkit.MeanSquaredError((X - X.mean(axis=0)) / X.std(axis=0), loss)
    assert len(loss) == 21 and round(np.linalg.eigvalsh(J.hessian)[-1], 1) == 2.1
    assert gdkit.descend(J, [0, 0, 0, 0], 1).outcome == "diverged"
    fit = gdkit.regress(X, loss)
    assert_allclose(fit.coefficients, [-39.920, 0.716, 1.295, -0.152], atol=1e-3)
    assert abs(fit.coefficients[3]) < fit.standard_errors[3]  # acid strength adds little


check_the_line()
check_the_plant()
