"""What to call a pandas column in a plot or an equation."""

from typing import Any

import numpy as np


def with_samples(table: Any) -> Any:
    """Note a few values. pandas keeps a name through arithmetic, and these show when T has become T²."""
    some = table.select_dtypes("number").iloc[:: len(table) // 16 + 1]
    table.attrs |= {"rows": len(table), "samples": {name: some[name].dropna().tolist() for name in some}}
    return table


def column_label(data: Any, default: str) -> str:
    """A pandas column's name, with its unit if `read_table` found one."""
    names = list(getattr(data, "columns", [getattr(data, "name", None)]))
    name = names[0] if len(names) == 1 and isinstance(names[0], str) else default
    attrs = getattr(data, "attrs", {})
    if samples := attrs.get("samples", {}).get(name):
        unchanged = np.isin(samples, data[name] if data.ndim == 2 else data).mean()
        if len(data) == attrs["rows"] and unchanged <= 0.5:
            return f"f({name})"  # squared, logged or rescaled: no longer the quantity that was read
        if not unchanged:
            return name
    unit = attrs.get("units", {}).get(name)
    return f"{name} ({unit})" if unit else name
