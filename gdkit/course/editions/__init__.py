"""The course for students, for instructors or for nbgrader."""

from collections.abc import Iterator
from pathlib import Path

import nbformat

from ...files import Files, bundled, differing, write
from ..notebooks import read
from . import assignments
from .answers import answers_for, code_cells, is_stub, solved, tasks
from .colab import with_install_cell
from .sources import EDITION_MARK, exercise_files, notebooks_of, supporting_files, text_in

MARK_TEXT = b"This folder is a copy. `gdkit new` takes lessons from it only if it is named with --from.\n"


def copy_course(source: Path, folder: Path, edition: str, colab: str | None = None) -> list[Path]:
    """Write the "student", "instructor" or "nbgrader" edition. Returns the files that differ, left alone."""
    if edition == "nbgrader":
        files = assignments.course_files(source)
    else:
        files = _course_files(source, with_answers=edition == "instructor")
    if colab is not None:
        files |= {Path(path.name): with_install_cell(path, colab, folder) for path in notebooks_of(source)}
    if source != bundled("notebooks"):
        files[Path(EDITION_MARK)] = MARK_TEXT
    files = {folder / path: content for path, content in sorted(files.items())}
    write({path: content for path, content in files.items() if not path.exists()})
    return differing(files)


def _course_files(source: Path, with_answers: bool) -> Files:
    text = "\n".join(map(text_in, notebooks_of(source)))
    files = supporting_files(source, text) | exercise_files(source, text)
    for path in notebooks_of(source):
        content = nbformat.writes(solved(read(path), path)).encode() if with_answers else path.read_bytes()
        files[Path(path.name)] = content
    return files


def remarks(source: Path, edition: str) -> Iterator[str]:
    """What an instructor should know before handing this edition out."""
    paths = notebooks_of(source)
    for path in sorted(set(source.glob("[!.]*.ipynb")) - set(paths)):
        yield f"Left out {path.name}: a lesson's name begins with a number."
    for path in paths:
        notebook = read(path)
        answers = answers_for(notebook, path)
        for task in (task for cell in code_cells(notebook) for task in tasks(cell, answers)):
            if task.name not in answers and edition != "student":
                outcome = "it earns no mark" if edition == "nbgrader" else "it is still a stub"
                yield (
                    f"{path.name}: {task.name} has no answer, so {outcome}. "
                    "Define it with @gdkit.exercise, in a file in exercises/."
                )
            elif not is_stub(task) and edition == "student":
                yield f"{path.name}: {task.name} is already filled in, and students will see it."
    if edition == "student" and any(exercise_files(source, text_in(path)) for path in paths):
        yield "Students can read your answers in exercises/, which check needs. --nbgrader hides them."
