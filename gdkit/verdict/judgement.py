"""The verdict on a run: its outcome at once, and its reasons and remedy when somebody asks."""

import math
from functools import cached_property

import numpy as np

from . import advice, evidence, gradient_check, remedies
from .evidence import Account
from .history import SAME_ANSWER, History
from .outcome import OUTCOMES, ending
from .settings import Settings
from .trials import Trial

CHANGED = "J gives other values than it did during this run, so nothing was tried. Make the run again."
MEND_GRADIENT = "Check the formula against gdkit.numerical_gradient."


class Verdict:
    """`settings` made the run. Without them it can't be made again, so there are no trials."""

    def __init__(self, history: History, settings: Settings | None) -> None:
        self.history = history
        self.settings = settings
        with np.errstate(all="ignore"):
            self.ending = ending(history)
        self.outcome = OUTCOMES[self.ending]

    @property
    def evidence(self) -> str:
        """What happened. This takes a few probes of J, and no trials."""
        return _joined(self._mismatch, self._account.evidence)

    @cached_property
    def advice(self) -> str:
        """What to do about it. This makes the trials."""
        history, settings, remedy = self.history, self.settings, self.remedy
        with np.errstate(all="ignore"):
            found = advice.for_remedy(history, settings, remedy) if settings and remedy else ""
            if self._gradient_is_wrong:
                return _joined(MEND_GRADIENT, found)
            if settings is None or (self._account.conclusion and not remedy):
                return self._account.conclusion or ""
            limit = advice.limit(history, settings, remedy)
            standardize = advice.standardizing(settings)
            return _joined(found or advice.for_no_remedy(history, self.ending), standardize, limit)

    @cached_property
    def remedy(self) -> Trial | None:
        settings = self.settings
        if settings is None or self.outcome == "converged" or self._has_changed:
            return None
        starts = [settings]
        if self._gradient_is_wrong:  # no α mends that, but gdkit can measure the gradient itself
            if settings.grad is None:
                return None
            starts = [settings.but(grad=None)]
        elif self._account.roughness:
            starts += remedies.wide_nudges(self.history, settings)
        with np.errstate(all="ignore"):
            found = remedies.find(self.history, starts)
        if found and found.outcome != "converged" and self._account.only_a_minimum_helps:
            return None
        return found

    @property
    def _gradient_is_wrong(self) -> bool:
        return bool(self._mismatch) or self.ending == "wrong gradient"

    @cached_property
    def _account(self) -> Account:
        if self._has_changed:
            return Account(f"J went {evidence.change(self.history)}.", CHANGED)
        with np.errstate(all="ignore"):
            return evidence.account(self.history, self.ending)

    @cached_property
    def _mismatch(self) -> str | None:
        with np.errstate(all="ignore"):
            return None if self._has_changed else gradient_check.mismatch(self.history)

    @cached_property
    def _has_changed(self) -> bool:
        """In a notebook, the data behind J may be replaced between a run and the question about it."""
        history = self.history
        with np.errstate(all="ignore"):
            for k in (0, -1):
                first, second = history.height(history.path[k]), history.height(history.path[k])
                is_random = first != second and not math.isnan(first)
                if not is_random and not math.isclose(first, history.costs[k], rel_tol=SAME_ANSWER):
                    return True
        return False


def _joined(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))
