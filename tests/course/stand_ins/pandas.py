"""Takes pandas's place in the site's browser test: just enough to read a data file, and the digits."""

import csv

import numpy as np


class Series(list):
    def to_numpy(self):
        return np.array(self, dtype=np.int64)


class DataFrame(list):
    attrs = {}

    def items(self):
        return []

    def __getitem__(self, name):
        return Series(row[name] for row in self)

    def drop(self, columns):
        return Series([cell for name, cell in row.items() if name != columns] for row in self)


def read_csv(path):
    with open(path, encoding="utf-8") as file:
        return DataFrame(csv.DictReader(file))
