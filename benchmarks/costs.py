"""Costs that no lesson uses, as a student would write them: no gradient, and in a lab's raw units."""

import numpy as np

COSTS = {}  # name: (J, start)
CURVES = {}  # name: (model, x, y, start)
RNG = np.random.default_rng(0)


def textbook(name, start, J):
    COSTS[name] = (J, start)


def lab_fit(name, model, x, truth, start, noise=0.01):
    """Least squares on made-up readings of the model, with noise in proportion to their spread."""
    y = model(truth, x)
    y = y + noise * y.std() * RNG.normal(size=len(y))
    CURVES[name] = (model, x, y, start)
    COSTS[name] = (lambda w: np.mean((model(w, x) - y) ** 2) / 2, start)


def logistic(name, X, truth):
    """Cross-entropy on classes that overlap."""
    A = np.column_stack([np.ones(len(X)), X])
    y = RNG.random(len(A)) < 1 / (1 + np.exp(-A @ truth))
    COSTS[name] = (lambda w: np.mean(np.logaddexp(0, A @ w) - y * (A @ w)), np.zeros(len(truth)))


def beale(w):
    return sum((c - w[0] + w[0] * w[1] ** k) ** 2 for k, c in enumerate([1.5, 2.25, 2.625], start=1))


def powell(w):
    a, b, c, d = w
    return (a + 10 * b) ** 2 + 5 * (c - d) ** 2 + (b - 2 * c) ** 4 + 10 * (a - d) ** 4


textbook("Beale", [1, 1], beale)
textbook("Booth", [-8, 6], lambda w: (w[0] + 2 * w[1] - 7) ** 2 + (2 * w[0] + w[1] - 5) ** 2)
textbook("Matyas", [7, -2], lambda w: 0.26 * (w[0] ** 2 + w[1] ** 2) - 0.48 * w[0] * w[1])
textbook("McCormick", [1, -2], lambda w: np.sin(w.sum()) + (w[0] - w[1]) ** 2 - 1.5 * w[0] + 2.5 * w[1] + 1)
textbook("Powell's quartic", [3, -1, 0, 1], powell)
textbook("Styblinski-Tang", [-4.5, -1, -0.5], lambda w: np.sum(w**4 - 16 * w**2 + 5 * w) / 2)
textbook("Zakharov", [2, -1, 3], lambda w: w @ w + (w @ [0.5, 1, 1.5]) ** 2 + (w @ [0.5, 1, 1.5]) ** 4)
textbook("Lennard-Jones", 2.0, lambda r: 4 * (r**-12 - r**-6))
textbook("a can's area", 0.2, lambda r: 2 * np.pi * r**2 + 660 / r)

logistic("logistic, one feature", RNG.normal(size=200), [0.5, 2])
logistic("logistic, age and income", RNG.normal([45, 5e4], [12, 1.5e4], (300, 2)), [-5, 0.06, 5e-5])


def line(w, x):
    return w[0] + w[1] * x


def decay(w, t):
    return w[0] * np.exp(-w[1] * t) + w[2]


def saturation(w, s):
    return w[0] * s / (w[1] + s)


def peak(w, x):
    return w[0] * np.exp(-(((x - w[1]) / w[2]) ** 2) / 2)


def ringing(w, t):
    return w[0] * np.exp(-w[1] * t) * np.cos(w[2] * t)


lab_fit("line, pressure against kelvin", line, np.linspace(280, 360, 17), [2e3, 340], [0, 0])
lab_fit("line, against calendar years", line, np.arange(1990, 2021.0), [-900, 0.5], [0, 0], noise=0.1)
lab_fit("line, strain against pascals", line, np.linspace(0, 2e2, 15), [3e-4, 1.4e-5], [0, 0])
lab_fit("parabola, free fall", np.polyval, np.linspace(0, 3, 25), [-4.9, 12, 20], [0, 0, 0])
lab_fit("decay", decay, np.linspace(0, 600, 40), [850, 0.008, 20], [800, 0.01, 10])
lab_fit("slow decay", decay, np.linspace(0, 2e5, 30), [1e5, 2e-5, 500], [8e4, 1e-5, 0])
lab_fit("enzyme", saturation, np.geomspace(4e-6, 5e-4, 12), [95, 4e-5], [80, 1e-4])
lab_fit("spectral peak", peak, np.linspace(580, 600, 60), [1200, 589.3, 1.5], [1000, 590, 2])
lab_fit("power law", lambda w, x: w[0] * x ** w[1], np.geomspace(1, 500, 20), [70, 0.75], [50, 1])
lab_fit("damped swing", ringing, np.linspace(0, 10, 100), [0.05, 0.3, 3.1], [0.04, 0.2, 3])
lab_fit(
    "Arrhenius", lambda w, T: w[0] * np.exp(-w[1] / T), np.linspace(280, 380, 11), [1e5, 4e3], [5e4, 3.8e3]
)
