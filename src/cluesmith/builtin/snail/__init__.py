"""Snail: each digit once in every row and column, counting up along a winding path."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
