"""The studies of Kojun."""
