"""Patterns for the lines that open these formats."""

OPEN = "#open="  # In a link to the workbench.
JSON_OPENING = r"""^[\s\x1e]*+(\[\s*+\]?\s*+$|(\[\s*+)?\{\s*+(["'“}]|\w++\s*+:|$))"""
