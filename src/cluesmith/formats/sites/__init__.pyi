from . import janko as janko, levels as levels, puzzlekit as puzzlekit, puzzlink as puzzlink
from . import pzprv3 as pzprv3, task as task
