"""What every explorer is made of: panels, sliders, and a frame for each position of the sliders."""

import json
import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..drawing.terrain import Terrain
from ..gradients import Objective
from ..support.arguments import Array
from ..support.formats import number, vector
from .panel import Panel

Json = dict[str, Any]
AIM = 250  # a hand can pick out about this many places across a panel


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

    def frame(self, key: str, step: int | None = None) -> Json:
        """With a `step`, only that step: quicker to make during a drag, but of no use to the scrubber."""
        with np.errstate(all="ignore"):
            try:
                marks, rows = self.draw(self.values(key), step)
            except Exception as error:  # raised here, it would vanish into Jupyter's log
                marks = []
                rows = [row("error", f"{type(error).__name__}: {error}", [""])]
            at = self.terrain.locate(self.start)
            at = np.clip(np.nan_to_num(at, nan=self.terrain.box.top), *self.terrain.box.corners)
        start = self.panels[0].pixels(at).round(1).tolist()
        return {"marks": marks, "rows": rows, "start": start, "where": vector(self.start)}

    def background(self) -> Json:
        fault = self.terrain.fault
        return {
            "panels": [panel.svg() for panel in self.panels],
            "sliders": [{"label": s.label, "readouts": s.readouts} for s in self.sliders],
            "steps": self.steps,
            "curve": self.terrain.is_curve,
            "note": f"J failed in the blank part of the picture. {fault}" if fault else "",
        }

    def drag_to(self, across: float, up: float) -> None:
        """Move the start to a place in the first panel, given as fractions of its width and height."""
        box = self.terrain.box
        at = box.from_unit(np.clip([across, up], 0, 1))
        digits = np.ceil(-np.log10(box.span / AIM)).astype(int)
        self.start = self.start.copy()
        for axis, parameter in enumerate(self.terrain.show):
            self.start[parameter] = round(float(at[axis]), int(digits[axis]))

    def move_to(self, start: Array) -> None:
        self.start = start


def mark(panel: int, run: int, style: str, pieces: Sequence[str], trail: bool = False) -> Json:
    """SVG path data, a piece for each step. A trail shows all the pieces so far; others show the latest."""
    return {"panel": panel, "run": run, "style": style, "pieces": pieces, "trail": trail}


def row(outcome: str, text: str, readouts: Sequence[str], name: str = "") -> Json:
    return {"name": name, "outcome": outcome, "text": text, "readouts": readouts}


def encode(frames: dict[str, Json]) -> bytes:
    return json.dumps(frames, ensure_ascii=False, separators=(",", ":")).encode()


def pack(frames: dict[str, Json]) -> bytes:
    return zlib.compress(encode(frames), 4)
