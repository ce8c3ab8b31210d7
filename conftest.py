"""Which tests `python start.py test` leaves to `.ci/run`, and what may be skipped."""

import os

import pytest

from gdkit.course.notebooks import lacks, read

# Slow too are the tests that use the browser, or call pytest.importorskip, or carry the mark themselves.
SLOW_FILES = (
    "tests/checking/test_any_slip.py",
    "tests/checking/test_mutations.py",
    "tests/course/test_class_pack.py",
    "tests/course/test_editions.py",
    "tests/course/test_files.py",
    "tests/course/test_formulas.py",
    "tests/course/test_lab.py",
    "tests/course/test_notebooks.py",
    "tests/course/test_recipes.py",
    "tests/course/test_site.py",
    "tests/course/test_slides.py",
    "tests/course/test_slides_own.py",
    "tests/test_other_browsers.py",
)


def pytest_ignore_collect(collection_path, config):
    """Don't even import a slow file for the quick tests: without its extra, it would report a skip."""
    if config.option.markexpr == "not slow" and collection_path in map(config.rootpath.joinpath, SLOW_FILES):
        return True


def is_slow(item):
    if not isinstance(item, pytest.Function):
        return False
    needs_more = "browser" in item.fixturenames or "importorskip" in item.function.__code__.co_names
    return needs_more or item.nodeid.startswith(SLOW_FILES)


@pytest.hookimpl(tryfirst=True)  # before -m chooses among them
def pytest_collection_modifyitems(items):
    for item in filter(is_slow, items):
        item.add_marker("slow")


def forbid_skip(report):
    if report.skipped and os.environ.get("GDKIT_NO_SKIP"):
        report.outcome, report.longrepr = "failed", f"No test may skip here. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if report.passed and collector.path.suffix == ".ipynb" and (package := lacks(read(collector.path))):
        why = (str(collector.path), 1, f"this lesson needs {package}")
        report = pytest.CollectReport(collector.nodeid, "skipped", why, [])  # one line, not one for each cell
    return forbid_skip(report)
