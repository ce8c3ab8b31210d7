"""Find the course's own folders, and write files without ever losing someone's work."""

import hashlib
import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from secrets import token_hex

Files = dict[Path, bytes]  # the content of each
PACKAGE = Path(__file__).parent
# In a folder that we write to, this lists the checksum and the name of each file that we have written.
RECORD = ".gdkit-written"


def bundled(folder: str) -> Path:
    """`data`, `exercises` or `notebooks`: inside an installed package, beside it in a clone."""
    inside = PACKAGE / folder
    return inside if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / folder


def write(files: Files) -> None:
    """Write a draft of every file, and only then rename them. So a full disk changes nothing."""
    drafts = {}
    try:
        for path, content in files.items():
            path = path.resolve()  # a link stays a link
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = drafts[path] = path.with_name(f".{token_hex(6)}.part")  # no other writer has this name
            draft.write_bytes(content)
            if path.exists() and os.name != "nt":  # Windows can't remove a draft that is read-only
                shutil.copymode(path, draft)
        for path, draft in drafts.items():
            draft.replace(path)
    except PermissionError as error:
        raise PermissionError(
            f"{path} can't be written, so it is left as it is. If it is open in another program, close it "
            "and try again. If it or its folder is read-only, write somewhere else."
        ) from error
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def differing(files: Files) -> list[Path]:
    """Those that are there already, with other content."""
    return [path for path, content in files.items() if path.exists() and path.read_bytes() != content]


def publish(folder: Path, files: dict[str, bytes]) -> None:
    """Write files that may replace our own earlier ones, and nobody else's."""
    require_ours(folder, files)
    lines = {_line(name, content) for name, content in files.items()} - _record(folder)
    folder.mkdir(parents=True, exist_ok=True)
    # The record goes first, so it holds however far we get. Adding to its end keeps another writer's lines.
    with open(folder / RECORD, "ab") as record:
        record.write("".join(f"\n{line}" for line in sorted(lines)).encode())
    write({folder / name: content for name, content in files.items()})


def require_ours(folder: Path, names: Iterable[str]) -> None:
    lines = _record(folder)
    for name in names:
        if (folder / name).exists() and not _is_listed(folder, name, lines):
            raise FileExistsError(
                f"{folder / name} was not made by gdkit, or has been edited, so it is left as it is. "
                "Move it, or write somewhere else."
            )


def unedited(folder: Path) -> set[str]:
    """The names of the files that are just as we wrote them."""
    lines = _record(folder)
    names = {line.partition(" ")[2] for line in lines}
    return {name for name in names if _is_listed(folder, name, lines)}


def _is_listed(folder: Path, name: str, lines: set[str]) -> bool:
    path = folder / name
    return path.is_file() and _line(name, path.read_bytes()) in lines


def _record(folder: Path) -> set[str]:
    record = folder / RECORD
    return set(record.read_text("utf-8", "replace").splitlines()) if record.exists() else set()


def _line(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()} {name}"
