"""The numbers that lesson 7 quotes. This runs after the lesson's cells, and sees their names."""


def check_the_numbers():
    from numpy.testing import assert_allclose

    def errors(h):  # forward and central, as shares of the true slope
        ahead, here, behind = np.exp([1 + h, 1, 1 - h])
        return abs(np.array([(ahead - here) / h, (ahead - behind) / (2 * h)]) / math.e - 1)

    assert_allclose(errors(1e-2) / errors(1e-3), [10, 100], rtol=0.01)
    assert errors(1e-8)[0] < 3e-8 and errors(1e-5)[1] < 3e-10
    assert_allclose([2.1**3, 1.9**3], [9.261, 6.859])
    assert_allclose([20 / 2, (5 + 9.81 * 2**2 / 2) / 2], [10, 12.3], atol=0.02)  # in a vacuum

    def end(w, ticks=40, lead=0.5):  # x + iy. A lead of 0.5 is the midpoint method; 0 is Euler's
        place, v, dt = 0, complex(*w), 2 / ticks
        for _ in range(ticks):
            ahead = v - lead * dt * (0.05 * abs(v) * v + 9.81j)
            place += dt * ahead
            v -= dt * (0.05 * abs(ahead) * ahead + 9.81j)
        return place

    def cost(w, **method):
        return abs(end(w, **method) - (20 + 5j)) ** 2

    def rounded(w):
        return abs(np.round(end(w), 1) - (20 + 5j)) ** 2

    assert abs(end([20, 20]) - end([20, 20], ticks=2000)) < 0.015
    throws = [gdkit.descend(cost, [10, 12.3], a, max_steps=60) for a in (0.3, 0.5, 0.8)]
    throws.append(gdkit.descend(partial(cost, ticks=2000, lead=0), [10, 12.3], 0.5))
    for throw in throws:
        assert throw.outcome == "converged" and list(throw.w.round(1)) == [19.4, 18.6]
    wild = gdkit.descend(cost, [10, 12.3], 1.2, max_steps=60)
    assert wild.outcome == "oscillating" and wild.costs.min() < 0.02 and wild.cost > 40
    assert_allclose(throws[-1].w / [10, 12.3], [1.94, 1.5], atol=0.02)
    assert_allclose(abs(end([10.00001, 12.3]) - end([10, 12.3])), 1e-5, rtol=0.2)

    def slope(J, h):
        return gdkit.numerical_gradient(J, [10, 12.3], h=h)[0]

    assert round(slope(cost, 1e-5), 1) == -13.1 and abs(slope(cost, 10) + 13.1) > 2
    assert slope(rounded, 1e-5) == 0 and abs(slope(rounded, 1) + 13.1) < 0.7

    for start in np.random.default_rng(0).uniform([6, 8], [30, 28], (10, 2)):
        ends = [gdkit.descend(miss, start, a, max_steps=60).outcome for a in (0.3, 0.5, 0.8)]
        assert ends == ["converged"] * 3
        usual, widened = (gdkit.descend(rounded_miss, start, 0.5, grad=g, max_steps=20) for g in (None, wide))
        assert miss(widened.w) < 0.1**2 < miss(usual.w)
    for w in np.linspace(-2, 2, 21):
        assert (
            abs(central(math.exp, w, 0.01) - math.exp(w))
            < abs(forward(math.exp, w, 0.01) - math.exp(w)) / 100
        )


check_the_numbers()
