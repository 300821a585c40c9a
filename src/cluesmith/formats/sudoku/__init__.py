"""The formats that Sudoku programs and forums use."""
