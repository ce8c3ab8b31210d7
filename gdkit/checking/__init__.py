"""Define an exercise, and check an answer to it."""

from .definition import exercise
from .judging import check

__all__ = ["check", "exercise"]
