"""The explorer against `interact`, in a real JupyterLab. Run: python -m benchmarks.explorer [PART ...]"""

import argparse
import shutil
import tempfile
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from tests.browser import command, jupyterlab, launch, write_notebook

SLIDERS = "[role=slider], input[type=range]"
HERE = Path(__file__).parent
CELLS = {
    "setup": "import os\nfrom scenes import *\nprint(os.getpid())",
    "floor": "floor()",
    **{
        f"{way} {name}": f"{way}({name!r})"
        for name in ("bowl", "regression", "classes", "100,000 rows", "network")
        for way in ("explorer", "interact")
    },
    "surface": "explorer('bowl', surface=True)",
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

    def first_picture(self, name, times=5):
        return median(self.run(name) for _ in range(times))

    def bytes_sent(self, name):
        self.page.evaluate("probe.countBytes()")
        self.run(name)
        return self.page.evaluate("probe.bytes")

    def latency(self, slider=0):
        if slider:  # near the start of the run, where every step is visible
            self.cell.locator(SLIDERS).nth(slider).press("Home")
            self.cell.locator(SLIDERS).nth(slider).press("ArrowRight")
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
        grip = self.cell.locator(SLIDERS).first
        track = self.cell.locator(".noUi-base, input[type=range]").first.bounding_box()
        stops = grip.get_attribute("aria-valuemax") or grip.get_attribute("max")
        target = "cell.querySelector('input[type=range]') ?? document.documentElement"
        script = f"(cell, a) => probe.sweep(cell, {target}, a.x, a.width, a.y, a.stops, 4)"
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

    def start_sweep(self):
        return self.start_drag(
            "return probe.messages(() => probe.sweep(cell, svg, a.x, a.width, a.y, 60, 4))"
        )

    def surface_sweep(self):
        surface = self.cell.locator("svg.surface")
        script = "(cell, a) => probe.sweep(cell, cell.querySelector('svg.surface'), a.x, a.width, a.y, 60, 4)"
        box = surface.bounding_box()
        return self.held(surface, script, **box | {"y": box["y"] + box["height"] / 2})

    def growth_over_drags(self):
        before = self.kernel.memory_info().rss
        self.start_drag(
            "for (let i = 0; i < 1000; i++) "
            "await probe.time(cell, () => probe.move(svg, a.x + 4 * (i % 50), a.y))"
        )
        return self.kernel.memory_info().rss - before


def report(what, ours, theirs, unit):
    print(f"{what:58} {ours:7.1f} against {theirs:6.1f} {unit:3}  ratio {ours / theirs:.3g}", flush=True)


def sliders(bench):
    bench.run("floor")
    floor = bench.latency()
    for name in ("bowl", "regression"):
        their_first = bench.first_picture(f"interact {name}")
        their_move = bench.latency()
        their_drag = bench.slider_sweep()
        our_first = bench.first_picture(f"explorer {name}")
        report(f"{name}: first picture, against interact", our_first, their_first, "ms")
        report(f"{name}: interact, against the α slider", their_move, bench.latency(), "ms")
        report(f"{name}: start point, against slider to Label", bench.start_latency(), floor, "ms")
        drag = bench.slider_sweep()
        report(
            f"{name}: α drag ({drag['blank']} blank), against interact", drag["fps"], their_drag["fps"], "fps"
        )
        print(f"{name}: data sent {bench.bytes_sent(f'explorer {name}') / 1e3:.0f} kB")
        report(f"{name}: interact, against the scrubber", their_move, bench.latency(1), "ms")


def panels(bench):
    bench.run("explorer bowl")
    plain = bench.slider_sweep()["fps"]
    bench.run("surface")
    report("turning the surface, against α on the bowl", bench.surface_sweep()["fps"], plain, "fps")
    for name in ("surface", "explorer classes", "explorer network"):
        bench.run(name)
        report(f"{name}: α drag, against α on the bowl", bench.slider_sweep()["fps"], plain, "fps")


def first(bench):
    report(
        "first picture: 100,000 rows of a line, against 100", *map(bench.first_picture, ("many", "few")), "ms"
    )
    for name in ("network", "100,000 rows"):
        ours = bench.first_picture(f"explorer {name}", times=3)
        theirs = bench.first_picture(f"interact {name}", times=3)
        report(f"{name}: first picture, against interact", ours, theirs, "ms")


def drag(bench):
    bench.run("floor")
    print(f"slider to Label in a drag: {bench.slider_sweep()['fps']:.1f} fps")
    for name in ("bowl", "regression"):
        bench.run(f"explorer {name}")
        alpha = bench.slider_sweep()
        start = bench.start_sweep()
        report(f"{name}: start drag, against α", start["fps"], alpha["fps"], "fps")
        print(f"{name}: that drag received {start['bytes'] / 1e3:.0f} kB; messages: {start['kinds']}")


def memory(bench):
    for name in ("bowl", "regression"):
        bench.run(f"explorer {name}")
        print(f"{name}: kernel growth over 1,000 drags {bench.growth_over_drags() / 1e6:.2f} MB")


IN_STOCK_JUPYTERLAB = {"sliders": sliders, "panels": panels, "first": first, "stock-drag": drag}
IN_GDKIT_LAB = {"drag": drag, "memory": memory}


def measure(browser, folder, parts, stock):
    print("In stock JupyterLab" if stock else "Under gdkit lab", flush=True)
    with jupyterlab(folder, stock=stock) as lab, lab.open(browser, "bench.ipynb") as page:
        bench = Bench(page)
        for part in parts:
            part(bench)


def main():
    names = [*IN_STOCK_JUPYTERLAB, *IN_GDKIT_LAB]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(names)}; all by default")
    chosen = parser.parse_args().parts or names
    if not set(chosen) <= set(names):
        parser.error(f"The parts are {', '.join(names)}.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        shutil.copy(HERE / "scenes.py", folder)
        write_notebook(Path(folder) / "bench.ipynb", *CELLS.values())
        browser = launch(playwright)
        for stock, offered in [(True, IN_STOCK_JUPYTERLAB), (False, IN_GDKIT_LAB)]:
            if parts := [part for name, part in offered.items() if name in chosen]:
                measure(browser, folder, parts, stock)


if __name__ == "__main__":
    main()
