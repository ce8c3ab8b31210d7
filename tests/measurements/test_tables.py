import ast
import io
import re
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from gdkit import read_table, regress
from gdkit.measurements import tables

DATA = Path(__file__).parent / "data"
VALUES = [[0.5, 1234.5], [1.25, -20], [2, np.nan], [3, 0.004]]
CLEAN = "t,y\n0.5,1234.5\n1.25,-20\n2,NA\n3,.004\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        *(CLEAN.replace(",", sep) for sep in (";", "\t", "|", " ", "    ", ", ", " \t")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",\n", "\n,\n")),
        *(
            CLEAN.replace("NA", mark)
            for mark in ("", "n/a", "NaN", "-", "***", "?", "#N/A", "#DIV/0!", "NULL")
        ),
        *(SEMICOLONS.replace(";", sep) for sep in (";", "\t", "  ")),
        *(SEMICOLONS.replace("1234", f"1{mark}234") for mark in ".' \u00a0\u202f"),
        CLEAN.replace("1234.5", '"1,234.5"'),
        CLEAN.replace("-20", "−2e1"),
        't,y\n"0,5","1234,5"\n"1,25",-20\n2,\n3,"0,004"\n',
        "Pendulum, run 2, room 14\n\n" + CLEAN,
        "Pendulum,\nRate,100\nDate,2020-01-02\n,\n" + CLEAN,
        '# a 12" rule\n' + CLEAN.replace("2,NA", "# knocked the table, twice\n2,NA"),
        "# " + CLEAN.replace(",", " "),
        "sep=;\n" + SEMICOLONS,
        CLEAN.replace("y\n", "y\ns,mm\n"),
        CLEAN.replace("y\n", "y\n---,---\n"),
        CLEAN.replace("y\n", "y\n-,-\n"),
        CLEAN.replace("2,NA", "t,y\n2,NA"),
        CLEAN + "\nTotal,1214.504\nExported by the logger, version 2\n",
    ],
)
def test_every_form_gives_the_clean_files_numbers(read, text):
    table = read(text)
    assert list(table) == ["t", "y"]
    assert_array_equal(table, VALUES)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_encodings(read, encoding):
    table = read(SEMICOLONS.replace("t;y", "durée (µs);T (°C)").encode(encoding))
    assert list(table) == ["durée (µs)", "T (°C)"]
    assert_array_equal(table, VALUES)


@pytest.mark.parametrize("sep", [",", ";", "\t", "  "])
@pytest.mark.parametrize("title", ["", "Measurements\n"])
def test_with_no_header_the_first_row_is_kept(read, sep, title):
    assert_array_equal(read(title + CLEAN.partition("\n")[2].replace(",", sep)), VALUES)


@pytest.mark.parametrize("gap", ["", "NA"])
def test_a_first_row_with_no_numbers_is_not_the_header(read, gap):
    table = read(f"bird,x,y\nA,{gap},{gap}\nB,1,2\nC,3,4\nD,NA,NA\n")
    assert list(table) == ["bird", "x", "y"] and list(table.bird) == list("ABCD")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("sample,m\nblank,0\n#1,2.1\n#2,4.2\n", 3),
        ("x,y\n1,2\n#2,99\n3,4\n", 2),
        ("name,V\na,1\nb,3\nAverage value,2\n", 2),
        ("t,T\n0,20\n1,21\n\nRows,2\n", 2),
    ],
)
def test_labels_are_told_from_comments_and_statistics(read, text, rows):
    table = read(text)
    assert len(table) == rows and list(table) == text.partition("\n")[0].split(",")


def test_text_columns_units_and_odd_names(read):
    table = read('1.5  10\t"a b"\n2.5  20\t"c, d"\n')
    assert table.to_numpy().tolist() == [[1.5, 10, "a b"], [2.5, 20, "c, d"]]
    assert read(CLEAN.replace("y\n", "y\n[s],m/s²\n")).attrs["units"] == {"t": "s", "y": "m/s²"}
    assert list(read("time (s) length (m)\n1 2\n3 4\n")) == ["time (s)", "length (m)"]
    assert list(read("land,2015,since\nA,1.5,3\nB,2.5,4\n")) == ["land", "2015", "since"]
    assert list(read("When,What\n\nyear,ppm_co2\n1959,316\n1960,317\n")) == ["year", "ppm_co2"]
    assert list(read("x,x,\n1,2,3\n4,5,6\n")) == ["x", "x (2)", "column 3"]
    table = read('share,price\n5%,"$1,200.50"\n7.5%,-$3\n')
    assert table.to_numpy().tolist() == [[5, 1200.5], [7.5, -3]] and table.attrs["units"]["price"] == "$"


