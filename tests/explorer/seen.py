"""The rule for every cost panel: the run on show can be seen. The panel is read by its ticks."""

import re

import numpy as np

from gdkit.explorer.cost_panel import CostPanel
from gdkit.explorer.panel import BOTTOM, HEIGHT, LEFT, TOP

FAIR_SHARE = 0.24
PIXEL = 0.6


def ticks_of(svg, axis):
    found = re.findall(r'<text class="[xy]-tick" x="([\d.]+)" y="([\d.]+)">(.*?)</text>', svg)
    return [(float(tick[axis]), float(tick[2].replace("−", "-").removeprefix("≤"))) for tick in found]


def places(values, ticks, log=False):
    """Where the ticks say that these values belong."""
    at, marked = np.transpose([tick for tick in ticks if not log or tick[1] > 0])
    assert len(at) >= 2
    with np.errstate(all="ignore"):
        heights, marked = (np.log10(values), np.log10(marked)) if log else (values, marked)
        found = at[0] + (heights - marked[0]) * (at[-1] - at[0]) / (marked[-1] - marked[0])
    zero = [pixel for pixel, value in ticks if value == 0]
    return np.where(values > 0, found, zero[0] if zero else np.nan) if log else found


def spot(piece):
    found = re.findall(r"[ML]([-\d.]+),([-\d.]+)", piece)
    return np.array(found[-1], dtype=float) if found else None


def assert_the_runs_can_be_seen(scene, key):
    panel = scene.ground(key).panels[-1]
    if not isinstance(panel, CostPanel):
        return
    frame, runs = scene.frame(key), list(scene.attempts(key).values())
    across, up = (ticks_of(svg, axis) for axis, svg in enumerate(frame["axes"]))
    marks = [mark for mark in frame["marks"] if mark["panel"] == len(scene.shown) - 1]
    drawn, changes = [], []
    for i, run in enumerate(runs):
        mine = {mark["style"]: mark["pieces"] for mark in marks if mark["run"] == i}
        times = run.epochs if panel.x_label == "epoch" else np.arange(run.steps + 1)
        for kind, costs in (("", run.training_costs), ("held-", run.held_out_costs)):
            if costs is None:
                continue
            true = np.column_stack([places(times, across), places(costs - panel.least, up, panel.log)])
            dots = [spot(piece) for piece in mine[f"{kind}now"]]
            is_drawn = np.array([dot is not None for dot in dots])
            if run.outcome != "diverged":
                assert is_drawn.all(), key
            elif all(other.outcome == "diverged" for other in runs):
                assert is_drawn[:3].all(), key
            assert is_drawn[0], key
            assert abs(np.array([dot for dot in dots if dot is not None]) - true[is_drawn]).max() < PIXEL, key
            assert sum(map(bool, mine[f"heads {kind}"])) <= 1, key
            drawn += [at for at in map(spot, mine[f"{kind}now"] + mine[f"{kind}path"]) if at is not None]
            changes.append(np.ptp(costs) > 1e-5 * abs(costs[0] - panel.low))
    low, high = np.min(drawn, axis=0), np.max(drawn, axis=0)
    assert low[0] >= LEFT and high[0] <= LEFT + panel.width and low[1] >= TOP and high[1] <= BOTTOM, key
    if any(run.steps for run in runs):
        assert high[0] - low[0] >= FAIR_SHARE * panel.width, key
    if any(changes):  # a level line has no height to show
        assert high[1] - low[1] >= FAIR_SHARE * HEIGHT, key
