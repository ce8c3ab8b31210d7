"""The numbers that lesson 2 quotes. This runs after the lesson's cells, and sees their names."""

from numpy.testing import assert_allclose

by_hand = gdkit.descend(problems.bowl, [3, 4], 0.1, max_steps=3)
assert_allclose(by_hand.path, [(3, 4), (2.4, 3.2), (1.92, 2.56), (1.536, 2.048)])
assert_allclose(by_hand.costs[:3], [29, 20, 14.24])
assert_allclose(by_hand.grads[:3], [(6, 8), (4.8, 6.4), (3.84, 5.12)])
assert_allclose(problems.tilted_bowl.grad([4, -1]), (7, 2))
assert_allclose(gdkit.descend(problems.tilted_bowl, [3, 4], 0.1).path[1], (2, 2.9))
assert_allclose(4 - 0.1 * problems.tilted_bowl.grad([2, 4])[1], 3.0)  # w₁ has already moved
for start in [(3, 3), (3, -3)]:
    assert_allclose(*abs(gdkit.descend(problems.tilted_bowl, start, 0.15).path.T))
