"""An exception from someone's cost or optimizer, as one line of text."""

import sysconfig
import traceback
from pathlib import Path

GDKIT = Path(__file__).parents[1]
LIBRARIES = [GDKIT, *(Path(sysconfig.get_path(kind)) for kind in ("stdlib", "purelib", "platlib"))]


def describe(error: Exception) -> str:
    """The error, and the last line of the user's own code that led to it."""
    words = f"{type(error).__name__}: {error}"
    calls = traceback.extract_tb(error.__traceback__)
    own = [call for call in calls if not any(map(Path(call.filename).is_relative_to, LIBRARIES))]
    if not own:
        return words
    call = own[-1]
    code = f": {call.line}" if call.line else ""
    return f"{words} (in {call.name}, line {call.lineno}{code})"
