"""The studies of Stitches."""
