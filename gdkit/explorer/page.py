"""The explorer's script and style sheet, and the page that they make with every frame worked out ahead."""

import base64
import copy
import itertools
import json
import time
import zlib
from html import escape
from pathlib import Path

import numpy as np

from ..drawing import palette
from ..files import publish
from ..progress import tracked
from .racers import MAX_RACERS
from .scene import Json, Scene

PAGE_BYTES = 950_000
SLIDE_BYTES = 450_000  # a deck holds several explorers
SECONDS = 4  # for the other starts
MOST_STARTS = 900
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
    room = min(spare / BASE64_GROWTH / len(pack(starts)), SECONDS / seconds, MOST_STARTS)
    if scene.map and room >= 3:
        # The grid passes through the present start, so a start on a ridge has neighbours on and off it.
        side = int((room + 1) ** (1 / len(scene.map.show)))
        here = scene.map.box.to_unit(scene.map.locate(scene.start))
        offsets = itertools.product(range(side), range(1 if scene.map.is_curve else side))
        places = [here, *((here + np.divide(offset, side)) % 1 for offset in offsets if any(offset))]
        starts[0]["place"] = here.tolist()
        for place in tracked(places[1:], len(places), "start"):
            scene.drag_to(*place)
            if (
                np.isfinite(scene.objective.height(scene.start))
                and time.monotonic() < began + seconds + SECONDS
            ):
                starts.append(_frames(scene) | {"place": place.tolist()})
        opening |= {"movable": True, "gap": 1 / side}
    while len((html := _html(opening, key, grounds, starts)).encode()) > budget and len(starts) > 1:
        starts.pop()
    return html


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
