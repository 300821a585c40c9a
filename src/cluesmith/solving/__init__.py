"""The verbs that take a puzzle as it is: solve, count, check, grade, explain and hint."""
