"""Mistakes that can be made in the exercises of more than one lesson."""

UPHILL = dict(
    says="Your steps go uphill.", hint="The slope points the way that J rises. Which way do you want to go?"
)
STALE_GRADIENT = dict(
    says="After the first step, you reuse the slope from the start.",
    hint="The ground changes as you move. When do you ask for the slope?",
)
ALPHA_IS_STEP = dict(
    says="You moved by α, however steep the slope. But α is not the step length.",
    hint="What is α multiplied by in the rule?",
)
CHAIN_RULE = dict(
    says="A bracket was differentiated as if its inside had slope 1.",
    hint="After bringing down the power, multiply by the derivative of what is inside.",
)
DROPPED_TERM = dict(
    says="A term of J is missing from your derivative.",
    hint="Go through J term by term. Which ones hold this w?",
)


def mistakes_in_a_path(slope: str) -> dict[str, dict[str, object]]:
    """For a loop that keeps its path. `slope` is the text with which the answer asks for the slope."""
    return {
        "wrong-sign": dict(UPHILL, change={"w - alpha": "w + alpha"}),
        "stale-gradient": dict(
            STALE_GRADIENT, change={slope: "first", "    for _": f"    first = {slope}\n    for _"}
        ),
        "alpha-is-step": dict(ALPHA_IS_STEP, change={slope: f"{slope} / abs({slope})"}),
        "last-point-only": dict(
            says="You returned only one point, not the whole path.",
            hint="Keep a list, and add each new w to it.",
            change={"return path": "return w"},
        ),
        "early-return": dict(
            says="Your function stops after one step.",
            hint="Look at the indentation of your return line. Is it inside the loop?",
            change={"    return": "        return"},
        ),
        "missing-start": dict(
            says="Your path leaves out the start.",
            hint="What should the list hold before any step is taken?",
            change={"path = [w]": "path = []"},
        ),
        "missing-end": dict(
            says="Your path is right as far as it goes, but it ends one step early.",
            hint="Count the entries for steps=1. Is the last update ever recorded?",
            change={"range(steps)": "range(steps - 1)"},
        ),
    }
