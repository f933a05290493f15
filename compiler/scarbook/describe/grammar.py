"""The little English grammar that rules text needs. Packs override its guesses with `wording`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

MOST_NAMED = 8

_AN = re.compile(
    r"\W?(?:(?i:[aeio]|u(?!ni[cfoqtv]|s[aeu]|ti)|hour|hon[eo])|8|1[18]\b|[FHLMNRSX][A-Z]?\b)"
)
_AUXILIARY = re.compile(
    r"\b(is|are|was|were|can|will|(?:has|have)(?= (?:had|been|\w+e[dn])\b))\b( not\b)?"
)
_IRREGULAR = {"are": "is", "have": "has", "do": "does", "go": "goes", "were": "was"}
_UNINFLECTED = frozenset(("can", "cannot", "may", "must", "will", "would", "had"))
_SIGNS = {Fraction(1, 2): "½", Fraction(1, 4): "¼", Fraction(3, 4): "¾"}


def listing(items: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def capped(names: Sequence[str], word: str = "and") -> str:
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED:,} others"]
    return listing(names, word)


def a(noun: str) -> str:
    return ("an " if _AN.match(noun) else "a ") + noun


def with_s(word: str) -> str:
    """A noun's plural, or a verb's third person."""
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def is_plural(noun: str) -> bool:
    head = re.split(" (?:of|to|in|on|by|from|that|for) ", noun)[0]
    return bool(re.search(r"[a-z][^sui'’]s(?: \w+ed| taken| left| lost)?$", head))


def plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    return noun if is_plural(noun) else with_s(head) + of + rest


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun if count == 1 else with_s(noun)}"


def third_person(phrase: str) -> str:
    """`take your turn` as `takes their turn`."""
    verb, space, rest = phrase.partition(" ")
    verb = verb if verb in _UNINFLECTED else _IRREGULAR.get(verb) or with_s(verb)
    return verb + space + re.sub(r"\byour\b", "their", rest)


def is_clause(words: str) -> bool:
    return words.startswith("you ") or bool(re.search(r"\b(is|are|was|has|have|can)\b", words))


def negated(clause: str) -> str:
    found = _AUXILIARY.search(clause)
    if found and not re.search(r"\b(and|or|another|an?y?|some\w*)\b", clause[: found.start()]):
        verb = found[1] if found[2] else "cannot" if found[1] == "can" else found[1] + " not"
        return clause[: found.start()] + verb + clause[found.end() :]
    if clause.startswith("you ") and not re.search(r"\b(and|or|not|cannot)\b", clause):
        return "you do not " + clause.removeprefix("you ")
    return "it is not the case that " + clause


def spaced(word: str) -> str:
    return " ".join(word.replace("_", " ").replace("-", " ").split())


def lowered(name: str) -> str:
    """A name within a sentence. One with capitals after its first letter is a proper name."""
    return name if name[1:] != name[1:].lower() else name.lower()


def number(value: int | Fraction) -> str:
    sign, size = "−" * (value < 0), abs(value)
    whole, part = divmod(size, 1)
    if not part:
        return f"{sign}{whole:,}" if whole > 9999 else f"{sign}{whole}"
    if part in _SIGNS:
        return f"{sign}{whole or ''}{_SIGNS[Fraction(part)]}"
    return sign + (str(float(size)) if 1000 % size.denominator == 0 else str(size))


def span(low: int | None, high: int | None) -> str:
    if low is None:
        return "Any" if high is None else f"{number(high)} or less"
    if high is None:
        return f"{number(low)} or more"
    return (
        number(low) if low == high else f"{number(low)}{' to ' if low < 0 else '–'}{number(high)}"
    )


def alternatives(phrases: Sequence[str]) -> str:
    """`after a nap or a meal`, with the words that they all start with said once."""
    starts = ("when you ", "when ", "after ", "during ", "on ", "at ", "")
    start = next(s for s in starts if all(phrase.startswith(s) for phrase in phrases))
    return start + listing([phrase.removeprefix(start) for phrase in phrases], "or")
