"""Reads one sentence or phrase, in the words of some packs."""

import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple, Never, TypeAlias, TypeVar

from scarbook.compiler.link.library import Library
from scarbook.compiler.sentences.bearer import about_itself, addressed
from scarbook.compiler.sentences.happenings import Happenings
from scarbook.compiler.sentences.lexicon import Lexicon
from scarbook.compiler.sentences.words import Parsed, Stems, Word, split, tidy

END = ""  # the word after the last
MOST_WORDS = 80
MOST_WORDS_IN_A_NAME = 12
T = TypeVar("T")
Result: TypeAlias = Parsed[T] | None
Reading: TypeAlias = Callable[["Sentence", int], Result[T]]
# By choice and first word: which of its alternatives are worth trying.
Openings = dict[tuple[Reading[object], str], list[int]]


class Sentence(list[str]):
    """The stems of the words, with the packs' nouns to hand."""

    def __init__(
        self, text: str, words: list[Word], nouns: Lexicon, events: Happenings, openings: Openings
    ) -> None:
        super().__init__([word.stem for word in words])
        self.append(END)
        self.text, self.words, self.nouns, self.events = text, words, nouns, events
        self.openings = openings  # shared by all that have the same nouns
        self.results: dict[tuple[Reading[object], int], Result[Any]] = {}  # as each gave it
        self.furthest = 0  # the last word that reading failed at, which a refusal points to

    def failed(self, index: int) -> Result[Never]:
        if index > self.furthest:
            self.furthest = index
        return None

    def typed(self, start: int, end: int) -> str:
        return self.text[self.words[start].start : self.words[end - 1].end] if start < end else ""

    def said(self, start: int, end: int) -> str:
        """The words as typed, but without Markdown's signs, and with the bearer as `you`."""
        text, position = "", self.words[start].start
        for word in self.words[start:end]:
            if word.stem in ("you", "your") and word.start >= position:
                text, position = text + self.text[position : word.start] + word.stem, word.end
        return re.sub(r"[*`\[\]{}]", "", text + self.text[position : self.words[end - 1].end])

    def past(self, word: str, index: int) -> int:
        """The place after a word that may be left out."""
        return index + 1 if self[index] == word else index

    def next_of(self, stops: Collection[str], index: int) -> int:
        """Where the next of some words is, or else the end."""
        return next(n for n in range(index, len(self)) if self[n] in stops or self[n] == END)


class Unclear(Exception):
    """Every word is known, but the sentence cannot run as it stands, or has two meanings."""

    def __init__(self, start: int, end: int, message: str, help: str, better: str = "") -> None:
        self.start, self.end, self.message, self.help = start, end, message, help
        self.better = better  # what could stand in place of those words


class _Peeked(Exception):
    """A grammar looked past the first word."""


class FirstWord(Sentence):
    """A sentence that lets a grammar see one word."""

    def __init__(self, word: str, sentence: Sentence) -> None:
        super().__init__("", [], sentence.nouns, sentence.events, sentence.openings)
        self.extend([END] * MOST_WORDS)
        self.word = word

    def __getitem__(self, index: object) -> str:  # type: ignore[override]
        if index != 0:
            raise _Peeked
        return self.word

    def can_start(self, read: Reading[object]) -> bool:
        try:
            return bool(read(self, 0))
        except (_Peeked, IndexError, Unclear):
            return True


class NotRead(NamedTuple):
    """Reading stopped at a word, or the sentence was read and found unclear."""

    sentence: Sentence
    position: int
    unclear: Unclear | None = None


class SentenceParser:
    def __init__(self, library: Library) -> None:
        self.nouns, self.events = Lexicon(library), Happenings(library)
        self._openings: Openings = {}
        self._read: dict[tuple[Reading[object], str, tuple[Stems, ...]], Any] = {}

    def read(self, read: Reading[T], text: str, own_names: Collection[Stems] = ()) -> T | NotRead:
        key = read, text, tuple(own_names)
        if key not in self._read:
            self._read[key] = self._parse(read, tidy(text), own_names)
        found: T | NotRead = self._read[key]
        return found

    def _parse(self, read: Reading[T], text: str, own_names: Collection[Stems]) -> T | NotRead:
        words = addressed(about_itself(split(text), own_names), text, own_names)
        sentence = Sentence(text, words, self.nouns, self.events, self._openings)
        try:
            if len(words) > MOST_WORDS:
                message = f"A sentence can have at most {MOST_WORDS} words and signs."
                raise Unclear(0, 1, message, "Split it, and put what is no rule under `notes`.")
            parsed = read(sentence, 0)
        except Unclear as unclear:
            return NotRead(sentence, unclear.start, unclear)
        return parsed.value if parsed else NotRead(sentence, sentence.furthest)
