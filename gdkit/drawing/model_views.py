"""The three ways to show a model with its data, decided once for both renderers."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import contourpy
import numpy as np

from ..arguments import Array
from .data import Data, thinned
from .geometry import Box

SIDE_MARGIN = 0.06  # as a share of the data's width
END_MARGIN = 0.25  # above and below, where a poor line needs room
CURVE_SAMPLES = 257
GRID_SAMPLES = 25  # along each side of the plane of two features
SCATTER = 0.3  # the rows of one class are spread this far each way, so that they don't hide each other


class Group(NamedTuple):
    """Points of the data that look alike."""

    points: Array
    is_second_class: bool
    is_held_out: bool


class ModelView(ABC):
    box: Box
    title: str
    x_label: str
    y_label: str

    def __init__(self, data: Data) -> None:
        self.data = data

    def sample(self, most: int) -> Array:
        """Which rows to draw, of the training rows followed by the held-out ones."""
        m = len(self.data.y)
        return np.append(thinned(m, most), m + thinned(len(self.data.held_y), most))

    @abstractmethod
    def groups(self, most: int) -> list[Group]:
        """The points that stay still as θ changes."""

    def _grouped(self, points: Array, most: int) -> list[Group]:
        rows = self.sample(most)
        is_second = (self.data.all_y[rows] == 1) & bool(self.data.classes)
        is_held = rows >= len(self.data.y)
        groups = []
        for held in (False, True):
            for second in (False, True):
                chosen = rows[(is_second == second) & (is_held == held)]
                groups.append(Group(points[chosen], second, held))
        return [group for group in groups if len(group.points)]


class CurveView(ModelView):
    """One feature: the prediction is a curve through the data."""

    def __init__(self, data: Data) -> None:
        super().__init__(data)
        self.box = Box(*_padded(data.all_X, SIDE_MARGIN), *_padded(data.all_y, END_MARGIN))
        if data.classes:
            self.box = self.box._replace(bottom=-SIDE_MARGIN, top=1 + END_MARGIN)
        self.title = f"The fit that {data.letter} stands for"
        self.x_label = data.x_label
        self.y_label = data.y_label
        self.x = np.linspace(self.box.left, self.box.right, CURVE_SAMPLES)

    def groups(self, most: int) -> list[Group]:
        return self._grouped(np.column_stack([self.data.all_X, self.data.all_y]), most)

    def curve(self, theta: Array) -> Array:
        return np.column_stack([self.x, self.data.predict(theta, self.x[:, None])])


class BoundaryView(ModelView):
    """Two features and two classes: the boundary runs where both classes are equally likely."""

    def __init__(self, data: Data) -> None:
        super().__init__(data)
        across, up = data.all_X.T
        self.box = Box(*_padded(across, SIDE_MARGIN), *_padded(up, END_MARGIN))
        self.title = f"The boundary that {data.letter} stands for"
        self.x_label, self.y_label = data.feature_labels
        low, high = self.box.corners
        self.x, self.y = np.meshgrid(*np.linspace(low, high, GRID_SAMPLES).T)
        self.grid = np.column_stack([self.x.ravel(), self.y.ravel()])

    def groups(self, most: int) -> list[Group]:
        return self._grouped(self.data.all_X, most)

    def boundary(self, theta: Array) -> tuple[list[Array], list[Array]]:
        """The lines of the boundary, and the outlines of the second class's side of it."""
        odds = self.data.log_odds(theta, self.grid).reshape(self.x.shape)
        tracer: Any = contourpy.contour_generator(
            self.x, self.y, odds, line_type="Separate", fill_type="OuterOffset"
        )
        outlines = []
        for outline, offsets in zip(*tracer.filled(0, np.inf), strict=True):
            outlines += np.split(outline, offsets[1:-1])
        return tracer.lines(0), outlines


class PredictionView(ModelView):
    """More features than a page has axes: each row's prediction, against what was measured."""

    def __init__(self, data: Data) -> None:
        super().__init__(data)
        self.title = f"What {data.letter} predicts for each row"
        self.across = data.all_y
        if data.classes:
            self.across = data.all_y + np.random.default_rng(0).uniform(-SCATTER, SCATTER, len(data.all_y))
            self.box = Box(-0.5, 1.5, -SIDE_MARGIN, 1 + END_MARGIN)
            self.x_label = "true class"
            self.y_label = data.y_label
            self.guide = np.array([[self.box.left, 0.5], [self.box.right, 0.5]])  # where the choice flips
        else:
            self.box = Box(*_padded(data.all_y, SIDE_MARGIN), *_padded(data.all_y, END_MARGIN))
            self.x_label = f"measured {data.y_label}"
            self.y_label = f"predicted {data.y_label}"
            self.guide = np.array([[self.box.left] * 2, [self.box.right] * 2])  # a perfect fit

    def groups(self, most: int) -> list[Group]:
        return []

    def points(self, theta: Array, rows: Array) -> tuple[Array, Array]:
        """The training points among these rows, and the held-out ones."""
        points = np.column_stack([self.across[rows], self.data.predict(theta, self.data.all_X[rows])])
        is_held = rows >= len(self.data.y)
        return points[~is_held], points[is_held]


def view_of(J: Any) -> ModelView:
    data = Data(J)
    features = data.X.shape[1]
    if features == 1:
        return CurveView(data)
    if features == 2 and data.classes:
        return BoundaryView(data)
    return PredictionView(data)


def _padded(values: Array, share: float) -> tuple[float, float]:
    margin = share * np.ptp(values) or 1
    return float(values.min() - margin), float(values.max() + margin)
