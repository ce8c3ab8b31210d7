"""A number stays that number, and a row stays a row, however it is saved and whatever stands beside it."""

import ast
import csv
import datetime
import io
import random
import re
from zipfile import ZipFile

import openpyxl
import pandas as pd
import pytest

from gdkit import read_table

ADVICE = re.compile(r"\b(skip|keep|missing|text|header|units|decimal|sep)=(\[.*?\]|True|False|\".\")")
TYPED = [12.345, 13.125, 14.875]


def as_workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def read(content, **options):
    """In a text, `/` is a line break."""
    if isinstance(content, str):
        content = content.replace("/", "\n").encode()
    table = read_table(io.BytesIO(content), **options)
    return {name: [None if pd.isna(value) else value for value in column] for name, column in table.items()}


@pytest.mark.parametrize("options", [{}, {"decimal": ","}, {"decimal": "."}, {"sep": ";"}])
def test_no_guess_about_text_touches_a_workbooks_numbers_and_dates(options):
    day = datetime.datetime(2024, 3, 4)
    beside = as_workbook([["t", "V"], *zip(["0,5", "1,5", "2,5"], TYPED, strict=True)])
    assert read(beside, **options) == {"t": [0.5, 1.5, 2.5], "V": TYPED}
    for cell, value in ("2,5", 2.5), ("1.234,5", 1234.5), ("1,234.5", 1234.5), ("n/a", None):
        among = as_workbook([["day", "V"], *([day, each] for each in [*TYPED, cell, 7, 1e-7])])
        assert read(among, **options) == {"day": [str(day)] * 6, "V": [*TYPED, value, 7, 1e-7]}


@pytest.mark.parametrize("neighbour", [0.5, "0,5", "0.5"])
@pytest.mark.parametrize(("decimal", "value"), [(".", 12.345), (",", 12345)])
def test_a_workbooks_text_is_read_on_its_own_evidence(neighbour, decimal, value):
    book = as_workbook([["t", "V"], [neighbour, 12.345], [neighbour, 0.25], [neighbour, "12.345"]])
    with pytest.raises(ValueError, match=r"line 4.*decimal="):
        read(book)
    assert read(book, decimal=decimal) == {"t": [0.5] * 3, "V": [12.345, 0.25, value]}


def test_a_workbooks_numbers_as_names_text_and_gaps():
    book = as_workbook([["id", 2.5], [1.125, -9.99], [2.125, 3.5]])
    table = read(book, header=True, text=["id"], missing=[-9.99])
    assert table == {"id": ["1.125", "2.125"], "2.5": [None, 3.5]}


def with_formula(cell, is_worked_out):
    """A workbook whose cell B3 has this XML after its address."""
    source, file = ZipFile(io.BytesIO(as_workbook([["x", "y"], [1, 2], [3, "=A3-3"]]))), io.BytesIO()
    with ZipFile(file, "w") as copy:
        for name in source.namelist():
            xml = re.sub(rb'(?<=<c r="B3").*?(?=</c>)', cell, source.read(name))
            copy.writestr(name, xml.replace(b'fullCalcOnLoad="1"', b"") if is_worked_out else xml)
    return file.getvalue()


