"""Other people's formats that hold several genres. Each genre's `codecs` say how it fits them."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
