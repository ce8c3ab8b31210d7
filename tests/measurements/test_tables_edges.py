"""Files on either side of each of the reader's rules. In each text, `/` is a line break."""

import io

import openpyxl
import pandas as pd
import pytest

from gdkit import read_table


def read(content, **options):
    table = read_table(io.StringIO(content.replace("/", "\n")), **options)
    return {name: [None if pd.isna(value) else value for value in column] for name, column in table.items()}


@pytest.mark.parametrize(
    ("text", "options", "table"),
    [
        ("V,I/A,W/1,2", {"units": False}, {"A": [1], "W": [2]}),
        ("site,a,b,c/,,mm,/elm,1,2,3", {}, {"site": ["elm"], "a": [1], "b": [2], "c": [3]}),
        ("site,a/(name),mm/elm,1", {}, {"site": ["elm"], "a": [1]}),
        ("site,a/(blank),0/elm,1", {}, {"site": ["(blank)", "elm"], "a": [0, 1]}),
        ("Results//x/1/2", {}, {"x": [1, 2]}),
        ("Results,,/1,2,3/4,5,6", {}, {"column 1": [1, 4], "column 2": [2, 5], "column 3": [3, 6]}),
        ("elm,1.5/elm,2.5", {}, {"column 1": ["elm", "elm"], "column 2": [1.5, 2.5]}),
        ("0,0/0.5,1.5", {}, {"column 1": [0, 0.5], "column 2": [0, 1.5]}),
        ("#,x/1,2.5", {}, {"#": [1], "x": [2.5]}),
        ("x,y,z/1,2,/3,4,", {}, {"x": [1, 3], "y": [2, 4], "z": [None, None]}),
        ("x,y/1,2/========/3,4/--------", {}, {"x": [1, 3], "y": [2, 4]}),
        ("x,y/1,2/3,4/END", {}, {"x": [1, 3], "y": [2, 4]}),
        ("site,y/elm,2/oak,4//END", {}, {"site": ["elm", "oak"], "y": [2, 4]}),
        ("site,y/elm,2/oak,4//Measured by hand,", {}, {"site": ["elm", "oak"], "y": [2, 4]}),
        ("x,y/1,2/3,4//Sample rate,100", {}, {"x": [1, 3], "y": [2, 4]}),
        ("site,y/# old one,9/elm,2/oak,4", {}, {"site": ["elm", "oak"], "y": [2, 4]}),
        ("# 1 2 3/# 4 5 6/# 7 8 9/x y/1 2.5", {}, {"x": [1], "y": [2.5]}),
        ("x  y/1.5  2.5/" + "1.5  2.5/" * 9 + "1.5 12.5", {}, {"x": [1.5] * 11, "y": [2.5] * 10 + [12.5]}),
        ("x,y/1.234,2.500", {}, {"x": [1.234], "y": [2.5]}),
        ("x,y/0,0/1,2 kg", {}, {"x": [0, 1], "y": [0, 2]}),
        ("x,y/1,400/2,999", {}, {"x": [1, 2], "y": [400, 999]}),
        ("x,y/1,2/2,3/3,500/4,500", {}, {"x": [1, 2, 3, 4], "y": [2, 3, 500, 500]}),
        ("id,x/a,2/b,2/c,2/d,2/e,2", {}, {"id": list("abcde"), "x": [2] * 5}),
        ("id,x/a,1/b,2/c,4/d,8/e,15", {"keep": [6]}, {"id": list("abcde"), "x": [1, 2, 4, 8, 15]}),
        (
            "id,x,ok/007,1,TRUE/008,2,FALSE",
            {"text": ["id"]},
            {"id": ["007", "008"], "x": [1, 2], "ok": ["TRUE", "FALSE"]},
        ),
        ("site | x/elm  | 1/NA   | 2", {}, {"site": ["elm", None], "x": [1, 2]}),
        (
            "y;run/7,25;Run 1/NA;Run 2/NA;Run 3/NA;Run 4",
            {},
            {"y": [7.25, None, None, None], "run": ["Run 1", "Run 2", "Run 3", "Run 4"]},
        ),
        (
            "7,25;Run 1/NA;Run 2/NA;Run 3",
            {},
            {"column 1": [7.25, None, None], "column 2": ["Run 1", "Run 2", "Run 3"]},
        ),
        ("Rate: 100//id x y/#1 2.5 3/#2 4.5 6", {}, {"id": ["#1", "#2"], "x": [2.5, 4.5], "y": [3, 6]}),
        (
            "1.5  Jan 1, 2020/2.5  Jan 2, 2020",
            {},
            {"column 1": [1.5, 2.5], "column 2": ["Jan 1, 2020", "Jan 2, 2020"]},
        ),
        ("t  tree/1  ash/2  old elm/3  oak", {}, {"t": [1, 2, 3], "tree": ["ash", "old elm", "oak"]}),
        ("x\tnote/6,25\t/7,5\t/1,5\tok", {}, {"x": [6.25, 7.5, 1.5], "note": [None, None, "ok"]}),
        ("My data/1\t2/\t3/4\t5", {"header": False}, {"column 1": [1, None, 4], "column 2": [2, 3, 5]}),
        ("My data/9;Run 1/4;Run 2", {}, {"column 1": [9, 4], "column 2": ["Run 1", "Run 2"]}),
        ("# a note/" * 300 + "x,y" + "/1,2" * 900, {}, {"x": [1] * 900, "y": [2] * 900}),
        ("Mode,auto//V,s/1,2", {"skip": [1]}, {"V": [1], "s": [2]}),
        ("x,y//V,s/1,2", {"units": True}, {"x": [1], "y": [2]}),
        ("0,1/1,1/0,1/1,0", {"header": True, "sep": ",", "keep": ["0"]}, {"0": [1, 0, 1], "1": [1, 1, 0]}),
        ("id,y/#A1,1/#A2,2", {"keep": [2, 3]}, {"id": ["#A1", "#A2"], "y": [1, 2]}),
        ("n,what/,# of trees/2,elm", {}, {"n": [None, 2], "what": ["# of trees", "elm"]}),
        ("ID,É/a,1/ID,É/B,2/c,3", {"skip": ["B"]}, {"ID": ["a", "c"], "É": [1, 3]}),
        ("x,y/1,-1 kg/2,3 kg", {"missing": [-1.0]}, {"x": [1, 2], "y": [None, 3]}),
    ],
)
def test_what_is_read(text, options, table):
    assert read(text, **options) == table


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("x,y/1,2/3,4", {"header": False}, "Line 1 has 'x'"),
        ("0,1/1,1/0,1/1,0", {"header": True, "sep": ","}, r"Line 3 repeats the header.*keep=\['0'\]"),
        ("# 2,04/319,88/2,04", {}, "one number or two"),
        ("Mode,auto//V,s/1,2", {}, r"Line 3 .*skip=\[1\].*units=True"),
        ("id,y/blank,0/#2b,1/c,2", {}, "Line 3 may be a note"),
        ("id,y/a,1/  MEAN,2/b,3", {}, "Line 3 starts with 'MEAN'"),
        ("1;2", {"header": True}, "no rows of numbers"),
        ("400,450/0.5,0.25/0.75,0.5", {}, "Line 1 may be column names"),
        ("0,1,2/5,6,7/8,9,9", {}, "Line 1 may be column names"),
        ("2001,lost/2002,3/2003,4", {"sep": ","}, "Line 1"),
        ("elm,1/oak,2,3/ash,4,5", {"header": False}, "Line 1 doesn't fit"),
        ("site,y/elm,2/oak,4//Stopped,", {}, "Line 5 may be a note"),
        ("x,y,z/1,2,3/4,5,6//12:30", {}, "Line 5 doesn't fit"),
        ("site,y/elm,2/oak,4/Mill Lane,5,6", {}, "Line 4 doesn't fit"),
        ("site,y/elm,2/oak,4/ash", {}, "Line 4 doesn't fit"),
        ("x,y/1,2/3,4,5/6,7", {"keep": [3]}, "Line 3 doesn't fit"),
        ("x,y,/1,2,/3,4,5,/6,7,", {}, "Line 3 doesn't fit"),
        ("x,y/s,g/1,2 kg/3,4 kg", {}, "mixes the units"),
        ("n,p/1,1010/2,-200/3,1005/4,-200", {}, "line 3 has -200"),
        ("x,y/1,-999/2,-9999/3,5/4,6", {}, "line 3 has -9999 in 'y', and line 2 has -999 "),
        ("x,y/1,-999/2,-9999/3,5/4,6", {"keep": ["-9999"]}, "line 2 has -999 "),
        ("x;y/1;2/3;4.500", {}, "decimal="),
        ('x,y,note/1,2,"oops/3,4,ok/5,6,ok"/7,8,ok', {}, "quote on line 2"),
        ("x,y/1,\0002", {}, "not a text file"),
        ("x,y/1,\0012", {}, "not a text file"),
        ("x,y/1,2", {"decimal": ";"}, "decimal must be"),
        ("x,y/1,2", {"header": "yes"}, "True or False"),
        ("x,y/1,2", {"units": "mm"}, "True or False"),
        ("x,y/1,2", {"sep": "tab"}, "one plain character"),
    ],
)
def test_what_is_refused(text, options, words):
    with pytest.raises(ValueError, match=words):
        read(text, **options)


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return io.BytesIO(file.getvalue())


def test_a_hidden_sheet_is_read_by_its_name_and_a_wrong_name_is_refused():
    book = openpyxl.Workbook()
    for page, value in (book.active, 1.5), (book.create_sheet("old"), 2.5):
        page.append(["x"])
        page.append([value])
    book["old"].sheet_state = "hidden"
    assert read_table(saved(book), sheet="old").x.tolist() == [2.5]
    with pytest.raises(ValueError, match="Choose one"):
        read_table(saved(book), sheet="new")


def test_a_workbook_with_too_many_columns_is_refused():
    book = openpyxl.Workbook()
    book.active.append(["note"] * 1001)
    with pytest.raises(ValueError, match="1,000 entries"):
        read_table(saved(book))
