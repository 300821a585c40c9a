"""Measurements of what a clue or a rule is worth. A study's own module is imported when it runs."""
