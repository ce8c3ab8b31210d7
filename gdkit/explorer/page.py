"""The explorer's script and style sheet, and the page that they make with every frame worked out ahead."""

import base64
import copy
import itertools
import json
import math
import time
import zlib
from html import escape
from pathlib import Path

import numpy as np

from ..arguments import Array
from ..curvature import length
from ..drawing import palette
from ..drawing.terrain import Terrain
from ..files import publish
from ..progress import tracked
from .racers import MAX_RACERS
from .scene import Json, Scene

PAGE_BYTES = 950_000
SLIDE_BYTES = 450_000  # a deck holds several explorers
PATIENCE = 60  # seconds. If the other starts would take longer,
SECONDS = 4  # they get only this long.
FEWEST_STARTS = 3
MOST_STARTS = 900
ROUND = (1, 1.5, 2, 2.5, 3, 4, 5, 10)  # the spacings of their grid, times a power of ten
BASE64_GROWTH = 4 / 3
PATH_WIDTH = 1.6


def _read(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


def _run_styles(i: int) -> str:
    look = palette.look(i)
    dashes = " ".join(f"{length * PATH_WIDTH:g}" for length in look.dashes)
    return (
        f".gdkit-explorer .run{i} {{ --run: {look.colour}; --dashes: {dashes or 'none'}; }}\n"
        f".gdkit-explorer.dark .run{i} {{ --run: {look.colour_on_dark}; }}\n"
    )


VIEW_JS = _read("controls.js", "frames.js", "paint.js", "drag.js", "surface.js", "view.js")
VIEW_CSS = "".join(map(_run_styles, range(MAX_RACERS))) + _read("view.css")


def pack(content: object) -> bytes:
    return zlib.compress(json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode())


def fragment(scene: Scene, key: str, budget: int = SLIDE_BYTES) -> str:
    """Every frame from the present start, and from a grid of others that fits in `budget` bytes."""
    scene = copy.copy(scene)  # the live explorer keeps its own start
    grounds = {name: scene.frame(name) for name in dict.fromkeys(map(scene.ground_key, scene.keys))}
    opening = scene.opening(key) | {"offline": True, "movable": False}
    scene.start = scene.start.copy()  # so that its runs are made, and timed, afresh
    began = time.monotonic()
    starts = [_frames(scene)]
    seconds = max(time.monotonic() - began, 1e-3)
    spare = budget - len(_html(opening, key, grounds, starts).encode())
    room = min(spare / BASE64_GROWTH / len(pack(starts)), MOST_STARTS)
    if room * seconds > PATIENCE:  # only a very slow cost gets fewer starts than there is room for
        room = SECONDS / seconds
    if scene.map and room >= FEWEST_STARTS:
        box = scene.map.box
        starts[0]["place"] = box.to_unit(scene.map.locate(scene.start)).tolist()
        here = scene.start
        grid, gaps = _round_points(scene.map, room)
        for point in tracked(grid, len(grid), "start"):
            scene.start = here.copy()
            scene.start[scene.map.show] = point
            if np.isfinite(scene.objective.height(scene.start)) and (scene.start != here).any():
                place = box.to_unit(scene.map.locate(scene.start))
                starts.append(_frames(scene) | {"place": place.tolist()})
        opening |= {"movable": True, "gaps": (gaps / box.span).tolist()}
    while len((html := _html(opening, key, grounds, starts)).encode()) > budget and len(starts) > 1:
        starts.pop()
    return html


def _round_points(terrain: Terrain, room: float) -> tuple[list[Array], Array]:
    """A grid of at most `room` round points, from the middle outward, and its spacing along each axis.

    On a map with equal scales the two spacings are equal, so it has points on the axes and the diagonals.
    """
    box, shown = terrain.box, len(terrain.show)
    sides = box.span if box.is_long or terrain.is_curve else np.full(2, box.span.max())

    def lines(gaps: Array) -> list[list[float]]:
        firsts, lasts = np.ceil(box.corner / gaps), np.floor((box.corner + box.span) / gaps)
        return [
            [float(f"{n * gaps[i]:.12g}") for n in np.arange(firsts[i], lasts[i] + 1)] for i in range(shown)
        ]

    most_cells = 2 * math.ceil(room ** (1 / shown))
    choices = [np.array([_rounded_up(side / cells) for side in sides]) for cells in range(1, most_cells)]
    gaps = min(choices, key=lambda gaps: abs(math.log((math.prod(map(len, lines(gaps))) + 1) / room)))
    middle = box.corners.mean(axis=0)[:shown]
    grid = [np.array(point) for point in itertools.product(*lines(gaps))]
    grid.sort(key=lambda point: length((point - middle) / sides[:shown]))
    return grid[: int(room)], gaps


def _rounded_up(size: float) -> float:
    power = 10.0 ** math.floor(math.log10(size))
    return next(digits * power for digits in ROUND if digits * power >= size)


def _frames(scene: Scene) -> Json:
    return {"frames": {key: scene.frame(key) for key in tracked(scene.keys, len(scene.keys), "picture")}}


def _html(opening: Json, key: str, grounds: Json, starts: list[Json]) -> str:
    saved = {"opening": opening, "key": key, "table": base64.b64encode(pack([grounds, starts])).decode()}
    return (  # on a slide, a swipe across it must not turn the page
        f'<div class="gdkit-explorer" data-prevent-swipe data-saved="{escape(json.dumps(saved))}"></div>'
        f'<style>{VIEW_CSS}</style><script type="module">{VIEW_JS}{_read("page.js")}</script>'
    )


def save(scene: Scene, key: str, path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):  # a slip of the hand must not replace a notebook
        raise ValueError(f"Give the page a name that ends in .html, such as {path.stem}.html.")
    html = (
        '<!doctype html><html lang="en" class="gdkit-page"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Gradient descent explorer</title><body>{fragment(scene, key, PAGE_BYTES)}</body></html>"
    )
    publish(path.parent.expanduser(), {path.name: html.encode()})
