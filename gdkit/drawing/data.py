"""A model over its data, decided once for both renderers. Any cost will do, if it has these attributes:

    J.X                  one column of numbers, or a table with a column for each feature
    J.y                  one number for each row
    J.predict(theta, X)  one prediction for each row of an X that is laid out as J.X is

docs/api.md lists the optional ones, under "Costs".
"""

import inspect
from typing import Any

import numpy as np

from ..arguments import Array, Function
from ..formats import letter_of
from ..models.columns import complete, held_out_data, one_for_each_row
from .geometry import Box, contours_of, outlines

SUREST = 1e-15  # a probability is kept this far from 0 and 1, so that its odds are finite
SIDE_MARGIN = 0.06  # as a share of the data's width
END_MARGIN = 0.25  # above and below, where a poor line needs room
CURVE_SAMPLES = 257
GRID_SAMPLES = 25  # along each side of the plane of two features
EDGE_SAMPLES = 9  # between two points of that grid, where the boundary passes between them
SCATTER = 0.3  # the rows of one class are spread this far each way, so that they don't hide each other

Kind = tuple[bool, bool]  # of a point: whether it is of the second class, and whether it is held out
Shapes = dict[str, list[Array]]  # the lines of the "fit", and any outlines of the second class's "side"


def has_data(J: Any) -> bool:
    if not all(hasattr(J, name) for name in ("X", "y", "predict")):
        return False
    try:
        inspect.signature(J.predict).bind("theta", "X")
    except TypeError:  # some other predict, such as scikit-learn's predict(X)
        return False
    return True


class Data:
    """What J offers, checked, and with a default for whatever is optional."""

    def __init__(self, J: Any) -> None:
        features, target = complete(J.X, J.y)
        self.J = J
        self.X = features.values
        self.y = target.values.ravel()
        self.letter = letter_of(J)
        self.is_flat = np.ndim(J.X) == 1
        self.x_label = getattr(J, "x_label", features.label("x"))
        self.y_label = getattr(J, "y_label", target.label("y"))
        self.feature_labels = getattr(J, "feature_labels", features.labels)
        self.classes = [str(name) for name in getattr(J, "classes", ())]
        held_X, held_y = self.X[:0], self.y[:0]
        if getattr(J, "held_out", None) is not None:
            held_X, held_y = held_out_data(J.held_out, features)
        self.held_count = len(held_y)
        self.all_X = np.vstack([self.X, held_X])
        self.all_y = np.append(self.y, held_y)
        if self.classes and (len(self.classes) != 2 or not np.isin(self.all_y, (0, 1)).all()):
            raise ValueError(
                "J.classes must be two names, and J.y must hold 0 for the first, 1 for the other."
            )

    def predict(self, theta: Array, X: Array) -> Array:
        return self._ask(self.J.predict, theta, X)

    def log_odds(self, theta: Array, X: Array) -> Array:
        """Positive where the second class is the likelier."""
        if hasattr(self.J, "log_odds"):
            return self._ask(self.J.log_odds, theta, X)
        p = self.predict(theta, X).clip(SUREST, 1 - SUREST)
        return np.log(p / (1 - p))

    def _ask(self, function: Function, theta: Array, X: Array) -> Array:
        given = X[:, 0] if self.is_flat else X
        try:
            with np.errstate(all="ignore"):
                values = function(theta.copy(), given.copy())
        except ArithmeticError:  # math.exp overflows where np.exp gives inf
            return np.full(len(X), np.nan)
        return one_for_each_row(values, len(X), "J.predict")

    def sample(self, most: int) -> tuple[Array, Array]:
        """Which of all the rows to draw: some training rows, and some held-out ones."""
        m = len(self.y)
        return thinned(m, most), m + thinned(self.held_count, most)


class ModelView:
    """One of the three ways to show a model. `places` has a point for each row, and sets the box."""

    def __init__(self, data: Data, places: Array, title: str, *axis_names: str) -> None:
        self.data = data
        self.places = places
        self.title = title
        self.axis_names = axis_names
        # A few training rows among many others must stand out. With classes, colour has another job.
        self.is_outnumbered = data.held_count > len(data.y) and not data.classes
        across, up = places.T
        self.box = Box(*_padded(across, SIDE_MARGIN), *_padded(up, END_MARGIN))

    def groups(self, most: int) -> dict[Kind, Array]:
        """The points that stay still as θ changes. The training rows come last, so that they lie on top."""
        groups = {}
        training, held_out = self.data.sample(most)
        for is_held, rows in ((True, held_out), (False, training)):
            is_second = (self.data.all_y[rows] == 1) & bool(self.data.classes)
            groups[False, is_held] = self.places[rows[~is_second]]
            groups[True, is_held] = self.places[rows[is_second]]
        return {kind: points for kind, points in groups.items() if len(points)}

    def key(self) -> dict[Kind, str]:
        """What to call the kinds of point that need a name."""
        classes = [] if isinstance(self, PredictionView) else self.data.classes  # its axis names them
        key = {(bool(i), False): name for i, name in enumerate(classes)}
        if self.data.held_count:
            key.setdefault((False, False), "training")
            key[False, True] = "validation"
        return key


