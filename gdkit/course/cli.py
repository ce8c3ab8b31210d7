"""The `gdkit` command."""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from ..arguments import Function
from ..files import bundled
from .editions import copy_course, remarks
from .editions.sources import notebooks_of, own_course
from .notebooks import CourseError, lacks, lessons_in, read, refresh
from .site import build as build_site
from .worksheet import MAX_SHEETS, write_sheets

FOLDER = click.Path(file_okay=False, path_type=Path)
COURSE = click.Path(exists=True, file_okay=False, path_type=Path)
NOTEBOOK = click.Path(exists=True, dir_okay=False, path_type=Path)


def out_option(default: str) -> Callable[[Function], Function]:
    return click.option("--out", type=FOLDER, default=default, help="The folder to write to.")


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (CourseError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, context_settings={"show_default": True})
@click.version_option(package_name="gdkit")
def main() -> None:
    """A Jupyter course on gradient descent."""
    if hasattr(sys.stdout, "reconfigure"):  # on Windows, output that is sent to a file has no α
        sys.stdout.reconfigure(errors="backslashreplace")


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, metavar="[DIR] [JUPYTER OPTIONS]")
def lab(arguments: tuple[str, ...]) -> None:
    """Open the course in DIR (by default, this folder) in JupyterLab.

    Options such as --no-browser or --port=9000 are passed on to JupyterLab.
    """
    from .lab import open_lab  # slow to import

    if arguments and not arguments[0].startswith("-"):
        open_lab(Path(arguments[0]), arguments[1:])
    else:
        open_lab(Path(), arguments)


@main.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option("--solutions", is_flag=True, help="Write the instructor's edition, with the answers filled in.")
@click.option("--nbgrader", is_flag=True, help="Write source notebooks for nbgrader, to give marks.")
@click.option("--colab", metavar="URL", help="Make each notebook install the course from its git repository.")
@click.option("--from", "source", type=COURSE, help="Take the lessons from this folder.")
def new(folder: Path, solutions: bool, nbgrader: bool, colab: str | None, source: Path | None) -> None:
    """Copy the course into DIR. A file that is already there is never changed.

    Run in a folder to which you have added a lesson or an exercise, this copies that folder's course.
    Anywhere else, it copies the stock one.
    """
    if solutions and nbgrader:
        raise CourseError("Choose --solutions or --nbgrader. nbgrader's notebooks hold the answers already.")
    if colab is not None and (solutions or nbgrader):
        raise CourseError("--colab is for students, and --solutions and --nbgrader would publish answers.")
    if source and source.resolve() == folder.resolve():
        raise CourseError(f"The lessons come from {source}, so the copy needs another folder.")
    edition = "nbgrader" if nbgrader else "instructor" if solutions else "student"
    source = _choose_course(source, folder, edition)
    for path in copy_course(source, folder, edition, colab):
        click.echo(f"Kept {path}, which differs from this edition's copy. Rename it to get a fresh one.")
    if nbgrader:
        first = notebooks_of(source)[0].stem
        click.echo(f'The course is in {folder}. In that folder, run: nbgrader generate_assignment "{first}"')
    elif colab:
        click.echo(
            f"The course is in {folder}. Commit that folder to the default branch of {colab}, which must be "
            "a public copy of gdkit's repository: each notebook takes gdkit, data and exercises from there.\n"
            "Give students a link to each lesson. In Colab, a link from one lesson to another, or a picture "
            "that is a file beside the notebook, may not work."
        )
    else:
        click.echo(f'The course is in {folder}. Open it with: gdkit lab "{folder}"')


def _choose_course(source: Path | None, out: Path, edition: str) -> Path:
    """The folder to take the lessons from. Says which it is, and what to know before handing it out."""
    if not source and out.resolve() != Path.cwd() and own_course(Path()):
        source = Path()
    if source:
        click.echo(f"Taking the lessons in {source.resolve()}.")
    else:
        click.echo("Taking the stock lessons. To take others, use gdkit new --from DIR, or gdkit site DIR.")
        source = bundled("notebooks")
    if not notebooks_of(source):
        raise CourseError(f"There are no notebooks in {source}. Name the folder of your lessons.")
    for remark in remarks(source, edition):
        click.echo(remark)
    return source


@main.command("refresh")
@click.argument("notebooks", nargs=-1, required=True, type=NOTEBOOK)
def refresh_all(notebooks: tuple[Path, ...]) -> None:
    """Run notebooks and save their outputs in them, with a picture in place of each explorer."""
    for path in notebooks:
        if package := lacks(read(path)):
            click.echo(f"Left {path} as it is: it needs {package}, which is not installed.")
            continue
        refresh(path)
        click.echo(f"Saved the outputs of {path}")


@main.command()
@click.argument("notebooks", nargs=-1, type=NOTEBOOK)
@out_option("slides")
@click.option("--pdf", is_flag=True, help="Also write a handout of each deck, using Chromium.")
def slides(notebooks: tuple[Path, ...], out: Path, pdf: bool) -> None:
    """Run notebooks and write slides that work offline.

    With none named, take this folder's lessons (their names begin with a number), or else the stock ones.
    """
    paths = list(notebooks) or lessons_in(Path())
    if not paths:
        click.echo("This folder has no lessons, so these are the stock ones.")
        paths = lessons_in(bundled("notebooks"))
    try:
        from .slides import build

        build(paths, out, pdf)
    except ImportError as error:
        raise CourseError(
            f"Slides need a package that isn't installed ({error}). In a clone of the course, run: "
            'pip install ".[slides]"'
        ) from None
    click.echo(f"Open {out / 'index.html'}")


@main.command()
@click.argument("source", metavar="[DIR]", type=COURSE, required=False)
@out_option("site")
@click.option("--no-slides", is_flag=True, help="Leave out the decks, which take minutes to build.")
@click.option("--pyodide", type=COURSE, help="Put this unpacked copy of Pyodide in the site.")
def site(source: Path | None, out: Path, no_slides: bool, pyodide: Path | None) -> None:
    """Write a website on which students take the course in DIR, with nothing to install.

    With no DIR, take the same lessons as `gdkit new`.
    """
    source = _choose_course(source, out, "student")
    build_site(source, out, not no_slides, pyodide)
    click.echo(f'The site is in {out}. To try it, run: python -m http.server -b 127.0.0.1 -d "{out}"')


@main.command()
@click.option("--count", type=click.IntRange(1, MAX_SHEETS), default=30, help="How many.")
@click.option("--seed", type=click.IntRange(0), default=1, help="Another seed, other numbers.")
@out_option("worksheets")
def worksheet(count: int, seed: int, out: Path) -> None:
    """Write hand-calculation sheets to print, one for each student, and a separate key."""
    for path in write_sheets(out, count, seed):
        click.echo(f"Wrote {path}")
