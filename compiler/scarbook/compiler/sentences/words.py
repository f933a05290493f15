"""Splits a sentence into words, in the one form that the grammar compares."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from scarbook.compiler.read import limits

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Stems = tuple[str, ...]

_WORD = re.compile(
    r"""[0-9]*d(?:[0-9]+|%)(?![^\W_]) | [0-9]+(?:[./:][0-9]+)?
    | [^\W\d_]+(?:'[^\W\d_]+)*
    | (?<![^\W_])- | -(?![^\W\d_]) | \.(?![^\W\d_])   # not inside `one-eyed` or `save.con`
    | [^\w\s*`\[\].-]                                 # Markdown's signs mean nothing here
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SIGNS = str.maketrans({"−": "-", "–": "-", "‑": "-", "’": "'"})
_SAME = {
    "is": "be",
    "are": "be",
    "its": "your",
    "their": "your",
    "every": "each",
    "an": "a",
    "has": "have",
    "does": "do",
    "goes": "go",
    "can't": "cannot",
    "&": "and",
    "!": ".",
    "whenever": "when",
    "anytime": "when",
    "whilst": "while",
    "beginning": "start",
    "till": "until",
    "½": "half",
    "1/2": "half",
    "¼": "quarter",
    "1/4": "quarter",
    "¾": "3/4",
    "⅓": "1/3",
    "⅔": "2/3",
    "minus": "-",
    "plus": "+",
    "you're": "you be",
    "don't": "do not",
    "doesn't": "do not",
    "isn't": "be not",
    "aren't": "be not",
}


class Word(NamedTuple):
    stem: str
    start: int
    end: int


class Parsed(NamedTuple, Generic[T_co]):
    end: int
    value: T_co


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """`Saves` and `save` are one word, and so are `has` and `have`. A contraction is two."""
    word = word.casefold()
    if word in _SAME:
        return _SAME[word]
    if word.endswith(("sses", "shes", "ches", "xes")):
        return word[:-2]
    if len(word) > 2 and word.endswith("s") and not word.endswith(("ss", "us", "is", "'s")):
        word = word[:-1]
    return word[:-2] + "y" if word.endswith("ie") else word


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def split(text: str) -> list[Word]:
    return [
        Word(part, *match.span())
        for match in _WORD.finditer(text.translate(_SIGNS))
        for part in stem(match[0]).split()
    ]


def new_id(text: str, joint: str) -> str | None:
    """For an entry that a sentence declares."""
    id = joint.join(re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower())))
    return id if 0 < len(id) <= limits.ID_LENGTH and (joint == "-" or id.isidentifier()) else None


def stems(text: str) -> Stems:
    return tuple(" ".join(map(stem, _WORD.findall(text.translate(_SIGNS)))).split())


class Phrases(Generic[T]):
    """Runs of words, each with what it stands for."""

    __slots__ = ("following", "meaning")

    def __init__(self) -> None:
        self.following: dict[str, Phrases[T]] = {}
        self.meaning: T | None = None

    def branch(self, phrase: Stems) -> Phrases[T]:
        """Where the phrase leads, which is made if it is new."""
        branch = self
        for word in phrase:
            if word not in branch.following:
                branch.following[word] = Phrases()
            branch = branch.following[word]
        return branch

    def add(self, phrase: Stems, meaning: T) -> T:
        """Returns what the phrase now means: the first meaning that it was given."""
        branch = self.branch(phrase)
        if branch.meaning is None:
            branch.meaning = meaning
        return branch.meaning

    def at(
        self, words: Sequence[str], index: int, ignoring: Collection[str] = ()
    ) -> Parsed[T] | None:
        """The longest phrase that starts there."""
        branch, end, meaning = self, index, self.meaning
        for position in range(index, len(words)):
            word = words[position]
            if word in ignoring:
                continue
            if word not in branch.following:
                break
            branch = branch.following[word]
            if branch.meaning is not None:
                end, meaning = position + 1, branch.meaning
                if not branch.following:
                    break
        return None if meaning is None else Parsed(end, meaning)

    def within(self, words: Sequence[str], start: int, end: int) -> list[T]:
        """The meanings of the phrases that start anywhere in a stretch."""
        return [found.value for index in range(start, end) if (found := self.at(words, index))]

    def reach(self, words: Sequence[str], index: int, ignoring: Collection[str] = ()) -> int:
        """Where the words stop being the start of any phrase."""
        branch, position = self, index
        while words[position] in branch.following or words[position] in ignoring:
            branch = branch.following.get(words[position], branch)
            position += 1
        return index if branch is self else position

    def words(self) -> Iterator[str]:
        for word, branch in self.following.items():
            yield word
            yield from branch.words()
