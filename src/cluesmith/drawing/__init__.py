"""The shapes that a genre draws its boards with, once, for the terminal, paper and the browser."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
