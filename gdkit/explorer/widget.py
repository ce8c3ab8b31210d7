"""The live explorer: one widget that holds the controls and the picture, and answers requests for frames."""

import math
import time
import uuid
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from .. import arguments
from ..arguments import Point
from ..drawing.figures import as_png, display_form
from ..gradients import Objective
from ..run import Run
from . import page
from .descent_scene import DescentScene
from .scene import Json, Scene

BATCH_SECONDS = 0.02  # frames go out in small batches, so that a drag never queues behind them
HOW_TO_RUN = "This is a saved picture. To use its sliders, run this cell and the ones above it."
# Where a widget is dropped, this one clear pixel shows in place of its line of text. nbval ignores pictures.
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAQAAAC1HAwCAAAAC0lEQVR4nGNgYAAAAAMAAbitOmMAAAAASUVORK5CYII="
# JupyterLab shows a saved widget as "model not found", whatever else that output holds. So a second output
# holds a picture, and this shows whichever of the two is of use. An untrusted notebook drops the widget and
# this style sheet. Other notebook programs keep the picture hidden: there it can't tell which to show.
SAVED_STYLE = """
.gdkit-saved { display: none; }
.jp-OutputArea-child .gdkit-saved { display: block; animation: gdkit-wait 1s; }
.jp-OutputArea-child:has(.gdkit-explorer, .gdkit-upload) + * .gdkit-saved,
.jp-OutputArea-child:not(:has(.gdkit-explorer, .gdkit-upload)):has(+ * .gdkit-saved) { display: none; }
@keyframes gdkit-wait { from, to { visibility: hidden; } }
"""


def display_widget(widget: anywidget.AnyWidget, stand_in: Callable[[], str]) -> None:
    """Display a widget, and then make the HTML that takes its place when the notebook is opened again."""
    bundle = widget._repr_mimebundle_()
    assert bundle  # only a widget with no view has none
    data, metadata = bundle  # Colab needs this metadata
    data["text/plain"] = repr(widget)
    if display_form() != "live":
        return display(data, metadata=metadata, raw=True)
    display(data | {"image/png": PIXEL}, metadata=metadata, raw=True)
    # An empty output, filled in afterwards: a notebook saves the filling, but nbval doesn't compare it.
    name = uuid.uuid4().hex
    display({}, raw=True, display_id=name)
    html = f'<style>{SAVED_STYLE}</style><div class="gdkit-saved">{stand_in()}</div>'
    display({"text/html": html}, raw=True, display_id=name, update=True)


class Explorer(anywidget.AnyWidget):
    """What `explore` returns. `alpha`, `start` and `run` follow the controls."""

    _esm = page.VIEW_JS
    _css = page.VIEW_CSS
    opening = traitlets.Dict().tag(sync=True)  # the browser asks for the other frames that it lacks
    key = traitlets.Unicode().tag(sync=True)  # the sliders' notches

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._version = 0  # counts moves of the start
        super().__init__(key=scene.first_key, opening=scene.opening(scene.first_key))
        self.on_msg(self._answer)

    @property
    def _descent(self) -> DescentScene:
        """The scene, for whatever needs a run."""
        if not isinstance(self._scene, DescentScene):
            raise AttributeError(
                "A compass takes no steps, so it has no run and no α. For those, use gdkit.explore(J, w0)."
            )
        return self._scene

    @property
    def alpha(self) -> float:
        """The α of `run`. Where each racer has its own, that is the first racer's."""
        return self._alphas[int(self.key.split(",")[0])]

    @alpha.setter
    def alpha(self, value: float) -> None:
        value = arguments.positive(value, "alpha", "0.1")
        nearest = min(self._alphas, key=lambda notch: abs(notch - value))
        if not math.isclose(nearest, value):
            raise ValueError(
                f"The slider does not have the value {value}. The nearest is {nearest}. Add it to alphas."
            )
        self.key = ",".join([str(self._alphas.index(nearest)), *self.key.split(",")[1:]])

    @property
    def _alphas(self) -> list[float]:
        scene = self._descent
        return [next(iter(scene.alphas_at(notch).values())) for notch in scene.sliders[0].values]

    @property
    def start(self) -> Point:
        return self._scene.objective.shaped(self._scene.start)

    @start.setter
    def start(self, w: Point) -> None:
        old = self._scene.objective
        start = old.flat(arguments.point(w), "The start")
        Objective(old.J, old.shaped(start), old.formula).evaluate_start()
        self._scene.move_to(start)
        self._version += 1
        self.opening = self._scene.opening(self.key) | {"version": self._version}

    @property
    def runs(self) -> dict[str, Run]:
        """The run of each optimizer in the picture, by name."""
        runs = {}
        for name, attempt in self._descent.attempts(self.key).items():
            if isinstance(attempt, Exception):
                raise attempt
            runs[name] = attempt
        return runs

    @property
    def run(self) -> Run:
        return next(iter(self.runs.values()))

    def save_html(self, path: str | Path) -> None:
        """Write one web page whose sliders work with no Python and no network."""
        page.save(self._scene, self.key, Path(path))

    def _answer(self, _widget: object, request: Json, _buffers: object) -> None:
        if request.get("drag"):
            self._scene.drag_to(*request["drag"])
            self._version += 1
            frame = self._scene.frame(request["want"][0], request["step"])
            self.send({"to": request["from"], "version": self._version, "dragged": frame})
            return
        deadline = time.perf_counter() + BATCH_SECONDS
        frames = {}
        for key in request["want"]:
            frames[key] = self._scene.frame(key)
            if time.perf_counter() > deadline:
                break
        self.send({"to": request["from"], "version": self._version}, [page.pack(frames)])

    def __repr__(self) -> str:
        return "<gdkit explorer: run this cell in JupyterLab to use it>"

    def _ipython_display_(self, **_: object) -> None:
        display_widget(self, self._image)

    def _image(self) -> str:
        png, about = self._picture()
        alt, width = about["image/png"]["alt"], about["image/png"]["width"]
        return f'<img alt="{escape(alt)}" width="{width}" src="data:image/png;base64,{png}">'

    def _picture(self) -> tuple[str, Json]:
        caption = self._scene.draw_still(self.key)
        return as_png(f"{' '.join(caption.split())} {HOW_TO_RUN}", f"{caption}\n{HOW_TO_RUN}")

    def _repr_mimebundle_(self, **options: Any) -> tuple[Json, Json] | None:
        if display_form() == "page":
            return {"text/html": page.fragment(self._scene, self.key)}, {}
        if display_form() == "picture":
            png, about = self._picture()
            return {"image/png": png}, about
        return super()._repr_mimebundle_(**options)
