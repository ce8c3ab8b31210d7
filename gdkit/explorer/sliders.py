"""The sliders of `explore`: one for α, and one for each setting."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..gradients import Objective
from ..support import arguments
from ..support.arguments import Array
from . import survey
from .racers import Racers
from .scene import Slider

MAX_NOTCHES = 500
MAX_SETTINGS = 2
MAX_FRAMES = 5000
CRAWL = 200  # the first notch is this many times under the limit on α
SAFE = 5  # and the slider starts this many times under it


def alpha_slider(objective: Objective, goal: Array | None, alphas: Any, alpha: float | None) -> Slider:
    with np.errstate(all="ignore"):
        limits = survey.limits(objective, goal)
    if alphas is None:
        alphas = survey.notches(min(limits) / CRAWL, survey.too_large(objective, 2 * max(limits)))
    given = np.ravel(alphas).tolist()
    if alpha is not None:
        given.append(alpha)
    checked = [arguments.positive(value, "Each α", "0.1") for value in given]
    # Twelve digits turn np.arange's 0.30000000000000004 into the 0.3 that was meant.
    values = sorted({float(f"{value:.12g}") for value in checked})
    return _slider("learning rate α", values, alpha or min(limits) / SAFE)


def setting_sliders(racers: Racers, settings: Mapping[str, Sequence[Any]]) -> list[Slider]:
    if len(settings) > MAX_SETTINGS:
        raise ValueError(f"An explorer has room for {MAX_SETTINGS} settings besides α.")
    sliders = []
    for name, choices in settings.items():
        defaults = racers.defaults(name)
        if not defaults or not np.iterable(choices):
            raise ValueError(
                f"settings needs the name of an optimizer's setting and a list of values. For {name!r}, "
                'check both, as in optimizer=optimizers.momentum, settings={"beta": [0, 0.5, 0.9]}.'
            )
        label = "batch size" if name == "size" else name.replace("beta", "β")
        sliders.append(_slider(label, np.ravel(choices).tolist(), defaults[0]))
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
