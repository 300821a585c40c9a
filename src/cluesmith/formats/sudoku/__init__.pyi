from . import grids as grids, one_line as one_line, opensudoku as opensudoku
from . import pencilmarks as pencilmarks, records as records
