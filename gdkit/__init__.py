"""Learn gradient descent: run it, judge it, draw it and play with it.

The files beside this one are the core. Five of them are written for a student to read, in this order:

1. optimizers.py   how a step is taken
2. descent.py      the loop that takes them
3. run.py          what it leaves behind
4. problems.py     the small costs of the lessons
5. plot.py         the still pictures

These are advanced. They deal with rounding errors, and go with lessons 6, 7 and 10:

- outcome.py       how a run ends, with surroundings.py
- gradients.py     slopes that have no formula, with differences.py and rounding.py
- curvature.py     second derivatives

The other files and the folders can be skipped.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from . import optimizers, problems
from .descent import descend
from .formats import Table
from .gradients import numerical_gradient
from .models import CrossEntropy, MeanSquaredError
from .run import Run

# These names need matplotlib, pandas or the widgets, which are slow to load. Each loads when first used.
_HOMES = {
    "check": ".checking",
    "compass": ".explorer",
    "dataset": ".measurements.datasets",
    "exercise": ".checking",
    "explore": ".explorer",
    "read_table": ".measurements.tables",
    "regress": ".measurements.regression",
}

if TYPE_CHECKING:  # what an editor or a type checker reads
    from . import plot
    from .checking import check, exercise
    from .explorer import compass, explore
    from .measurements.datasets import dataset
    from .measurements.regression import regress
    from .measurements.tables import read_table
else:

    def __getattr__(name: str) -> object:
        if name == "plot":
            return import_module(".plot", __name__)
        if name in _HOMES:
            return getattr(import_module(_HOMES[name], __name__), name)
        raise AttributeError(f"module 'gdkit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


__all__ = ["CrossEntropy", "MeanSquaredError", "Run", "Table", "descend", "numerical_gradient", "optimizers"]
__all__ += ["check", "compass", "dataset", "exercise", "explore", "plot", "problems", "read_table", "regress"]