@pytest.mark.parametrize(
    ("text", "doubt", "options", "values"),
    [
        ("x;y\n1;1,234\n2;2,500\n", "line 2.*decimal=", {"decimal": ","}, [[1, 1.234], [2, 2.5]]),
        ("x\ty\n1\t950\n2\t2.500\n", "line 3.*decimal=", {"decimal": ","}, [[1, 950], [2, 2500]]),
        ('x,y\n1,"1,234"\n2,5\n', "decimal=", {"decimal": "."}, [[1, 1234], [2, 5]]),
        ("1,5\n2,25\n", "one number or two", {"sep": ","}, [[1, 5], [2, 25]]),
        ("x\n1,5\n2,25\n", "one number or two", {"decimal": ","}, [[1.5], [2.25]]),
        ("2015,2016\n1.5,2\n3,4\n", "header=True", {"header": True}, [[1.5, 2], [3, 4]]),
        ("x,450\n1.5,2\n3,4\n", "header=True", {"header": True}, [[1.5, 2], [3, 4]]),
        ("A title, with, commas\n1.5,2\n3,4\n", "header=False", {"header": False}, [[1.5, 2], [3, 4]]),
        ("x,y\n1,lost\n2,3\n4,5\n", "Line 2.*missing=", {"missing": ["lost"]}, [[1, np.nan], [2, 3], [4, 5]]),
        ("x,y\n2,3\n4,5\n6,lost\n", "Line 4.*missing=", {"missing": "lost"}, [[2, 3], [4, 5], [6, np.nan]]),
        ("x,y\n1,2\n3,4\n5O,6\n", "Line 4.*lines=", {"lines": (1, 3)}, [[1, 2], [3, 4]]),
        ("Scans,3\n1.5,2\n3,4\n", "Line 1.*skip=", {"lines": (2, 3)}, [[1.5, 2], [3, 4]]),
        ("A\nx,y\n1,2\n3,4\n\nB\nx,y\n5,6\n7,8\n", "Line 6.*lines=", {"lines": (7, 9)}, [[5, 6], [7, 8]]),
        ("x,y\n1,-999.0\n2,3\n", "missing=", {"missing": [-999]}, [[1, np.nan], [2, 3]]),
        ("x,y\n1,-999\n2,3\n", "missing=", {"missing": []}, [[1, -999], [2, 3]]),
    ],
)
def test_a_doubt_is_named_with_the_argument_that_settles_it(read, text, doubt, options, values):
    with pytest.raises(ValueError, match=doubt):
        read(text)
    assert_array_equal(read(text, **options), values)


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        (
            "46,73 185,25 elm/126,69 428,87 oak",
            {"decimal": ","},
            [[46.73, 185.25, "elm"], [126.69, 428.87, "oak"]],
        ),
        (
            '"2020-01-01" -46,8/"2020-01-02" 3,5',
            {"decimal": ","},
            [["2020-01-01", -46.8], ["2020-01-02", 3.5]],
        ),
        ("-3,796.6 ash/11,751.5 oak", {"decimal": "."}, [[-3796.6, "ash"], [11751.5, "oak"]]),
        ("7,5  red oak/8,5  old elm", {"decimal": ","}, [[7.5, "red oak"], [8.5, "old elm"]]),
        ("Trees, second day/1 234,5/2 345,5", {"decimal": ","}, [[1234.5], [2345.5]]),
        ("Run 1,73/Run 2,75", {"sep": ",", "header": False}, [["Run 1", 73], ["Run 2", 75]]),
    ],
)
def test_a_comma_that_may_be_inside_a_number_is_asked_about_beside_other_columns(read, text, options, rows):
    text = text.replace("/", "\n")
    with pytest.raises(ValueError, match="one number or two"):
        read(text)
    assert read(text, **options).to_numpy().tolist() == rows


