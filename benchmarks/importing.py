"""What `import gdkit` and one descent cost, beside `import numpy`. Run: python -m benchmarks.importing"""

import statistics
import subprocess
import sys

REPEATS = 15
NUMPY = "import numpy"
GDKIT = "import gdkit; gdkit.descend(lambda w: w @ w, [3, 4], 0.1).reason"


def seconds(code):
    """The time that `code` takes in a fresh process, leaving out Python's own start."""
    program = f"import time; start = time.perf_counter(); {code}; print(time.perf_counter() - start)"
    return float(subprocess.check_output([sys.executable, "-c", program]))


if __name__ == "__main__":
    seconds(GDKIT)  # the first run compiles the source and fills the disk cache
    ours = []
    theirs = []
    for _ in range(REPEATS):  # in turn, so that a busy spell slows both
        ours.append(seconds(GDKIT))
        theirs.append(seconds(NUMPY))
    gdkit_ms = 1000 * statistics.median(ours)
    numpy_ms = 1000 * statistics.median(theirs)
    print(f"median of {REPEATS}: {gdkit_ms:.0f} against {numpy_ms:.0f} ms, ratio {gdkit_ms / numpy_ms:.2f}")
