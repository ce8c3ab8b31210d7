"""Hints for Python's own complaints. A pattern is matched to the complaint, and the line of code below it."""

import re

PYTHON_HINTS = {
    r"'function' object has no attribute 'backward'": "First call it to get the loss, then call backward.",
    r"'function' object has no attribute": "That is a function already, so call it with no dot.",
    r"'function' object is not subscriptable": "A function is called with round brackets, not square ones.",
    r"(operand|not supported between).*'function'": "One of these is a function. To get a value, call it.",
    r"'ellipsis'": "There is still a ... somewhere, perhaps in an earlier exercise that this one calls.",
    r"not callable\n.*(\b[\d.]*\d|\)) *\(": "Python needs every * written out: 6 * (w - 1), not 6(w - 1).",
    r"not callable": (
        "Round brackets call a function, and this is not one. To pick an entry, use square brackets. "
        "To multiply, write *. To read a value, use no brackets."
    ),
    r"for \^|bitwise_xor": "Powers are written with **, as in w**2.",
    r"name 'm' is not": "m is the number of data points, and you must work it out, with len.",
    r"name '\w+' is not defined": "Check its spelling, and that it is set before this line.",
    r"UnboundLocalError": "It has no value yet. Is it set only outside the function, in an if, or later?",
    r"multiply sequence|operand.*'list'": "Arithmetic works on numbers and arrays, but not on a list.",
    r"truth value of an array": (
        "A test on an array has an answer for each entry, and here Python needs just one. "
        "To test the whole array, use np.all or np.any. To work entry by entry, use np.where or np.maximum, "
        "and write ~ for 'not', & for 'and', and | for 'or'. Put each test in brackets: (x > 0) & (x < 1)."
    ),
    r"matmul: Input operand": "In A @ B, A must have as many columns as B has rows. Print both shapes.",
    r"does not support ufuncs": "numpy's functions work on arrays, but not on this object.",
    r"as a data type": "A shape needs brackets of its own, as in np.zeros((2, 3)).",
    r"keyword argument 'dim'": "numpy writes axis where PyTorch writes dim.",
    r"backward through the graph a second": "Each backward pass needs a new forward pass before it.",
    r"params argument given to the optimizer": "Give it a list of tensors, such as [w].",
    r"'NoneType' object has no attribute 'append'": "append gives None, so don't assign its result.",
    r"not supported between.*'NoneType'": "None can't be compared with a number. Start from a number.",
}


def hint_for(complaint: str, line: str) -> str:
    """Nothing, if no hint is sure to fit."""
    both = f"{complaint}\n{line}"
    return next((hint for pattern, hint in PYTHON_HINTS.items() if re.search(pattern, both)), "")
