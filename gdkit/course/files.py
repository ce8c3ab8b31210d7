"""Write files without ever losing someone's work."""

from pathlib import Path


def write_new(path: Path, content: bytes) -> bool:
    """Write the file unless one is there already. False if the one that is there differs."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return path.read_bytes() == content
    return True


def replace(path: Path, text: str) -> None:
    """Swap the new text in at one stroke, so that a failure leaves the old file whole."""
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(text, encoding="utf-8", newline="\n")
    draft.replace(path)
