from . import sat as sat
