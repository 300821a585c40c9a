"""Our own formats: JSON Lines and text."""