@pytest.mark.parametrize("formula", [b"<f>A3-3</f>", b'<f t="shared" si="0"/>'])
@pytest.mark.parametrize("value", [b"", b"<v/>", b"<v />", b"<v></v>", b"<v>0</v>"])
def test_a_formula_with_no_saved_value_is_refused(formula, value):
    with pytest.raises(ValueError, match=r"cell B3 .*Open the file.*save it"):
        read(with_formula(b">" + formula + value, is_worked_out=False))


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        (b"><f>A3-3</f><v>0</v>", 0),
        (b"><f>A3/8</f><v>0.375</v>", 0.375),
        (b' t="str"><f>""</f><v></v>', None),
    ],
)
def test_a_formulas_saved_value_is_read(cell, value):
    assert read(with_formula(cell, is_worked_out=True))["y"] == [2, value]


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("t;V/0.5;1,250/1.0;1,234.5", {"t": [0.5, 1], "V": [1250, 1234.5]}),
        ("t;V/0,5;1,250/1,0;1,234,567", {"t": [0.5, 1], "V": [1250, 1234567]}),
        ("t;V/0.5;1,250/1.0;2,5", {"t": [0.5, 1], "V": [1.25, 2.5]}),
        ("t;V/0,5;1,250/1,0;2,500", {"t": [0.5, 1], "V": [1.25, 2.5]}),
        ('t,V/0.5,"1,250"/1.0,950', {"t": [0.5, 1], "V": [1250, 950]}),
        ("x;y/1;2.5/2;3,5", {"x": [1, 2], "y": [2.5, 3.5]}),
        ("id,y/a,1/b,2/c,6/Sum,9/Mean,3/Median,2/Variance,7", {"id": list("abc"), "y": [1, 2, 6]}),
        ("id;x;y/a;1;0,5/b;3;1/Total;;1,5", {"id": ["a", "b"], "x": [1, 3], "y": [0.5, 1]}),
        ("Voltage/(V)/4.13", {"Voltage": [4.13]}),
    ],
)
def test_what_the_file_itself_settles(text, table):
    assert read(text) == table


@pytest.mark.parametrize(
    ("text", "line", "advice", "table"),
    [
        ("t;V/0.5;1,250/1.125;2,500", 2, 'decimal=","', {"t": [0.5, 1.125], "V": [1.25, 2.5]}),
        ("t;V/0.5;1,250/1.125;2,500", 2, 'decimal="."', {"t": [0.5, 1.125], "V": [1250, 2500]}),
        ("t\tV/0,5\t1,25/1,0\t2.125", 3, 'decimal="."', {"t": [0.5, 1], "V": [1.25, 2.125]}),
        ("t\tV/0,5\t1,25/1,0\t2.125", 3, 'decimal=","', {"t": [0.5, 1], "V": [1.25, 2125]}),
        ('a,b,V/"0,5","1,234.5","1,250"', 2, 'decimal=","', {"a": [0.5], "b": [1234.5], "V": [1.25]}),
        ('t,V/"0,5",1.250', 2, 'decimal="."', {"t": [0.5], "V": [1.25]}),
        ("id,y/A,0.2/B,0.4/STD,0.5", 4, "keep=['STD']", {"id": ["A", "B", "STD"], "y": [0.2, 0.4, 0.5]}),
        ("id,y/STD,0.5", 2, "keep=['STD']", {"id": ["STD"], "y": [0.5]}),
        ("id,y/Win,1/Spr,2/Sum,4", 4, "keep=['Sum']", {"id": ["Win", "Spr", "Sum"], "y": [1, 2, 4]}),
        ("id,y/Win,1/Sum,3/Aut,2", 3, "keep=['Sum']", {"id": ["Win", "Sum", "Aut"], "y": [1, 3, 2]}),
        ("id,y/Spr,2/Sum,NA", 3, "keep=['Sum']", {"id": ["Spr", "Sum"], "y": [2, None]}),
        ("id,x,y/a,1,2/b,2,2/Sum,3,5", 4, "skip=['Sum']", {"id": ["a", "b"], "x": [1, 2], "y": [2, 2]}),
        ("n,y/1,1/2,2/3,4/Mean,2.3", 5, "skip=['Mean']", {"n": [1, 2, 3], "y": [1, 2, 4]}),
        (
            "date,T,rain/Mon,err,trace/Tue,2,3",
            2,
            "missing=['err', 'trace']",
            {"date": ["Mon", "Tue"], "T": [None, 2], "rain": [None, 3]},
        ),
        ("id,x,y/a,1,2/Mill Lane,err,lost", 3, "skip=[3]", {"id": ["a"], "x": [1], "y": [2]}),
        ("Height,Weight/in,lb/60,120", 2, "units=True", {"Height": [60], "Weight": [120]}),
        ("Experiment 3/V/4.13", 2, "skip=[1]", {"V": [4.13]}),
        ("Voltage/V/4.13", 2, "units=True", {"Voltage": [4.13]}),
        ("Pendulum, day two/L,T/1,2", 2, "skip=[1]", {"L": [1], "T": [2]}),
        ("By,Ann/Metal,tin/t,y/1,2", 3, "skip=[1, 2]", {"t": [1], "y": [2]}),
    ],
)
def test_what_is_asked_and_where_the_advice_leads(text, line, advice, table):
    with pytest.raises(ValueError, match=rf"[Ll]ine {line}\b.*{re.escape(advice)}"):
        read(text)
    option, value = advice.split("=")
    assert read(text, **{option: ast.literal_eval(value)}) == table


