"""A real JupyterLab on loopback, and a real Chromium to drive it. The benchmarks use these too."""

import contextlib
import json
import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import nbformat
import numpy as np

from gdkit.course import chromium

SETTINGS = {
    # Draw every cell, not just those on screen, so that a test can find them all.
    "notebook-extension/tracker": '{"windowingMode": "none"}',
    "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
}
KERNEL_IS_IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium.find(), args=chromium.QUIET)


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def watched_page(browser, width, height, **options):
    """A page that collects its console's errors and its requests."""
    page = browser.new_page(viewport={"width": width, "height": height}, **options)
    page.set_default_timeout(90_000)
    page.errors, page.requests = [], []
    page.on("pageerror", lambda error: page.errors.append(str(error)))

    def note(message):
        # The site extra's kernel complains in any JupyterLab but JupyterLite, even when it is disabled.
        if message.type == "error" and "/lab/extensions/@jupyterlite/" not in message.text:
            page.errors.append(message.text)

    page.on("console", note)
    page.on("request", lambda request: page.requests.append(request.url))
    return page


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def write_settings(folder):
    for name, text in SETTINGS.items():
        path = folder / f"@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(text)


def leave_out_extras(folder):
    """The instructors' extras bring extensions that a student's JupyterLab doesn't have."""
    extras = ["@jupyter/nbgrader", "@jupyter-notebook/lab-extension", "@jupyterlite/pyodide-kernel-extension"]
    path = folder / "labconfig/page_config.json"
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps({"disabledExtensions": dict.fromkeys(extras, True)}))


def wait_for_server(url):
    for _ in range(300):
        with contextlib.suppress(OSError):
            return urllib.request.urlopen(url).close()
        time.sleep(0.2)
    raise RuntimeError(f"Nothing answered at {url}")


@contextlib.contextmanager
def jupyterlab(folder, stock=False, python=sys.executable):
    """Serve `folder` as `gdkit lab` does, or as plain `jupyter lab` does. Yields a Lab."""
    port, token = free_port(), secrets.token_hex(8)
    with tempfile.TemporaryDirectory() as home:
        write_settings(Path(home) / "settings")
        leave_out_extras(Path(home) / "config")
        private = {"JUPYTER_CONFIG_DIR": "config"}
        private |= {"JUPYTERLAB_SETTINGS_DIR": "settings", "JUPYTERLAB_WORKSPACES_DIR": "workspaces"}
        private |= {"JUPYTER_RUNTIME_DIR": "runtime", "JUPYTER_DATA_DIR": "data", "IPYTHONDIR": "ipython"}
        command = [python, "-m", *(["jupyterlab"] if stock else ["gdkit", "lab"]), str(folder)]
        command += ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
        command += [f"--IdentityProvider.token={token}", "--LabApp.expose_app_in_browser=True"]
        command += ["--LabApp.extension_manager=readonly", "--log-level=ERROR"]
        env = os.environ | {name: f"{home}/{place}" for name, place in private.items()}
        server = subprocess.Popen(command, env=env, cwd=folder)
        lab = Lab(f"http://127.0.0.1:{port}", token)
        try:
            wait_for_server(f"{lab.url}/api/status?token={token}")
            yield lab
        finally:
            server.terminate()
            server.wait(60)


class Lab:
    def __init__(self, url, token):
        self.url, self.token = url, token

    @contextlib.contextmanager
    def open(self, browser, name, width=1280, height=900, **options):
        """A page with the notebook open and its kernel idle."""
        page = watched_page(browser, width, height, **options)
        page.goto(f"{self.url}/lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self.token}")
        wait_for_kernel(page)
        try:
            yield page
        finally:
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            page.close()


def wait_for_kernel(page):
    page.wait_for_function(KERNEL_IS_IDLE)


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
    )


def run_all(page, explorers):
    command(page, "notebook:run-all-cells")
    page.wait_for_function(
        "n => document.querySelectorAll('.gdkit-picture[data-ready=true]').length === n", arg=explorers
    )


def settle(explorer):
    """Wait until the picture shows what the controls say."""
    explorer.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    explorer.locator(".gdkit-picture[data-ready=true]").wait_for()


def picture(explorer):
    settle(explorer)
    return explorer.locator(".marks path").evaluate_all("paths => paths.map(p => p.getAttribute('d')).join()")


def sliders(explorer):
    return explorer.locator("input[type=range]").all()


def every_slider_moves_the_picture(explorer):
    for slider in sliders(explorer):
        slider.press("Home")
        before = picture(explorer)
        slider.press("End")
        slider.press("ArrowLeft")
        if picture(explorer) == before:
            return False
    return True


def drawn_points(explorer, style=".path.run0"):
    """The path in the first panel, read off against the axes' labels as a person would read it."""
    settle(explorer)
    svg = explorer.locator("svg").first
    pixels = np.array(
        re.findall(r"[ML]([-\d.]+),([-\d.]+)", svg.locator(style).get_attribute("d")), dtype=float
    )
    columns = []
    for i, axis in enumerate("xy"):
        script = f"ticks => ticks.map(t => [t.getAttribute('{axis}'), t.textContent.replace('−', '-')])"
        at, values = np.array(svg.locator(f".{axis}-tick").evaluate_all(script), dtype=float).T
        columns.append(np.polyval(np.polyfit(at, values, 1), pixels[:, i]))
    return np.column_stack(columns)


def drag_start(explorer, across, down):
    explorer.locator(".start").hover()
    area, mouse = explorer.locator("svg rect").first.bounding_box(), explorer.page.mouse
    mouse.down()
    mouse.move(area["x"] + across * area["width"], area["y"] + down * area["height"], steps=5)
    mouse.up()
    settle(explorer)


def play(explorer):
    """Press Play, and again at step 2. Returns the steps that were shown."""
    return explorer.evaluate(
        """async (explorer) => {
            const button = explorer.querySelector(".gdkit-controls button"), seen = [];
            const step = () => Number(explorer.querySelector(".readout").textContent.split(" ")[1]);
            await new Promise((done) => {
                new MutationObserver(() => {
                    if (step() !== seen.at(-1)) seen.push(step());
                    if (seen.at(-1) === 2) done();
                }).observe(explorer, { subtree: true, childList: true, attributes: true });
                setTimeout(done, 20000);
                button.click();
            });
            button.click();
            return seen;
        }"""
    )