def test_a_header_settles_whether_commas_part_the_columns(read):
    assert read("run,mass\nRun 1,73\nRun 2,75\n")["mass"].tolist() == [73, 75]
    assert read("tree mass\noak 1,73\nelm 2,75\n")["mass"].tolist() == [1.73, 2.75]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        (bytes(range(256)) * 9, "not a text file"),
        (b"PK\x03\x04 broken\xff", "not an .xlsx"),
        ("just some\nwords here\n", "No column of numbers"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "unquoted commas"),
        ("x y z\n1 2 3\n4 5\n6 7 8\n", "Line 3 doesn't fit"),
        ("2024-03-04,ERR\n2024-03-05,2\n2024-03-06,3\n", "Line 1 has 'ERR'"),
        ("x,y\n1,1.5 ± 0.2\n2,2.5\n", "plain number"),
        ("x;y\n1;1,234.5\n2;3,5\n", "same decimal mark"),
        ("x,y\n1,2 g\n2,3 kg\n", "mixes the units"),
        ('x,y,note\n1,2,ok\n3,4,"oops\n5,6,ok\n7,8,ok\n', "quote"),
    ],
)
def test_files_that_cannot_be_read(read, content, words):
    with pytest.raises(ValueError, match=words):
        read(content)


def test_missing_and_oversized_files(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file at"):
        read_table(tmp_path / "nothing.csv")
    with open(tmp_path / "huge.csv", "wb") as file:
        file.truncate(tables.files.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="200 MB"):
        read_table(tmp_path / "huge.csv")


def test_a_spreadsheet():
    def saved(*sheets):
        file = io.BytesIO()
        with pd.ExcelWriter(file) as book:
            for sheet in sheets:
                rows = [["My run", None], [None, None], ["t", "y"], *VALUES, [1.234, 5], ["Total", 1219.504]]
                pd.DataFrame(rows).to_excel(book, sheet_name=sheet, header=False, index=False, startcol=1)
        return io.BytesIO(file.getvalue())

    assert_array_equal(read_table(saved("one")), [*VALUES, [1.234, 5]])
    assert list(read_table(saved("one", "two"), sheet="two")) == ["t", "y"]
    with pytest.raises(ValueError, match="sheet='one'"):
        read_table(saved("one", "two"))


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("Na,Nd/1,2/3,4", ["Na", "Nd"], [[1, 2], [3, 4]]),
        ("metal,m/Na,23/Nd,144", ["metal", "m"], [["Na", 23], ["Nd", 144]]),
        ("id,y/a,2/b,4/End of run", ["id", "y"], [["a", 2], ["b", 4]]),
        ("2theta,I/1,2/3,4", ["2theta", "I"], [[1, 2], [3, 4]]),
        ("# x,y/s,m/1,2/3,4", ["x", "y"], [[1, 2], [3, 4]]),
        ("Ohms law//V I/0 1/1 2", ["V", "I"], [[0, 1], [1, 2]]),
        ("x\u00a0y/0 1/1 2", ["x", "y"], [[0, 1], [1, 2]]),
        ("x,y/1,2/3,4/Mean,3/SD,1.4142136", ["x", "y"], [[1, 2], [3, 4]]),
    ],
)
def test_lines_that_are_not_in_doubt(read, text, names, rows):
    table = read(text.replace("/", "\n"))
    assert list(table) == names and table.to_numpy().tolist() == rows


