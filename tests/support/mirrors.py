"""Mirror images of a JSON record, made without the engine's help."""

GRIDS = ("regions", "givens", "path")


def _changed(record, change, **margins):
    kept = {name: record[name] for name in ("genre", "digits", "stitches") if name in record}
    grids = {name: change(record[name]) for name in GRIDS if name in record}
    return kept | grids | {name: value for name, value in margins.items() if value}


def flipped(record):
    """Left for right."""
    rows, cols = record.get("row_holes"), record.get("col_holes")
    return _changed(
        record, lambda g: [r[::-1] for r in g], row_holes=rows, col_holes=cols and cols[::-1]
    )


def transposed(record):
    rows, cols = record.get("row_holes"), record.get("col_holes")
    return _changed(
        record, lambda g: [*map(list, zip(*g, strict=True))], row_holes=cols, col_holes=rows
    )


def _spiral(side):

    if side <= 1:
        return [[1]] * side
    inner = [[n + 4 * (side - 1) for n in row] for row in _spiral(side - 2)]
    middle = [[4 * (side - 1) - at, *row, side + 1 + at] for at, row in enumerate(inner)]
    return [list(range(1, side + 1)), *middle, list(range(3 * side - 2, 2 * side - 2, -1))]


def images(record):
    """The record under each symmetry that keeps its laws, ending with the board as it is."""
    if record["genre"] == "snail":
        record = {"path": _spiral(len(record["givens"]))} | record
    # Kojun knows up from down.
    moves = [flipped] * 2 if record["genre"] == "kojun" else [flipped, transposed] * 4
    return [record := move(record) for move in moves]
