"""The folders that come with the course."""

from pathlib import Path

PACKAGE = Path(__file__).parent


def bundled(folder: str) -> Path:
    """`data`, `exercises` or `notebooks`: inside an installed package, beside it in a clone."""
    inside = PACKAGE / folder
    return inside if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / folder
