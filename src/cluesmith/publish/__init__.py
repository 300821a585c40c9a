"""Puzzles for people to look at: pictures, booklets and walkthroughs."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
