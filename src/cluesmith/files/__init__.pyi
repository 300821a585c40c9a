from . import lock as lock
from .outputs import Outputs as Outputs, PathLike as PathLike, draft_of as draft_of
from .outputs import has_content as has_content, locked as locked, make_folder as make_folder
from .outputs import replace_with as replace_with, writing as writing
