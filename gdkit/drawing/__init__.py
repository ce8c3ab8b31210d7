"""What a picture shows, and how matplotlib draws it.

Decided once, for `plot` and the explorer: geometry, terrain, palette and data.
Drawn with matplotlib: figures, maps, cost_curves and fitted_lines.
"""
