"""Running a study, and reading its rows."""

import cluesmith


def run(name, samples, *puzzles, **settings):
    """The rows of a study. On the way, its plot must have its titles and labels."""
    result = cluesmith.study(name, *puzzles, samples=samples, **settings)
    figure = result.figure()
    assert name in figure.get_suptitle() and figure.axes
    assert all(axes.get_title() and axes.get_xlabel() and axes.get_ylabel() for axes in figure.axes)
    return result.rows


def column(rows, name, **where):
    found = [row[name] for row in rows if where.items() <= row.items()]
    assert found
    return found


def near(row, name, reference):
    """Whether the reference lies within one and a half times the 95% interval: three deviations."""
    share, low, high = row[name], row[f"{name}_low"], row[f"{name}_high"]
    return share - 1.5 * (share - low) - 0.005 <= reference <= share + 1.5 * (high - share) + 0.005


def connected(grid, cells):
    return len(list(grid.flood(cells[0], cells))) == len(cells)
