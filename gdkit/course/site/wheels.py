"""Wheels for a browser, packed from what is installed here. Nothing is fetched, least of all gdkit."""

from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ...files import PACKAGE, bundled

TAG = "py3-none-any"
COMPILED = (".pyc", ".pyd", ".so")  # for this machine alone; psygnal has plain Python beside each


def pack(name: str, folder: Path) -> Path:
    """Write a wheel of this package. It names no dependencies, so none can block it."""
    version = metadata.version(name)
    info = f"{name}-{version}.dist-info"
    wheel = folder / f"{name}-{version}-{TAG}.whl"
    folder.mkdir(parents=True, exist_ok=True)
    with ZipFile(wheel, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for inside, path in (_our_files() if name == "gdkit" else _installed_files(name)).items():
            if path.suffix not in COMPILED:
                archive.write(path, inside)
        archive.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        archive.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {TAG}\n")
        archive.writestr(f"{info}/RECORD", "".join(f"{entry},,\n" for entry in archive.namelist()))
    return wheel


def _installed_files(name: str) -> dict[str, Path]:
    files = {}
    for file in metadata.files(name) or []:
        is_metadata = file.parts[0].endswith(".dist-info")
        is_licence = "LICEN" in file.name.upper()
        if file.parts[0] != ".." and (is_licence or not is_metadata):
            files[file.as_posix()] = Path(file.locate())
    return files


def _our_files() -> dict[str, Path]:
    """The package as it is laid out when installed, but with notebooks/ empty: the site has the lessons."""
    files = {"gdkit/notebooks": bundled("notebooks")}
    folders = {"gdkit": PACKAGE, "gdkit/data": bundled("data"), "gdkit/exercises": bundled("exercises")}
    for inside, folder in folders.items():
        for path in sorted(folder.rglob("*.*")):
            name = f"{inside}/{path.relative_to(folder).as_posix()}"
            is_hidden = "/." in name
            if not is_hidden and not name.startswith("gdkit/notebooks/"):
                files[name] = path
    return files
