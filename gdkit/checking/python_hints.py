"""Python's own complaints, by a pattern in their text, and what a beginner most likely did."""

PYTHON_HINTS = {
    r"'function'": "One of the arguments is a function. To get its value, call it, as in grad(w).",
    r"'ellipsis'": "There is still a ... somewhere, perhaps in an earlier exercise that this one calls.",
    r"object is not callable": "Python needs every * written out: 6 * (w - 1), not 6(w - 1).",
    r"for \^|bitwise_xor": "Powers are written with **, as in w**2.",
    r"name 'm' is not": "m is the number of data points, which is len(x).",
    r"name '\w+' is not defined": "Check the spelling, and that you have run the cells above this one.",
    r"UnboundLocalError": "That variable has no value yet. Is it set only inside an if, or further down?",
    r"multiply sequence|'list'": "Arithmetic needs an array, not a list: wrap the list in np.array(...).",
    r"truth value of an array": "An if can't test a whole array. Use np.where(test, this, that).",
    r"'NoneType'": "Something is None. append changes its list and gives None, so don't assign its result.",
    r"": "Follow the example by hand, one line of your code at a time.",
}
