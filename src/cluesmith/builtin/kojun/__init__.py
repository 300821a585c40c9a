"""Kojun: fill each region with 1 to k, larger digits above smaller, no equal neighbours."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
