"""What a picture shows, and how matplotlib draws it.

Decided once, for `plot` and the explorer: geometry, terrain, palette, cost_axis and data.
For `plot` alone: framing, figures, strokes, ground, relief, cost_curves and fitted_lines.
"""
