"""Phrases are strings with mentions marked in them, until they become the table's lines."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from scarbook.describe.grammar import listing

Data = dict[str, Any]

# `str.split` takes these for white space, so no text that has been through `clean` holds one.
_OPEN, _TARGET, _CLOSE = "\x1c", "\x1d", "\x1e"
_MENTION = re.compile("\x1c([^\x1d]*)\x1d([^:]*):([^\x1e]*)\x1e")
_ENDED = re.compile("[.!?:…][”’\"')]?$")
_LONGEST_LINE = 220

# How much punctuation an item has of its own, which decides what it can share a line with.
SIMPLE, CONDITIONAL, SENTENCES = range(3)


def clean(text: object) -> str:
    """An author's words, on one line."""
    return " ".join(str(text).split())


def mention(section: str, id: str, text: str) -> str:
    return f"{_OPEN}{plain(text)}{_TARGET}{section}:{id}{_CLOSE}"


def plain(phrase: str) -> str:
    return _MENTION.sub(r"\1", phrase) if _OPEN in phrase else phrase


def capital(phrase: str) -> str:
    start = phrase.startswith(_OPEN)
    if re.match(r"d\d", phrase):
        return phrase
    return phrase[:start] + phrase[start : start + 1].upper() + phrase[start + 1 :]


def sentence(phrase: str) -> str:
    ended = phrase.endswith(".") or _ENDED.search(plain(phrase)[-2:])
    return capital(phrase) + ("" if ended else ".")


class Item(NamedTuple):
    """A clause, and the list that it introduces."""

    text: str
    weight: int = SIMPLE
    children: Sequence[Item] = ()


def inline(items: Sequence[Item], most: int = SIMPLE) -> str | None:
    """The items as one clause, if that is unambiguous and none is heavier than `most`."""
    if not items or any(item.children for item in items):
        return None
    *first, last = items
    if not first:
        return last.text if last.weight <= most else None
    if any(item.weight or item.text.endswith("”") for item in first) or last.weight:
        return None
    texts = [item.text for item in items]
    if sum(len(plain(text)) for text in texts) > _LONGEST_LINE:
        return None
    return ", then ".join(texts) if any(" and " in text for text in texts) else listing(texts)


def under(head: str, items: Sequence[Item], most: int = SIMPLE) -> Item:
    """`head, this and that` where it fits on a line, and otherwise a list."""
    body = inline(items, most)
    if body is None:
        return Item(head + ":", SENTENCES, items)
    return Item(f"{head}, {body}", max(CONDITIONAL, items[-1].weight))


def line(kind: str, phrase: str, depth: int = 0) -> Data:
    pieces = _MENTION.split(sentence(phrase))
    spans = [pieces[0]]
    for at in range(1, len(pieces), 4):
        text, section, id, after = pieces[at : at + 4]
        spans += [{"section": section, "id": id, "text": text}, after]
    return {"kind": kind, "depth": depth, "spans": [span for span in spans if span]}


def lines(kind: str, items: Iterable[Item], depth: int = 0) -> list[Data]:
    found = []
    for item in items:
        found += [line(kind, item.text, depth), *lines(kind, item.children, depth + 1)]
    return found


def text_of(mechanics: Iterable[Data], depth: int = 0) -> str:
    return "\n".join(
        [
            "  " * (depth + each["depth"])
            + "".join([span if type(span) is str else span["text"] for span in each["spans"]])
            for each in mechanics
        ]
    )


def headed(heading: str, text: str) -> str:
    """A stage or a row within its entry's `text`."""
    if "\n" in text:
        return f"{heading}:\n  " + text.replace("\n", "\n  ")
    return f"{heading}: {text or 'No effect.'}"
