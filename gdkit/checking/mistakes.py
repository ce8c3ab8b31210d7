"""Mistakes that turn up in several exercises: what happened, and a hint that stops short of the answer."""

MISTAKES = {
    "wrong-sign": (
        "Your steps go uphill.",
        "The slope points the way that J rises. Which way do you want to go?",
    ),
    "sequential-update": (
        "The first parameter changed before the second one's derivative was taken.",
        "At which point should every slope of one step be measured?",
    ),
    "stale-gradient": (
        "The first step is right, but later steps reuse the slope from the start.",
        "The ground changes as you move. When do you ask for the slope?",
    ),
    "aliased-history": (
        "Your list holds the same array several times, so earlier entries changed when w did.",
        "A list keeps the array itself, not a snapshot. Does your update make a new array, or alter the old?",
    ),
    "changes-input": (
        "The result is right, but your function changed the caller's array. A second call would start "
        "where the first one ended.",
        "Operations such as -= and w[0] = ... alter an array for everyone who holds it.",
    ),
    "missing-start": (
        "The steps are right, but the path leaves out the start.",
        "What should the list hold before any step is taken?",
    ),
    "missing-end": (
        "The path is right as far as it goes, but it ends one step early.",
        "Count the entries for steps=1. Is the last update ever recorded?",
    ),
    "last-point-only": (
        "You returned only the last point, not the whole path.",
        "Keep a list, and add each new w to it.",
    ),
    "early-return": (
        "Your function stops after one step.",
        "Look at the indentation of your return line. Is it inside the loop?",
    ),
    "double-mean": (
        "You divided by m twice.",
        "np.mean has already divided once.",
    ),
    "alpha-is-step": (
        "You moved by α on each step, but α is not the step length.",
        "What is α multiplied by in the rule?",
    ),
    "missing-mean": (
        "You added up over the data points, where the formula takes a mean.",
        "If every data point were listed twice, should the result double?",
    ),
    "missing-half": (
        "Your result is twice ours: you used 1/m where this course has 1/(2m). Some books do that, and it "
        "finds the same line, but here we keep the half.",
        "Look at the factor in front of the sum in J, and what it cancels in the gradient.",
    ),
    "extra-half": (
        "Your gradient is half of what it should be.",
        "Differentiating a square brings down a 2. What does that do to the half?",
    ),
    "precedence": (
        "You multiplied by m instead of dividing: Python reads 1/2*m as (1/2) × m.",
        "Brackets decide what ends up under the fraction bar.",
    ),
    "broadcast": (
        "Every prediction was compared with every y, not just its own. A column of shape (m, 1) minus a flat "
        "array of shape (m,) makes an m × m table.",
        "Print the shape of your errors. How many should there be?",
    ),
    "integer-truncation": (
        "It works for decimals, but not for an array of whole numbers. A copy of such an array drops the "
        "decimals of whatever you store in it: w + h, or a slope.",
        "Try np.array([1, 2]).dtype. What kind of array do you need?",
    ),
    "one-sided": (
        "You nudge w to one side only. That works, but it gives far fewer right digits.",
        "A central difference looks the same distance each way.",
    ),
    "missing-two": (
        "Your slope is twice what it should be.",
        "How far apart are w − h and w + h?",
    ),
    "chain-rule": (
        "A bracket was differentiated as if its inside had slope 1.",
        "After bringing down the power, multiply by the derivative of what is inside.",
    ),
    "not-unit": (
        "The direction's length has crept into your result. A direction must have length 1.",
        "What must you divide a vector by, to make its length 1?",
    ),
    "absolute-tolerance": (
        "You compare the gradient with tol itself, so the units of J decide when to stop.",
        "Small compared with what?",
    ),
    "off-by-one": (
        "Your count is out by one step.",
        "If the start already passed the test, how many steps would have been taken?",
    ),
    "dropped-rows": (
        "The rows left over after the last full batch are never used.",
        "The last batch may be smaller than the others.",
    ),
    "no-yield": (
        "Your function ends with return, so it can take only one step. An optimizer uses yield, which hands "
        "back one w and then carries on from the same place.",
        "Look at how the lesson's momentum function hands back each w.",
    ),
}

# Python's own complaints, by a pattern in their text, and what a beginner most likely did.
PYTHON_HINTS = {
    r"'function'": "One of the arguments is a function. To get its value, call it, as in grad(w).",
    r"'ellipsis'": "There is still a ... somewhere, perhaps in an earlier exercise that this one calls.",
    r"object is not callable": "Python needs every * written out: 6 * (w - 1), not 6(w - 1).",
    r"for \^|bitwise_xor": "Powers are written with **, as in w**2.",
    r"name 'm' is not": "m is the number of data points, which is len(x).",
    r"name '\w+' is not defined": "Check the spelling, and that you have run the cells above this one.",
    r"multiply sequence|'list'": "Arithmetic needs an array, not a list: wrap the list in np.array(...).",
    r"'NoneType'": "Something is None. append changes its list and gives None, so don't assign its result.",
    r"": "Follow the example by hand, one line of your code at a time.",
}
