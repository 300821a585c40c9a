"""Links that open a board for solving in Penpa+ (github.com/swaroopg92/penpa-edit, 3.2.3)."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
