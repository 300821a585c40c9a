"""The steps of Stitches: what each names, what it rests on, and its words."""