@pytest.mark.parametrize(
    ("text", "line", "advice", "last_column"),
    [
        ("sample,conc/blank,<0.01/A,0.5/B,0.7", "Line 2", "missing=['<0.01']", [np.nan, 0.5, 0.7]),
        ("sample,conc/blank,lost/A,0.5/B,0.7", "Line 2", "missing=['lost']", [np.nan, 0.5, 0.7]),
        ("sample,conc/A,0.5/B,0.7/C,4..5", "Line 4", "skip=[4]", [0.5, 0.7]),
        ("n,R/1,470/2,1 kΩ/3,2.2 kΩ", "line 2", "text=['R']", ["470", "1 kΩ", "2.2 kΩ"]),
        ("sample,400,450/A,1,2/B,3,4", "Line 1", "header=True", [2, 4]),
        ("enzyme,25°C,37°C/A,1,2/B,3,4", "Line 1", "header=True", [2, 4]),
        ("id,y/a,2/Mean,2/b,4", "Line 3", "skip=['Mean']", [2, 4]),
        ("id,y/a,2/b,4/Mean,3/SD,1", "Line 5", "skip=['SD']", [2, 4]),
        ("setting,V/low,1/max,4", "Line 3", "keep=['max']", [1, 4]),
        ("state,y/ND,2/SD,4", "Line 3", "keep=['SD']", [2, 4]),
        ("what,y/Lead,2/Total phosphorus,5", "Line 3", "keep=['Total phosphorus']", [2, 5]),
        ("id,y/a,1/b,2/c,4/d,8/Summe,15", "Line 6", "skip=[6]", [1, 2, 4, 8]),
        ("id,y/a,1/b,2/Mill Lane,", "Line 4", "keep=[4]", [1, 2, np.nan]),
        ("x,y/1,2/3,4/five,six", "Line 4", "skip=[4]", [2, 4]),
        ("Length, mm/1,5/2,5", "line 2", 'decimal=","', [1.5, 2.5]),
        ("When,What/year,ppm_co2/1959,316/1960,317", "Line 2", "skip=[1]", [316, 317]),
        ("Ohms law/V I/0 1/1 2", "Line 2", "skip=[1]", [1, 2]),
        ("x,y/1,2/Mean,2/3,4", "Line 3", "skip=['Mean']", [2, 4]),
        ("t,y/s,furlong/1,2/3,4", "Line 2", "units=True", [2, 4]),
        ("x\ty/1\t2/3/5\t6", "Line 3", "keep=[3]", [2, np.nan, 6]),
    ],
)
def test_lines_in_doubt(read, text, line, advice, last_column):
    text = text.replace("/", "\n")
    with pytest.raises(ValueError, match=f"{line}.*{re.escape(advice)}"):
        read(text)
    option, value = advice.split("=")
    assert_array_equal(read(text, **{option: ast.literal_eval(value)}).iloc[:, -1].tolist(), last_column)


@pytest.mark.parametrize(
    ("name", "options", "x", "y", "slope_and_intercept"),
    [
        ("logger_nul.txt", {}, 1, 2, [2, 1]),
        ("sentinel_999.txt", {"missing": ["-9.99"]}, 0, 2, [0.01, -19.6]),
        ("data_label_header.dat", {"header": False}, 1, 0, [2, 3]),
        ("scope_settings_header.csv", {"header": False}, 0, 1, [3, 1]),
        ("scope_side_settings.csv", {"header": False, "text": ["column 2"]}, -2, -1, [40, 0.5]),
    ],
)
def test_instruments_files(name, options, x, y, slope_and_intercept):
    given = {}
    for option, value in options.items():
        with pytest.raises(ValueError, match=f"{option}="):
            read_table(DATA / name, **given)
        given[option] = value
    table = read_table(DATA / name, **options)
    points = table.iloc[:, [x, y]].dropna().to_numpy()
    assert np.polyfit(*points.T, 1) == pytest.approx(slope_and_intercept)
    assert table.attrs["source"] == name


@pytest.mark.parametrize(
    ("name", "words"),
    [("saved_project.cmbl", "CSV"), ("serial_labelled.txt", "header"), ("serial_stamp_units.txt", "comma")],
)
def test_no_option_is_offered_where_none_can_help(name, words):
    with pytest.raises(ValueError, match=words) as refusal:
        read_table(DATA / name)
    assert "=" not in str(refusal.value)


@pytest.mark.parametrize("header", [None, False])
def test_a_run_together_first_row_is_never_dropped(header):
    with pytest.raises(ValueError, match="Line 2"):
        read_table(DATA / "stars_run_together.txt", header=header)


def test_a_given_encoding_is_used_as_given(read):
    assert list(read("ток,y\n1,2\n".encode("cp1251"), encoding="cp1251")) == ["ток", "y"]
    with pytest.raises(ValueError, match="encoding 'utf-9'"):
        read(CLEAN, encoding="utf-9")
    with pytest.raises(ValueError, match="encoding 'utf-8'"):
        read("µ,y\n1,2\n".encode("cp1252"), encoding="utf-8")


