"""Build a folder of decks, with an index and, if asked, PDF handouts."""

import re
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from . import chromium, deck
from .files import replace
from .notebooks import CourseError, execute, read

HEAD = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="generator" content="gdkit slides">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
)


def build(paths: Sequence[Path], out: Path, pdf: bool, report: Callable[[str], None]) -> None:
    browser = chromium.find() if pdf else None  # say what is missing before the long part
    pages = [out / f"{path.stem}.html" for path in paths]
    index = out / "index.html"
    if index in pages or len(set(pages)) < len(pages):
        raise CourseError('Each notebook needs a name of its own, and not "index". Rename one.')
    for page in pages:
        _refuse_to_overwrite(page, page)
        if pdf:
            _refuse_to_overwrite(page.with_suffix(".pdf"), page)
    _refuse_to_overwrite(index, index)
    out.mkdir(parents=True, exist_ok=True)
    for i, (path, page) in enumerate(zip(paths, pages, strict=True), start=1):
        report(f"[{i}/{len(paths)}] {path.name}")
        notebook = read(path)
        execute(notebook, path, explorers="page")
        title = escape(deck.title(notebook, path))
        replace(page, f"{HEAD}<title>{title}</title>{deck.page(notebook, path)}")
        if browser:
            chromium.print_pdf(browser, f"{page.resolve().as_uri()}?print-pdf", page.with_suffix(".pdf"))
        replace(index, _index(out))
    report(f"Open {index}")


def _refuse_to_overwrite(file: Path, page: Path) -> None:
    """A file may be replaced only if we made `page`, which is that file or the deck it was printed from."""
    if file.exists() and _title(page) is None:
        raise CourseError(f"{file} was not made by gdkit slides. Move it, or choose another --out.")


def _title(page: Path) -> str | None:
    """The title of a page that we made, already escaped. None for anyone else's file."""
    text = page.read_text(encoding="utf-8", errors="replace") if page.is_file() else ""
    found = re.match(f"{re.escape(HEAD)}<title>(.*?)</title>", text)
    return found[1] if found else None


def _index(out: Path) -> str:
    items = ""
    for page in sorted(out.glob("*.html")):
        if page.stem != "index" and (title := _title(page)):
            pdf = page.with_suffix(".pdf")
            handout = f' <small>(<a href="{quote(pdf.name)}">handout</a>)</small>' if pdf.exists() else ""
            items += f'<p><a href="{quote(page.name)}">{title}</a>{handout}</p>'
    return (
        f'{HEAD}<title>Slides</title><body style="font: 22px system-ui; max-width: 40em; margin: 2em auto">'
        f"<h1>Slides</h1>{items}<p><small>PageDown and PageUp turn the page. S opens the presenter's view, "
        "F fills the screen, and Esc shows every slide.</small></p>"
    )
