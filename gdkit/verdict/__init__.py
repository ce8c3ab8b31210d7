"""Measure a path, and name its outcome."""
