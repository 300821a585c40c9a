from . import encoding as encoding
