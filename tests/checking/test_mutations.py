"""An exercise's cases must be good enough to fail every small change to its right answer."""

import dataclasses

import numpy as np
import pytest

from gdkit.checking import library
from gdkit.checking.judging import judge
from tests.checking.mutations import as_function, mutants
from tests.checking.students import EXERCISES

NAMES = list(EXERCISES)

# The mutants that are right answers too, by exercise, each with the reason.
TIE = "It differs only on an exact tie, which rounding decides. We accept either."
NEVER_NEGATIVE = "It is never negative, so abs changes nothing."
SIGN_IS_LOST = "The sign is lost anyway, in a square or a length."
EQUIVALENT = {
    "momentum_loop": {"SGD = its value in the first case": "Every case gives torch.optim.SGD."},
    "softmax_rows": {
        "powers = abs(np.exp(logits - logits.max(axis=1, keepdims=True)))": NEVER_NEGATIVE,
        "return abs(powers / powers.sum(axis=1, keepdims=True))": NEVER_NEGATIVE,
    },
    "accuracy_from_logits": {"return abs(np.mean(logits.argmax(axis=1) == labels))": NEVER_NEGATIVE},
    "regime": {
        "if factor >= 0:": "A positive factor has already returned.",
        "if factor >= -1:": "A factor above -1 has already returned.",
    },
    "best_alpha": {
        "if cost <= lowest:": "Of two alphas with the same cost, either is the best.",
        "lowest = abs(float('inf'))": NEVER_NEGATIVE,
    },
    "mse_cost": {
        "errors = abs(theta[0] + theta[1] * x - y)": SIGN_IS_LOST,
        "return abs(np.mean(errors ** 2) / 2)": NEVER_NEGATIVE,
    },
    "has_flattened": {"return np.linalg.norm(gradient) < tol * np.linalg.norm(first_gradient)": TIE},
    "steps_to_stop": {
        "flat_enough = abs(tol * np.linalg.norm(grad(w)))": NEVER_NEGATIVE,
        "flat_enough = tol * np.linalg.norm(abs(grad(w)))": SIGN_IS_LOST,
        "if np.linalg.norm(abs(grad(w))) <= flat_enough:": SIGN_IS_LOST,
        "if np.linalg.norm(grad(w)) < flat_enough:": TIE,
    },
    "central_difference": {
        "h = 2e-05": "The student chooses h.",
        "nudge = abs(np.zeros(len(w)))": NEVER_NEGATIVE,
    },
    "worst_partial": {
        "gaps = abs(np.abs(grad(w) - gdkit.numerical_gradient(J, w)))": NEVER_NEGATIVE,
        "return abs(np.argmax(gaps))": NEVER_NEGATIVE,
    },
    "limit_from_hessian": {
        "L = abs(max(np.linalg.eigvalsh(H)))": NEVER_NEGATIVE,
        "return abs(2 / L)": NEVER_NEGATIVE,
    },
    "kind_of_point": {
        "if min(curvatures) >= 0:": "The task says that no eigenvalue is zero.",
        "if max(curvatures) <= 0:": "The task says that no eigenvalue is zero.",
    },
    "exponential_gradient": {"growth = abs(np.exp(b * t))": NEVER_NEGATIVE},
    "held_out_score": {
        "return abs(np.mean((np.polyval(coefficients, x[~train]) - y[~train]) ** 2) / 2)": NEVER_NEGATIVE,
    },
    "cruising_step": {
        "velocity = abs(slope / (1 - beta))": "The lesson says that the slope is positive.",
        "return abs(alpha * velocity)": "The lesson says that the slope is positive.",
    },
    "logistic_gradient": {"p = abs(1 / (1 + np.exp(-scores)))": NEVER_NEGATIVE},
    "safe_entropy": {
        "against = np.where(y >= 1, -scores, scores)": "y is only ever 0 or 1.",
        "return abs(np.mean(np.logaddexp(0, against)))": NEVER_NEGATIVE,
    },
    "my_tanh_rule": {"h = abs(np.tanh(z))": SIGN_IS_LOST},
    "my_standardize": {
        "spread = abs(X_train.std(axis=0))": NEVER_NEGATIVE,
        "is_constant = X_train.min(axis=0) >= X_train.max(axis=0)": "A minimum is never above a maximum.",
    },
    "my_one_hot": {"Y = abs(np.zeros((len(labels), classes)))": NEVER_NEGATIVE},
    "sign_descent": {
        "w = w - alpha / np.sign(grad(w))": "It differs only at a slope of 0, which the task leaves open.",
    },
}


def survivors(exercise):
    """The mutants that pass. In a hand calculation, other working that gives the same numbers is right."""
    exercise = dataclasses.replace(exercise, mistakes=[], walk=None)  # only the verdict matters here
    found = set()
    for mutant in mutants(exercise.source):
        function = as_function(mutant, exercise)
        if not judge(exercise, function).passed:
            continue
        if exercise.arguments or not np.allclose(function(), exercise.answer(), rtol=1e-3):
            found.add(mutant.change)
    return found


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # a mutant may take the mean of nothing
@pytest.mark.parametrize("name", NAMES)
def test_only_equivalent_mutants_pass(name):
    assert survivors(library.find(name)) == set(EQUIVALENT.get(name, {}))


def test_every_listed_exercise_exists():
    assert set(EQUIVALENT) <= set(library.names())


@pytest.mark.parametrize(
    ("name", "weakened", "change"),
    [
        ("directional_slope", lambda it: {"cases": it.cases[::2]}, "return abs(gradient @ unit)"),
        ("has_flattened", lambda it: {"cases": it.cases[:8]}, "np.linalg.norm(gradient, 1)"),
        ("worst_partial", lambda it: {"cases": it.cases[:3]}, "J = its value in the first case"),
        ("sign_descent", lambda it: {"yields": 8}, "for _ in range(10):"),
    ],
)
def test_weak_cases_are_noticed(name, weakened, change):
    exercise = library.find(name)
    weak = dataclasses.replace(exercise, mistakes=[], **weakened(exercise))
    assert any(change in survivor for survivor in survivors(weak))


def test_an_endless_mutant_is_stopped():
    exercise = library.find("cruising_step")
    mutant = next(mutants("def cruising_step(slope, alpha, beta):\n    while False:\n        pass"))
    assert "endless loop" in judge(exercise, as_function(mutant, exercise)).message
