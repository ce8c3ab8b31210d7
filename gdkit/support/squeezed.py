"""The fast form of a straight line's mean squared error."""

import numpy as np

from .arguments import Array


class SqueezedErrors:
    """The errors of a line are A θ − b, with a row for each measurement.

    A rotation (QR) squeezes those m rows into a few with the same mean square, so that a step takes no
    longer on a million rows than on ten.
    """

    def __init__(self, X: Array, y: Array) -> None:
        # Taking the means out first keeps every digit when the data are far from zero, as years are.
        data = np.array([*X.T, y]).T  # each column in one piece, for quick sums
        means = data.mean(axis=0)
        data -= means
        drift = data.mean(axis=0)  # what rounding left in the means
        data -= drift
        spread = np.linalg.qr(data, mode="r") / np.sqrt(len(data))
        rows = np.block([[1, means + drift], [np.zeros((len(spread), 1)), spread]])
        self.A = rows[:, :-1].copy()
        self.b = rows[:, -1].copy()

    def cost(self, theta: Array) -> float:
        errors = self.A.dot(theta) - self.b
        return float(errors.dot(errors)) / 2

    def grad(self, theta: Array) -> Array:
        errors = self.A.dot(theta) - self.b
        return errors.dot(self.A)

    def hessian(self, penalty: float) -> Array:
        A, _ = self._with_ridge(penalty)
        return A.T @ A

    def minimum(self, penalty: float) -> Array:
        A, b = self._with_ridge(penalty)
        sizes = np.linalg.norm(A, axis=0)  # columns of one size lose the fewest digits
        sizes[sizes == 0] = 1
        return np.linalg.lstsq(A / sizes, b, rcond=None)[0] / sizes

    def _with_ridge(self, penalty: float) -> tuple[Array, Array]:
        """A ridge penalty is one more error for each slope: √λ θⱼ − 0."""
        if penalty == 0:
            return self.A, self.b
        extra = np.sqrt(penalty) * np.eye(self.A.shape[1])[1:]
        return np.vstack([self.A, extra]), np.append(self.b, np.zeros(len(extra)))
