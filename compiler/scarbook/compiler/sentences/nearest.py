"""Looks for a sentence that works and is close to one that does not. Each is tried first."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import pairwise

from scarbook.compiler.sentences.combinators import GRAMMAR_WORDS, Grammar
from scarbook.compiler.sentences.grammar import statements
from scarbook.compiler.sentences.grammar.actions import ACTION
from scarbook.compiler.sentences.grammar.checks import DC
from scarbook.compiler.sentences.grammar.events import EVENT
from scarbook.compiler.sentences.grammar.occasions import OCCASION
from scarbook.compiler.sentences.grammar.qualifications import CONDITION
from scarbook.compiler.sentences.grammar.quantities import AMOUNT, TIME
from scarbook.compiler.sentences.grammar.targets import ROLL, ROLLS, VALUE
from scarbook.compiler.sentences.reader import NotRead, Sentence, SentenceParser, Unclear
from scarbook.compiler.sentences.words import stem, stems

_JOINTS = ("and", ".", ";")
_LIMITS = frozenset(
    stems("when while if unless until for each per at after before during in against that or dc to")
)
_FILLERS = frozenset(
    stems(
        """you your a the all is have to on of by with for from and or make must gain take suffer
        get reduced reduce lose less lower penalty bonus increased increase more half halved
        become"""
    )
)
_NONSENSE = "zzz"  # where this works, any word does, and a guess would mislead
_PIECES: dict[str, Grammar[object]] = {
    "rolls": ROLLS,
    "roll": ROLL,
    "value": VALUE,
    "condition": CONDITION,
    "amount": AMOUNT,
    "time": TIME,
    "dc": DC,
    "action": ACTION,
    "occasion": OCCASION,
    "event": EVENT,
}
_LESS = "- penalty reduce reduced lose less lower lowered decrease decreased drop"
_MORE = "+ bonus increase increased more higher"
# Each is filled with pieces of the sentence, if that has one of the words before it.
_PATTERNS: dict[Grammar[object], tuple[tuple[str, str], ...]] = {
    statements.EFFECTS: (
        ("disadvantage", "Disadvantage on {rolls}"),
        ("advantage", "Advantage on {rolls}"),
        (_LESS, "−{amount} to {rolls}"),
        (_MORE, "+{amount} to {rolls}"),
        (_LESS, "Your {value} is reduced by {amount}"),
        (_MORE, "Your {value} is increased by {amount}"),
        ("half halved halve", "Your {value} is halved"),
        ("immune immunity", "You are immune to being {condition}"),
        ("be become", "You are {condition}"),
        ("each per when", "{occasion}, {action}"),
        ("or fail failure failed", "{occasion}, make a {dc} {roll} or {action}"),
    ),
    statements.DURATION: (("", "{time}"), ("", "until {event}")),
    statements.RECOVERY: (
        ("", "{dc} {roll} {occasion}"),
        ("successful", "{amount} successful {dc} {roll}, one {occasion}"),
        ("", "{time}"),
        ("", "until {event}"),
    ),
    statements.DO: (
        ("", "{action}"),
        ("", "You are {condition} for {time}"),
        ("or fail failure failed", "Make a {dc} {roll} or {action}"),
    ),
    statements.CAUSE: (("", "{event}"), ("", "{last} from a {first}")),
}


class Suggester:
    def __init__(self, reader: SentenceParser) -> None:
        self.reader = reader
        nouns, events = reader.nouns, reader.events
        tables = (
            *(nouns.conditions, nouns.tags, nouns.units, nouns.targets, nouns.scalings),
            *(nouns.measures, nouns.treatments, events.words, events.nouns, events.moments),
            *(events.clauses, events.amounts),
        )
        self.known = sorted({word for table in tables for word in table.words()} | GRAMMAR_WORDS)
        self.stems = set(map(stem, self.known))

    def is_known(self, word: str) -> bool:
        return stem(word) in self.stems or not word.isalpha()

    def works(self, text: str, grammar: Grammar[object]) -> bool:
        return not isinstance(self.reader.read(grammar.read, text), NotRead)

    def _unknown_words(self, sentence: Sentence) -> Iterator[tuple[int, str, str]]:
        """Where each is, with the text before and after it."""
        for index, word in enumerate(sentence.words):
            if not self.is_known(word.stem):
                yield index, sentence.text[: word.start], sentence.text[word.end :]

    def respelling(self, sentence: Sentence, grammar: Grammar[object]) -> tuple[int, str] | None:
        """A word that nothing knows, and one like it with which the sentence works."""
        for index, before, after in self._unknown_words(sentence):
            if self.works(before + _NONSENSE + after, grammar):
                continue
            typed = sentence.typed(index, index + 1)
            for guess in get_close_matches(sentence[index], self.known, 3, 0.75):
                is_plural = typed.lower() == f"{sentence[index]}s" and not guess.endswith("s")
                guess = f"{guess}s" if is_plural else guess
                guess = guess.capitalize() if typed[0].isupper() else guess
                if self.works(before + guess + after, grammar):
                    return index, guess
        return None

    def nearest(self, sentence: Sentence, grammar: Grammar[object]) -> str | None:
        """The one that keeps most of the words. None drops a limit on the rule that it keeps."""
        needed = {word for word in sentence if word not in _FILLERS and word.isalnum()}
        filled = (text for text in self._filled(sentence, grammar) if needed <= set(stems(text)))
        candidates = [*_with_a_comma(sentence), *_parts(sentence), *filled]
        words = Counter(stems(sentence.text))
        ranked = sorted(candidates, key=lambda text: -(words & Counter(stems(text))).total())
        found = next((text for text in ranked if self.works(text, grammar)), None)
        is_a_sentence = found and grammar in (statements.EFFECTS, statements.DO)
        return found and (found[0].upper() + found[1:] if is_a_sentence else found).rstrip(".")

    def choices(self, sentence: Sentence, grammar: Grammar[object]) -> tuple[int, list[str]] | None:
        """A word that nothing knows, and the words of a type that would work in its place."""
        for index, before, after in self._unknown_words(sentence):
            if self.works(before + _NONSENSE + after, grammar):
                return index, []
            for words in self.reader.events.type_words.values():
                if words and self.works(before + words[0] + after, grammar):
                    return index, words
        return None

    def _filled(self, sentence: Sentence, grammar: Grammar[object]) -> Iterator[str]:
        pieces = {"dc": "DC 10"}
        if grammar is statements.RECOVERY or "each" in sentence:
            pieces["occasion"] = "every day"
        if len(sentence.words) == 2:
            pieces |= {"first": sentence.typed(0, 1), "last": sentence.typed(1, 2)}
        for name, piece in _PIECES.items():
            if words := _longest(sentence, piece):
                pieces[name] = words
        for cues, pattern in _PATTERNS[grammar]:
            if not cues or any(cue in sentence for cue in cues.split()):
                with suppress(KeyError):
                    yield pattern.format_map(pieces)


def _longest(sentence: Sentence, piece: Grammar[object]) -> str:
    """The longest run of words that the piece reads, fit to stand inside another sentence."""
    runs = [""]
    for start in range(len(sentence.words)):
        with suppress(Unclear):
            if parsed := piece.read(sentence, start):
                words = sentence.typed(start, parsed.end)
                if start == 0 and piece in (ACTION, OCCASION):
                    words = words[0].lower() + words[1:]
                elif piece in (ROLL, VALUE):
                    words = re.sub(r"(?i)^(an?|the|your) ", "", words)
                runs.append(words)
    return max(runs, key=len)


def _with_a_comma(sentence: Sentence) -> Iterator[str]:
    for earlier, word in pairwise(sentence.words):
        if word.stem in ("you", "your", "each", "take", "make") and earlier.stem.isalnum():
            yield f"{sentence.text[: earlier.end]},{sentence.text[earlier.end :]}"


def _parts(sentence: Sentence) -> Iterator[str]:
    """What stands before or after a joint, if the rest could not be a limit on it."""
    count = len(sentence.words)
    for at in (at for at in range(1, count - 1) if sentence[at] in _JOINTS):
        is_a_clause = sentence[at] in (".", ";") or sentence[at + 1] in ("you", "your", "cannot")
        if is_a_clause and _LIMITS.isdisjoint(sentence[at:]):
            yield sentence.typed(0, at).rstrip(",")
        if _LIMITS.isdisjoint(sentence[:at]) and sentence[0] in ("you", "your"):
            yield sentence.typed(at + 1, count)
