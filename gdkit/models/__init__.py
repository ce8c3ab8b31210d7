"""The costs of a model on data. costs.py has them, and the other files read and check their columns."""

from .costs import CrossEntropy, MeanSquaredError

__all__ = ["CrossEntropy", "MeanSquaredError"]
