"""The live explorer: ipywidgets' own controls, tied in the browser to a picture."""

import math
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets
from IPython.display import display

from .. import arguments
from ..arguments import Point
from ..drawing.figures import as_png, display_form
from ..gradients import Objective
from ..run import Run
from . import assets, keepsake, page
from .descent_scene import DescentScene
from .scene import Json, Scene, encode, pack

BATCH_SECONDS = 0.02  # frames go out in small batches, so that a drag never queues behind the table


class Picture(anywidget.AnyWidget):
    """The browser asks for the frames that it lacks, so a reloaded page fills itself in again."""

    _esm = assets.VIEW_JS
    _css = assets.VIEW_CSS
    background = traitlets.Dict().tag(sync=True)
    first = traitlets.Dict().tag(sync=True)  # one frame sent ahead, so the first picture needs no reply
    notch0, notch1, notch2, step = (traitlets.Int().tag(sync=True) for _ in range(4))
    playing = traitlets.Bool().tag(sync=True)


def _parts(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """The widgets inside this one, at any depth. A layout and a style are widgets too."""
    held = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    for part in [*getattr(widget, "children", ()), *held]:
        yield part
        yield from _parts(part)


class Explorer(widgets.VBox):
    """What `explore` returns. `alpha`, `start` and `run` follow the controls."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._version = 0  # counts moves of the start
        wide = {"layout": {"flex": "2 1 340px", "width": "auto"}, "style": {"description_width": "initial"}}
        self._sliders = [
            widgets.SelectionSlider(
                description=s.label,
                options=list(zip(s.readouts, s.values, strict=True)),
                index=s.first,
                **wide,
            )
            for s in scene.sliders
        ]
        notches = {f"notch{i}": slider.first for i, slider in enumerate(scene.sliders)}
        self._picture = Picture(
            background=scene.background(), first=self._first(), step=scene.steps, **notches
        )
        self._picture.on_msg(self._answer)
        # These links live in the browser: moving a slider redraws without a trip to Python.
        self._links = [
            widgets.jsdlink((slider, "index"), (self._picture, notch))
            for slider, notch in zip(self._sliders, notches, strict=True)
        ]
        controls: list[widgets.Widget] = list(self._sliders)
        if scene.steps:
            scrubber = widgets.IntSlider(scene.steps, max=scene.steps, description="step k", **wide)
            play = widgets.ToggleButton(description="Play", icon="play", layout={"width": "76px"})
            self._links.append(widgets.jslink((scrubber, "value"), (self._picture, "step")))
            self._links.append(widgets.jslink((play, "value"), (self._picture, "playing")))
            controls.append(widgets.HBox([scrubber, play], layout={"flex": "2 1 340px"}))
        super().__init__(
            [widgets.HBox(controls, layout={"flex_flow": "row wrap", "align_items": "center"}), self._picture]
        )
        self.add_class("gdkit-explorer")

    @property
    def alpha(self) -> float:
        """The α of `run`. Where each racer has its own, that is the first racer's."""
        return self._alphas[self._sliders[0].index]

    @alpha.setter
    def alpha(self, value: float) -> None:
        value = arguments.positive(value, "alpha", "0.1")
        notches = self._alphas
        nearest = min(notches, key=lambda notch: abs(notch - value))
        if not math.isclose(nearest, value):
            raise ValueError(
                f"The slider has no notch at {value}; the nearest is {nearest}. Add it to alphas."
            )
        self._sliders[0].index = notches.index(nearest)

    @property
    def _alphas(self) -> list[float]:
        """The α of `run` at each notch."""
        scene = self._scene
        notches = scene.sliders[0].values
        if isinstance(scene, DescentScene):
            return [next(iter(scene.alphas_at(notch).values())) for notch in notches]
        return notches

    @property
    def start(self) -> Point:
        return self._scene.objective.shaped(self._scene.start)

    @start.setter
    def start(self, w: Point) -> None:
        old = self._scene.objective
        start = old.flat(arguments.point(w), "The start")
        with np.errstate(all="ignore"):
            Objective(old.J, old.shaped(start), old.formula).evaluate_start()
        self._scene.move_to(start)
        self._version += 1
        with self._picture.hold_sync():
            self._picture.background = self._scene.background()
            self._picture.first = self._first()

    @property
    def runs(self) -> dict[str, Run]:
        """The run of each optimizer in the picture, by name."""
        scene = self._scene
        return scene.runs(scene.values(self._key)) if isinstance(scene, DescentScene) else {}

    @property
    def run(self) -> Run:
        return next(iter(self.runs.values()))

    def save_html(self, path: str | Path) -> None:
        """Write one web page whose sliders work with no Python and no network."""
        page.save(self._scene, self._key, Path(path))

    def close(self) -> None:
        """Remove the explorer from the page, and let go of all its widgets."""
        if self.comm is None:  # closed already, or never opened
            return
        parts = [*self._links, *_parts(self)]
        super().close()
        for part in parts:
            part.close()

    @property
    def _key(self) -> str:
        return ",".join(str(slider.index) for slider in self._sliders)

    def _first(self) -> Json:
        return {"version": self._version, "frames": {self._key: self._scene.frame(self._key)}}

    def _answer(self, _picture: Picture, request: Json, _buffers: Any) -> None:
        if request.get("drag"):
            self._answer_drag(request)
        else:
            self._send_frames(request)

    def _answer_drag(self, request: Json) -> None:
        self._scene.drag_to(*request["drag"])
        self._version += 1
        frame = self._scene.frame(request["want"][0], request["step"])
        self._picture.send(
            {"to": request["from"], "version": self._version, "oneStep": True}, [encode(frame)]
        )

    def _send_frames(self, request: Json) -> None:
        version = self._version
        deadline = time.perf_counter() + BATCH_SECONDS
        frames = {}
        for key in request["want"]:
            frames[key] = self._scene.frame(key)
            if time.perf_counter() > deadline:
                break
        self._picture.send({"to": request["from"], "version": version}, [pack(frames)])

    def __repr__(self) -> str:
        return "<gdkit explorer: run this cell in JupyterLab to use it>"

    def _ipython_display_(self) -> None:
        if self.comm is None:
            print("This explorer is closed.")
            return
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        if display_form() == "live":
            self._display_keepsake()

    def _display_keepsake(self) -> None:
        frames = self._picture.first["frames"]
        frame = frames.get(self._key) or self._scene.frame(self._key)
        background = self._picture.background
        if background["ground"] != frame["ground"]:  # a setting of the cost has been moved
            background = self._scene.background(self._key)
        html = keepsake.html(background, frame, self._key)
        # An empty output, filled in afterwards: a notebook saves the filling, but nbval doesn't compare it.
        name = uuid.uuid4().hex
        display({}, raw=True, display_id=name)
        display({"text/html": html}, raw=True, display_id=name, update=True)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        form = display_form()
        text = {"text/plain": repr(self)}
        if form == "page":
            return text | {"text/html": page.fragment(self._scene, self._key)}, {}
        if form == "picture":
            caption = self._scene.draw_still(self._scene.values(self._key))
            png, about = as_png(caption, f"{caption}\nRun this cell, and the picture comes alive.")
            return text | {"image/png": png}, about
        _, metadata = self._picture._repr_mimebundle_(**options) or ({}, {})  # Colab needs anywidget's
        return super()._repr_mimebundle_(**options) | text, metadata
