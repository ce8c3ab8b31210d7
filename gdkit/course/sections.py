"""Cut a notebook into slides."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from .notebooks import CourseError
from .outputs import cell_html

UNMARKED = "-"  # Jupyter's slide type for a cell that stays on the current slide
NEW_SLIDE = {"slide", "subslide"}


@dataclass
class Slide:
    heading: str = ""  # what a subslide after this one would carry on under
    body: str = ""
    notes: str = ""

    def add(self, html: str, kind: str) -> None:
        if kind == "notes":
            self.notes += html.replace('class="fragment', 'class="')  # notes wait for no click
        elif kind == "fragment":
            self.body += f'<div class="fragment part">{html}</div>'
        else:
            self.body += html

    def html(self) -> str:
        body = f'<div class="body">{self.body}</div>'
        return f'<section>{body}<aside class="notes">{self.notes}</aside></section>'


def sections(notebook: NotebookNode, path: Path) -> list[str]:
    """One <section> for each slide, all in a row so that a clicker reaches every one."""
    slides: list[Slide] = []
    for number, (cell, kind) in enumerate(zip(notebook.cells, slide_types(notebook), strict=True), start=1):
        if kind == "skip":
            continue
        try:
            html = cell_html(cell, path.parent)
        except CourseError as error:
            raise CourseError(f"{path.name}, cell {number}: {error}") from None
        if kind in NEW_SLIDE or not slides:
            slides.append(_start_slide(html, kind, slides))
        if cue := cell.metadata.get("slideshow", {}).get("notes"):
            slides[-1].notes += f"<p><strong>{escape(cue)}</strong></p>"
        slides[-1].add(html, kind)
    return [slide.html() for slide in slides]


def _start_slide(html: str, kind: str, earlier: list[Slide]) -> Slide:
    """The slide that a cell opens. A subslide with no heading of its own repeats the one before."""
    if own_heading := re.match(r"\s*<h[1-3].*?</h[1-3]>", html, re.S):
        return Slide(heading=re.sub(r"<(/?)h1", r"<\1h2", own_heading[0]))  # a title is repeated smaller
    if kind == "subslide" and earlier:
        return Slide(heading=earlier[-1].heading, body=earlier[-1].heading)
    return Slide()


def slide_types(notebook: NotebookNode) -> list[str]:
    """Each cell's slide type. If nobody has marked slides, break at headings and after outputs."""
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") or UNMARKED for cell in notebook.cells]
    if NEW_SLIDE.intersection(kinds):
        return kinds
    after_output = False
    for i, cell in enumerate(notebook.cells):
        if kinds[i] == UNMARKED:
            kinds[i] = _automatic_type(cell, after_output)
        after_output = bool(cell.get("outputs"))
    return kinds


def _automatic_type(cell: NotebookNode, after_output: bool) -> str:
    if cell.source and all(_is_import(line) for line in cell.source.splitlines()):
        return "skip"
    if cell.cell_type == "markdown" and cell.source.startswith("#"):
        return "slide"
    return "subslide" if after_output else UNMARKED


def _is_import(line: str) -> bool:
    return not line.strip() or bool(re.match(r"import \w|from [\w.]+ import |%", line))
