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
        return " ".join(filter(None, [self._mismatch, self._account.evidence]))

    @cached_property
    def advice(self) -> str:
        history, settings = self.history, self.settings
        if self._mismatch or self.ending == "wrong gradient":
            if settings and self.remedy:
                return f"{MEND_GRADIENT} {advice.for_remedy(history, settings, self.remedy)}"
            return MEND_GRADIENT
        if self._account.conclusion or settings is None:
            return self._account.conclusion or ""
        with np.errstate(all="ignore"):
            found = (
                advice.for_remedy(history, settings, self.remedy)
                if self.remedy
                else advice.for_no_remedy(history)
            )
            notes = [advice.limit(history, settings, self.remedy), advice.standardizing(settings)]
        return " ".join(filter(None, [found, *notes]))

    @cached_property
    def remedy(self) -> Trial | None:
        settings = self.settings
        if settings is None or self.outcome == "converged" or self._has_changed:
            return None
        if self._mismatch or self.ending == "wrong gradient":
            starts = [settings.but(grad=None)] if settings.grad else []
        elif self._account.conclusion:
            starts = []
        elif self._account.roughness:
            starts = [settings, *remedies.wide_nudges(self.history, settings)]
        else:
            starts = [settings]
        with np.errstate(all="ignore"):
            return remedies.find(self.history, starts) if starts else None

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
