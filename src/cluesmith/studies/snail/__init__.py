"""The studies of Snail."""