def test_a_table_at_d2_beside_a_hidden_sheet():
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        for sheet in ("shown", "hidden"):
            table = pd.DataFrame(VALUES, columns=["t", sheet])
            table.to_excel(book, sheet_name=sheet, index=False, startrow=1, startcol=3)
        book.sheets["hidden"].sheet_state = "hidden"
    table = read_table(io.BytesIO(file.getvalue()))
    assert list(table) == ["t", "shown"] and "source" not in table.attrs
    assert_array_equal(table, VALUES)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n2,4\n\nthree,6",
        "x,y\n1,2\n2,4\n\nlost,lost",
        "s,y\nA,2\nB,4\n\nC,lost",
        "s,y\nA,2\nB,4\n\nC,",
    ],
)
def test_a_blank_line_does_not_hide_a_damaged_last_row(text):
    with pytest.raises(ValueError, match="Line 5"):
        read_table(io.StringIO(text))


def test_a_comma_and_then_a_tab(read):
    table = read("angle,\trate\n26.0,\t56.0\n26.1,\t58.0\n")
    assert list(table) == ["angle", "rate"] and table.to_numpy().tolist() == [[26, 56], [26.1, 58]]


def test_a_repeated_negative_far_below_its_column_is_asked_about(read):
    text = "T,RH\n10,20\n11,22\n-200,-200\n12,24\n-200,-200\n13,26\n"
    with pytest.raises(ValueError, match=r"line 4 has -200.*missing=\['-200'\]"):
        read(text)
    table = read(text, missing=["-200"])
    assert regress(table["T"], table["RH"]).coefficients[1] == pytest.approx(2)
    assert read(text, keep=["-200"])["T"].min() == -200


def test_two_marks_are_named_at_once(read):
    text = "year,a,b\n2000,-9.99,-0.99\n2001,-9.99,-0.99\n2002,0.43,0.15\n2003,0.61,0.48\n2004,0.5,0.2\n"
    with pytest.raises(ValueError, match=r"missing=\['-9.99', '-0.99'\]"):
        read(text)
    assert read(text, missing=["-9.99", "-0.99"]).isna().sum().tolist() == [0, 2, 2]


@pytest.mark.parametrize(
    "column",
    [
        [-1, 1, 1, -1, 1],
        [-1, 0, 1, -1, 0],
        [-12, -12, -11, -9, -3, 2, 5],
        [-5, -5, -5, 3, 4, 5],
        [-30, -30, -28, -27.5, -29],
        [-5, -5, 0, 0, -5],
        [-80, 2, 3, 4],
    ],
)
def test_ordinary_negatives_are_not_asked_about(read, column):
    assert (
        read("day,T\n" + "".join(f"{i},{value}\n" for i, value in enumerate(column)))["T"].tolist() == column
    )


@pytest.mark.parametrize("units", [None, True])
def test_units_under_only_some_aligned_columns_go_to_no_wrong_one(read, units):
    text = "yyyy  mm   tmax   rain\n           degC     mm\n1990   1    7.5   80.2\n1990   2    8.1   61.0\n"
    table = read(text, units=units)
    assert list(table) == ["yyyy", "mm", "tmax", "rain"] and len(table) == 2 and table.attrs["units"] == {}


@pytest.mark.parametrize("cell", ["667+-25", "13.1*", "1.5 ± 0.2"])
def test_a_cell_that_is_not_parsed_is_shown_by_regress(read, cell):
    table = read(f"x,y\n1,{cell}\n2,{cell}\n3,{cell}\n")
    with pytest.raises(ValueError, match=re.escape(repr(cell))):
        regress(table.x, table.y)


@pytest.mark.parametrize("sep", [",", " ", "\t"])
def test_too_many_columns_are_refused(read, sep):
    with pytest.raises(ValueError, match="1,000 entries"):
        read(sep.join(["1.5"] * 20_000))


def test_a_very_long_cell_is_text(read):
    assert read(f"x,y\n1,{'7' * 50_000} cats\n2,dogs\n").y[1] == "dogs"


def test_a_stray_space_in_a_workbooks_last_cell(read):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["x", "y"], [1, 2], [3, 4.5]]:
        book.active.append(row)
    book.active["XFD1048576"] = " "
    book.save(file)
    assert read(file.getvalue()).to_dict("list") == {"x": [1, 3], "y": [2, 4.5]}


def test_a_quoted_cell_may_hold_a_line_break(read):
    table = read('"mass\n(g)",note\n1,"wet,\nheavy"\n2,dry\n')
    assert table.to_dict("list") == {"mass (g)": [1, 2], "note": ["wet,\nheavy", "dry"]}


