"""Which folder an edition is made from, and which of its files belong to a lesson."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from ...checking import library
from ...files import Files, bundled
from ..notebooks import PLAYGROUND, CourseError, lessons, lessons_in, read

# An edition of an instructor's course holds this file, so that a student's work isn't taken for the course.
EDITION_MARK = ".gdkit-edition"
LESSON_NAME = re.compile(r"\d\d?\D")  # 10_mine, but not 2024_results
COPIED_WHOLE = ("data", "pictures")


def own_course(folder: Path) -> bool:
    """Has someone added a lesson or an exercise here? Working through the lessons adds neither."""
    if (folder / EDITION_MARK).exists() or not any(folder.glob("*.ipynb")):
        return False
    return bool(own_exercises(folder)) or any(_is_added(path) for path in lessons_in(folder))


def _is_added(path: Path) -> bool:
    if not LESSON_NAME.match(path.name) or path.name in [stock.name for stock in lessons()]:
        return False
    try:
        text = text_in(path)
    except CourseError:
        return False
    title = text.partition("\n")[0]
    renamed = any(
        stock.name[:2] == path.name[:2] and text_in(stock).startswith(f"{title}\n") for stock in lessons()
    )
    beside_ours = any((path.parent / stock.name).exists() for stock in lessons())
    return not renamed and (beside_ours or "gdkit" in text)


def own_exercises(folder: Path) -> dict[str, Path]:
    """The file of each exercise that is defined in the folder's exercises/."""
    found = library.definitions(folder).items()
    return {name: each.file for name, each in found if each.file.parent == folder / "exercises"}


def notebooks_of(folder: Path) -> list[Path]:
    """The lessons and the playground. If no notebook is numbered, all of them."""
    if numbered := lessons_in(folder):
        return [*numbered, *folder.glob(PLAYGROUND)]
    return sorted(folder.glob("[!.]*.ipynb"))


def text_in(path: Path) -> str:
    return "\n".join(cell.source for cell in read(path).cells)


def exercise_files(folder: Path, text: str) -> Files:
    """The files that define the folder's own exercises that this text names, and all that those need."""
    files = {file for name, file in own_exercises(folder).items() if _names(text, name)}
    waiting = list(files)
    needed: Files = {}
    while waiting:
        file = waiting.pop()
        code = file.read_text(encoding="utf-8", errors="replace")
        needed |= supporting_files(folder, code)
        needed[file.relative_to(folder)] = file.read_bytes()
        imported = {other for other in folder.glob("exercises/*.py") if _imports(code, other)}
        waiting += imported - files
        files |= imported
    return needed


def supporting_files(folder: Path, text: str) -> Files:
    """The data and pictures, and any other file that this text names. Keys and marks stay behind."""
    files = {Path("data", path.name): path.read_bytes() for path in bundled("data").glob("[!.]*.*")}
    text = unquote(text)
    for path in _files_under(folder):
        named = all(_names(text, part) for part in path.parts)
        imported = len(path.parts) == 1 and _imports(text, path)
        if path.parts[0] in COPIED_WHOLE or named or imported:
            files[path] = (folder / path).read_bytes()
    return files


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, children, names in os.walk(folder):
        children[:] = [child for child in children if not _is_apart(Path(parent, child))]
        for name in names:
            if not name.startswith(".") and not name.endswith(".ipynb"):
                yield Path(parent, name).relative_to(folder)


def _is_apart(folder: Path) -> bool:
    return (
        folder.name.startswith((".", "__")) or folder.name == "exercises" or (folder / EDITION_MARK).exists()
    )


def _names(text: str, name: str) -> bool:
    return name in text and bool(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text))


def _imports(code: str, file: Path) -> bool:
    pattern = rf"(?m)^\s*(from|import|from \. import) \.?{re.escape(file.stem)}\b"
    return file.suffix == ".py" and bool(re.search(pattern, code))