def measurements(seed):
    """Some columns of numbers, and the same as a text file and as a workbook, among unrelated things."""
    rng = random.Random(seed)
    count = rng.choice([3, 5, 9, 70])
    sep, point = rng.choice([",.", ",,", ";,", ";.", "\t.", "\t,", "|."])
    truth, cells, texts = {}, {}, {}
    for name in rng.sample(["load", "V", "L", "T", "dry mass"], rng.randint(1, 3)):
        places, largest = rng.choice([0, 1, 3, 3]), rng.choice([9, 90, 9000])
        truth[name] = cells[name] = [round(rng.uniform(1, largest), places) for _ in range(count)]
        texts[name] = [f"{value:.{places}f}".replace(".", point) for value in truth[name]]
        if rng.random() < 0.2:  # a workbook may hold some of them as text
            cells[name] = [rng.choice(pair) for pair in zip(truth[name], texts[name], strict=True)]
    unrelated = {
        "id": [*(f"S{i}" for i in range(count - 1)), rng.choice(["B", "STD", "Sum", "Total N", "max"])],
        "step": [f"{i}{mark}5" for mark in rng.choice(".,") for i in range(count)],
        "cost": [rng.choice(["1,234.5", "20.5"]) for _ in range(count)],
        "day": [datetime.date(2024, 3, 1 + i % 28) for i in range(count)],
        "note": [rng.choice(["ok", "wet, heavy", "see 1,5", "redone"]) for _ in range(count)],
    }
    if sep == point:  # where commas part the file, a decimal point shows "1,250" to be thousands
        del unrelated["step"], unrelated["cost"]
    names = [*truth, *rng.sample(list(unrelated), rng.randint(0, 3))]
    rng.shuffle(names)
    top = rng.choice([[], [], [["Experiment 3"]], [["Spring test"], []], [["# by the window"]]])
    units = [[rng.choice(["mm", "V", "in", "lb"]) for _ in names]] * (rng.random() < 0.2)
    end = rng.choice([[], [[], ["Measured by hand"]], [["# end"]]])

    def rows(columns):
        return [*top, names, *units, *zip(*map((columns | unrelated).get, names), strict=True), *end]

    text = io.StringIO()
    csv.writer(text, delimiter=sep).writerows(rows(texts))
    return truth, text.getvalue().encode(), as_workbook(rows(cells))


def answers(content, options, depth=4):
    """The table, or else every table that the questions' advice leads to."""
    try:
        yield read(content, **options)
    except ValueError as question:
        for name, value in ADVICE.findall(str(question)) if depth else []:
            yield from answers(content, options | {name: ast.literal_eval(value)}, depth - 1)


@pytest.mark.parametrize("seed", range(150))
def test_the_same_values_as_text_and_as_a_workbook(seed):
    truth, *files = measurements(seed)
    for content in files:
        assert any(truth == {name: table.get(name) for name in truth} for table in answers(content, {}))


@pytest.mark.parametrize("sep", ",;|\t")
@pytest.mark.parametrize("cells", [("14:05:00", "90 +- 9"), ("12:59:00 PM", "90 ± 9"), ("oak", "about 12")])
def test_a_file_of_text_columns_is_not_cut_at_its_spaces(cells, sep):
    with pytest.raises(ValueError, match="Line 1|pandas.read_csv"):
        read_table(io.BytesIO(f"when{sep}count\n{sep.join(cells)}\n{sep.join(cells)}\n".encode()))
