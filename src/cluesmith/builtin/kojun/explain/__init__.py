"""The steps of Kojun, a file for each rung. Those of `once` are the engine's."""
