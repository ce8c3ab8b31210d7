"""Slips that fit any function, made in every right answer. None may pass, or be given a false name.

The oracle is the same exercise with many wide, random cases added.
"""

import ast
import copy
import dataclasses

import numpy as np
import pytest

from gdkit.checking.judging import judge
from tests.checking.mutations import MOST_TURNS, expression, replaced, statement
from tests.checking.students import ANSWERS, EXERCISES, OBSERVED, RANDOM_CASES, cell, source_of

WIDE_CASES = 25
SIZES = (1, 2, 3, 4, 5)
FACTS = {"unknown", "error", "no-yield", "unused-argument", "changes-input"}  # these name no cause


def slips(source, exercise):
    """Each slip in words, and the cell that has it."""
    function = ast.parse(source).body[0]
    for place, node in enumerate(ast.walk(ast.parse(source))):
        text = ast.unparse(node).split("\n")[0]
        if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef):
            yield f"without {text}", replaced(source, place, ast.Pass())
        if isinstance(node, ast.Return) and node.value:
            yield f"no return in {text}", replaced(source, place, ast.Expr(node.value))
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.List):
            tree = replaced(source, place, ast.Pass())
            tree.body.insert(0, ast.Assign(node.targets, expression("[]")))
            yield f"{text} outside", tree
        if isinstance(node, ast.Call) and text.startswith("len("):
            for size in SIZES:
                yield f"{size} for {text}", replaced(source, place, ast.Constant(size))
    for i, (block, last) in enumerate(zip(function.body, function.body[1:], strict=False)):
        if isinstance(block, ast.For | ast.While | ast.If) and isinstance(last, ast.Return):
            tree = ast.parse(source)
            tree.body[0].body[i].body.append(tree.body[0].body.pop(i + 1))
            yield "indented return", tree
    for constant in ["0", "1", "True", "False", "[]", "[0, 0]", repr(exercise.right[0].result)]:
        yield f"return {constant}", with_first(source, f"return {constant}")
    for name, value in zip(exercise.arguments, exercise.cases[0], strict=False):
        for size in SIZES:
            if isinstance(value, list | np.ndarray):
                yield f"only the first {size} of {name}", with_first(source, f"{name} = {name}[:{size}]")
            elif type(value) is int:
                yield f"{name} at most {size}", with_first(source, f"{name} = min({name}, {size})")


def with_first(source, line):
    tree = ast.parse(source)
    tree.body[0].body.insert(0, statement(line))
    return tree


def as_function(tree, exercise):
    for node in ast.walk(tree):
        if isinstance(node, ast.While | ast.For):
            node.body.insert(0, statement(f"assert next(_turns) < {MOST_TURNS}, 'endless loop'"))
    tree.body[-1].body.insert(0, statement(f"_turns = iter(range({MOST_TURNS} + 1))"))
    helpers = {name: value for name, value in exercise.answer.__globals__.items() if callable(value)}
    return cell(exercise.name, ast.unparse(ast.fix_missing_locations(tree)), **helpers)


@pytest.mark.filterwarnings("ignore")  # a slip may take the mean of nothing
@pytest.mark.parametrize("name", [name for name in EXERCISES if EXERCISES[name].arguments])
def test_no_slip_passes_or_gets_a_false_name(name):
    exercise = dataclasses.replace(EXERCISES[name], walk=None)
    rng = np.random.default_rng(0)
    random_cases = [RANDOM_CASES[name](rng) for _ in range(WIDE_CASES)]
    wide = dataclasses.replace(exercise, cases=[*exercise.cases, *random_cases])
    sources = [
        exercise.source,
        *(source_of(name, body) for mistake, body in ANSWERS[name] if mistake is None),
    ]
    faults, observed = [], set()
    for source in sources:
        assert judge(wide, as_function(ast.parse(source), exercise)).passed, source
        for words, tree in slips(source, exercise):
            feedback = judge(exercise, as_function(copy.deepcopy(tree), exercise))
            if feedback.mistake in FACTS:
                continue
            truth = judge(wide, as_function(tree, exercise))
            if truth.mistake != feedback.mistake:
                faults.append(f"{words}: {feedback.mistake}, but on wide cases {truth.mistake}, in\n{source}")
            elif not feedback.passed and "result you get" not in feedback.headline:
                observed.add((words, feedback.mistake))
    assert not faults, "\n\n".join(faults)
    assert observed == set(OBSERVED.get(name, ()))


@pytest.mark.parametrize("name", [name for name in EXERCISES if not EXERCISES[name].arguments])
def test_no_slip_in_a_hand_calculation_passes_with_other_numbers(name):
    exercise = EXERCISES[name]
    for words, tree in slips(exercise.source, exercise):
        function = as_function(tree, exercise)
        feedback = judge(exercise, function)
        if feedback.passed:
            assert np.allclose(function(), exercise.answer(), rtol=1e-3), words
        elif feedback.mistake not in FACTS:
            assert "result you get" in feedback.headline, words
