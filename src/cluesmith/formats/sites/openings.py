"""Patterns for the lines that open these formats."""

# What opens a format also parts its puzzles, so its reader uses these too.
JANKO_BEGIN = r"^[\s\[]*+begin[\s\],;]*+$"
PZPRV3_FIRST = r'^[\s"]*+(v:[^/]*+/)?pzprv3'
SIZE_LINE = r'^[\s"]*+(?:([0-9]{1,4})[\s,;"]++([0-9]{1,4})|([2-9]|[1-9][0-9]))[\s,;"]*+$'
FILE_IN_LINK = r"(?:v(?::|%3A)[\w-]*+(?:/|%2F))?pzprv3"

QUERY = rf"\?([\w-]++=[^&\s]*+&)*+([\w-]++/(v:|\w*+/?\d)|{FILE_IN_LINK})"
