"""Read the macros that a formula defines, and write out the ones that it uses."""

import re
from dataclasses import dataclass
from functools import reduce

from ..notebooks import CourseError

TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\S", re.S)
DEFINING = {r"\newcommand", r"\renewcommand", r"\providecommand", r"\def", r"\DeclareMathOperator"}
NAME_AND_ARGUMENTS = re.compile(
    r"\*?\s*\{?\s*(?P<name>\\[a-zA-Z]+)\s*\}?\s*"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^]]*)\])?|(?:#(?P<last>\d))*)"
)
OPTION = re.compile(r"\s*\[([^]]*)\]")
MOST_USES = 1000  # in one formula. More means that a macro uses itself.


@dataclass
class Macro:
    body: str
    count: int  # of arguments
    default: str | None  # for the first argument, if that is optional


def expand(tex: str, macros: dict[str, Macro]) -> str:
    """The formula in plain LaTeX. Its definitions are taken out, and added to `macros`."""
    done = ""
    uses = 0
    while token := TOKEN.search(tex):
        done += tex[: token.start()]
        tex = tex[token.end() :]
        if token[0] in DEFINING:
            tex = _define(token[0], tex, macros)
        elif token[0] in macros:
            uses += 1
            if uses > MOST_USES:
                raise CourseError(f"The macro {token[0]} is defined in terms of itself.")
            tex = _use(macros[token[0]], tex)
        else:
            done = _join(done, token[0])
    return done + tex


def _define(command: str, tex: str, macros: dict[str, Macro]) -> str:
    """Returns what follows the definition."""
    head = NAME_AND_ARGUMENTS.match(tex)
    if not head:
        raise CourseError(rf"{command} needs a name, as in \newcommand{{\R}}{{\mathbb{{R}}}}.")
    body, rest = _argument(tex[head.end() :])
    if command == r"\DeclareMathOperator":
        body = rf"\operatorname{{{body}}}"
    macros[head["name"]] = Macro(body, int(head["count"] or head["last"] or 0), head["default"])
    return rest


def _use(macro: Macro, tex: str) -> str:
    """`tex`, with the macro's body in place of the arguments that it starts with."""
    arguments = {}
    if macro.default is not None:
        option = OPTION.match(tex)
        arguments["#1"] = option[1] if option else macro.default
        tex = tex[option.end() :] if option else tex
    for number in range(len(arguments) + 1, macro.count + 1):
        arguments[f"#{number}"], tex = _argument(tex)
    pieces = [arguments.get(piece, piece) for piece in re.split(r"(#\d)", macro.body)]
    return reduce(_join, [*pieces, tex])


def _join(left: str, right: str) -> str:
    """A space keeps a command from running into a letter after it."""
    runs_on = right[:1].isalpha() and re.search(r"\\[a-zA-Z]+$", left)
    return f"{left} {right}" if runs_on else left + right


def _argument(tex: str) -> tuple[str, str]:
    """The first token or group in braces, and the rest."""
    tex = tex.lstrip()
    depth = 0
    for token in TOKEN.finditer(tex):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth == 0:
            inside = tex[1 : token.start()] if token[0] == "}" else token[0]
            return inside, tex[token.end() :]
    raise CourseError("A macro lacks an argument or a closing brace.")
