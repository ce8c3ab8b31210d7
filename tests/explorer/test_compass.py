"""The compass's readings, against derivatives worked out by hand."""

import numpy as np
import pytest

from gdkit import compass, problems


def scene_of(J, w, **options):
    return compass(J, w, **options)._scene


def reading(scene, degrees):
    words = scene.frame(str(degrees // 5))["rows"][0]["readouts"][0].split("along u = ")[1]
    return float(words.replace("−", "-").replace(",", ""))


@pytest.mark.parametrize(("degrees", "slope"), [(0, 10), (90, 11), (180, -10)])
def test_the_slope_along_a_direction(degrees, slope):
    assert reading(scene_of(problems.tilted_bowl, [3, 4]), degrees) == slope


@pytest.mark.parametrize(
    ("J", "w", "by_angle"),
    [
        (problems.tilted_bowl, [0, 0], {0: 2, 45: 3, 135: 1, 225: 3}),
        (problems.saddle, [2, 0], {0: 2, 45: 0, 90: -2}),
        (problems.rosenbrock, [1, 1], {0: 802, 45: 101, 90: 200}),
        (lambda w: np.exp(w[0]) + w[1] ** 4, [0, 1], {0: 1, 45: 6.5, 90: 12}),
    ],
)
def test_the_curvature_along_a_direction_is_right_and_on_the_axis(J, w, by_angle):
    scene = scene_of(J, w, curvature=True)
    box = scene.ground("0").panels[1].box
    for degrees, curvature in by_angle.items():
        assert reading(scene, degrees) == curvature
        assert box.bottom <= curvature <= box.top


def test_the_curvature_follows_the_point():
    ui = compass(problems.rosenbrock, [1, 1], curvature=True)
    ui.start = [0, 0]
    assert reading(ui._scene, 0) == 2


@pytest.mark.parametrize("name", ["alpha", "run", "runs"])
def test_a_compass_says_that_it_has_no_run(name):
    with pytest.raises(AttributeError, match=r"A compass .* has no run .* gdkit\.explore"):
        getattr(compass(problems.bowl, [3, 4]), name)


def test_a_compass_has_no_alpha_to_set():
    ui = compass(problems.bowl, [3, 4])
    with pytest.raises(AttributeError, match="A compass .* no α"):
        ui.alpha = 0.1
