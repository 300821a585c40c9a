"""The arithmetic of fish. `sides` serves a board of any size, and the rest only 9x9."""
