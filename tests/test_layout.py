"""The package stays thin: a short core, imports that run one way, and public names that tools can see."""

import ast
import graphlib
import importlib.util
import inspect
import re
import subprocess
import sys
from pathlib import Path

import jedi
import pytest

import gdkit

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "gdkit"
CORE = sorted(PACKAGE.glob("*.py"))
# Written out, so that a name which drops out of gdkit.__all__ is missed.
PUBLIC = {
    "CrossEntropy",
    "MeanSquaredError",
    "Run",
    "Table",
    "check",
    "compass",
    "dataset",
    "descend",
    "exercise",
    "explore",
    "numerical_gradient",
    "optimizers",
    "plot",
    "problems",
    "read_table",
    "regress",
}


def python(*arguments):
    """What a fresh Python prints."""
    result = subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert result.stdout, result.stderr
    return result.stdout


def test_a_run_enters_only_the_core():
    entered = set()
    sys.setprofile(lambda frame, *_: entered.add(Path(frame.f_code.co_filename)))
    try:
        gdkit.descend(gdkit.problems.bowl, [3, 4], 0.1)
    finally:
        sys.setprofile(None)
    ours = [path for path in entered if path.is_relative_to(PACKAGE)]
    assert PACKAGE / "outcome.py" in ours and set(ours) <= set(CORE)


def test_the_reading_order_names_files_of_the_core():
    for_a_student = re.findall(r"^\d+\. (\w+)\.py", gdkit.__doc__, re.M)
    assert for_a_student == ["optimizers", "descent", "run", "problems", "plot"]
    assert set(re.findall(r"\w+\.py", gdkit.__doc__)) <= {path.name for path in CORE}


def import_graph(package):
    """Which of the package's modules each one imports, even inside a function or for type checking."""
    paths = {}
    for path in package.rglob("*.py"):
        parts = path.relative_to(package.parent).with_suffix("").parts
        paths[".".join(parts).removesuffix(".__init__")] = path

    graph = {}
    for module, path in paths.items():
        folder = ".".join(path.parent.relative_to(package.parent).parts)
        imported = set()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                source = importlib.util.resolve_name("." * node.level + (node.module or ""), folder)
                for alias in node.names:
                    submodule = f"{source}.{alias.name}"
                    imported.add(submodule if submodule in paths else source)
        graph[module] = imported & paths.keys()
    return graph


def circle(graph):
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def test_imports_run_one_way():
    graph = import_graph(PACKAGE)
    assert "gdkit.run" in graph["gdkit.descent"]
    del graph["gdkit"]  # it gathers the public names from everywhere
    graph["gdkit.run"] = {
        name for name in graph["gdkit.run"] if "advice" not in name
    }  # loaded when asked for
    assert circle(graph) == []


def test_the_core_imports_no_folder():
    graph = import_graph(PACKAGE)
    folders = {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    used = {
        (path.stem, folder)
        for path in CORE
        for name in graph.get(f"gdkit.{path.stem}", ())
        for folder in folders & set(name.split("."))
    }
    assert used == {("plot", "drawing"), ("run", "advice"), ("__main__", "course")}


@pytest.mark.parametrize(
    "way_back",
    [
        "import kit.first",
        "from .. import first",
        "def f():\n    from kit.first import name",
        "if TYPE_CHECKING:\n    from ..first import name",
    ],
)
def test_a_circle_would_be_found(tmp_path, way_back):
    (tmp_path / "kit/folder").mkdir(parents=True)
    (tmp_path / "kit/first.py").write_text("from .folder import name")
    (tmp_path / "kit/folder/__init__.py").write_text(way_back)
    assert set(circle(import_graph(tmp_path / "kit"))) == {"kit.first", "kit.folder"}


def test_a_descent_loads_numpy_alone():
    program = """
import sys
import numpy
before = set(sys.modules)
import gdkit
for alpha in [1e-6, 0.1, 1, 2]:
    assert gdkit.descend(lambda w: w @ w, [3, 4], alpha).reason
print(*{name.partition(".")[0] for name in set(sys.modules) - before})
"""
    assert set(python("-c", program).split()) - sys.stdlib_module_names - {"numpy"} == {"gdkit"}


def test_dir_lists_every_public_name_before_it_is_used():
    assert set(python("-c", "import gdkit; print(*dir(gdkit))").split()) >= PUBLIC | set(gdkit.__all__)


def test_a_star_import_brings_every_public_name():
    namespace = {}
    exec("from gdkit import *", namespace)
    for name in PUBLIC | set(gdkit.__all__):
        assert namespace[name].__name__.rpartition(".")[2] == name


def test_a_misspelt_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="exlpore"):
        gdkit.exlpore  # noqa: B018


def full_name(value):
    return value.__name__ if inspect.ismodule(value) else f"{value.__module__}.{value.__name__}"


def test_completion_finds_each_name_where_it_is_defined():
    script = jedi.Script(
        "import gdkit\ngdkit.", project=jedi.Project(ROOT), environment=jedi.InterpreterEnvironment()
    )
    offered = {completion.name: completion for completion in script.complete()}
    for name in gdkit.__all__:
        assert [found.full_name for found in offered[name].infer()] == [full_name(getattr(gdkit, name))]


@pytest.mark.slow
@pytest.mark.skipif(not importlib.util.find_spec("mypy"), reason='needs mypy: pip install -e ".[dev]"')
def test_mypy_knows_each_name_and_flags_a_misspelt_one():
    lines = ["import gdkit", *(f"reveal_type(gdkit.{name})" for name in gdkit.__all__), "gdkit.exlpore"]
    report = python(
        "-m",
        "mypy",
        "--config-file=",
        "--follow-imports=silent",
        "--no-site-packages",
        "--ignore-missing-imports",
        "--cache-dir=.mypy_cache/layout",
        "-c",
        "\n".join(lines),
    )

    revealed = re.findall(r'Revealed type is "(.*)"', report)
    for name, seen in zip(gdkit.__all__, revealed, strict=True):
        value = getattr(gdkit, name)
        if inspect.ismodule(value):
            assert "Module" in seen
        else:
            assert seen.startswith(("def (", "Overload("))
            assert all(parameter in seen for parameter in inspect.signature(value).parameters)
    errors = re.findall(r"error: (.*)", report)
    assert len(errors) == 1 and 'has no attribute "exlpore"' in errors[0]


def test_the_package_is_marked_as_typed():
    """Without this file, mypy ignores the annotations of an installed package (PEP 561)."""
    assert (PACKAGE / "py.typed").is_file()
