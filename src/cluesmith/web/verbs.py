"""Every verb of `POST /api/VERB`, from the request's bytes to the reply's."""

import json

import msgspec

from cluesmith.errors import Error, not_one_of
from cluesmith.web import editing, fish, hints, opening, playing, watching
from cluesmith.web.requests import Request, worded

VERBS: dict[str, type[Request]] = {
    "genres": opening.Genres,
    "bank": opening.Bank,
    "generate": opening.Generate,
    "parse": opening.Parse,
    "cards": opening.Cards,
    "layout": playing.Layout,
    "draw": playing.Draw,
    "rules": playing.Rules,
    "caution": playing.Caution,
    "check": hints.Check,
    "hint": hints.Hint,
    "moves": hints.Moves,
    "advice-frame": hints.AdviceFrame,
    "explain": watching.Explain,
    "frame": watching.Frame,
    "blank": editing.Blank,
    "edit": editing.Edit,
    "verdict": editing.Verdict,
    "forced": editing.Forced,
    "repair": editing.Repair,
    "minimize": editing.Minimize,
    "export": editing.Export,
    "picture": editing.Picture,
    "fish-position": fish.Take,
    "fish": fish.Show,
    "find-fish": fish.Find,
}


def answer(verb: str, body: bytes, seconds: float) -> tuple[int, bytes]:
    """The status and the body of the reply."""
    if verb not in VERBS:
        return 404, encoded({"error": str(not_one_of(verb, "verb", VERBS))})
    try:
        request = msgspec.json.decode(body, type=VERBS[verb])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        return 400, encoded({"error": f"the request is malformed: {error}"})
    try:
        return 200, encoded(request.answer(seconds))
    except Error as error:
        # A puzzle with a typo is no fault of the request's, and no cause for a browser's alarm.
        return 200, encoded({"error": worded(error)})


def encoded(reply: object) -> bytes:
    return json.dumps(reply, separators=(",", ":")).encode()
