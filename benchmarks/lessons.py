"""How long each lesson takes to run, against a bare notebook. Run: python -m benchmarks.lessons"""

import timeit
from functools import partial

from nbformat.v4 import new_code_cell, new_notebook

from gdkit.course.notebooks import execute, lessons, read

BARE = "import ipywidgets, numpy, matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"


def seconds(notebook, path):
    return timeit.timeit(partial(execute, notebook, path), number=1)


if __name__ == "__main__":
    bare = min(seconds(new_notebook(cells=[new_code_cell(BARE)]), lessons()[0]) for _ in range(3))
    print(f"bare notebook: {bare:.1f} s")
    for path in lessons():
        taken = seconds(read(path), path)
        print(f"{path.stem:24} {taken:.1f} s, ratio {taken / bare:.1f}, {path.stat().st_size / 1e6:.2f} MB")
