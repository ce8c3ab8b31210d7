"""What every explorer is made of: panels, sliders, and a frame for each position of the sliders."""

import itertools
import sysconfig
import traceback
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from ..arguments import Array
from ..drawing.terrain import Terrain
from ..formats import number, vector
from ..gradients import Objective
from .panel import Panel

Json = dict[str, Any]
KindOfPanel = TypeVar("KindOfPanel", bound=Panel, covariant=True)
MAX_NOTCHES = 500
AIM = 250  # a hand can pick out about this many places across a panel
GROUND = "ground"  # a key that begins so asks for the panels' backgrounds, and not for a frame
LIBRARIES = [
    str(Path(__file__).parents[1]),
    *(sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib")),
]


class Slider(NamedTuple):
    label: str
    values: list[Any]
    first: int  # the notch that it starts on

    def described(self) -> Json:
        readouts = [number(value, 8) if isinstance(value, float) else str(value) for value in self.values]
        return {"label": self.label, "readouts": readouts}


def slider(label: str, values: list[Any], wanted: Any) -> Slider:
    """A slider that starts on the notch nearest to the one wanted."""
    if not 0 < len(values) <= MAX_NOTCHES:
        raise ValueError(f"The slider for {label} needs 1 to {MAX_NOTCHES} values, not {len(values):,}.")
    if all(isinstance(value, int | float) for value in [wanted, *values]):
        wanted = min(values, key=lambda value: abs(value - wanted))
    return Slider(label, values, values.index(wanted) if wanted in values else 0)


class Ground(NamedTuple, Generic[KindOfPanel]):
    """What stays still while α and the start change."""

    terrain: Terrain | None  # None if there is neither a map nor a surface
    panels: Sequence[KindOfPanel]


class Scene(ABC):
    """A key names a notch of each slider, such as "12,3"."""

    objective: Objective
    start: Array
    sliders: list[Slider]
    map: Terrain | None  # on which the start is dragged, in the first panel
    steps = 0  # the last position of the slider for the step

    @abstractmethod
    def ground(self, key: str) -> Ground[Panel]: ...

    @abstractmethod
    def draw(self, key: str, step: int | None) -> Json:
        """The marks and the rows of text: for every step, or for just one."""

    @abstractmethod
    def draw_still(self, key: str) -> str:
        """Draw the same on a matplotlib figure, for a page that can't run anything. Returns a caption."""

    @property
    def first_key(self) -> str:
        return ",".join(str(each.first) for each in self.sliders)

    @property
    def keys(self) -> list[str]:
        notches = itertools.product(*(range(len(each.values)) for each in self.sliders))
        return [",".join(map(str, indices)) for indices in notches]

    def values(self, key: str) -> list[Any]:
        return [each.values[int(i)] for each, i in zip(self.sliders, key.split(","), strict=True)]

    def ground_key(self, key: str) -> str:
        """Many frames share their backgrounds, so those travel apart. This ends with such a frame's key."""
        return f"{GROUND} {self.first_key}"

    def frame(self, key: str, step: int | None = None) -> Json:
        """With a `step`, only that step: quicker to make during a drag, but of no use to Play."""
        terrain, panels = self.ground(key.split(" ")[-1])
        if key.startswith(GROUND):
            note = f"The slice holds {terrain.held}." if terrain and terrain.is_slice else ""
            if terrain and terrain.fault:
                note = f"J failed in the blank part of the picture. {terrain.fault}"
            return {"ground": key, "panels": [panel.svg() for panel in panels], "note": note}
        with np.errstate(all="ignore"):
            try:
                frame = self.draw(key, step)
            except Exception as error:  # raised here, it would vanish into Jupyter's log
                frame = {"marks": [], "rows": [row("error", describe(error), [""])]}
            if self.map and terrain:
                low, high = terrain.box.corners
                at = np.fmin(terrain.locate(self.start), high).clip(low)  # where J has no value, the top
                frame["start"] = panels[0].pixels(at).round(1).tolist()
        return frame | {"where": vector(self.start), "ground": self.ground_key(key)}

    def opening(self, key: str) -> Json:
        """All that the browser needs for a first picture."""
        return {
            "sliders": [each.described() for each in self.sliders],
            "keys": self.keys,
            "steps": self.steps,
            "movable": self.map is not None,
            "curve": self.start.size == 1,
            "frames": {name: self.frame(name) for name in (key, self.ground_key(key))},
        }

    def drag_to(self, across: float, up: float) -> None:
        """Move the start to a place on the map, given as fractions of its width and height."""
        assert self.map
        at = self.map.box.from_unit(np.clip([across, up], 0, 1))
        digits = np.ceil(-np.log10(self.map.box.span / AIM)).astype(int)
        self.start = self.start.copy()
        for i, value, places in zip(self.map.show, at, digits, strict=False):  # a curve shows just one
            self.start[i] = round(value, places) + 0.0  # adding 0 turns −0 into 0

    def move_to(self, start: Array) -> None:
        self.start = start


def mark(panel: int, run: int, style: str, pieces: Sequence[str], trail: bool = False) -> Json:
    """SVG path data, a piece for each step. A trail shows all the pieces so far; others show the latest."""
    return {"panel": panel, "run": run, "style": style, "pieces": pieces, "trail": trail}


def row(outcome: str, text: str, readouts: Sequence[str], name: str = "") -> Json:
    return {"name": name, "outcome": outcome, "text": text, "readouts": readouts}


def describe(error: Exception) -> str:
    """The error, and the last line of the user's own code that led to it."""
    words = f"{type(error).__name__}: {error}"
    for call in reversed(traceback.extract_tb(error.__traceback__)):
        if not any(map(Path(call.filename).is_relative_to, LIBRARIES)):
            return f"{words} (in {call.name}, line {call.lineno}: {call.line})"
    return words
