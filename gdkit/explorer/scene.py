"""What every explorer is made of: panels, sliders, and a frame for each position of the sliders."""

import json
import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arguments import Array
from ..drawing.terrain import Terrain
from ..formats import number, vector
from ..gradients import Objective
from .faults import describe
from .panel import HEIGHT, Panel

Json = dict[str, Any]
AIM = 250  # a hand can pick out about this many places across a panel
GROUND = "ground"  # a key that begins so asks for the panels' backgrounds, and not for a frame


class Slider(NamedTuple):
    label: str
    values: list[Any]
    first: int  # the notch that it starts on

    @property
    def readouts(self) -> list[str]:
        return [number(value, 8) if isinstance(value, float) else str(value) for value in self.values]


class Scene(ABC):
    objective: Objective
    terrain: Terrain
    start: Array
    panels: Sequence[Panel]
    sliders: list[Slider]
    goal: Array | None = None  # the low point, if one was found
    steps = 0  # the scrubber's last position. With none, there is no scrubber.

    @abstractmethod
    def draw(self, values: list[Any], step: int | None) -> tuple[list[Json], list[Json]]:
        """The marks and the lines of text for these slider values: for every step, or for just one."""

    @abstractmethod
    def draw_still(self, values: list[Any]) -> str:
        """Draw the same on a matplotlib figure, for a page that can't run anything. Returns a caption."""

    def values(self, key: str) -> list[Any]:
        """A key names a notch of each slider, such as "12,3"."""
        return [slider.values[int(i)] for slider, i in zip(self.sliders, key.split(","), strict=False)]

    def ground_key(self, key: str) -> str:
        """Names the backgrounds that go with a frame. Many frames share them, so they travel apart."""
        return GROUND

    def ground_at(self, key: str) -> tuple[Terrain, Sequence[Panel]]:
        return self.terrain, self.panels

    def end_from(self, start: Array, key: str) -> Array:
        """Where a run from this start ends."""
        return start

    def frame(self, key: str, step: int | None = None) -> Json:
        """With a `step`, only that step: quicker to make during a drag, but of no use to the scrubber."""
        if key.startswith(GROUND):
            return self._backgrounds(key.split(" ")[-1])
        with np.errstate(all="ignore"):
            try:
                marks, rows = self.draw(self.values(key), step)
            except Exception as error:  # raised here, it would vanish into Jupyter's log
                marks = []
                rows = [error_row(error)]
            terrain, panels = self.ground_at(key)
            at = terrain.locate(self.start)
            at = np.clip(np.nan_to_num(at, nan=terrain.box.top), *terrain.box.corners)
        start = panels[0].pixels(at).round(1).tolist()
        where = vector(self.start)
        return {"marks": marks, "rows": rows, "start": start, "where": where, "ground": self.ground_key(key)}

    def _backgrounds(self, key: str) -> Json:
        terrain, panels = self.ground_at(key)
        return {
            "ground": self.ground_key(key),
            "panels": [panel.svg() for panel in panels],
            "note": f"J failed in the blank part of the picture. {terrain.fault}" if terrain.fault else "",
        }

    def background(self, key: str | None = None) -> Json:
        """All that the browser needs before a frame: for this key, or else for where the sliders open."""
        return self._backgrounds(key or ",".join(str(slider.first) for slider in self.sliders)) | {
            "sliders": [{"label": s.label, "readouts": s.readouts} for s in self.sliders],
            "steps": self.steps,
            "curve": self.terrain.is_curve,
        }

    @property
    def panel_size(self) -> Array:
        return np.array([self.panels[0].width, HEIGHT])

    @property
    def digits(self) -> Array:
        """The decimal places that a hand can choose, of each parameter in the picture."""
        span = self.terrain.box.span[: len(self.terrain.show)]
        return np.ceil(-np.log10(span / AIM)).astype(int)

    def rounded(self, at: Array) -> Array:
        places = [round(float(x), int(digits)) for x, digits in zip(at, self.digits, strict=False)]
        return np.array(places) + 0.0  # adding 0 turns −0 into 0

    def start_at(self, at: Array) -> Array:
        """The start, with other values for the parameters in the picture."""
        start = self.start.copy()
        start[self.terrain.show] = at
        return start

    def drag_to(self, across: float, up: float) -> None:
        """Move the start to a place in the first panel, given as fractions of its width and height."""
        at = self.terrain.box.from_unit(np.clip([across, up], 0, 1))
        self.start = self.start_at(self.rounded(at))

    def move_to(self, start: Array) -> None:
        self.start = start


def mark(panel: int, run: int, style: str, pieces: Sequence[str], trail: bool = False) -> Json:
    """SVG path data, a piece for each step. A trail shows all the pieces so far; others show the latest."""
    return {"panel": panel, "run": run, "style": style, "pieces": pieces, "trail": trail}


def row(outcome: str, text: str, readouts: Sequence[str], name: str = "") -> Json:
    return {"name": name, "outcome": outcome, "text": text, "readouts": readouts}


def error_row(error: Exception, name: str = "") -> Json:
    return row("error", describe(error), [""], name)


def encode(frames: dict[str, Json]) -> bytes:
    return json.dumps(frames, ensure_ascii=False, separators=(",", ":")).encode()


def pack(frames: dict[str, Json]) -> bytes:
    return zlib.compress(encode(frames), 4)
