"""The data sets that come with the course."""

import pandas as pd

from ..files import bundled
from ..models.labels import remember_values


def dataset(name: str) -> pd.DataFrame:
    """One of the bundled data sets: "co2", "digits", "penguins" or "stackloss"."""
    files = {path.stem: path for path in sorted(bundled("data").glob("*.csv"))}
    if name not in files:
        raise ValueError(f"There is no data set called {name!r}. Choose from: {', '.join(files)}.")
    table = pd.read_csv(files[name])
    table.attrs["source"] = f"the course's {name} data"
    return remember_values(table)
