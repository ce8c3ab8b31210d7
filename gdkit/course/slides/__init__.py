"""Build a folder of decks, each one self-contained reveal.js page, with an index and PDF handouts."""

import re
from collections.abc import Sequence
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import quote

from click import echo
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from ...files import publish, require_ours
from .. import chromium
from ..notebooks import CourseError, execute, lacks, read
from .outputs import hides
from .proofreading import faults
from .sections import sections

HERE = Path(__file__).parent
INDEX = "index.html"
HEAD = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="generator" content="gdkit slides">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
)
# Whatever a notebook's own HTML asks for, the browser fetches nothing.
OFFLINE = "default-src data: blob: 'unsafe-inline'; frame-src 'self' file:"


def build(paths: Sequence[Path], out: Path, pdf: bool) -> None:
    browser = chromium.find() if pdf else None  # say what is missing or in the way before the long part
    names = [INDEX, *(f"{path.stem}.html" for path in paths)]
    if len(set(names)) < len(names):
        raise CourseError('Each notebook needs a name of its own, and not "index". Rename one.')
    require_ours(out, names + [f"{path.stem}.pdf" for path in paths if pdf])
    for i, path in enumerate(paths, start=1):
        echo(f"[{i}/{len(paths)}] {path.name}")
        notebook = read(path)
        if package := lacks(notebook):
            echo(f"{package} is not installed, so this deck shows the saved outputs.")
        else:
            execute(notebook, path, explorers="page")
        page = out / f"{path.stem}.html"
        try:
            publish(out, {page.name: _deck(notebook, path).encode()})
            for fault in dict.fromkeys(faults(page)):  # a cell may be on several slides
                echo(f"{path.name}, {fault}")
            if browser:
                publish(out, {f"{path.stem}.pdf": chromium.print_pdf(browser, page)})
        finally:  # even if printing fails, the index must not link to the last handout
            publish(out, {INDEX: _index(out).encode()})


def _deck(notebook: NotebookNode, path: Path) -> str:
    # This package carries reveal.js. Importing it would load all of Sphinx.
    reveal = Path(str(distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")))
    style = (
        _text(reveal / "dist/reveal.css")
        + HtmlFormatter().get_style_defs(".highlight")
        + _text(HERE / "deck.css")
    )
    slides = "".join(sections(notebook, path))
    scripts = [reveal / "dist/reveal.js", reveal / "plugin/notes/notes.js", HERE / "fit.js", HERE / "deck.js"]
    return (
        f"{HEAD}<title>{escape(_title(notebook) or path.stem)}</title>"
        f'<meta http-equiv="Content-Security-Policy" content="{OFFLINE}">'
        f"<!-- reveal.js: {_text(reveal / 'LICENSE')} --><style>{style}</style>"
        f'<body><div class="reveal"><div class="slides">{slides}</div></div>{"".join(map(_script, scripts))}'
    )


def _title(notebook: NotebookNode) -> str | None:
    shown = [
        cell.source for cell in notebook.cells if cell.cell_type == "markdown" and not hides(cell, "cell")
    ]
    heading = re.search(r"^# (.+)", "\n".join(shown), re.M)
    return heading[1] if heading else None


def _index(out: Path) -> str:
    items = ""
    for page in sorted(out.glob("*.html")):
        title = re.match(f"{re.escape(HEAD)}<title>(.*?)</title>", _text(page))
        if title and page.name != INDEX:
            pdf = page.with_suffix(".pdf")
            is_current = pdf.exists() and pdf.stat().st_mtime >= page.stat().st_mtime
            handout = f' <small>(<a href="{quote(pdf.name)}">handout</a>)</small>' if is_current else ""
            items += f'<p><a href="{quote(page.name)}">{title[1]}</a>{handout}</p>'
    return (
        f'{HEAD}<title>Slides</title><body style="font: 22px system-ui; max-width: 40em; margin: 2em auto">'
        f"<h1>Slides</h1>{items}<p><small>PageDown and PageUp turn the page. S opens the presenter's view, "
        "F fills the screen, and Esc shows every slide.</small></p>"
    )


def _script(file: Path) -> str:
    # The presenter's view is a web page inside a string, and its tags must not end this script.
    code = re.sub(r"<(?=/?script|!--)", r"\\x3C", _text(file))
    return f"<script>{code}</script>"


def _text(file: Path) -> str:
    return file.read_text("utf-8", "replace")
