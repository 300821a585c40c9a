"""The formats that Sudoku programs and forums use, which hold no other genre."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
