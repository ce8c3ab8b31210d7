"""Three students take the whole course on a JupyterHub on loopback. Run: python -m benchmarks.hub

It needs jupyterhub in this environment, and configurable-http-proxy (from npm) on PATH.
"""

import os
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from gdkit.course.notebooks import lessons
from tests import browser as ui

STUDENTS = ["student1", "student2", "student3"]


def megabytes(hub, home):
    """What one student's processes hold, with shared pages split between those who share them (PSS)."""
    own = [
        p for p in psutil.Process(hub.pid).children(recursive=True) if p.environ().get("HOME") == str(home)
    ]
    return sum(p.memory_full_info().pss for p in own) / 1e6


def take_course(hub, pages, url, folder):
    for number, lesson in enumerate(lessons(), start=1):
        for name, page in pages.items():
            page.goto(f"{url}/user/{name}/lab/workspaces/{number}/tree/gdkit/{lesson.name}")
            ui.wait_for_kernel(page)
            ui.run_all(page, explorers=lesson.read_text(encoding="utf-8").count("<gdkit explorer"))
            explorer = page.locator(".gdkit-explorer").last
            before = ui.picture(explorer)
            ui.drag_start(explorer, 0.3, 0.3)
            assert ui.picture(explorer) != before and ui.every_slider_moves_the_picture(explorer)
            assert not page.locator("[data-mime-type$='jupyter.stderr']").count()
            ui.command(page, "docmanager:save")
            page.goto("about:blank")  # the kernel lives on, as it does when a student closes a tab
        print(
            f"{number} lessons running:",
            *(f"{megabytes(hub, folder / name):.0f} MB" for name in pages),
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder, password, (port, inner, api) = (
            Path(scratch),
            secrets.token_hex(8),
            (ui.free_port() for _ in range(3)),
        )
        url = f"http://127.0.0.1:{port}"
        ui.write_settings(folder / "settings")
        config = Path(__file__).with_name("jupyterhub_config.py").read_text()
        (folder / "jupyterhub_config.py").write_text(f"""{config}
c.JupyterHub.bind_url, c.JupyterHub.hub_port = "{url}", {inner}
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{api}"
c.JupyterHub.authenticator_class, c.JupyterHub.spawner_class = "dummy", "simple"
c.Authenticator.allowed_users, c.DummyAuthenticator.password = {set(STUDENTS)}, "{password}"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.args = ["--allow-root", "--LabApp.expose_app_in_browser=True"]
c.Spawner.args += ["--LabApp.extension_manager=readonly", "--log-level=ERROR"]
c.ConfigurableHTTPProxy.log_level = "error"
c.Spawner.environment["JUPYTERLAB_SETTINGS_DIR"] = "{folder}/settings"
""")
        env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        hub = subprocess.Popen([sys.executable, "-m", "jupyterhub", "--log-level=ERROR"], cwd=folder, env=env)
        try:
            ui.wait_for_server(f"{url}/hub/login")
            browser = ui.launch(playwright)
            pages = {name: ui.watched_page(browser, 1280, 900) for name in STUDENTS}
            for name, page in pages.items():
                page.goto(f"{url}/hub/login")
                page.fill("[name=username]", name)
                page.fill("[name=password]", password)
                page.keyboard.press("Enter")
                ui.wait_for_kernel(page)
            take_course(hub, pages, url, folder)
        finally:
            hub.terminate()
            hub.wait(120)
