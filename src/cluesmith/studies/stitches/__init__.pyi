from . import checkerboard as checkerboard
