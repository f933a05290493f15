"""What sentences are built from: words, some of which mention entries."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from scarbook.table.entries import Mention

MOST_NAMED = 8
_PUNCTUATION = frozenset(",;:.")


class Phrase(tuple[str | Mention, ...]):
    """Stretches of plain text, and mentions. Words that are only text are just a `str`."""

    __slots__ = ()

    def __str__(self) -> str:
        return "".join([span if isinstance(span, str) else span.text for span in self])


Words = Phrase | str


class LeadIn(str):
    """A line's first words, which a label such as “Ends” or “Cause” makes needless."""

    __slots__ = ()


ENDS, LASTS = LeadIn("ends"), LeadIn("lasts")


class Clause(NamedTuple):
    rest: Words
    subject: Words = ""  # with its verb, where other clauses could share it: `your speed is`
    denies: bool = False  # whether it has a `not` in it
    joint: str = ""  # the `and` or `or` between its parts

    @property
    def words(self) -> Words:
        return say(self.subject, self.rest)


@lru_cache(maxsize=4096)
def clean(text: str) -> str:
    """An author's words, on one line."""
    return " ".join(text.split())


def mention(section: str, id: str, words: Words) -> Phrase:
    return _mention(section, id, str(words))


@lru_cache(maxsize=4096)
def _mention(section: str, id: str, text: str) -> Phrase:
    return Phrase((Mention(section=section, id=id, text=text),))


def say(*parts: Words, gap: str = " ") -> Words:
    """The parts that are not empty, with a space before each that is not a punctuation mark."""
    spans: list[str | Mention] = []
    text = before = ""
    for part in parts:
        if not part:
            continue
        if type(part) is not str:
            text += before
            for span in part if isinstance(part, Phrase) else (part,):
                if type(span) is str:
                    text += span
                else:
                    spans += (text, span) if text else (span,)
                    text = ""
        elif part not in _PUNCTUATION or gap != " ":
            text = f"{text}{before}{part}"
        elif before:
            text += part
        else:
            continue
        before = gap
    return Phrase((*spans, text) if text else spans) if spans else text


def glued(*parts: Words) -> Words:
    """The parts with nothing between them."""
    return say(*parts, gap="")


def separated(separator: str, parts: Sequence[Words]) -> Words:
    return say(*parts, gap=separator)


def spans_of(words: Words) -> tuple[str | Mention, ...]:
    return tuple(words) if isinstance(words, Phrase) else (words,)


def bracketed(words: Words) -> Words:
    return words and glued("(", words, ")")


def quoted(words: Words) -> Words:
    return glued("“", words, "”")


def listing(items: Sequence[Words], word: str = "and") -> Words:
    if len(items) < 2:
        return items[0] if items else ""
    return say(separated(", ", items[:-1]), word, items[-1])


def capped(names: Sequence[Words], word: str = "and") -> Words:
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED:,} others"]
    return listing(names, word)
