"""Finds a name however it was typed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any

# The types of field or variable that hold an entry's id, each with the section that it is from.
ENTRY_TYPES = {"condition": "conditions", "penalty": "penalties"}
_GAPS = re.compile(r"[\s_\-]+")
_COMPARED_AT_MOST = 300


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared: `Bog Rot`, `bog_rot` and `bog-rot` are one name."""
    return _GAPS.sub("-", unicodedata.normalize("NFC", name).strip().casefold())


def index(entries: Mapping[str, Mapping[str, Any]]) -> dict[str, str]:
    """Maps every folded spelling to its id. Ids outrank aliases, which outrank display names."""
    found = {fold(entry["name"]): id for id, entry in entries.items()}
    found |= {fold(other): id for id, entry in entries.items() for other in entry["aliases"]}
    return found | {fold(id): id for id in entries}


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    from difflib import get_close_matches

    typed = fold(name[:100])
    words = _words(typed)
    spellings = {fold(other): other for other in known}
    for spelling, other in spellings.items():
        if spelling.endswith("." + typed) or (len(words) > 1 and _words(spelling) == words):
            return other
    likely = list(spellings)
    if len(likely) > _COMPARED_AT_MOST:
        alike = (s for s in likely if s[:3] == typed[:3] or s[-3:] == typed[-3:])
        likely = list(islice(alike, _COMPARED_AT_MOST))
    matches = get_close_matches(typed, likely, n=1, cutoff=0.7)
    return spellings[matches[0]] if matches else None


def _words(folded: str) -> set[str]:
    """So that `dex saves` finds `save.dex`."""
    return {word.removesuffix("s") for word in folded.replace(".", "-").split("-")}
