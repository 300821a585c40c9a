"""A puzzle, its fields and its values."""
