"""Run the lessons and save their outputs, with a picture in place of each explorer. No cell is edited."""

import sys
from pathlib import Path

import nbformat

from .notebooks import CourseError, execute, lessons, read


def refresh(path: Path) -> None:
    before, notebook = path.read_bytes(), read(path)
    execute(notebook, path, explorers="picture")
    notebook.metadata.pop("widgets", None)
    notebook.metadata["language_info"] = {"name": "python"}  # the rest differs from machine to machine
    if path.read_bytes() != before:
        raise CourseError(f"{path.name} was saved by someone else while it ran, so it is left as it is.")
    draft = path.with_suffix(".part")
    draft.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    draft.replace(path)


if __name__ == "__main__":
    try:
        for lesson in map(Path, sys.argv[1:]) if sys.argv[1:] else lessons():
            print(lesson.name, flush=True)
            refresh(lesson)
    except (CourseError, OSError) as error:
        sys.exit(str(error))
