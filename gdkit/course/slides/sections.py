"""Cut a notebook into slides."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from ..notebooks import CourseError
from .formulas import Formulas
from .media import faults
from .outputs import cell_html, hides
from .typesetting import learn_formulas

UNMARKED = "-"  # Jupyter's slide type for a cell that stays on the current slide
NEW_SLIDE = {"slide", "subslide"}
SETUP = re.compile(r"\s*$|import \w|from [\w.]+ import |%")  # a line that a slide can do without


@dataclass
class Slide:
    heading: str = ""  # what a subslide after this one would carry on under
    repeated: str = ""  # the heading that this one carries on under
    body: str = ""
    notes: str = ""

    def add(self, html: str, kind: str) -> None:
        if kind == "notes":
            self.notes += html.replace('class="fragment', 'class="')  # notes wait for no click
        elif html.strip():
            style = "cell fragment" if kind == "fragment" else "cell"
            self.body += f'<div class="{style}">{html}</div>'

    def html(self) -> str:
        body = f'<div class="body">{self.repeated}{self.body}</div>'
        return f'<section>{body}<aside class="notes">{self.notes}</aside></section>'


def sections(notebook: NotebookNode, path: Path, report: Callable[[str], None]) -> list[str]:
    """One <section> for each slide, all in a row so that a clicker reaches every one."""
    formulas = Formulas()
    for number, cell in enumerate(notebook.cells, start=1):
        if cell.cell_type == "markdown":  # hidden cells too, which is where macros are often kept
            with _naming_cell(path, number):
                learn_formulas(cell.source, formulas)
    slides: list[Slide] = []
    for number, (cell, kind) in enumerate(zip(notebook.cells, slide_types(notebook), strict=True), start=1):
        if kind == "skip":
            continue
        if hides(cell, "cell"):
            if kind in NEW_SLIDE:  # the cells after it still belong on a new slide
                slides.append(_start_slide("", kind, slides))
            continue
        with _naming_cell(path, number):
            first, *others = cell_html(cell, path.parent, formulas)
        for fault in faults("" if kind == "notes" else "".join([first, *others])):
            report(f"{path.name}, cell {number}: {fault}")
        if kind in NEW_SLIDE or not slides:
            slides.append(_start_slide(first, kind, slides))
        if cue := cell.metadata.get("slideshow", {}).get("notes"):
            slides[-1].notes += f"<p><strong>{escape(cue)}</strong></p>"
        slides[-1].add(first, kind)
        for html in others:
            if kind != "notes":
                slides.append(_start_slide(html, "slide", slides))
            slides[-1].add(html, kind)
    return [slide.html() for slide in slides if slide.body]


@contextmanager
def _naming_cell(path: Path, number: int) -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        raise CourseError(f"{path.name}, cell {number}: {error}") from None


def _start_slide(html: str, kind: str, earlier: list[Slide]) -> Slide:
    """The slide that a cell opens. A subslide with no heading of its own repeats the one before."""
    if own_heading := re.match(r"\s*<h[1-3].*?</h[1-3]>", html, re.S):
        return Slide(heading=re.sub(r"<(/?)h1", r"<\1h2", own_heading[0]))  # a title is repeated smaller
    if kind == "subslide" and earlier:
        return Slide(heading=earlier[-1].heading, repeated=earlier[-1].heading)
    return Slide()


def slide_types(notebook: NotebookNode) -> list[str]:
    """Each cell's slide type. If nobody has marked slides, break at headings and after outputs."""
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") or UNMARKED for cell in notebook.cells]
    if NEW_SLIDE.intersection(kinds):
        return kinds
    after_output = False
    for i, cell in enumerate(notebook.cells):
        if hides(cell, "cell"):
            continue
        if kinds[i] == UNMARKED:
            kinds[i] = _automatic_type(cell, after_output)
        after_output = bool(cell.get("outputs")) and not hides(cell, "output")
    return kinds


def _automatic_type(cell: NotebookNode, after_output: bool) -> str:
    if cell.cell_type == "code" and not cell.outputs and all(map(SETUP.match, cell.source.splitlines())):
        return "skip"
    if cell.cell_type == "markdown" and cell.source.lstrip().startswith("#"):
        return "slide"
    return "subslide" if after_output else UNMARKED
