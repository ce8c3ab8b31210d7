"""The explorer with no kernel: every frame worked out ahead, in one piece of HTML."""

import base64
import copy
import itertools
import json
import time
import zlib
from html import escape
from pathlib import Path

import numpy as np

from ..arguments import Array
from ..progress import tracked
from .assets import PAGE_JS, VIEW_CSS, VIEW_JS
from .scene import Json, Scene, encode
from .squeeze import squeeze
from .starts import other_starts

PAGE_BYTES = 950_000
SLIDE_BYTES = 450_000  # a deck holds several explorers
# Work is counted in steps drawn, not in seconds, so that a page comes out the same each time.
STEPS_PER_BYTE = 0.06
STEPS_PER_FRAME = 15  # what a frame costs, besides its steps
SECONDS = 20  # for the other starts. Only a slow cost meets this limit.
FEWEST_STARTS = 3  # with room for fewer others, the start is fixed
TRIAL_PLACE = (0.23, 0.81)  # a typical start, as fractions of the picture
BASE64_GROWTH = 4 / 3


def every_key(scene: Scene) -> list[str]:
    notches = [range(len(slider.values)) for slider in scene.sliders]
    return [",".join(map(str, indices)) for indices in itertools.product(*notches)]


class Table:
    """Lines of JSON, compressed as they come, so that the size so far is known."""

    def __init__(self) -> None:
        self.packer = zlib.compressobj()
        self.packed = b""

    def add(self, entry: Json, limit: float = np.inf) -> bool:
        """Add the entry, unless the table would then be over the limit."""
        packer = self.packer.copy()
        packed = self.packed + packer.compress(encode(entry) + b"\n")
        if len(packed) + len(packer.copy().flush()) > limit:
            return False
        self.packer = packer
        self.packed = packed
        return True

    def finished(self) -> bytes:
        return self.packed + self.packer.copy().flush()


def fragment(scene: Scene, key: str, progress: bool = False, budget: int = SLIDE_BYTES) -> str:
    """Every frame from the present start, and from as many others as fit in `budget` bytes."""
    keys = every_key(scene)
    to_draw = tracked(keys, len(keys), "picture") if progress else keys
    frames = {each: scene.frame(each) for each in to_draw}
    background = scene.background(key) | {"offline": True, "fixedStart": False}
    saved = {"background": background, "first": {"version": 0, "frames": {key: frames[key]}}}
    table = Table()
    others = sorted({frame["ground"] for frame in frames.values()} - {background["ground"]})
    table.add({name: scene.frame(name) for name in others})
    table.add(_entry(scene, frames))
    limit = (budget - len(_html(saved, b"").encode())) / BASE64_GROWTH
    room = int(STEPS_PER_BYTE * budget / _work(frames)) - 1
    if room >= FEWEST_STARTS:
        room = min(room, _room_in_bytes(table, scene, limit))
    starts = other_starts(scene, key, room) if room >= FEWEST_STARTS else []
    background["fixedStart"] = _add_starts(table, scene, starts, limit, progress) == 0
    return _html(saved, table.finished())


def _room_in_bytes(table: Table, scene: Scene, limit: float) -> int:
    """How many more starts would fit, found by trying one."""
    moved = copy.copy(scene)
    place = scene.terrain.box.from_unit(np.array(TRIAL_PLACE))
    moved.start = scene.start_at(scene.rounded(place))
    longer = copy.copy(table)
    longer.add(_entry(moved, {key: moved.frame(key) for key in every_key(scene)}))
    size = len(table.finished())
    return int((limit - size) / (len(longer.finished()) - size))


def _add_starts(table: Table, scene: Scene, starts: list[Array], limit: float, show: bool) -> int:
    """Returns how many there was room for."""
    keys = every_key(scene)
    moved = copy.copy(scene)  # the live explorer keeps its own start
    deadline = time.monotonic() + SECONDS
    count = 0
    for start in tracked(starts, len(starts), "start") if show else starts:
        moved.start = start
        frames = {key: moved.frame(key) for key in keys}
        if time.monotonic() > deadline or not table.add(_entry(moved, frames), limit):
            break
        count += 1
    return count


def _work(frames: dict[str, Json]) -> int:
    return sum(STEPS_PER_FRAME + len(row["readouts"]) for frame in frames.values() for row in frame["rows"])


def _entry(scene: Scene, frames: dict[str, Json]) -> Json:
    """A start's frames, and its place in the first panel as fractions of the width and height."""
    terrain = scene.terrain
    at = scene.start[terrain.show]
    if terrain.is_curve:
        at = np.append(at, terrain.box.bottom)
    place = terrain.box.to_unit(at).round(5).tolist()
    return {"place": place, "frames": {key: squeeze(frame) for key, frame in frames.items()}}


def _html(saved: Json, table: bytes) -> str:
    saved = saved | {"table": base64.b64encode(table).decode()}
    return (
        f'<div class="gdkit-explorer" data-saved="{escape(json.dumps(saved))}"></div>'
        f'<style>{VIEW_CSS}</style><script type="module">{VIEW_JS}{PAGE_JS}</script>'
    )


def save(scene: Scene, key: str, path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):  # a slip of the hand must not replace a notebook
        raise ValueError(f"Give the page a name that ends in .html, such as {path.stem}.html.")
    body = fragment(scene, key, progress=True, budget=PAGE_BYTES)
    html = (
        '<!doctype html><html lang="en" class="gdkit-page"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Gradient descent explorer</title><body>{body}</body></html>"
    )
    path.write_text(html, encoding="utf-8")
