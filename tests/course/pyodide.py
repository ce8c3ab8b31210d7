"""A small Pyodide for the site's browser test. To fetch it, run: python -m tests.course.pyodide

npm has the runtime, and pip has numpy and the pure packages. Neither has matplotlib or pandas for
WebAssembly, so the files in stand_ins/ take their places.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from gdkit.course.site import FROM_PYODIDE

CACHE = Path(__file__).parents[2] / ".cache"
STAND_INS = Path(__file__).with_name("stand_ins")
KERNEL_NEEDS = ["micropip", "ipython", "jedi"]
OFFICIAL_LOCK = "official-lock.json"


def version():
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    return PYODIDE_VERSION


def cached():
    return CACHE / f"pyodide-{version()}"


def normal(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def needed(packages, names):
    """These packages of a lock file, and all that they depend on."""
    found = {normal(name) for name in names}
    return found.union(*(needed(packages, packages[name]["depends"]) for name in found))


def fetch(work):
    subprocess.run([shutil.which("npm"), "pack", "--silent", f"pyodide@{version()}"], cwd=work, check=True)
    with tarfile.open(next(work.glob("*.tgz"))) as archive:
        archive.extractall(work, filter="data")
    folder = work / "package"
    shutil.copy(folder / "pyodide-lock.json", folder / OFFICIAL_LOCK)
    lock = json.loads((folder / OFFICIAL_LOCK).read_bytes())
    packages = lock["packages"]

    stand_ins = [path.stem for path in STAND_INS.glob("*.py")]
    for name in stand_ins:
        packages[name]["depends"] = []
        with zipfile.ZipFile(folder / f"{name}-0-py3-none-any.whl", "w") as wheel:
            wheel.write(STAND_INS / f"{name}.py", f"{name}.py")
            wheel.writestr(f"{name}-0.dist-info/METADATA", f"Name: {name}\nVersion: 0\n")

    names = needed(packages, FROM_PYODIDE + KERNEL_NEEDS) - set(stand_ins)
    wanted = {name: f"{name}=={packages[name]['version']}" for name in sorted(names)}
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    command += ["--python-version", lock["info"]["python"], "--dest", folder]
    command += ["--platform", f"pyemscripten_{lock['info']['abi_version']}_wasm32"]
    # Few releases of a compiled package have a wheel for WebAssembly. If Pyodide's has none, take the newest.
    for name, exact in wanted.items():
        compiled = not packages[name]["file_name"].endswith("-any.whl")
        if compiled and subprocess.run([*command, exact], capture_output=True).returncode != 0:
            print(f"Pyodide ships {exact}, but pip has no such wheel for WebAssembly. Taking the newest.")
            wanted[name] = name
    subprocess.run([*command, *wanted.values()], check=True)

    lock["packages"] = {}
    for wheel in folder.glob("*.whl"):
        name, release = wheel.name.split("-")[:2]
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        changes = {"file_name": wheel.name, "version": release, "sha256": digest}
        lock["packages"][normal(name)] = packages[normal(name)] | changes
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return folder


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        fetched = fetch(Path(work))
        shutil.rmtree(cached(), ignore_errors=True)
        shutil.copytree(fetched, cached())
