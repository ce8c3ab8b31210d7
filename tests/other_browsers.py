"""WebKit and Firefox on a virtual screen. Playwright drives only its own builds, so Selenium drives these."""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import ImageGrab
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

WIDTH, HEIGHT = 1024, 768  # WebKit's window. It is narrower than a slide, which is therefore scaled.
PATIENCE_SECONDS = 120
FETCHED = Path(__file__).parents[1] / ".cache/geckodriver/bin"  # by .ci/run


def program(*names):
    for name in names:
        if found := shutil.which(name) or shutil.which(name, path=FETCHED):
            return found
    pytest.skip(f"{names[0]} is missing. On Debian, .ci/run installs it.")


def require_no_network():
    if any(card.isup for name, card in psutil.net_if_stats().items() if name != "lo"):
        pytest.skip("these browsers must be off the network: put `bash .ci/offline` before the command")


@contextlib.contextmanager
def virtual_screen():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"  # it prints its number once it is ready
        finally:
            server.terminate()


def webkit(env):
    if os.geteuid() == 0:  # its sandbox won't start as root
        env = env | {"WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1"}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options=options, service=service)


def firefox(env):
    service = webdriver.FirefoxService(program("geckodriver"), env=env)
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    for argument in ["-width", WIDTH, "-height", HEIGHT]:
        options.add_argument(str(argument))
    return webdriver.Firefox(options=options, service=service)


@contextlib.contextmanager
def opened(engine, home):
    """Yields a Window of `webkit` or `firefox`, which keeps its files in `home`."""
    require_no_network()
    with virtual_screen() as screen:
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": screen, "LANG": "C.UTF-8"}
        with engine(env) as driver:
            driver.set_script_timeout(PATIENCE_SECONDS)
            yield Window(driver, screen)


class Window:
    def __init__(self, driver, screen):
        self.driver, self.screen = driver, screen

    def ask(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def wait_for(self, expression):
        return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1).until(
            lambda _: self.ask(expression), f"Still false: {expression}"
        )

    def wait_for_paint(self):
        self.ask("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def find(self, selector):
        return self.wait_for(f"document.querySelector(`{selector}`)")

    def middle(self, selector):
        box = self.ask(f"document.querySelector(`{selector}`).getBoundingClientRect().toJSON()")
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]).round()

    def drag(self, start, end):
        actions = webdriver.ActionChains(self.driver, duration=0)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*start).pointer_down()
        for place in np.linspace(start, end, 4)[1:]:
            pointer.move_to_location(*place)
        pointer.pointer_up()
        actions.perform()

    def photograph(self, path):
        self.wait_for_paint()
        ImageGrab.grab(xdisplay=self.screen).save(path)  # WebKit's own screenshot can hang
