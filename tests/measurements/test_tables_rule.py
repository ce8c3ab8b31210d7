"""The rule: a damaged table is read rightly or refused, and a refusal's advice leads to the right table."""

import ast
import io
import random
import re

import pandas as pd
import pytest

from gdkit import read_table

SLIPS = ["<0.01", "4..5", "lost", "1O", "1e", "--3", "1-2", "ERR", "5 kg", "-999", "12:30", "0x1F", "1_0"]
DAMAGE = ["slip", "gap", "short", "long", "statistic", "label", "note", "repeated header", "blank line"]
OPTION = re.compile(r"\b(skip|keep|missing|header|units|decimal|sep)=(\[.*?\]|True|False|\".\")")


def damaged(seed, kind):
    """A file, the line at fault, its right rows, and its rows without that line."""
    rng = random.Random(seed)
    sep, point = rng.choice([(",", "."), (";", ","), ("\t", "."), ("\t", ","), (" ", "."), ("|", ".")])
    count = rng.choice([4, 7, 150])  # past 50 rows, pandas takes over
    names = ["load", "length", "heat"][: rng.randint(2, 3)]
    rows = [[rng.randint(-900, 9000) / 100 for _ in names] for _ in range(count)]
    label = rng.choice([None, 0, 0, len(names)])
    if label is not None:
        names = [*names[1:], "site"] if label and rng.random() < 0.5 else [*names, "site"]
        names.insert(min(label, len(names) - 1), names.pop())
        rows = [
            [rng.choice(["Oak", "elm", "B2"]) if n == "site" else row.pop() for n in names] for row in rows
        ]
    cells = [[v if isinstance(v, str) else f"{v:.2f}".replace(".", point) for v in row] for row in rows]
    r = rng.choice([0, count - 1, rng.randrange(count)])
    c = rng.choice([i for i, name in enumerate(names) if name != "site"])
    without = rows[:r] + rows[r + 1 :]
    if kind in ("slip", "gap"):
        cells[r][c] = rng.choice(SLIPS if kind == "slip" else ["NA", "n/a", "-", "#N/A", "?"])
        rows[r][c] = None
    elif kind == "short":
        del cells[r][c]
        rows = without
    elif kind == "long":
        cells[r].insert(c, "7")
        rows = without
    elif kind == "label" and "site" in names:
        c = names.index("site")
        cells[r][c] = rows[r][c] = rng.choice(["Na", "Nd", "#4", "ND", "none", "Totality", "Summer", "SE"])
    elif kind != "label":
        extra = {"note": ["#", "knocked"], "repeated header": names, "blank line": []}.get(kind)
        if kind == "statistic":
            extra = [rng.choice(["Mean", "SD", "TOTAL", "average:"]), *cells[r][1:]]
        r += 1
        cells.insert(r, extra)
        without = rows
    top = [*rng.choice([[], ["Results"], ["Run 2, by the window", ""]]), sep.join(names)]
    text = "\n".join([*top, *map(sep.join, cells), *rng.choice([[], ["", "End of the run."]])])
    return text, len(top) + r + 1, names, rows, without


def read(text, **options):
    table = read_table(io.BytesIO(text.encode()), **options)
    return list(table), [[None if pd.isna(v) else v for v in row] for row in table.to_numpy().tolist()]


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_read_rightly_or_refused_at_its_line(kind, seeds=range(40)):
    for seed in seeds:
        text, line, names, rows, _ = damaged(seed, kind)
        try:
            result = read(text)
        except ValueError as refusal:
            assert kind not in ("gap", "note", "blank line"), (seed, text[:200])
            assert re.search(rf"[Ll]ine {line}\b", str(refusal)), (seed, text[:200])
        else:
            assert kind not in ("slip", "short", "long"), (seed, text[:200])
            assert result == (names, rows), (seed, text[:200])


def outcomes(text, options, depth=2):
    """Every table that the options named in the refusals lead to."""
    try:
        yield read(text, **options)
    except ValueError as refusal:
        for name, value in OPTION.findall(str(refusal)) if depth else []:
            yield from outcomes(text, options | {name: ast.literal_eval(value)}, depth - 1)


@pytest.mark.parametrize("kind", ["slip", "short", "long", "statistic", "label"])
def test_the_advice_leads_to_the_right_table(kind, seeds=range(40)):
    for seed in seeds:
        text, _, names, rows, without = damaged(seed, kind)
        assert any(table in [(names, rows), (names, without)] for table in outcomes(text, {})), (
            seed,
            text[:200],
        )


@pytest.mark.parametrize("style", ["{:.3f}", "{:.14g}", "{:.5e}", "{!r}", "{:.20f}"])
@pytest.mark.parametrize("largest_power", [4, 40])
def test_values_are_exactly_pythons(style, largest_power):
    rng = random.Random(0)
    cells = [
        style.format(rng.uniform(-9, 9) * 10.0 ** rng.randint(-largest_power, largest_power))
        for _ in range(999)
    ]
    _, rows = read("n,x\n" + "\n".join(f"1,{cell}" for cell in cells))
    assert [x for _, x in rows] == list(map(float, cells))


@pytest.mark.parametrize(
    "flaw", ["a;4,,5;1", "a;1", "a;1;2;3", "Mean;1;2", "a;-999;1", "a;2 g;1", "a;1.500;1", '"a;1;2']
)
def test_a_flaw_deep_in_a_long_file_is_named(flaw):
    lines = ["Title", "", "site;x;y", *["a;1,5;2", "", "b;n/a;3"] * 4000]
    lines[8999] = flaw
    with pytest.raises(ValueError, match=r"[Ll]ine 9000\b"):
        read("\r\n".join(lines))


@pytest.mark.parametrize("line", ['1,"{:,.2f}"', "1\t{:,.2f}", "1 | {:<12.2f}", "1;{:,.2f}"])
@pytest.mark.parametrize("marks", [",.", ".,"])
def test_long_files_with_thousands_marks_or_padding(line, marks):
    values = [random.Random(seed).randint(-(10**9), 10**9) // 10 ** (seed % 7) / 100 for seed in range(200)]
    styled = [line[:2] + line[2:].format(v).translate(str.maketrans(",.", marks)) for v in values]
    assert read("\n".join(styled), header=False)[1] == [[1, value] for value in values]
