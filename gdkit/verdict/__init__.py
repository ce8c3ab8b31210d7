"""Record a path, name its outcome, and try remedies. Whatever it says, it has evaluated."""
