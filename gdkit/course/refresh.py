"""Run the lessons and save their outputs, with a picture in place of each explorer. No cell is edited."""

import sys
from pathlib import Path

import nbformat

from .files import replace
from .notebooks import WIDGET_VIEW, CourseError, all_notebooks, execute, read


def refresh(path: Path) -> None:
    before = path.read_bytes()
    notebook = read(path)
    execute(notebook, path, explorers="picture")
    for cell in notebook.cells:
        for output in cell.get("outputs", []):  # with no kernel behind it, a widget shows as an error
            output.get("data", {}).pop(WIDGET_VIEW, None)
    notebook.metadata["language_info"] = {"name": "python"}  # the rest differs from machine to machine
    if path.read_bytes() != before:
        raise CourseError(f"{path.name} was saved by someone else while it ran, so it is left as it is.")
    replace(path, nbformat.writes(notebook) + "\n")


if __name__ == "__main__":
    named = [Path(name) for name in sys.argv[1:]]
    try:
        for lesson in named or all_notebooks():
            print(lesson.name, flush=True)
            refresh(lesson)
    except (CourseError, OSError) as error:
        sys.exit(str(error))
