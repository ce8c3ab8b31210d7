import importlib.util

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest

from gdkit.course import chromium
from gdkit.course.notebooks import CourseError
from tests.browser import launch

matplotlib.use("Agg")


@pytest.fixture(scope="module")
def browser():
    if not importlib.util.find_spec("playwright"):
        pytest.skip('browser tests need Playwright: pip install -e ".[dev]"')
    try:
        chromium.find()
    except CourseError as error:
        pytest.skip(str(error))
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture
def quadratic():
    """Makes a seeded random bowl of any size and steepness: (J, grad, start, minimum, L)."""

    def make(seed, n=None, condition=None):
        rng = np.random.default_rng(seed)
        n = n or int(rng.integers(1, 7))
        steepness, size = 10 ** rng.uniform(-12, 12), 10 ** rng.uniform(-6, 6)
        turn = np.linalg.qr(rng.normal(size=(n, n)))[0]
        H = steepness * (turn * np.geomspace(1, 1 / (condition or 10 ** rng.uniform(0, 1.3)), n)) @ turn.T
        minimum, start = size * rng.normal(size=(2, n))
        floor = steepness * size**2 * rng.normal()

        def J(w):
            return (w - minimum) @ H @ (w - minimum) / 2 + floor

        return J, lambda w: H @ (w - minimum), start, minimum, steepness

    return make
