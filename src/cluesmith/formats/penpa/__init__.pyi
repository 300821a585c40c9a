from . import link as link
