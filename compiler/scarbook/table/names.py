"""Finds a name however it was typed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Protocol

_GAPS = re.compile(r"[\s_\-]+")
_COMPARED_AT_MOST = 300


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def aliases(self) -> Sequence[str]: ...


class Names:
    """The entries that each spelling can mean. Ids outrank aliases, which outrank display names."""

    def __init__(self, entries: Iterable[Named]) -> None:
        by_name: dict[str, list[str]] = {}
        by_alias: dict[str, list[str]] = {}
        by_id: dict[str, list[str]] = {}
        for entry in entries:
            by_name.setdefault(fold(entry.name), []).append(entry.id)
            for alias in set(map(fold, entry.aliases)):
                by_alias.setdefault(alias, []).append(entry.id)
            by_id[fold(entry.id)] = [entry.id]
        self.spellings = by_name | by_alias | by_id

    def matches(self, name: str) -> list[str]:
        """The ids that a name can stand for, in the order declared: several if it is ambiguous."""
        return self.spellings.get(fold(name), [])


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared: `Bog Rot`, `bog_rot` and `bog-rot` are one name."""
    return _GAPS.sub("-", unicodedata.normalize("NFC", name).strip().casefold())


def split_key(key: str) -> tuple[str, str]:
    """The section and the id in a key such as `rules.some-id`."""
    section, _, id = key.partition(".")
    return section, id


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
