"""The `gdkit` command."""

from pathlib import Path
from typing import Any

import click

from .course.lab import open_lab
from .course.notebooks import CourseError

FOLDER = click.Path(file_okay=False, path_type=Path)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CourseError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands)
@click.version_option(package_name="gdkit")
def main() -> None:
    """A Jupyter course on gradient descent."""


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[DIR] [JUPYTER OPTIONS]")
def lab(arguments: tuple[str, ...]) -> None:
    """Open the course in DIR (by default, this folder) in JupyterLab.

    Options such as --no-browser or --port=9000 are passed on to JupyterLab.
    """
    named = bool(arguments) and not arguments[0].startswith("-")
    open_lab(Path(arguments[0] if named else "."), arguments[named:])
