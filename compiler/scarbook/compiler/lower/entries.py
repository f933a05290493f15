"""What every entry has, whatever its section."""

import re
from collections.abc import Collection
from typing import TypedDict

from scarbook.compiler.lower import prose
from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.read.nodes import Node

_EVENT_FIELD, _IN_BRACES = re.compile(r"\bevent\.(\w+)"), re.compile(r"\{(.*?)\}")


class About(TypedDict):
    id: str
    name: str
    pack: str
    aliases: tuple[str, ...]
    description: str
    ruling: str


def about_entry(scope: Scope) -> About:
    entry = scope.entry
    return {
        "id": entry.id,
        "name": entry.name,
        "pack": entry.pack.id,
        "aliases": tuple(entry.aliases),
        "description": prose.markdown(entry.node.get("description"), scope),
        "ruling": prose.markdown(entry.node.get("ruling"), scope),
    }


def wording(
    node: Node, scope: Scope, fields: Collection[str] = (), words: Collection[str] = ()
) -> dict[str, str]:
    """The author's phrases for generated English. Each field and word they name must exist."""
    phrases = {}
    for key, phrase in node.pairs("wording").items():
        phrases[key] = phrase.raw.strip()
        group, _, member = key.partition(".")
        named = [(phrase.key, member, words)] if group in ("word", "also") and member else []
        named += [(phrase.key, name, fields) for name in _EVENT_FIELD.findall(key)]
        named += [(phrase, name, fields) for name in _IN_BRACES.findall(phrase.raw)]
        for place, name, known in named:
            if name not in known:
                scope.library.unknown(place.find(name), name, f"There is no `{name}` here.", known)
    return phrases
