"""Results as text for a person, and the files that commands write."""
