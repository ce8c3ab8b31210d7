import math
from fractions import Fraction

import numpy as np
import pytest

from gdkit.drawing.geometry import Box, clip


@pytest.mark.parametrize("power", [0, 3, 30, 150])
def test_a_clipped_step_keeps_its_direction(power):
    rng, box = np.random.default_rng(power), Box(-1, 2, -3, 1)
    for _ in range(30):
        near, far = rng.uniform(-1, 1, 2), rng.normal(size=2) * 10.0**power
        for ends in ([near, far], [far, near]):
            (a,), (b,), (shows,) = clip(np.array(ends), box)
            (x0, y0), (x1, y1) = ([Fraction(v) for v in end] for end in ends)
            assert shows and box.holds(np.array([a, b])).all()
            assert math.atan2(*(b - a)) == pytest.approx(math.atan2(x1 - x0, y1 - y0), abs=1e-9)


def test_steps_that_miss_the_box_are_not_drawn():
    assert not clip(np.array([[5, 0], [5, 9], [-9, 9], [1e90, 1e90], [-1e91, -1e91]]), Box(-1, 1, -1, 1))[
        2
    ].any()
