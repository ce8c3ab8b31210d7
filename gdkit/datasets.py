"""The files that come with the course."""

from pathlib import Path
from typing import TYPE_CHECKING

from .labels import with_samples

if TYPE_CHECKING:
    from pandas import DataFrame


def bundled(folder: str) -> Path:
    """`data` or `notebooks`: inside an installed package, beside it in a clone."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def dataset(name: str) -> "DataFrame":
    """One of the bundled data sets: "co2", "penguins" or "stackloss"."""
    import pandas as pd  # slow to import, and the first lessons don't need it

    files = {path.stem: path for path in sorted(bundled("data").glob("*.csv"))}
    if name not in files:
        raise ValueError(f"There is no data set called {name!r}. Choose from: {', '.join(files)}.")
    return with_samples(pd.read_csv(files[name]))
