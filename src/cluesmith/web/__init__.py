"""The workbench: a page that shows the server's drawings, and the verbs that it asks for."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
