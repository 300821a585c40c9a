"""The studies of Sudoku."""
