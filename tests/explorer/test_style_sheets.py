import re

import pytest

from gdkit.files import PACKAGE


def nested_selectors(css):
    around = []  # the rules that are open
    for words, mark in re.findall(r"([^{};]*)([{};])", re.sub(r"/\*.*?\*/", "", css, flags=re.S)):
        if mark == "{":
            if any(not rule.startswith("@") for rule in around):
                yield words.strip()
            around.append(words.strip())
        elif mark == "}":
            around.pop()


@pytest.mark.parametrize("sheet", sorted(PACKAGE.rglob("*.css")), ids=lambda path: path.name)
def test_no_nested_rule_starts_with_a_tag_name(sheet):
    """Safari before 17.2 drops such a rule. Put & in front."""
    assert [rule for rule in nested_selectors(sheet.read_text("utf-8")) if rule[0].isalpha()] == []


def test_only_rules_inside_another_count_as_nested():
    css = "a { top: 0; /* i { */ b { top: 0 } & u { } } @media print { p { em { } } }"
    assert list(nested_selectors(css)) == ["b", "& u", "em"]
