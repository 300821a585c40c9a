"""The commands. Each parses a request, calls the library and shows the result."""
