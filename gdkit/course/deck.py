"""Turn an executed notebook into one self-contained reveal.js page."""

import re
from importlib.util import find_spec
from pathlib import Path

from nbformat import NotebookNode

from .outputs import code_style, hides
from .sections import sections

HERE = Path(__file__).parent
# Whatever a notebook's own HTML asks for, the browser fetches nothing.
OFFLINE = "default-src data: blob: 'unsafe-inline'; frame-src 'self' file:"


def title(notebook: NotebookNode, path: Path) -> str:
    shown = [cell for cell in notebook.cells if not hides(cell, "cell")]
    text = "\n".join(cell.source for cell in shown if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", text, re.M)
    return heading[1] if heading else path.stem


def page(notebook: NotebookNode, path: Path) -> str:
    """What follows the page's <title>."""
    reveal = _reveal_folder()
    licence = _text(reveal / "LICENSE")
    style = _text(reveal / "dist/reveal.css") + code_style() + _text(HERE / "deck.css")
    slides = "".join(sections(notebook, path))
    scripts = [reveal / "dist/reveal.js", reveal / "plugin/notes/notes.js", HERE / "fit.js", HERE / "deck.js"]
    return (
        f'<meta http-equiv="Content-Security-Policy" content="{OFFLINE}"><!-- reveal.js: {licence} -->'
        f"<style>{style}</style>"
        f'<body><div class="reveal"><div class="slides">{slides}</div></div>'
        + "".join(_script(file) for file in scripts)
    )


def _reveal_folder() -> Path:
    package = find_spec("sphinx_revealjs")  # it carries reveal.js; importing it would load all of Sphinx
    if not package or not package.origin:
        raise ImportError("sphinx_revealjs")
    return Path(package.origin).parent / "_static/revealjs"


def _script(file: Path) -> str:
    # The presenter's view is a web page inside a string, and its tags must not end this script.
    code = re.sub(r"<(?=/?script|!--)", r"\\x3C", _text(file))
    return f"<script>{code}</script>"


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8")
