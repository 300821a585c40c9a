"""Diagnosing a draft: what is wrong with it, and the fewest changes that repair it."""
