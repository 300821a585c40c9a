"""A puzzle's `date`: the day from which a publisher offers it."""

import re
from contextlib import suppress
from datetime import date, timedelta

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import InputError, quoted


def parse_date(text: object) -> date:
    if isinstance(text, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise InputError(f"a date is a year, a month and a day, as in 2027-01-31, not {quoted(text)}")


def date_of(puzzle: Puzzle) -> date | None:
    text = puzzle.extra.get("date")
    return None if text is None else parse_date(text)


def days_after(first: date, days: int) -> date:
    try:
        return first + timedelta(days)
    except OverflowError:
        raise InputError(f"the dates would run past {date.max}") from None


def dated(puzzle: Puzzle, day: date) -> Puzzle:
    return puzzle.replace(extra={**puzzle.extra, "date": day.isoformat()})
