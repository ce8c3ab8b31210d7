"""Takes pandas's place in the site's browser test: just enough to show that a data file can be read."""

import csv


class DataFrame(list):
    attrs = {}

    def items(self):
        return []


def read_csv(path):
    with open(path, encoding="utf-8") as file:
        return DataFrame(csv.DictReader(file))