def test_a_last_column_that_is_mostly_left_off_is_refused(read):
    with pytest.raises(ValueError, match="Line 1 .*marked with NA"):
        read("t,T,notes\n0,20.5\n1,21.5,stirred\n2,22.5\n")


def test_many_short_lines_are_kept_by_a_range(read):
    text = "t,T,notes\n0,20,a\n1,21\n2,22\n3,23,b\n4,24,c\n"
    with pytest.raises(ValueError, match="Line 3 .*keep=range"):
        read(text)
    assert read(text, keep=range(3, 5)).notes.isna().tolist() == [False, True, True, False, False]


def test_a_blank_line_deep_in_a_file_keeps_the_order(read):
    lines = [f"{i},{i}.5" for i in range(3000)]
    assert read("\n".join(["x,y", *lines[:2000], "", *lines[2000:]])).x.tolist() == list(range(3000))


def test_aligned_entries_may_hold_single_spaces(read):
    table = read("name  mass (g)  len\nbig one  1.5  2\nsmall one  2.5  3\n")
    assert table.to_dict("list") == {"name": ["big one", "small one"], "mass (g)": [1.5, 2.5], "len": [2, 3]}


@pytest.mark.parametrize(
    ("rows", "first"),
    [(["26", "27"], 26), (["26 kg", "27 kg"], 26), (['"1,026.5"', '"1,027.5"'], 1026.5)],
)
def test_a_comma_and_then_a_tab_whatever_the_cells_hold(read, rows, first):
    table = read("Run 2\nn,\tx,\ty\n" + "".join(f"7,\t{cell},\t0.5\n" for cell in rows))
    assert table.to_dict("list") == {"n": [7, 7], "x": [first, first + 1], "y": [0.5, 0.5]}


@pytest.mark.parametrize("flawed", ['"Lee, A",2', 'x"Lee, A",2,3', '5" by,7",2,3'])
def test_a_comma_among_quotes_does_not_hide_a_row_of_the_wrong_width(read, flawed):
    sound = ['"Smith, J",1.5,4'] * 200
    with pytest.raises(ValueError, match="Line 152 doesn't fit"):
        read("\n".join(["who,x,y", *sound[:150], flawed, *sound[150:]]))


def test_a_given_decimal_comma_holds_in_a_file_parted_by_commas(read):
    assert read('x,y\n1.234,"0,5"\n2.500,"1,5"\n', decimal=",").x.tolist() == [1234, 2500]


def test_aligned_numbers_with_decimal_commas_and_units_are_not_cut_at_the_comma(read):
    assert read("1,5 kg   2,25 kg\n3,5 kg   4,75 kg\n").to_numpy().tolist() == [[1.5, 2.25], [3.5, 4.75]]


def test_a_repeated_header_may_start_with_a_digit(read):
    assert read("2theta,I\n1,2\n2theta,I\n3,4\n").to_dict("list") == {"2theta": [1, 3], "I": [2, 4]}


@pytest.mark.filterwarnings("error")
def test_one_odd_cell_at_the_end_of_a_file_that_pandas_reads_in_pieces(read):
    text = "x;y\n" + "1,125;0,000025\n" * 400_000
    table = read(text + "n.d.;1.234,5\n")
    assert table.x.value_counts().to_dict() == {1.125: 400_000} and np.isnan(table.x.iloc[-1])
    assert table.y.value_counts().to_dict() == {0.000025: 400_000, 1234.5: 1}
    with pytest.raises(ValueError, match=r"Line 400002 .* mixes the units"):
        read(text + "3 kg;1\n")


def test_a_comma_and_then_a_tab_after_a_label(read):
    assert read("tree,\tage\nelm,\t205\noak,\t162\n").to_dict("list") == {
        "tree": ["elm", "oak"],
        "age": [205, 162],
    }


@pytest.mark.parametrize("sign", ["", "#"])
def test_aligned_names_with_spaces_are_found_above_a_units_row(read, sign):
    table = read(sign + "   dry mass   top speed\n         kg         m/s\n        1.5         2.5\n")
    assert table.attrs["units"] == {"dry mass": "kg", "top speed": "m/s"}
    assert table.to_numpy().tolist() == [[1.5, 2.5]]
