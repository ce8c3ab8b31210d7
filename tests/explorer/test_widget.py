"""What the explorer and the upload button send to a notebook program. CI runs these on ipywidgets 7.7 too."""

import json
import zlib

import ipywidgets
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output

import gdkit
from gdkit.measurements.playground import Upload

VIEW = "application/vnd.jupyter.widget-view+json"


@pytest.fixture
def ui():
    return gdkit.explore(gdkit.problems.bowl, [3, 4], [0.1, 0.25], alpha=0.1)


@pytest.fixture
def shown():
    """The outputs of displaying a widget."""
    InteractiveShell.instance()

    def outputs(widget):
        with capture_output() as captured:
            display(widget)
        return [output.data for output in captured.outputs]

    yield outputs
    InteractiveShell.clear_instance()


def test_it_is_displayed_as_one_widget_that_any_manager_knows(ui, shown):
    assert isinstance(ui, ipywidgets.DOMWidget) and shown(ui)[0][VIEW]["model_id"] == ui.model_id
    parts = [value for value in ui.get_state().values() if str(value).startswith("IPY_MODEL_")]
    assert parts == [f"IPY_MODEL_{ui.layout.model_id}"]


def test_the_upload_button_is_displayed(shown):
    assert VIEW in shown(Upload())[0]


def test_it_answers_the_browser(ui, monkeypatch):
    sent = []
    monkeypatch.setattr(ui, "send", lambda reply, buffers=(): sent.append((reply, buffers)))
    ui.set_state({"key": "1"})
    ui._handle_custom_msg({"from": 7, "want": ["1"], "drag": [0.5, 0.75], "step": 1}, [])
    ui._handle_custom_msg({"from": 7, "want": ["1"]}, [])
    (dragged, _), (_, (frames,)) = sent
    assert ui.alpha == 0.25 and ui.start[0] == pytest.approx(0, abs=0.1) and ui.start[1] > 2
    readouts = json.loads(zlib.decompress(frames))["1"]["rows"][0]["readouts"]
    assert dragged["dragged"]["rows"][0]["readouts"] == readouts[1:2]
