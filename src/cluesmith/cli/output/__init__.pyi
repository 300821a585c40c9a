from . import progress_bar as progress_bar, tables as tables
