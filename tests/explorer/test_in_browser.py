import json
import shutil

import numpy as np
import pytest
from numpy.testing import assert_allclose

import gdkit
from tests import browser as ui
from tests.running import all_notebooks, runnable_notebooks

BOWL = "gdkit.explore(gdkit.problems.bowl, [3, 4], [0.1, 0.25, 0.5], alpha=0.1)"
# Runs in the lesson's kernel, where Out holds what each cell displayed, and prints each explorer's path.
REPORT = """
import json
found = [shown for shown in Out.values() if hasattr(shown, "save_html")]
def until_it_leaves(terrain, run):
    points = terrain.place(run)
    return [points[terrain.box.holds(points).cumprod() > 0].tolist(), terrain.box.span.tolist()]
paths = [until_it_leaves(e._scene.map, e.run) if e._scene.steps and e._scene.map else None for e in found]
print(json.dumps(paths))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for lesson in all_notebooks():
        shutil.copy(lesson, folder)
    return folder


@pytest.fixture(scope="module")
def lab(browser, folder):
    with ui.jupyterlab(folder) as lab:
        yield lab


@pytest.fixture
def scratch(lab, browser, folder, request):
    """Runs a notebook with an explorer in each cell, and returns them."""

    def run(*cells, setup=""):
        name = f"{request.node.name}.ipynb"
        ui.write_notebook(folder / name, f"import gdkit, time\n{setup}", *cells)
        opened = lab.open(browser, name)
        page = opened.__enter__()
        request.addfinalizer(lambda: opened.__exit__(None, None, None))
        ui.command(page, "notebook:run-all-cells")
        page.locator(".gdkit-picture").nth(len(cells) - 1).wait_for()
        return page.locator(".gdkit-explorer").all()

    return run


def ask_python(page, code):
    return page.evaluate(
        """async (code) => {
            const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
            const future = kernel.requestExecute({ code });
            let text = "";
            future.onIOPub = ({ content }) => (text += content.text ?? content.evalue ?? "");
            await future.done;
            return text;
        }""",
        code,
    )


@pytest.mark.parametrize("path", runnable_notebooks())
def test_a_lesson_in_jupyterlab(lab, browser, path):
    with lab.open(browser, path.name) as page:
        ui.run_all(page, explorers=path.read_text(encoding="utf-8").count("<gdkit explorer"))
        explorers, drawn = page.locator(".gdkit-explorer").all(), []
        for explorer in explorers:
            assert ui.every_slider_moves_the_picture(explorer)
            controls = ui.sliders(explorer)
            for slider in controls:
                slider.press("Home")
            has_map = explorer.locator(".start").count() > 0
            if has_map:
                before = ui.picture(explorer)
                ui.drag_start(explorer, 0.7, 0.35)
                assert ui.picture(explorer) != before
            has_steps = explorer.get_by_role("button", name="Play").count() > 0
            if has_steps:
                assert ui.play(explorer)[-3:] == [0, 1, 2]
                controls[-1].press("End")
            drawn.append(ui.drawn_points(explorer) if has_map and has_steps else None)
        for seen, computed in zip(drawn, json.loads(ask_python(page, REPORT)), strict=True):
            if computed is not None:
                points, span = map(np.array, computed)
                n = min(len(points), 10)
                assert n > 0
                assert_allclose((seen[:n] - points[:n]) / span, 0, atol=1e-3)  # about a third of a pixel
        assert page.errors == [] and page.locator("[data-mime-type$='jupyter.stderr']").count() == 0


def test_dragging_alpha_in_lesson_3_shows_the_four_regimes(lab, browser):
    with lab.open(browser, "03_alpha_regimes.ipynb") as page:
        ui.run_all(page, explorers=2)
        explorer, seen = page.locator(".gdkit-explorer").first, {}
        ui.sliders(explorer)[0].hover()
        track = ui.sliders(explorer)[0].bounding_box()
        page.mouse.down()
        for x in np.linspace(track["x"], track["x"] + track["width"] + 10, 50):
            page.mouse.move(x, track["y"] + track["height"] / 2)
            second = ui.drawn_points(explorer)[1].round(1).tolist()
            seen[explorer.locator(".gdkit-controls .value").first.inner_text()] = (
                explorer.locator(".outcome").inner_text(),
                second,
            )
        page.mouse.up()
    assert seen["0.1"] == ("converged", [2.4, 3.2]) and seen["0.5"] == ("converged", [0, 0])
    assert seen["1"] == ("oscillating", [-3, -4]) and seen["2"] == ("diverged", [-9, -12])


def test_two_explorers_keep_apart_and_survive_a_reload(scratch):
    first, second = scratch(BOWL, BOWL)
    page, untouched = first.page, ui.picture(second)
    ui.sliders(first)[0].press("ArrowRight")
    ui.drag_start(first, 0.2, 0.8)
    moved = ui.picture(first)
    assert moved != untouched and ui.picture(second) == untouched
    ui.command(page, "docmanager:save")
    page.reload()
    page.wait_for_function("document.querySelectorAll('.gdkit-picture[data-ready=true]').length === 2")
    assert (ui.picture(first), ui.picture(second)) == (moved, untouched)
    assert ui.every_slider_moves_the_picture(first)


def test_keyboard_screen_reader_themes_and_a_narrow_window(scratch):
    (explorer,) = scratch(f"shown = {BOWL}\nshown")
    page, alpha = explorer.page, explorer.get_by_role("slider", name="learning rate α")
    alpha.press("ArrowUp")
    explorer.get_by_label("Start point").press("ArrowDown")
    points = ui.drawn_points(explorer)
    assert alpha.get_attribute("aria-valuetext") == "0.25" and 3.7 < points[0, 1] < 3.9
    assert_allclose(points[1], points[0] / 2, atol=0.01)
    assert "converged" in explorer.get_by_role("status").inner_text()

    ask_python(page, "shown.alpha, shown.start = 0.1, [-30, 40]")
    explorer.get_by_text("Start: (−30, 40)").first.wait_for()
    assert_allclose(ui.drawn_points(explorer)[:2], [(-30, 40), (-24, 32)], atol=0.1)

    ink = "getComputedStyle(document.querySelector('.gdkit-picture .title')).fill.match(/\\d+/)[0]"
    assert int(page.evaluate(ink)) < 80
    ui.command(page, "apputils:change-theme", theme="JupyterLab Dark")
    page.wait_for_function(f"{ink} > 180")
    page.locator(".gdkit-explorer.dark").wait_for()
    ui.command(page, "apputils:change-theme", theme="JupyterLab Light")
    page.set_viewport_size({"width": 700, "height": 900})
    page.wait_for_timeout(500)
    top, bottom = (svg.bounding_box() for svg in explorer.locator(".panels > svg").all())
    assert bottom["y"] >= top["y"] + top["height"] - 1 and explorer.evaluate(
        "e => e.scrollWidth <= e.clientWidth"
    )


def test_a_slow_cost_shows_progress_and_a_failing_one_shows_why(scratch):
    setup = """
