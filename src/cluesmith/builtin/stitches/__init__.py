"""Stitches: sew every two blocks that touch together, with as many holes as the margins say."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
