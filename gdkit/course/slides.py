"""Build a folder of decks, with an index and, if asked, PDF handouts."""

import re
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from . import chromium, deck, handouts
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
        _check_page(page)
        if pdf:
            _check_handout(page)
    _check_page(index)
    out.mkdir(parents=True, exist_ok=True)
    for i, (path, page) in enumerate(zip(paths, pages, strict=True), start=1):
        report(f"[{i}/{len(paths)}] {path.name}")
        notebook = read(path)
        execute(notebook, path, explorers="page")
        title = escape(deck.title(notebook, path))
        replace(page, f"{HEAD}<title>{title}</title>{deck.page(notebook, path)}")
        replace(index, _index(out))  # even if printing fails, it must not link to the last handout
        handout = page.with_suffix(".pdf")
        if browser:
            if handout.exists() and not handouts.is_ours(handout):
                report(f"Kept the earlier {handout.name} as {handouts.set_aside(handout).name}")
            handouts.write(browser, page)
            replace(index, _index(out))
        elif handouts.is_ours(handout) and not handouts.is_current(handout):
            report(f"{handout.name} is of an earlier deck. Add --pdf to print it again.")
    report(f"Open {index}")


def _check_page(page: Path) -> None:
    if page.exists() and _title(page) is None:
        raise _not_ours(page)


def _check_handout(page: Path) -> None:
    pdf = page.with_suffix(".pdf")
    can_set_aside = page.exists() and handouts.may_be_ours(pdf)
    if pdf.exists() and not handouts.is_ours(pdf) and not can_set_aside:
        raise _not_ours(pdf)


def _not_ours(file: Path) -> CourseError:
    return CourseError(
        f"{file} was not made by gdkit slides, or has been edited. Move it, or choose another --out."
    )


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
            link = f' <small>(<a href="{quote(pdf.name)}">handout</a>)</small>'
            handout = link if handouts.is_current(pdf) else ""
            items += f'<p><a href="{quote(page.name)}">{title}</a>{handout}</p>'
    return (
        f'{HEAD}<title>Slides</title><body style="font: 22px system-ui; max-width: 40em; margin: 2em auto">'
        f"<h1>Slides</h1>{items}<p><small>PageDown and PageUp turn the page. S opens the presenter's view, "
        "F fills the screen, and Esc shows every slide.</small></p>"
    )
