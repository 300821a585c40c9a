"""What is printed about a genre, in texts that a publisher can replace."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")


@dataclass(frozen=True)
class PrintedWords:
    """A genre's rules and captions, for books and links. Subclass it if they depend on the boards.

    Args:
        texts: The English, by key, with `rules` among the keys. A text may hold placeholders such
            as `{digits}`. A book's file of words replaces texts under the same keys.
    """

    texts: Mapping[str, str]

    def say(self, key: str, /, **values: object) -> str:
        """The text that has this key, with these values in its placeholders."""
        text = PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), self.texts[key])
        return text.strip()

    def rules(self, boards: Sequence[Any]) -> str:
        """The rules for a solver who has just these boards; with none, for any board."""
        return self.say("rules")

    def caption(self, board: Any) -> str | None:
        """The words under a board, in the place of its `Footnote`s. None leaves those to stand."""
        return None
