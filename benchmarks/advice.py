"""Does following the advice solve a student's own cost? Run: python -m benchmarks.advice"""

import time

import numpy as np
from scipy.optimize import minimize

import gdkit
from benchmarks.costs import COSTS

MOST_RETRIES = 5
SOLVED = 1e-6  # of the first gap


def least_cost(J, start):
    """scipy's answer: the simplex method, restarted until it gains nothing."""
    shape = np.shape(start)
    w, options = np.ravel(start).astype(float), {"xatol": 0, "fatol": 0, "maxfev": 3000}
    with np.errstate(all="ignore"):
        for _ in range(3):
            found = minimize(lambda w: J(w.reshape(shape)), w, method="Nelder-Mead", options=options)
            w = found.x
    return found.fun


def follow_advice(J, start, least):
    """The runs from α = 0.01 until one solves the problem, or the advice runs out."""
    runs = [gdkit.descend(J, start, 0.01)]
    while len(runs) <= MOST_RETRIES and gap_left(runs[-1], least) > SOLVED and (better := runs[-1].retry()):
        runs.append(better)
    return runs


def gap_left(run, least):
    return (run.cost - least) / (run.costs[0] - least)


def main(costs=COSTS, verbose=False):
    solved = worse = retries = 0
    waits = []
    for name, (J, start) in costs.items():
        least = least_cost(J, start)
        began = time.perf_counter()
        runs = follow_advice(J, start, least)
        waits.append((time.perf_counter() - began) / max(len(runs) - 1, 1))
        gap = gap_left(runs[-1], least)
        solved += gap <= SOLVED
        retries += len(runs) - 1
        worse += sum(b.cost > a.cost or b.outcome == "diverged" for a, b in zip(runs, runs[1:], strict=False))
        print(f"{name:32} {len(runs) - 1} retries, {gap:8.0e} of the gap left, {waits[-1]:.1f} s for each")
        if verbose:
            print(*(f"    {run}" for run in runs[:-1] or runs), sep="\n")
    print(f"Solved {solved} of {len(costs)}. Of {retries} retries, {worse} were worse or diverged.")
    print(f"Advice took {np.median(waits):.2f} s at the median, and {max(waits):.1f} s at most.")


if __name__ == "__main__":
    main()
