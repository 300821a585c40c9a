"""Puzzles for people to look at: pictures, booklets and walkthroughs."""
