"""A grid as programs and people lay it out. A row is a string, with a dot for a blank."""

import json
import re

NUMBERS, FROM_ZERO, LETTERS = "123456789AB", "0123456789A", "ABCDEFGHJKL"


def labelled(rows, above="", left=""):
    head = [" " * bool(left) + above[: len(rows[0])]] if above else []
    return head + [left[r : r + 1] + row for r, row in enumerate(rows)]


def sheet(rows, separator=",", blank=""):
    cells = ([blank if cell == "." else cell.strip() for cell in row] for row in rows)
    return "\n".join(map(separator.join, cells))


def markdown(rows, rule=":-:"):
    lines = ["| " + " | ".join(row.replace(".", " ")) + " |" for row in rows]
    return "\n".join([lines[0], "|" + f"{rule}|" * len(rows[0]), *lines[1:]])


def drawn(rows, blank=" ", frame="+-|", above="", left="", gap=" "):
    corner, dash, bar = frame
    side = 3 if len(rows[0]) > 4 else 2

    def ruled(row, bar):
        boxes = (gap.join(row[at : at + side]) for at in range(0, len(row), side))
        return bar + bar.join(f"{gap}{box}{gap}" for box in boxes) + bar

    indent = "  " * bool(left)
    rule = indent + re.sub(r"[^#]", dash, ruled(rows[0], "#")).replace("#", corner)
    lines = [indent + ruled(above[: len(rows[0])], " ")] if above else []
    for r, row in enumerate(rows):
        lines += [rule] * (r % side == 0)
        lines.append(f"{left[r : r + 1]:{len(indent)}}{ruled(row.replace('.', blank), bar)}")
    return "\n".join([*lines, rule])


def listed(rows, blank="0", cell="{}", comma=", ", brackets="[]"):
    cells = (comma.join(blank if c == "." else cell.format(c) for c in row) for row in rows)
    return [brackets[0] + row + brackets[1] for row in cells]


def lines(first, rows, end, last):
    return "\n".join([first, *(f"    {row}{end}" for row in rows), last])


def printed(rows, blank="0", cell="{}"):
    """As pandas prints a frame."""
    table = [[blank if c == "." else cell.format(c) for c in row] for row in rows]
    table = [["", *FROM_ZERO[: len(rows[0])]]] + [
        [FROM_ZERO[r], *row] for r, row in enumerate(table)
    ]
    return "\n".join("".join(f"{word:>5}" for word in row)[4:] for row in table)


LAYOUTS = {
    "python": lambda rows: lines("board = [", listed(rows), ",", "]"),
    "commented list": lambda rows: lines("[  # hard", listed(rows, "None"), ",  # 1 2", "]"),
    "minus one": lambda rows: lines("[", listed(rows, "-1"), ",", "]"),
    "tuples": lambda rows: lines("(", listed(rows, brackets="()"), ",", ")"),
    "java": lambda rows: lines("int[][] a = {", listed(rows, brackets="{}"), ", // a", "};"),
    "array": lambda rows: "array([" + ",\n       ".join(listed(rows)) + "], dtype=int8)",
    "numpy": lambda rows: "[" + "\n ".join(listed(rows, comma=" ")) + "]",
    "numpy floats": lambda rows: "[" + "\n ".join(listed(rows, "nan", "{}.", " ")) + "]",
    "numpy numbers": lambda rows: "\n".join(listed(rows, "np.int64(0)", "np.int64({})")),
    "call": lambda rows: lines("a = np.array([", listed(rows, "np.nan"), ",", "], np.int8)"),
    "printed rows": lambda rows: "\n".join(listed(rows, "''", "'{}'")),
    "strings": lambda rows: lines("[", map(json.dumps, rows), ",", "]"),
    "indented json": lambda rows: json.dumps([list(row) for row in rows], indent=1),
    "list on a line": lambda rows: "[" + ",".join(listed(rows, "null", comma=",")) + "]",
    "flat list on a line": lambda rows: listed(["".join(rows)])[0],
    "words on a line": " ".join,
    "quoted words on a line": lambda rows: " ".join(map(json.dumps, rows)),
    "markdown": markdown,
    "markdown with dashes": lambda rows: markdown([r.replace(".", "-") for r in rows], "-"),
    "narrow markdown": lambda rows: markdown(rows, " - "),
    "markdown with no header": lambda rows: markdown([" " * len(rows[0]), *rows], "---"),
    "labelled markdown": lambda rows: markdown(labelled(rows, LETTERS, NUMBERS), "-"),
    "markdown with labels above": lambda rows: markdown(labelled(rows, LETTERS)),
    "spaces as blanks": drawn,
    "tight frame": lambda rows: drawn(rows, ".", gap=""),
    "box frame": lambda rows: drawn(rows, "·", "┼─│"),
    "double frame": lambda rows: drawn(rows, " ", "╬═║"),
    "labelled box frame": lambda rows: drawn(rows, " ", "┼─│", NUMBERS, LETTERS),
    "numbered frame": lambda rows: drawn(rows, "0", "+-|", NUMBERS, NUMBERS),
    "frame with labels at the left": lambda rows: drawn(rows, ".", left=NUMBERS),
    "frame with labels above": lambda rows: drawn(rows, ".", above=NUMBERS),
    "labelled words": lambda rows: sheet(labelled(rows, LETTERS, NUMBERS), " ", "."),
    "pandas csv": lambda rows: sheet(labelled(rows, FROM_ZERO, FROM_ZERO), blank="0"),
    "pandas from 1": lambda rows: sheet(labelled(rows, NUMBERS, NUMBERS)),
    "lettered pandas": lambda rows: sheet(labelled(rows, NUMBERS, LETTERS.lower()), "\t"),
    "pandas with labels above": lambda rows: sheet(labelled(rows, FROM_ZERO), blank="0"),
    "pandas with labels at the left": lambda rows: sheet(labelled(rows, left=FROM_ZERO)),
    "printed pandas": printed,
    "printed pandas floats": lambda rows: printed(rows, "NaN", "{}.0"),
    "sheet at B2": lambda rows: sheet([" " * (len(rows[0]) + 1), *(f" {row}" for row in rows)]),
}
WRAPPINGS = {
    "bare": str,
    "quoted": lambda text: re.sub("(?m)^", "> ", text),
    "quoted twice in a fence": lambda text: re.sub("(?m)^", ">> ", f"```\n{text}\n```\nAny help?"),
}
