"""Make small automatic changes to a right answer, each of a kind that a student might make."""

import ast
import copy
from typing import NamedTuple

import numpy as np

MOST_TURNS = 5000  # of all the loops in one call of a mutant
LOOP_BOUNDS = (10, 100, 1000)
OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
COMPARISONS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq],
}
SIBLINGS = {"sum": "mean", "mean": "sum", "min": "max", "max": "min", "argmin": "argmax", "argmax": "argmin"}


class Mutant(NamedTuple):
    change: str  # the line that differs, as it reads in the mutant
    tree: ast.Module


def mutants(source):
    tree = ast.parse(source)
    arguments = [argument.arg for argument in tree.body[0].args.args]
    for place, node in enumerate(ast.walk(tree)):
        for new in replacements(node, arguments):
            changed = replaced(source, place, new)
            yield Mutant(changed_line(tree, changed), changed)
    for place, name in enumerate(arguments):
        fixed = ast.parse(source)
        fixed.body[0].body.insert(0, statement(f"{name} = _first_case({place})"))
        yield Mutant(f"{name} = its value in the first case", fixed)


def replacements(node, arguments):
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (altered(node, op=other()) for other in OPERATORS.get(type(node.op), []))
    if isinstance(node, ast.BinOp):
        yield from (node.left, node.right)
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, ast.Compare):
        for other in COMPARISONS.get(type(node.ops[0]), []):
            yield altered(node, ops=[other(), *node.ops[1:]])
    if isinstance(node, ast.Constant):
        yield from map(ast.Constant, other_constants(node.value))
    if isinstance(node, ast.Call):
        yield from other_calls(node, arguments)
    if isinstance(node, ast.Return | ast.Yield | ast.Assign) and isinstance(node.value, ast.BinOp | ast.Call):
        yield altered(node, value=expression(f"_abs({ast.unparse(node.value)})"))
    if isinstance(node, ast.While) and ast.unparse(node.test) == "True":
        for bound in LOOP_BOUNDS:
            yield altered(statement(f"for _ in range({bound}): pass"), body=node.body)


def other_constants(value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value - 1, value + 1] if value < 10 else [1, value // 2, value * 5]
    if isinstance(value, float):
        return [value * 2 or 1.0, value * 1e4 or -1.0]
    return []


def other_calls(call, arguments):
    text = ast.unparse(call)
    name = ast.unparse(call.func).split(".")[-1]
    if name == "array":  # check takes a list for an array
        return
    if call.args:
        yield call.args[0]
    elif isinstance(call.func, ast.Attribute):
        yield call.func.value
    for keyword in call.keywords:
        yield altered(call, keywords=[each for each in call.keywords if each is not keyword])
    if name in SIBLINGS:
        yield expression(text.replace(f"{name}(", f"{SIBLINGS[name]}(", 1))
    if name == "norm":
        yield from (altered(call, args=[*call.args, ast.Constant(order)]) for order in (1, np.inf))
        yield expression(f"{text} ** 2")
    if name in arguments:
        yield expression(f"_abs({text})")


def altered(node, **fields):
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def statement(text):
    return ast.parse(text).body[0]


def expression(text):
    return statement(text).value


def changed_line(tree, changed):
    lines = zip(ast.unparse(tree).split("\n"), ast.unparse(changed).split("\n"), strict=True)
    return next((new for old, new in lines if new != old), "").strip().replace("_abs(", "abs(")


def replaced(source, place, new):
    tree = ast.parse(source)
    old = list(ast.walk(tree))[place]

    class Replace(ast.NodeTransformer):
        def visit(self, node):
            return copy.deepcopy(new) if node is old else self.generic_visit(node)

    return Replace().visit(tree)


def as_function(mutant, exercise):
    """The mutant, with a count in every loop, so that an endless one ends in an error."""
    for node in ast.walk(mutant.tree):
        if isinstance(node, ast.While | ast.For):
            node.body.insert(0, statement(f"assert next(_turns) < {MOST_TURNS}, 'endless loop'"))
    mutant.tree.body[0].body.insert(0, statement(f"_turns = iter(range({MOST_TURNS} + 1))"))
    names = exercise.answer.__globals__ | {
        "_abs": np.abs,
        "_first_case": lambda place: copy.deepcopy(exercise.cases[0][place]),
    }
    exec(ast.unparse(ast.fix_missing_locations(mutant.tree)), names)
    return names[exercise.name]
