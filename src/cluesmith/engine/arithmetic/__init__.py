"""Adding counts up: the arithmetic of fish, for any genre whose rules are counts."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
