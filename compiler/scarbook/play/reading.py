"""Fills a form from a line's words. Where they could mean two things, it asks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from scarbook.play import kinds
from scarbook.play.forms import Blank, Form, Step
from scarbook.play.words import Slip, Word, either, typed

_LONGEST_NAME = 6  # words, without quotes
_FILLERS = ("for", "to", "from", "with", "on", "at", "of", "the", "a", "an")

Meaning = tuple[Blank, Any]


def read(form: Form, words: list[Word]) -> Step:
    """The step that the words stand for."""
    form = form.given(sketch(form, words).step())
    # Names may have spaces, so `goblin 2 5` can be split in two ways. Both are tried.
    readings, slips = [], []
    for longest in (True, False):
        reader = Reader(form, words, longest)
        try:
            readings.append((reader.finished(), reader.spelled_out()))
        except Slip as slip:
            slips.append(slip)
    if not readings:
        raise slips[0]
    if readings[0][0] != readings[-1][0]:
        both = either([spelled for _, spelled in readings])
        raise Slip(f"That could mean {both}. Put the name in quotes.")
    return readings[0][0]


def sketch(form: Form, words: list[Word]) -> Reader:
    """What can be made of a line, passing over words that make no sense yet."""
    reader = Reader(form, words, longest=True)
    while (start := reader.at) < len(words):
        try:
            reader.advance()
        except Slip:
            reader.at = start + 1
    return reader


def phrases(words: list[Word], at: int, longest: bool = True) -> Iterator[tuple[str, int]]:
    """Each run of words from `at` that could be one name, with the place after it."""
    end = at
    while end < min(len(words), at + _LONGEST_NAME) and words[end].kind == "bare":
        end += 1
    if end == at and at < len(words) and words[at].kind == "quoted":
        end += 1
    for stop in range(end, at, -1) if longest else range(at + 1, end + 1):
        yield " ".join(word.text for word in words[at:stop]), stop


class Reader:
    def __init__(self, form: Form, words: list[Word], longest: bool) -> None:
        self.form, self.words, self.longest = form, words, longest
        self.at = 0
        self.filled: dict[Blank, list[Any]] = {}
        self.last: Blank | None = None

    def finished(self) -> Step:
        while self.at < len(self.words):
            self.advance()
        for blank in self.missing()[:1]:
            options = list(blank.kind.options)
            what = either(options) if 0 < len(options) <= 12 else blank.kind.what
            raise Slip(f"{blank.name.upper()} is missing: {what}. Write `{self.form.usage}`.")
        step = self.step()
        if self.form.finish:
            self.form.finish(step)
        return step

    def step(self) -> Step:
        step = dict(self.form.head)
        for blank, items in self.filled.items():
            flat = [one for item in items for one in (item if type(item) is list else [item])]
            holder = step.setdefault(blank.into, {}) if blank.into else step
            holder[blank.key] = flat if blank.many else items[0]
        return step

    def spelled_out(self) -> str:
        pairs = (
            (b.name, ",".join(typed(str(i)) for i in items)) for b, items in self.filled.items()
        )
        return " ".join(f"{name}={items}" for name, items in pairs)

    def missing(self) -> list[Blank]:
        return [blank for blank in self.open() if blank.required]

    def open(self) -> list[Blank]:
        return [blank for blank in self.form.blanks if blank not in self.filled]

    def advance(self) -> None:
        """Reads one value, with its key if it has one."""
        word, last = self.words[self.at], self.last
        if word.is_(",", "and"):
            self.at += 1
            if last and last.many:
                self._value(last, self.at)
            elif 1 < self.at < len(self.words) and _split_number(self.words, self.at):
                number = f"{self.words[self.at - 2].text},{self.words[self.at].text}"
                raise Slip(f"Write `{number}` without its comma, or with a decimal point.")
            return
        found = list(phrases(self.words, self.at, self.longest))
        if any(self._phrase(text, end) for text, end in found):
            return
        if not word.is_(*_FILLERS):
            raise Slip(self._puzzlement(word))
        self.at += 1

    def _phrase(self, text: str, end: int) -> bool:
        keyed, one = self.form.keyed(text), end == self.at + 1
        if self._is(end, "="):
            if keyed and not self._value(self._only(text, keyed), end + 1, after_equals=True):
                raise Slip(self._unfit(keyed[0], end + 1))
            return bool(keyed)
        if one and self._counts_something(text):
            return True
        missing = self.missing()
        for blank in missing:
            if blank.bare and self._take(text, _meanings([blank], text), end):
                return True
        if keyed and self.words[self.at].kind == "bare":
            # A flag's key may stand alone, so a `no` after it might belong to what follows.
            follows = (b for b in keyed if b.alone != (True,) or end == len(self.words) - 1)
            if any(self._value(self._only(text, keyed), end) for _ in follows):
                return True
        if one and missing and missing[0].kind.free:
            return self._take(text, [(missing[0], text)], end)
        likely = [blank for blank in self.form.blanks if self._takes_bare(blank)]
        alone = [(blank, item) for blank in keyed for item in blank.alone]
        return self._take(text, _meanings(likely, text) + alone, end, unsure=True)

    def _takes_bare(self, blank: Blank) -> bool:
        if blank.required:
            return False
        if blank.many and blank is self.last:
            return True
        return bool(blank.bare) and (
            blank not in self.filled or (blank.many and blank.bare is True)
        )

    def _counts_something(self, text: str) -> bool:
        """Reads `#3`, and a number that comes before its key, as in `8 miles`."""
        if re.fullmatch(r"#[0-9]+", text):
            numbered = [blank for blank in self.open() if blank.kind is kinds.INSTANCE]
            return self._take(text, _meanings(numbered, text), self.at + 1)
        if not kinds.DECIMAL.meanings(text):
            return False
        for key, end in phrases(self.words, self.at + 1):
            keyed = [blank for blank in self.form.keyed(key) if not blank.alone]
            own = self._is(end, "=") or any(self._fits(blank, end) for blank in keyed)
            if not own and self._take(text, _meanings(keyed, text), end):
                return True
        return False

    def _fits(self, blank: Blank, at: int) -> bool:
        return any(blank.kind.meanings(text) for text, _ in phrases(self.words, at))

    def _value(self, blank: Blank, at: int, after_equals: bool = False) -> bool:
        found = [p for p in phrases(self.words, at, self.longest) if not self._is(p[1], "=")]
        if any(self._take(text, _meanings([blank], text), end) for text, end in found):
            return True
        if found and blank.kind.free and (after_equals or not self.form.keyed(self.words[at].text)):
            return self._take("", [(blank, self.words[at].text)], at + 1)
        return False

    def _take(self, text: str, meanings: list[Meaning], end: int, unsure: bool = False) -> bool:
        if not meanings:
            return False
        blank, item = meanings[0]
        if len(meanings) > 1 and all(other is blank for other, _ in meanings):
            raise Slip(f"`{text}` could be {either([str(item) for _, item in meanings])}.")
        if len(meanings) > 1 or (
            unsure and blank.bare == "ask" and _is_value(blank, item, self.last)
        ):
            ways = [f"{b.name}={'yes' if i is True else typed(text)}" for b, i in meanings]
            raise Slip(f"Say what `{text}` is: {either(ways)}.{self._several(text)}")
        if blank in self.filled and not blank.many:
            raise Slip(f"`{blank.name}` is given twice.")
        self.filled.setdefault(blank, []).append(item)
        self.at, self.last = end, blank
        return True

    def _several(self, text: str) -> str:
        fits = any(b.many and b.required and b.kind.meanings(text) for b in self.filled)
        return " To name several at once, join them with commas." * fits

    def _only(self, text: str, keyed: list[Blank]) -> Blank:
        if len(keyed) > 1:
            raise Slip(f"`{text}` could be {either([blank.name for blank in keyed])}.")
        return keyed[0]

    def _is(self, at: int, mark: str) -> bool:
        return at < len(self.words) and self.words[at].is_(mark)

    def _unfit(self, blank: Blank, at: int) -> str:
        needs = f"`{blank.name}` takes {blank.kind.what}"
        if at >= len(self.words) or self._is(at + 1, "="):
            return needs + "."
        text = self.words[at].text
        return f"{needs}, not `{text:.40}`.{kinds.suggestion(text, blank.kind.options)}"

    def _puzzlement(self, word: Word) -> str:
        text, form = word.text, self.form
        if self._is(self.at + 1, "="):
            guess = kinds.suggestion(text, form.keys) or f" See `help {form.name}`."
            return f"`{form.name}` has no `{text:.40}`.{guess}"
        if keyed := form.keyed(text):
            return self._unfit(keyed[0], self.at + 1)
        if re.fullmatch(r"[0-9]*d[0-9]+([-+][0-9]+)?", text, re.IGNORECASE):
            return f"Roll `{text}` yourself, and type the result."
        missing = self.missing()
        likely = [blank for blank in self.open() if blank.bare]
        known = [option for blank in likely for option in blank.kind.options]
        guess = kinds.suggestion(text, [*known, *form.keys])
        if free := [
            f"{b.name}={typed(text):.40}" for b in likely if b.kind.free and not b.required
        ]:
            guess += f" For a word of your own, write {either(free)}."
        if self.last and self.last.kind.free and not guess:
            guess = " Put words that belong together in quotes."
        guess += self._several(text)
        if missing:
            return (
                f"`{text:.40}` is not {missing[0].kind.what}.{guess or f' Write `{form.usage}`.'}"
            )
        return f"`{text:.40}` has no place here.{guess or f' Write `{form.usage}`.'}"


def _meanings(blanks: list[Blank], text: str) -> list[Meaning]:
    return [(blank, item) for blank in blanks for item in blank.kind.meanings(text)]


def _is_value(blank: Blank, item: Any, last: Blank | None) -> bool:
    """Whether this starts to fill the blank, rather than being its key or going on with it."""
    return item not in blank.alone and blank is not last


def _split_number(words: list[Word], at: int) -> bool:
    before, after = words[at - 2], words[at]
    touching = after.start == before.start + len(before.text) + 1
    return touching and before.text[-1:].isdigit() and after.text[:1].isdigit()
