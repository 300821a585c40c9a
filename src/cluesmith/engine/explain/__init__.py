"""From a solver's moves to steps that a person can read."""
