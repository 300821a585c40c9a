"""The steps of Sudoku's rungs: what each names and rests on, and then its words."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