def slow(w):
    time.sleep(0.001)
    return w[0] ** 2 + 3 * w[1] ** 2

def faulty(w):
    if w < -1:
        raise KeyError("<b>oops</b>")
    return w * w
"""
    faulty, slow = scratch("gdkit.explore(faulty, 2, [0.1, 0.9])", "gdkit.explore(slow, [3, 4])", setup=setup)
    assert "Preparing" in slow.locator(".progress").inner_text() and slow.locator(
        ".path"
    ).first.get_attribute("d")
    ui.sliders(slow)[0].press("End")
    slow.get_by_text("diverged").wait_for()
    assert "Preparing" in slow.locator(".progress").inner_text()  # that notch jumped the queue
    ui.sliders(faulty)[0].press("End")
    ui.settle(faulty)
    assert "KeyError: '<b>oops</b>'" in faulty.get_by_role("status").inner_text()


@pytest.mark.parametrize(
    ("alphas", "advice", "words"),
    [
        ([0.1, 0.5, 2], True, "α = 0.5 converges soonest, at step 1."),
        ([0.001, 0.002, 2], True, "No α here converges from this start; α = 0.002 does best"),
        ([2, 3], True, "No α here lowers J"),
        ([0.1, 0.5, 2], False, None),
    ],
)
def test_the_advice_names_the_best_notch(browser, tmp_path, alphas, advice, words):
    path = tmp_path / "bowl.html"
    live = gdkit.explore(gdkit.problems.bowl, [3, 4], alphas, alpha=2, advice=advice)
    live.save_html(path)
    page = ui.watched_page(browser, 1000, 700, offline=True)
    page.goto(path.as_uri())
    ui.settle(page.locator(".gdkit-explorer"))
    said = page.locator(".reason").inner_text()
    assert (
        words in said
        if advice
        else said == "after 100 steps. Its steps are growing, and they take it higher."
    )


def test_a_saved_page_works_offline(browser, tmp_path):
    path = tmp_path / "bowl.html"
    gdkit.explore(gdkit.problems.bowl, [3, 4], alpha=0.1).save_html(path)
    page = ui.watched_page(browser, 1000, 700, offline=True)
    page.goto(path.as_uri())
    explorer = page.locator(".gdkit-explorer")
    ui.settle(explorer)
    ui.sliders(explorer)[0].press("ArrowRight")
    assert_allclose(ui.drawn_points(explorer)[:2], [(3, 4), (2.1, 2.8)], atol=0.01)
    assert ui.every_slider_moves_the_picture(explorer) and "prepared start" in explorer.inner_text()
    before = ui.picture(explorer)
    ui.drag_start(explorer, 0.2, 0.2)
    assert ui.picture(explorer) != before
    ui.sliders(explorer)[-1].press("End")
    assert ui.play(explorer)[-3:] == [0, 1, 2]
    assert path.stat().st_size < 1_000_000 and page.errors == []
    assert [url for url in page.requests if not url.startswith("blob:")] == [path.as_uri()]


def test_gdkit_lab_shows_the_kernel_as_busy_only_for_a_slow_reply(scratch):
    setup = "pause = []\ndef J(w):\n    time.sleep(pause.pop() if pause else 0)\n    return w * w"
    (explorer,) = scratch("gdkit.explore(J, 2, [0.1], max_steps=3)", setup=setup)
    page = explorer.page
    listen = """() => {
        window.heard = [];
        window.note ??= (_, { content }) => heard.push(content.execution_state);
        jupyterapp.shell.currentWidget.sessionContext.session.kernel.iopubMessage.connect(note);
    }"""
    ui.settle(explorer)
    page.evaluate(listen)
    ui.drag_start(explorer, 0.3, 0.5)
    heard = page.evaluate("heard")
    assert heard.count("busy") < heard.count("idle")
    ask_python(page, "pause.append(1)")
    page.evaluate(listen)
    ui.drag_start(explorer, 0.6, 0.5)
    assert "busy" in page.evaluate("heard")
    ui.wait_for_kernel(page)


def test_live_coding_in_presentation_mode(scratch):
    (explorer,) = scratch(BOWL)
    for name in ["application:toggle-mode", "application:toggle-presentation-mode"]:
        ui.command(explorer.page, name)
    assert explorer.page.locator(".jp-mod-presentationMode").count() == 1
    assert ui.every_slider_moves_the_picture(explorer)
    ui.sliders(explorer)[-1].press("End")
    ui.drag_start(explorer, 0.25, 0.75)
    assert (ui.drawn_points(explorer)[0] < -2).all()


def test_a_setting_of_the_cost_changes_the_ground(scratch):
    (explorer,) = scratch(
        'gdkit.explore(ravine, [-4, 2], [0.04], alpha=0.04, settings={"narrowness": [1, 20]})',
        setup="def ravine(w, narrowness=20): return (w[0] ** 2 + narrowness * w[1] ** 2) / 2",
    )
    contour = explorer.locator("svg .contour").first
    ui.settle(explorer)
    narrow = contour.get_attribute("d")
    ui.sliders(explorer)[0].press("Home")
    ui.drag_start(explorer, 0.8, 0.8)
    first, second = ui.drawn_points(explorer)[:2]
    assert first[0] > 0 and contour.get_attribute("d") != narrow
    assert_allclose(second, first * 0.96, atol=0.03)
    ui.sliders(explorer)[0].press("End")
    assert_allclose(ui.drawn_points(explorer)[1], first * [0.96, 0.2], atol=0.03)
    assert contour.get_attribute("d") == narrow


def test_the_number_beside_a_slider_takes_no_typing_and_python_follows_the_slider(scratch):
    (explorer,) = scratch(f"shown = {BOWL}\nshown")
    value = explorer.locator(".gdkit-controls .value").first
    value.dblclick()
    explorer.page.keyboard.insert_text("2")
    assert (
        value.inner_text() == "0.1" and "converged in 62 steps" in explorer.get_by_role("status").inner_text()
    )
    ui.sliders(explorer)[0].press("End")
    ui.sliders(explorer)[0].press("Escape")
    assert value.inner_text() == "0.5" and ask_python(explorer.page, "print(shown.alpha)") == "0.5\n"


def test_a_lesson_reloaded_part_way_shows_only_the_picture_and_its_help(lab, browser, folder):
    shutil.copy(all_notebooks()[2], folder / "part way.ipynb")
    with lab.open(browser, "part way.ipynb") as page:
        page.locator(".jp-Cell").first.click()
        while not page.locator(".gdkit-explorer").count():
            page.keyboard.press("Shift+Enter")
            page.wait_for_timeout(300)
            ui.wait_for_kernel(page)
        ui.sliders(page.locator(".gdkit-explorer"))[0].press("ArrowRight")
        with page.expect_response(lambda reply: reply.request.method == "PUT" and "contents" in reply.url):
            page.keyboard.press("Control+s")
        page.wait_for_timeout(500)
        page.reload()
        picture = page.get_by_alt_text("To use its sliders").first
        picture.wait_for()
        cell = page.locator(".jp-Cell", has=picture).first
        assert cell.locator(".jp-OutputArea").inner_text().strip() == ""
        ui.wait_for_kernel(page)


def test_a_race_shows_where_newtons_method_stopped_and_tells_seven_racers_apart(browser, tmp_path):
    rules = [gdkit.optimizers.newton] + [gdkit.optimizers.adam] * 6
    gdkit.explore(gdkit.problems.himmelblau, [0, 0], [1], optimizer=rules, max_steps=9).save_html(
        tmp_path / "a.html"
    )
    page = ui.watched_page(browser, 1000, 700)
    page.goto((tmp_path / "a.html").as_uri())
    assert page.get_by_text("as it does at a maximum").bounding_box()["width"] > 200
    looks = "paths => paths.map(p => getComputedStyle(p)).map(style => style.stroke + style.strokeDasharray)"
    assert len(set(page.locator(".swatch path").evaluate_all(looks))) == 7


@pytest.mark.parametrize("width", [700, 830, 1000])
def test_the_rows_of_a_race_hold_still_as_the_steps_go_by(browser, tmp_path, width):
    x = np.linspace(-1, 1, 40)
    J = gdkit.MeanSquaredError(np.column_stack([x, x**2, x**3]), np.sin(3 * x))
    rules = {"SGD": gdkit.optimizers.plain, "Adam": gdkit.optimizers.adam}
    gdkit.explore(J, np.zeros(4), [0.1], optimizer=rules, batch=8, max_steps=40).save_html(
        tmp_path / "a.html"
    )
    page = ui.watched_page(browser, width, 700, offline=True)
    page.goto((tmp_path / "a.html").as_uri())
    explorer = page.locator(".gdkit-explorer")
    heights = set()
    for _ in range(40):
        ui.sliders(explorer)[-1].press("ArrowLeft")
        heights.add(explorer.locator(".row").first.bounding_box()["height"])
    assert len(heights) == 1 and page.errors == []


def test_a_progress_line_leaves_nothing_behind(scratch):
    setup = "def J(w):\n    time.sleep(0.1)\n    return w * w"
    slow = "gdkit.descend(J, 1, 0.01, grad=lambda w: 2 * w, max_steps=30)"
    (explorer,) = scratch(f"{slow}\ngdkit.explore(gdkit.problems.bowl, [3, 4], [0.1])", setup=setup)
    outputs = explorer.page.locator(".jp-OutputArea")
    assert "interrupt" not in "".join(outputs.all_inner_texts())
    assert outputs.locator("[data-mime-type$=stderr]").count() == 0
