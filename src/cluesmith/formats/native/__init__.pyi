from . import json_lines as json_lines, link as link, text as text
