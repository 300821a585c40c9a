"""What a ladder is written in: constraints, rungs and their wording."""
