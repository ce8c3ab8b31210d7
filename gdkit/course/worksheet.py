"""Printable hand calculations, different for each student, and their key."""

import itertools
import random
from pathlib import Path

from ..files import differing, write
from ..formats import number
from .notebooks import CourseError

MAX_SHEETS = 500
# Each step multiplies the distance to the minimum by one of these factors.
REGIMES = {
    0.5: "creeps in",
    0: "arrives in one step",
    -0.5: "zigzags in",
    -1: "oscillates",
    -2: "diverges",
}
# The first problem is J(w) = c(w − minimum)², from a start that is `away` from the minimum.
# Instructors keep their sheets: a change to these values, or to the order of the draws, changes every seed's.
STEEPNESSES = (1, 2, 5)
FACTORS = (0.5, -0.5, -1, -2)
MINIMA = (-6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6)
DISTANCES = (-8, -4, 4, 8)
ONE_PARAMETER_STEPS = 3
# The second problem's α and starts keep its arithmetic short.
TWO_PARAMETER_ALPHA = 0.1
TWO_PARAMETER_STARTS = (-30.0, -20.0, -10.0, 10.0, 20.0, 30.0)
TWO_PARAMETER_STEPS = 2
REGIME_STEEPNESSES = (5, 10, 25, 50)
REGIME_QUESTIONS = 4
DIGITS = 6
BLANK = "_" * 30
STYLE = """
body { font: 12pt/1.35 Georgia, serif; max-width: 175mm; margin: auto; }
section { break-after: page; padding-top: 4mm; } section:last-child { break-after: auto; }
h1 { font-size: 15pt; margin: 0 0 4mm; } h2 { font-size: 12pt; margin: 6mm 0 0; } p { margin: 2.5mm 0; }
table { border-collapse: collapse; width: 100%; table-layout: fixed; }
td, th { border: 1px solid #555; height: 8mm; text-align: center; }
th { font-weight: normal; background: #eee; }
b { color: #a33d00; }
"""

Cell = str | float | tuple[float, float]


def write_sheets(out: Path, count: int, seed: int) -> list[Path]:
    files = {
        out / f"worksheets-{seed}.html": pages(count, seed, key=False).encode(),
        out / f"key-{seed}.html": pages(count, seed, key=True).encode(),
    }
    for path in differing(files):
        raise CourseError(f"{path} is already there, and differs. Move it, or use another --seed or --out.")
    write(files)
    return list(files)


def pages(count: int, seed: int, key: bool) -> str:
    rng = random.Random(seed)
    # Dealing from a shuffled pack gives everyone a different first problem.
    pack = list(itertools.product(STEEPNESSES, FACTORS, MINIMA, DISTANCES))
    rng.shuffle(pack)
    name = "Key" if key else f"Name: {BLANK}"
    sheets = [
        f"<section><h1>Gradient descent by hand · sheet {seed}-{i + 1}</h1><p>{name}</p>"
        f"{_one_parameter(*pack[i], key)}{_two_parameters(rng, key)}{_regimes(rng, key)}</section>"
        for i in range(count)
    ]
    head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Gradient descent by hand</title>'
    return f"{head}<style>{STYLE}</style><body>{''.join(sheets)}</body></html>"


def _one_parameter(c: int, factor: float, minimum: int, away: int, key: bool) -> str:
    alpha = _alpha_for(factor, c)
    w: float = minimum + away
    rows: list[list[Cell]] = []
    for k in range(ONE_PARAMETER_STEPS):
        cost = c * (w - minimum) ** 2
        slope = 2 * c * (w - minimum)
        next_w = w - alpha * slope
        rows.append([k, w, cost, slope, next_w])
        w = next_w
    formula = f"{_times(c)}(w {_sign(-minimum)} {abs(minimum)})²"
    table = _table(["k", "w", "J", "dJ/dw", "next w"], rows, key, give_start=True)
    regime = f"<b>{REGIMES[factor]}</b>" if key else BLANK
    return (
        f"<h2>1. One parameter</h2><p>J(w) = {formula}, with α = {_written(alpha)}. "
        f"Fill in the table, using w := w − α dJ/dw.</p>{table}<p>Name the regime: {regime}</p>"
    )


def _two_parameters(rng: random.Random, key: bool) -> str:
    # J(w) = a w₁² + b w₁w₂ + c w₂²
    a = rng.randint(1, 3)
    c = rng.randint(1, 3)
    b = rng.choice((1, -1))
    w1 = rng.choice(TWO_PARAMETER_STARTS)
    w2 = rng.choice(TWO_PARAMETER_STARTS)
    alpha = TWO_PARAMETER_ALPHA
    rows: list[list[Cell]] = []
    for k in range(TWO_PARAMETER_STEPS):
        slope1 = 2 * a * w1 + b * w2
        slope2 = b * w1 + 2 * c * w2
        next_w = (w1 - alpha * slope1, w2 - alpha * slope2)
        rows.append([k, (w1, w2), (slope1, slope2), next_w])
        w1, w2 = next_w
    formula = f"{_times(a)}w₁² {_sign(b)} w₁w₂ + {_times(c)}w₂²"
    table = _table(["k", "(w₁, w₂)", "gradient", "next (w₁, w₂)"], rows, key, give_start=True)
    return (
        f"<h2>2. Two parameters</h2><p>J(w) = {formula}, with α = {_written(alpha)}. "
        f"Find both slopes before you move either parameter.</p>{table}"
    )


def _regimes(rng: random.Random, key: bool) -> str:
    c = rng.choice(REGIME_STEEPNESSES)
    factors = rng.sample(list(REGIMES), REGIME_QUESTIONS)
    rows: list[list[Cell]] = [[_alpha_for(factor, c), factor, REGIMES[factor]] for factor in factors]
    table = _table(["α", "factor", "regime"], rows, key, give_start=False)
    return (
        f"<h2>3. Without descending</h2><p>On J(w) = {c}w², each step multiplies w by a factor. Find it, and "
        f"name the regime: {', '.join(REGIMES.values())}.</p>{table}"
    )


def _alpha_for(factor: float, c: int) -> float:
    """On J(w) = cw², a step multiplies w by 1 − 2cα. This is the α that makes that `factor`."""
    return (1 - factor) / (2 * c)


def _table(head: list[str], rows: list[list[Cell]], key: bool, give_start: bool) -> str:
    """The first column is given, and so is the start if there is one. The rest are for the student."""
    html = "<tr>" + "".join(f"<th>{name}</th>" for name in head) + "</tr>"
    for i, row in enumerate(rows):
        given = 2 if give_start and i == 0 else 1
        cells = list(map(_written, row))
        cells[given:] = [f"<b>{answer}</b>" if key else "" for answer in cells[given:]]
        html += "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"
    return f"<table>{html}</table>"


def _written(value: Cell) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_written, value))})"
    # Rounding turns the 1e-16 that floating point may leave into the 0 that a student gets.
    return value if isinstance(value, str) else number(round(value, DIGITS), DIGITS)


def _sign(value: int) -> str:
    return "+" if value > 0 else "−"


def _times(c: int) -> str:
    return "" if c == 1 else str(c)
