"""The sliders of `explore`: one for α, and one for each setting."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .. import arguments
from ..gradients import Objective
from .cost_settings import check_gradient_takes, keywords_of
from .racers import Racers
from .scene import Slider
from .tuning import Tuning

MAX_NOTCHES = 500
MAX_SETTINGS = 2
MAX_FRAMES = 5000
ROUND = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9)
CRAWL = 100  # the first notch is this many times under a good α
MULTIPLIERS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 30.0, 100.0]


def alpha_slider(alphas: Any, alpha: float | None, tunings: Sequence[Tuning]) -> Slider:
    """One α for every racer. The tunings stand in for whichever of `alphas` and `alpha` is missing."""
    good = [tuning.alpha for tuning in tunings]
    if alphas is None:
        alphas = _notches(min(good) / CRAWL, max(tuning.too_large for tuning in tunings))
    given = np.ravel(alphas).tolist()
    if alpha is not None:
        given.append(alpha)
    values = sorted({as_meant(arguments.positive(value, "Each α", "0.1")) for value in given})
    return _slider("learning rate α", values, alpha or min(good))


def multiplier_slider() -> Slider:
    return _slider("each α times", MULTIPLIERS, 1)


def as_meant(value: float) -> float:
    """Twelve digits turn 0.30000000000000004 into the 0.3 that was meant."""
    return float(f"{value:.12g}")


def _notches(low: float, high: float) -> list[float]:
    """Round numbers from low to high, such as 0.1, 0.15, 0.2, 0.25, 0.3, 0.4."""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    values = [float(f"{digits}e{power}") for power in powers for digits in ROUND]
    return [value for value in values if as_meant(low) <= value <= as_meant(high)]


def setting_sliders(
    objective: Objective, racers: Racers, settings: Mapping[str, Sequence[Any]]
) -> dict[str, Slider]:
    """A slider for each setting, by name. A name that an optimizer has is the optimizer's, and not J's."""
    if len(settings) > MAX_SETTINGS:
        raise ValueError(f"An explorer has room for {MAX_SETTINGS} settings besides α.")
    keywords = keywords_of(objective.J) if settings else {}
    sliders = {}
    for name, choices in settings.items():
        defaults = racers.defaults(name)
        if defaults and not racers.steps:  # no optimizer runs
            continue
        if not (defaults or name in keywords) or not np.iterable(choices):
            raise ValueError(
                "settings needs the name of an optimizer's setting, or of a keyword of J, "
                f"and a list of values. For {name!r}, check both, as in "
                'optimizer=optimizers.momentum, settings={"beta": [0, 0.5, 0.9]}.'
            )
        if defaults:
            label = "batch size" if name in ("size", "batch") else name.replace("beta", "β")
            sliders[name] = _slider(label, np.ravel(choices).tolist(), defaults[0])
        else:
            check_gradient_takes(objective, name)
            sliders[name] = _slider(name, np.ravel(choices).tolist(), keywords[name].default)
    return sliders


def check_combinations(sliders: Sequence[Slider]) -> None:
    count = math.prod(len(slider.values) for slider in sliders)
    if count > MAX_FRAMES:
        raise ValueError(f"These sliders have {count:,} combinations. The limit is {MAX_FRAMES:,}.")


def _slider(label: str, values: list[Any], wanted: Any) -> Slider:
    """A slider that starts on the notch nearest to the one wanted."""
    if not 0 < len(values) <= MAX_NOTCHES:
        raise ValueError(f"The slider for {label} needs 1 to {MAX_NOTCHES} values, not {len(values):,}.")
    if all(isinstance(value, int | float) for value in [wanted, *values]):
        wanted = min(values, key=lambda value: abs(value - wanted))
    return Slider(label, values, values.index(wanted) if wanted in values else 0)
