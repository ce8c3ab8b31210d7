"""The explorer against `interact`, in a real JupyterLab. Run: python -m benchmarks.explorer"""

import shutil
import tempfile
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from tests.browser import command, jupyterlab, launch, write_notebook

HERE = Path(__file__).parent
CELLS = {
    "setup": "import os\nfrom scenes import *\nprint(os.getpid())",
    "floor": "floor()",
    **{
        f"{way} {name}": f"{way}({name!r})"
        for name in ("bowl", "regression")
        for way in ("explorer", "interact")
    },
    **{rows: f"gdkit.explore(gdkit.MeanSquaredError(*{rows}), [0, 0])" for rows in ("few", "many")},
}


class Bench:
    def __init__(self, page):
        self.page = page
        page.add_script_tag(path=HERE / "probe.js")
        self.select("setup")
        command(page, "notebook:run-cell")
        self.kernel = psutil.Process(int(self.cell.locator(".jp-OutputArea-output").inner_text()))

    def select(self, name):
        index = list(CELLS).index(name)
        command(self.page, "notebook:clear-all-cell-outputs")
        self.page.evaluate("i => { jupyterapp.shell.currentWidget.content.activeCellIndex = i }", index)
        self.cell = self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def run(self, name):
        """Milliseconds from running the cell to its first picture."""
        self.select(name)
        taken = self.cell.evaluate(
            "cell => probe.time(cell, () => jupyterapp.commands.execute('notebook:run-cell'))"
        )
        self.cell.scroll_into_view_if_needed()
        self.settle()
        return taken

    def settle(self):
        self.page.wait_for_function("!document.querySelector('.gdkit-picture[data-ready=false]')")
        self.page.wait_for_timeout(1000)

    def first_picture(self, name):
        return median(self.run(name) for _ in range(5))

    def bytes_sent(self, name):
        self.page.evaluate("probe.countBytes()")
        self.run(name)
        return self.page.evaluate("probe.bytes")

    def latency(self, slider=0):
        if slider:  # near the start of the run, where every step is visible
            self.cell.locator("[role=slider]").nth(slider).press("Home")
            self.cell.locator("[role=slider]").nth(slider).press("ArrowRight")
        return median(self.cell.evaluate("(cell, slider) => probe.keys(cell, slider, 20)", slider))

    def held(self, grip, script, **details):
        """Hold the real mouse button down on `grip` while a script moves the pointer."""
        grip.hover()
        self.page.mouse.down()
        self.page.wait_for_timeout(200)
        result = self.cell.evaluate(script, details)
        self.page.mouse.up()
        self.settle()
        return result

    def slider_sweep(self):
        grip = self.cell.locator("[role=slider]").first
        track, stops = (
            self.cell.locator(".noUi-base").first.bounding_box(),
            grip.get_attribute("aria-valuemax"),
        )
        script = "(cell, a) => probe.sweep(cell, document.documentElement, a.x, a.width, a.y, a.stops, 4)"
        return self.held(grip, script, stops=float(stops), **track)

    def start_drag(self, script):
        area = self.cell.locator(".gdkit-picture rect").first.bounding_box()
        script = f"async (cell, a) => {{ const svg = cell.querySelector('.gdkit-picture svg'); {script} }}"
        place = {"x": area["x"] + 10, "y": area["y"] + 0.2 * area["height"], "width": area["width"] - 20}
        return self.held(self.cell.locator(".start"), script, **place)

    def start_latency(self):
        return median(
            self.start_drag("return probe.repeat(cell, i => probe.move(svg, a.x + 5 * i, a.y), 40)")
        )

    def start_fps(self):
        return self.start_drag("return probe.sweep(cell, svg, a.x, a.width, a.y, 60, 4)")["fps"]

    def growth_over_drags(self):
        before = self.kernel.memory_info().rss
        self.start_drag(
            "for (let i = 0; i < 1000; i++) "
            "await probe.time(cell, () => probe.move(svg, a.x + 4 * (i % 50), a.y))"
        )
        return self.kernel.memory_info().rss - before


def report(what, ours, theirs, unit):
    print(f"{what:58} {ours:7.1f} against {theirs:6.1f} {unit:3}  ratio {ours / theirs:.3g}", flush=True)


def stock_jupyterlab(bench):
    bench.run("floor")
    floor, start_fps = bench.latency(), {}
    print(f"slider to Label in a drag: {bench.slider_sweep()['fps']:.1f} fps")
    for name in ("bowl", "regression"):
        their_first, their_move = bench.first_picture(f"interact {name}"), bench.latency()
        their_drag = bench.slider_sweep()
        report(
            f"{name}: first picture, against interact",
            bench.first_picture(f"explorer {name}"),
            their_first,
            "ms",
        )
        report(f"{name}: interact, against the α slider", their_move, bench.latency(), "ms")
        report(f"{name}: start point, against slider to Label", bench.start_latency(), floor, "ms")
        start_fps[name] = bench.start_fps()
        drag = bench.slider_sweep()
        report(
            f"{name}: α drag ({drag['blank']} blank), against interact", drag["fps"], their_drag["fps"], "fps"
        )
        print(f"{name}: data sent {bench.bytes_sent(f'explorer {name}') / 1e3:.0f} kB")
        report(f"{name}: interact, against the scrubber", their_move, bench.latency(1), "ms")
    report("first picture: 100,000 rows, against 100", *map(bench.first_picture, ("many", "few")), "ms")
    return start_fps


def gdkit_lab(bench, stock_fps):
    bench.run("floor")
    print(f"slider to Label in a drag, under gdkit lab: {bench.slider_sweep()['fps']:.1f} fps")
    for name, theirs in stock_fps.items():
        bench.run(f"explorer {name}")
        report(f"{name}: start drag under gdkit lab, against stock", bench.start_fps(), theirs, "fps")
        print(f"{name}: kernel growth over 1,000 drags {bench.growth_over_drags() / 1e6:.2f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        shutil.copy(HERE / "scenes.py", folder)
        write_notebook(Path(folder) / "bench.ipynb", *CELLS.values())
        browser = launch(playwright)
        with jupyterlab(folder, stock=True) as lab, lab.open(browser, "bench.ipynb") as page:
            stock_fps = stock_jupyterlab(Bench(page))
        with jupyterlab(folder) as lab, lab.open(browser, "bench.ipynb") as page:
            gdkit_lab(Bench(page), stock_fps)
