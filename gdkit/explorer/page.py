"""The explorer with no kernel: every frame worked out ahead, in one piece of HTML."""

import base64
import itertools
import json
from html import escape
from pathlib import Path

from ..support.progress import tracked
from .assets import PAGE_JS, VIEW_CSS, VIEW_JS
from .scene import Scene, pack


def every_key(scene: Scene) -> list[str]:
    notches = [range(len(slider.values)) for slider in scene.sliders]
    return [",".join(map(str, indices)) for indices in itertools.product(*notches)]


def fragment(scene: Scene, key: str, progress: bool = False) -> str:
    keys = every_key(scene)
    to_draw = tracked(keys, len(keys), "picture") if progress else keys
    frames = {each: scene.frame(each) for each in to_draw}
    saved = {
        "background": scene.background() | {"offline": True, "fixedStart": True},
        "first": {"version": 0, "frames": {key: frames[key]}},
        "table": base64.b64encode(pack(frames)).decode(),
    }
    return (
        f'<div class="gdkit-explorer" data-saved="{escape(json.dumps(saved))}"></div>'
        f'<style>{VIEW_CSS}</style><script type="module">{VIEW_JS}{PAGE_JS}</script>'
    )


def save(scene: Scene, key: str, path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):  # a slip of the hand must not replace a notebook
        raise ValueError(f"Give the page a name that ends in .html, such as {path.stem}.html.")
    html = (
        '<!doctype html><html lang="en" class="gdkit-page"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Gradient descent explorer</title><body>{fragment(scene, key, progress=True)}</body></html>"
    )
    path.write_text(html, encoding="utf-8")
