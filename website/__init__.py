"""Builds the workbench as a static site: `python -m website`, or `make site`."""
