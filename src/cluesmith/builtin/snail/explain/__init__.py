"""The reasons of Snail's steps: a file for each rung, and what those share."""
