"""Finds the name that starts a cell, as in `**Torn Ear.** You…` or `Torn Ear: You…`."""

import re

from scarbook.importing.text import paragraphs, plain
from scarbook.markdown import escaped

_MOST_WORDS = 6
_MARKED = re.compile(
    r"""\s*(?: (?P<mark>\*{1,3}|_{1,3})(?P<name>[^*_\n]{1,80})(?P=mark)
    | \*\*_(?P<both>[^*_\n]{1,80})_\*\* | _\*\*(?P<reversed>[^*_\n]{1,80})\*\*_
    | <(?P<tag>b|strong)>(?P<tagged>[^<\n]{1,80})</(?P=tag)> | \#+\ (?P<heading>.{1,80}) )
    (?P<gap>[ \t]*(?:[.:!]|\\?[-–—]+(?=\s)|[–—])?\s*)""",
    re.VERBOSE,
)
_PUNCTUATED = re.compile(r"(.{1,60}?)(?:: | [-–—]{1,2} |—|(?P<stop>\. |(?<=!) ))(.+)")
_CASE = re.compile(r"(?i)(?:melee|ranged):?")  # says when a rule holds, and names nothing
_STARTS_A_SENTENCE = re.compile(
    r"(?i)(?:you|your|it|its|they|their|this|if|on|when|roll|make|take|gain)\b"
)


def is_short(words: str) -> bool:
    """Short enough for a name, and no sentence."""
    return len(words.split()) <= _MOST_WORDS and not re.search(r"[.!?] .|\w \w+ \w+ \w+\.$", words)


def split_names(cells: list[str], could_be_name: bool) -> list[tuple[str, str]]:
    """The name and the rest of each cell of a column.

    Emphasis always marks a name. Punctuation does only in a column where most cells have it, and
    a whole cell is a name only among named ones, or if all are short and it `could_be_name`.
    """
    split = [_marked(cell) or ("", cell) for cell in cells]
    guessed = [found if found[0] else _punctuated(found[1]) for found in split]
    filled = [cell for cell in cells if cell]
    is_named = 2 * sum(bool(name) for name, _ in guessed) > len(filled)
    if is_named or (could_be_name and all(is_short(plain(cell)) for cell in filled)):
        return [_alone(rest) if not name else (name, rest) for name, rest in guessed]
    return split


def _marked(cell: str) -> tuple[str, str] | None:
    match = _MARKED.match(cell)
    if not match:
        return None
    name = next(filter(None, match.group("name", "both", "reversed", "tagged", "heading")))
    rest = cell[match.end() :]
    # `**Stunned** for a round` only stresses its first word.
    runs_on = (
        not match["gap"].strip() and name.strip()[-1:] not in ".:!" and re.match(r"[a-z,;']", rest)
    )
    if runs_on or _CASE.fullmatch(name) or len(name.split()) > 2 * _MOST_WORDS:
        return None
    return plain(name).rstrip(".:-–— "), rest


def _punctuated(cell: str) -> tuple[str, str]:
    first, *others = paragraphs(cell) or [""]
    match = _PUNCTUATED.fullmatch(first)
    if match and len((lead := match[1]).split()) <= _MOST_WORDS and "](" not in lead:
        is_title = all(word[0].isupper() or len(word) < 5 for word in lead.split())
        is_sentence = _STARTS_A_SENTENCE.match(lead) and not (lead.istitle() or lead.endswith("!"))
        is_set_off = not match["stop"] or is_title or len(lead.split()) < 4
        if is_set_off and not is_sentence and not _CASE.fullmatch(lead):
            return lead, "\n\n".join(map(escaped, [match[3], *others]))
    if others and is_short(first) and not first.endswith("."):
        return first.rstrip(":"), "\n\n".join(map(escaped, others))
    return "", cell


def _alone(cell: str) -> tuple[str, str]:
    words = plain(cell)
    has_more = _STARTS_A_SENTENCE.match(words) or re.search(r"[0-9]|\]\(", cell)
    return (words.removesuffix("."), "") if is_short(words) and not has_more else ("", cell)
