"""The genres that ship with cluesmith. Each registers through the entry point, as any other."""