class CurveView(ModelView):
    """One feature: the prediction is a curve through the data."""

    def __init__(self, data: Data) -> None:
        places = np.column_stack([data.all_X, data.all_y])
        super().__init__(data, places, f"The fit that {data.letter} stands for", data.x_label, data.y_label)
        self.x = np.linspace(self.box.left, self.box.right, CURVE_SAMPLES)

    def shapes(self, theta: Array) -> Shapes:
        return {"fit": [np.column_stack([self.x, self.data.predict(theta, self.x[:, None])])]}


class BoundaryView(ModelView):
    """Two features and two classes: the boundary runs where both classes are equally likely."""

    def __init__(self, data: Data) -> None:
        super().__init__(data, data.all_X, "The decision boundary", *data.feature_labels)
        low, high = self.box.corners
        self.x, self.y = np.meshgrid(*np.linspace(low, high, GRID_SAMPLES).T)
        self.grid = np.column_stack([self.x.ravel(), self.y.ravel()])

    def shapes(self, theta: Array) -> Shapes:
        odds = self.data.log_odds(theta, self.grid).reshape(self.x.shape)
        tracer = contours_of(self.x, self.y, odds)
        traced = {"side": outlines(tracer, 0, np.inf), "fit": tracer.lines(0)}
        return {style: [self._refined(theta, line) for line in lines] for style, lines in traced.items()}

    def _refined(self, theta: Array, line: Array) -> Array:
        """Move each point to where the odds do cross 0, on its edge of the grid.

        The tracer assumes that they change steadily along the edge. A saturated network's odds jump,
        and its boundary would be drawn as stairs.
        """
        cells = GRID_SAMPLES - 1
        in_cells = (cells * self.box.to_unit(line)).round(9)  # a point on a grid line must be exactly on it
        edges = self.box.from_unit(np.linspace(np.floor(in_cells), np.ceil(in_cells), EDGE_SAMPLES) / cells)
        odds = self.data.log_odds(theta, edges.reshape(-1, 2)).reshape(EDGE_SAMPLES, -1)

        crosses = np.diff(odds > 0, axis=0) & np.isfinite(odds[:-1]) & np.isfinite(odds[1:])
        sample, point = crosses.nonzero()
        before, after = odds[sample, point, None], odds[sample + 1, point, None]
        share = before / (before - after)
        refined = line.copy()
        refined[point] = (1 - share) * edges[sample, point] + share * edges[sample + 1, point]
        return refined


class PredictionView(ModelView):
    """More features than a page has axes: each row's prediction, against what was measured."""

    def __init__(self, data: Data) -> None:
        across = data.all_y
        axis_names = f"measured {data.y_label}", f"predicted {data.y_label}"
        if data.classes:
            across = across + np.random.default_rng(0).uniform(-SCATTER, SCATTER, len(across))
            axis_names = "true class", data.y_label
        places = np.column_stack([across, data.all_y])
        super().__init__(data, places, f"What {data.letter} predicts for each row", *axis_names)
        ends = self.box[:2]
        # The line where the choice of class flips, or else that of a perfect fit.
        self.guide = np.column_stack([ends, (0.5, 0.5) if data.classes else ends])

    def groups(self, most: int) -> dict[Kind, Array]:
        return {}

    def points(self, theta: Array, samples: tuple[Array, Array]) -> list[Array]:
        """The training points and the held-out ones, for the rows that `Data.sample` chose."""
        rows = np.concatenate(samples)
        points = np.column_stack([self.places[rows, 0], self.data.predict(theta, self.data.all_X[rows])])
        return np.split(points, [len(samples[0])])


View = CurveView | BoundaryView | PredictionView


def view_of(J: Function) -> View:
    data = Data(J)
    features = data.X.shape[1]
    if features == 1:
        return CurveView(data)
    if features == 2 and data.classes:
        return BoundaryView(data)
    return PredictionView(data)


def _padded(values: Array, share: float) -> tuple[float, float]:
    margin = share * np.ptp(values) or 1
    return values.min() - margin, values.max() + margin


def thinned(m: int, most: int = 1000) -> np.ndarray:
    """Which of m rows to draw. More dots would add time and hide each other."""
    if m <= most:
        return np.arange(m)
    return np.random.default_rng(0).choice(m, most, replace=False)
