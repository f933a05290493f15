"""The kinds of thing that a word can stand for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from scarbook.play.commands.tokens import either
from scarbook.play.dice import Change, Dice
from scarbook.play.step import Entered
from scarbook.table.entries import Entry
from scarbook.table.names import closest, fold
from scarbook.table.numerals import read_number

T = TypeVar("T")
Meanings = Callable[[str], list[Entered]]
_NUMBERED = re.compile(r"(.*?[^0-9-])-?([0-9]+)")
_FLAGS: dict[str, list[Entered]] = {"yes": [True], "true": [True], "no": [False], "false": [False]}


def _nothing(text: str) -> list[Entered]:
    return []


@dataclass(frozen=True, eq=False)
class WordKind:
    what: str
    meanings: Meanings = _nothing  # several if the words are ambiguous
    options: Mapping[str, str] = field(default_factory=dict)  # to offer, each with a gloss
    free: bool = False  # any one word will do
    shortened: Meanings = _nothing  # what a word may be the start of

    def also(self, words: Mapping[str, Entered], whole: bool = False) -> WordKind:
        """With further words, where it has no meaning for them. `whole` ones are not shortened."""
        folded = {fold(word): [meaning] for word, meaning in words.items()}
        short = {} if whole else folded
        return replace(
            self,
            meanings=lambda text: self.meanings(text) or folded.get(fold(text), []),
            options={**self.options, **{word: "" for word in words if word not in self.options}},
            shortened=lambda text: self.shortened(text) + starting_with(short, text),
        )


def spellings_of(names: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    """The ids that each folded spelling can mean. An id's own spelling means only that id."""
    found: dict[str, list[str]] = {}
    for id, others in names.items():
        for other in dict.fromkeys(map(fold, others)):
            found.setdefault(other, []).append(id)
    return found | {fold(id): [id] for id in names}


def starting_with(spellings: Mapping[str, list[T]], text: str) -> list[T]:
    """What a shortened word can mean. A number at its end stays whole: `z2` finds `zombie2`."""
    start, found = fold(text), []
    numbered = _NUMBERED.fullmatch(start)
    for spelling, meanings in spellings.items() if start[:1].isalpha() else ():
        whole = _NUMBERED.fullmatch(spelling) if numbered else None
        if numbered and whole:
            fits = whole[2] == numbered[2] and whole[1].startswith(numbered[1])
        else:
            fits = spelling.startswith(start)
        found += [meaning for meaning in meanings if fits and meaning not in found]
    return found


def other_names(entry: Entry) -> list[str]:
    """For an id `a.b`, these include `a b`, `b a` and `b`."""
    parts = entry.id.split(".")
    return [entry.name, *entry.aliases, " ".join(parts), " ".join(parts[::-1]), parts[-1]]


def entries(what: str, found: Iterable[Entry]) -> WordKind:
    by_id = {entry.id: entry for entry in found if not entry.hidden}
    spellings = spellings_of({id: other_names(entry) for id, entry in by_id.items()})
    glosses = {id: e.name if fold(e.name) != fold(id) else "" for id, e in by_id.items()}
    return WordKind(
        what,
        lambda text: [*spellings.get(fold(text), ())],
        glosses,
        shortened=lambda text: [*starting_with(spellings, text)],
    )


def one_of(words: Iterable[str], what: str = "") -> WordKind:
    listed = list(words)
    return WordKind(what or either(listed, 20)).also({word: word for word in listed})


def _whole(text: str) -> list[Entered]:
    number = read_number(text)
    return [number] if isinstance(number, int) else []


def _decimal(text: str) -> list[Entered]:
    number = read_number(text)
    return [] if number is None else [number]


def _dice(text: str) -> list[Entered]:
    dice = Dice.parse(text)
    return [dice] if dice else []


def _change(text: str) -> list[Entered]:
    if text[:1] not in ("+", "-", "−", "–"):
        return []
    size = text[1:].strip()
    amount = int(size) if size.isascii() and size.isdigit() and len(size) < 19 else Dice.parse(size)
    return [] if amount is None else [Change(amount, 1 if text[0] == "+" else -1)]


def _repeats(text: str) -> list[Entered]:
    match = re.fullmatch(r"[xX×] ?([0-9]{1,9})", text)
    return [int(match[1])] if match else []


WHOLE = WordKind("a whole number", _whole)
DECIMAL = WordKind("a number", _decimal)
AMOUNT = WordKind("a whole number", lambda text: _whole(text) or _dice(text))
DECIMAL_AMOUNT = WordKind("a number", lambda text: _decimal(text) or _dice(text))
NEW_OR_CHANGE = WordKind(
    "a whole number, or a change such as `+2`", lambda text: _change(text) or AMOUNT.meanings(text)
)
REPEATS = WordKind("a count such as `x3`", _repeats)
INSTANCE = WordKind("a number such as `#3`", lambda text: _whole(text.removeprefix("#")))
TEXT = WordKind("a word, or words in quotes", free=True)
FLAG = WordKind("`yes` or `no`", lambda text: _FLAGS.get(fold(text), []), {"yes": "", "no": ""})


def suggestion(text: str, known: Iterable[str]) -> str:
    """A did-you-mean sentence that starts with a space, or nothing."""
    names, start = list(known), fold(text)
    guesses = [name for name in names if len(start) > 1 and fold(name).startswith(start)]
    if not guesses and (guess := closest(text, names)):
        guesses = [guess]
    return f" Did you mean {either(list(dict.fromkeys(guesses)), 4)}?" if guesses else ""
