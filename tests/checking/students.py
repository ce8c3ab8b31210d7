"""The stock exercises, and answers to them that are typed as into a notebook's cell."""

import contextlib
import importlib
import itertools
import linecache
from pathlib import Path

import numpy as np

import gdkit
from gdkit.checking import library

CELLS = itertools.count()


def gathered(name):
    """The dicts of this name in all the files of answers, as one."""
    files = sorted(Path(__file__).parent.glob("student_answers*.py"))
    modules = [importlib.import_module(f"tests.checking.{file.stem}") for file in files]
    return {key: value for module in modules for key, value in getattr(module, name, {}).items()}


ANSWERS = gathered("ANSWERS")  # for each exercise, function bodies with the mistake that each has
RANDOM_CASES = gathered("RANDOM_CASES")  # for each, a function that makes a case from a random generator
OBSERVED = gathered("OBSERVED")  # for each, the automatic slips that are rightly named by their behaviour
EXERCISES = {}
for exercise_name in library.definitions(Path()):
    with contextlib.suppress(ModuleNotFoundError):  # one needs PyTorch, which CI has
        found = library.find(exercise_name)
        if not found.judge:  # that kind has no right results to compare with, and test_engine.py tries it
            EXERCISES[exercise_name] = found


def cell(name, source, **names):
    """The function that this cell defines. Its lines show in an error, as they do in a notebook."""
    title = f"<cell {next(CELLS)}>"
    linecache.cache[title] = (len(source), None, source.splitlines(keepends=True), title)
    names = {"np": np, "gdkit": gdkit, "norm": np.linalg.norm} | names
    exec(compile(source, title, "exec"), names)
    return names[name]


def source_of(name, body):
    return f"def {name}({', '.join(EXERCISES[name].arguments)}):\n    " + body.replace("\n", "\n    ")


def student(name, body, above=""):
    return cell(name, f"{above}\n{source_of(name, body)}")
