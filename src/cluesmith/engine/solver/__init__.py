"""A puzzle in the kernel: propagating, searching and counting."""
