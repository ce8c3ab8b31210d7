"""Learn gradient descent: run it, judge it, draw it and play with it."""

from . import optimizers, plot, problems
from .datasets import dataset
from .descent import descend
from .exercises import check
from .explorer import compass, explore
from .fitting import regress
from .gradients import numerical_gradient
from .regression import MeanSquaredError
from .run import Run
from .tables import read_table
from .text import Table

__all__ = [
    "MeanSquaredError",
    "Run",
    "Table",
    "check",
    "compass",
    "dataset",
    "descend",
    "explore",
    "numerical_gradient",
    "optimizers",
    "plot",
    "problems",
    "read_table",
    "regress",
]
