"""Run a notebook's cells in this process, which is quicker than starting a kernel."""

import ast

import pytest

import gdkit
from gdkit.course.notebooks import PLAYGROUND, lacks, lessons, read
from gdkit.files import bundled


def all_notebooks():
    return [*lessons(), bundled("notebooks") / PLAYGROUND]


def runnable_notebooks():
    """Each stock notebook as a test's parameter. One that lacks its package is skipped."""
    missing = {path: lacks(read(path)) for path in all_notebooks()}
    return [
        pytest.param(path, id=path.stem, marks=pytest.mark.skipif(bool(package), reason=f"needs {package}"))
        for path, package in missing.items()
    ]


def run_cell(source, names, title="<cell>"):
    """Returns the value that the cell ends on, if any."""
    statements = ast.parse(source).body
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    exec(compile(ast.Module(statements, type_ignores=[]), title, "exec"), names)
    return eval(compile(ast.Expression(last.value), title, "eval"), names) if last else None


def record_checks(monkeypatch):
    """Returns a dict that follows `gdkit.check`, with the last feedback on each exercise by name."""
    feedback, check = {}, gdkit.check

    def recording_check(function):
        feedback[function.__name__] = check(function)
        return feedback[function.__name__]

    monkeypatch.setattr(gdkit, "check", recording_check)
    return feedback
