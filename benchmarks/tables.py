"""`read_table` beside pandas' `read_csv`, which is told the layout. Run: python -m benchmarks.tables"""

import csv
import subprocess
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import gdkit

# In a fresh process, so that the peak includes pandas' own buffers. It needs Linux.
PEAK = """
import re, sys, pathlib, pandas, bs4, gdkit.measurements.tables
def peak():
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
before = peak()
gdkit.read_table(sys.argv[1])
print(peak() - before)
"""


def forms(rows):
    """Each form's name and text, and what read_csv must be told."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(rows, 3)) * (10, 3, 100) + (1990, 20, 0), columns=list("abc"))
    yield "plain", table.round(4).to_csv(index=False), {}
    yield "17 digits", table.to_csv(index=False), {}
    table = table.round(4)
    german = {"sep": ";", "decimal": ","}
    yield "title, decimal commas", "Run 2\n" + table.to_csv(index=False, **german), {"skiprows": 1, **german}
    yield "spaces", table.to_csv(index=False, sep=" "), {"sep": r"\s+"}
    yield "Excel's UTF-8", "\ufeff" + table.to_csv(index=False, lineterminator="\r\n"), {}
    aligned = "".join(f"{a:12}{b:12}{c:12}\n" for a, b, c in [table.columns, *table.to_numpy().tolist()])
    yield "aligned", aligned, {"sep": r"\s+"}
    table.insert(0, "site", rng.choice(["north", "south", "Mill Lane"], rows))
    yield "quoted text, as from R", table.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC), {}
    table.loc[rng.random(rows) < 0.05, "b"] = np.nan
    text = "Run 2\n" + table.to_csv(index=False, na_rep="n/a", **german)
    yield "title, commas, text, gaps", text, {"skiprows": 1, **german}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows in (100_000, 1_000_000):
            for name, text, layout in forms(rows):
                path.write_bytes(text.encode())
                readers = [partial(gdkit.read_table, path), partial(pd.read_csv, path, **layout)]
                pd.testing.assert_frame_equal(readers[0](), readers[1]())
                times = [[timeit.timeit(reader, number=1) for reader in readers] for _ in range(3)]
                ours, theirs = np.min(times, axis=0)
                memory = int(subprocess.check_output([sys.executable, "-c", PEAK, path])) / len(text)
                print(
                    f"{rows:>9,} {name:26} {ours:5.2f} s, {ours / theirs:.1f}× pandas, {memory:.1f}× the file"
                )
