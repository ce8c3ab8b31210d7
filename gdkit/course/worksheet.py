"""Printable hand calculations, different for each student, and their key."""

import itertools
import random
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from ..support.formats import number
from .files import write_new
from .notebooks import CourseError

MAX_SHEETS = 500
HALF = Fraction(1, 2)
# Each step multiplies the distance to the minimum by one of these factors.
REGIMES: dict[Fraction | int, str] = {
    HALF: "creeps in",
    0: "arrives in one step",
    -HALF: "zigzags in",
    -1: "oscillates",
    -2: "diverges",
}
STYLE = """
body { font: 12pt/1.35 Georgia, serif; max-width: 175mm; margin: auto; }
section { break-after: page; padding-top: 4mm; } section:last-child { break-after: auto; }
h1 { font-size: 15pt; margin: 0 0 4mm; } h2 { font-size: 12pt; margin: 6mm 0 0; } p { margin: 2.5mm 0; }
table { border-collapse: collapse; width: 100%; table-layout: fixed; }
td, th { border: 1px solid #555; height: 8mm; text-align: center; }
th { font-weight: normal; background: #eee; }
b { color: #a33d00; }
"""


def write(out: Path, count: int, seed: int) -> list[Path]:
    files = {out / f"worksheets-{seed}.html": pages(count, seed, key=False)}
    files[out / f"key-{seed}.html"] = pages(count, seed, key=True)
    for path, html in files.items():
        if path.exists() and path.read_bytes() != html.encode():
            raise CourseError(
                f"{path} is already there, and differs. Move it, or use another --seed or --out."
            )
    for path, html in files.items():
        write_new(path, html.encode())
    return list(files)


def pages(count: int, seed: int, key: bool) -> str:
    rng = random.Random(seed)
    # Dealing from a shuffled pack gives everyone a different first problem.
    pack: list[tuple[int, Fraction | int, int, int]] = list(
        itertools.product((1, 2, 5), (HALF, -HALF, -1, -2), (*range(-6, 0), *range(1, 7)), (-8, -4, 4, 8))
    )
    rng.shuffle(pack)
    name = "Key" if key else "Name: " + "_" * 30
    sheets = [
        f"<section><h1>Gradient descent by hand · sheet {seed}-{i + 1}</h1><p>{name}</p>"
        f"{_one_parameter(*pack[i], key)}{_two_parameters(rng, key)}{_regimes(rng, key)}</section>"
        for i in range(count)
    ]
    head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Gradient descent by hand</title>'
    return f"{head}<style>{STYLE}</style><body>{''.join(sheets)}</body></html>"


def _one_parameter(c: int, factor: Fraction | int, minimum: int, away: int, key: bool) -> str:
    alpha, w, rows = Fraction(1 - factor, 2 * c), Fraction(minimum + away), []
    for k in range(3):
        slope = 2 * c * (w - minimum)
        rows.append([str(k), _n(w), _n(c * (w - minimum) ** 2), _n(slope), _n(w - alpha * slope)])
        w -= alpha * slope
    return (
        f"<h2>1. One parameter</h2><p>J(w) = {_times(c)}(w {'−' if minimum > 0 else '+'} {abs(minimum)})², "
        f"with α = {_n(alpha)}. Fill in the table, using w := w − α dJ/dw.</p>"
        f"{_table(['k', 'w', 'J', 'dJ/dw', 'next w'], rows, key)}"
        f"<p>Name the regime: {f'<b>{REGIMES[factor]}</b>' if key else '_' * 30}</p>"
    )


def _two_parameters(rng: random.Random, key: bool) -> str:
    a, c, sign = rng.randint(1, 3), rng.randint(1, 3), rng.choice((1, -1))
    w, rows = [10 * rng.choice((-3, -2, -1, 1, 2, 3)) for _ in range(2)], []
    x, y = map(Fraction, w)
    for k in range(2):
        g = (2 * a * x + sign * y, sign * x + 2 * c * y)
        after = (x - g[0] / 10, y - g[1] / 10)
        rows.append([str(k), *(f"({_n(p)}, {_n(q)})" for p, q in ((x, y), g, after))])
        x, y = after
    return (
        f"<h2>2. Two parameters</h2><p>J(w) = {_times(a)}w₁² {'+' if sign > 0 else '−'} w₁w₂ "
        f"+ {_times(c)}w₂², "
        "with α = 0.1. Find both slopes before you move either parameter.</p>"
        f"{_table(['k', '(w₁, w₂)', 'gradient', 'next (w₁, w₂)'], rows, key)}"
    )


def _regimes(rng: random.Random, key: bool) -> str:
    c, factors = rng.choice((5, 10, 25, 50)), rng.sample(list(REGIMES), 4)
    rows = [[_n(Fraction(1 - factor, 2 * c)), _n(factor), REGIMES[factor]] for factor in factors]
    return (
        f"<h2>3. Without descending</h2><p>On J(w) = {c}w², each step multiplies w by a factor. Find it, and "
        f"name the regime: {', '.join(REGIMES.values())}.</p>"
        f"{_table(['α', 'factor', 'regime'], rows, key, False)}"
    )


def _table(head: Sequence[str], rows: Sequence[Sequence[str]], key: bool, start: bool = True) -> str:
    """The first column is given, and so is the start if there is one. The rest are for the student."""
    html = "<tr>" + "".join(f"<th>{name}</th>" for name in head) + "</tr>"
    for i, row in enumerate(rows):
        given = 2 if start and i == 0 else 1
        cells = [*row[:given], *(f"<b>{answer}</b>" if key else "" for answer in row[given:])]
        html += "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"
    return f"<table>{html}</table>"


def _n(value: Fraction | int) -> str:
    return number(float(value), 6)


def _times(c: int) -> str:
    return "" if c == 1 else str(c)
