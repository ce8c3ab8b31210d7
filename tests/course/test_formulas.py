import re

import pytest

pytest.importorskip("ziamath")


def test_extra_space_between_rows_is_not_printed():
    from gdkit.course.slides.formulas import Formulas

    plain, spaced = (
        Formulas().svg(rf"\begin{{pmatrix}} a \\{space} b \end{{pmatrix}}", inline=False)
        for space in ("", "[2ex]")
    )
    assert re.findall(r' d=".*?"', plain) == re.findall(r' d=".*?"', spaced) != []
