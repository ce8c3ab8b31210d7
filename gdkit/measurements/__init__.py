"""Data from files, and the straight line through them."""
