"""Fills a form's blanks from a line, word by word."""

import re
from collections.abc import Sequence

from scarbook.play.commands import faults, word_kinds
from scarbook.play.commands.blanks import Blank, Form
from scarbook.play.commands.tokens import Token, either, phrases, typed
from scarbook.play.dice import Change
from scarbook.play.messages import NotDone
from scarbook.play.step import Entered, Step
from scarbook.table.numerals import read_number

_LONGEST_RUN = 10  # pairs of a number and then its key
_SIGNED = re.compile(r"[-+−–][0-9]*")
_ATTACHED = re.compile(r"(.+?)([-+−][0-9].*)")
_SKIPPED_WORDS = ("for", "to", "from", "with", "on", "at", "of", "the", "a", "an")

BlankValue = tuple[Blank, Entered]


class Ambiguous(NotDone):
    """The words fit the form in more than one way, so no other form is tried."""


class Filler:
    def __init__(self, form: Form, words: list[Token], longest: bool) -> None:
        self.form, self.words, self.longest = form, words, longest
        self.at = 0
        self.filled: dict[Blank, list[Entered]] = {}
        self.last: Blank | None = None

    def finished(self) -> Step:
        while self.at < len(self.words):
            self.advance()
        if missing := self.missing():
            raise NotDone(faults.missing(self.form, missing[0]))
        step = self.step()
        if self.form.finish:
            self.form.finish(step)
        return step

    def step(self) -> Step:
        step = Step(self.form.verb, self.form.id)
        for blank, items in self.filled.items():
            flat = [one for item in items for one in (item if type(item) is list else [item])]
            step.put(blank.key, flat if blank.many else items[0])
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
        word = self.words[self.at]
        after_part = self.last is not None and self.last.part and not self._number(self.at - 1)
        if word.is_(",", "and") or (after_part and word.is_("+", "plus")):
            self.at += 1
            self._after_comma()
            return
        if self.at and self._number(self.at - 1) and _SIGNED.fullmatch(word.text):
            before = self.words[self.at - 1].text
            raise NotDone(f"Work out `{before} {word.text}`, and type the result.")
        found = list(phrases(self.words, self.at, self.longest))
        if any(self._phrase(text, end) for text, end in found):
            return
        if word.is_(*_SKIPPED_WORDS):
            self.at += 1
        elif word.kind != "bare" or not (
            self._attached_change(word.text) or self._short(word.text)
        ):
            raise NotDone(self._why_not(word))

    def _attached_change(self, text: str) -> bool:
        """Reads `gold+9`."""
        match = _ATTACHED.fullmatch(text)
        changes = _meanings(self.form.keyed(match[1]), match[2]) if match else []
        return self._take(text, [m for m in changes if isinstance(m[1], Change)], self.at + 1)

    def _short(self, text: str) -> bool:
        """Reads a word that is only the start of a name or of a key."""
        end, keys = self.at + 1, self.form.keyed_short(text)
        if self._is(end, "="):
            return bool(keys) and self._keyed_value(self._only(text, keys), end)
        for blank in self.missing():
            if blank.bare != "never" and self._take_short([blank], self.at):
                return True
        likely = [blank for blank in self.form.blanks if self._takes_bare(blank)]
        flags: list[BlankValue] = [(blank, True) for blank in keys if blank.alone == (True,)]
        if self._take_short(likely, self.at, flags, unsure=True):
            return True
        return bool(keys) and self._keyed_value(self._only(text, keys), end)

    def _take_short(
        self, blanks: list[Blank], at: int, others: Sequence[BlankValue] = (), unsure: bool = False
    ) -> bool:
        if at >= len(self.words) or self.words[at].kind != "bare" or self._is(at + 1, "="):
            return False
        text = self.words[at].text
        meanings = [*((b, item) for b in blanks for item in b.kind.shortened(text)), *others]
        if unsure:  # a blank that needs its key gives way to one that does not
            meanings = [meaning for meaning in meanings if meaning[0].bare != "ask"] or meanings
        if len(meanings) > 1:
            raise NotDone(faults.too_short(text, meanings))
        return self._take(text, meanings, at + 1, unsure)

    def _after_comma(self) -> None:
        last, at = self.last, self.at
        if last is None or at == len(self.words):
            return
        if last.many and not (last.part and _split_number(self.words, at)):
            self._value(last, at)
        elif _split_number(self.words, at):
            number = f"{self.words[at - 2].text},{self.words[at].text}"
            raise NotDone(f"Write `{number}` without its comma, or with a decimal point.")
        elif last.required and last.kind.options and last.kind.meanings(self.words[at].text):
            raise NotDone(f"`{self.form.name}` takes one {last.name.upper()} at a time.")

    def _phrase(self, text: str, end: int) -> bool:
        keyed, one = self.form.keyed(text), end == self.at + 1
        if self._is(end, "="):
            return bool(keyed) and self._keyed_value(self._only(text, keyed), end)
        if one and self._counts_something(text):
            return True
        missing = self.missing()
        for blank in missing:
            if blank.bare != "never" and self._take(text, _meanings([blank], text), end):
                return True
        if keyed and self.words[self.at].kind == "bare":
            # A flag's key may stand alone, so a `no` after it might belong to what follows.
            is_flag = keyed[0].alone == (True,) and end != len(self.words) - 1
            if not is_flag and self._keyed_value(self._only(text, keyed), end):
                return True
        if one and missing and missing[0].kind.free:
            return self._take(text, [(missing[0], text)], end)
        likely = [blank for blank in self.form.blanks if self._takes_bare(blank)]
        if read_number(text) is not None:
            likely = [blank for blank in likely if blank.bare != "words"]
        alone = [(blank, item) for blank in keyed for item in blank.alone]
        return self._take(text, _meanings(likely, text) + alone, end, unsure=True)

    def _keyed_value(self, blank: Blank, at: int) -> bool:
        """Reads what follows a key. After `to` or `=`, −1 is a new value and not a change."""
        equals, to = self._is(at, "="), self._is(at, "to")
        if not self._value(blank, at + 1 if equals or to else at, after_equals=equals):
            if equals:
                raise NotDone(self._unfit(blank, at + 1))
            return False
        match self.filled[blank]:
            case [Change(int(amount), sign)] if to or (equals and sign < 0):
                self.filled[blank] = [sign * amount]
        return True

    def _takes_bare(self, blank: Blank) -> bool:
        if blank.part and blank.required:
            is_after_a_part = bool(self.last and self.last.part)
            return blank in self.filled and is_after_a_part and self.last is not blank
        if blank.required or (blank.key == "times" and self.missing()):
            return False
        if blank.many and blank is self.last:
            return True
        if blank in self.filled:
            return blank.many and blank.bare == "always"
        return blank.bare != "never"

    def _counts_something(self, text: str) -> bool:
        """Reads `#3`, and a number that comes before its key, as in `8 miles`."""
        if re.fullmatch(r"#[0-9]+", text):
            numbered = [blank for blank in self.open() if blank.kind is word_kinds.INSTANCE]
            return self._take(text, _meanings(numbered, text), self.at + 1)
        # In `5 natural 1` the key goes with what follows; in `5 miles 1 day`, with what precedes.
        at = self.at
        pairs: list[tuple[list[Blank], int]] = []
        while self._number(at) and len(pairs) < _LONGEST_RUN and (pair := self._number_key(at + 1)):
            pairs.append(pair)
            at = pair[1]
        if not pairs or self._number(at):
            return False
        return self._take(text, _meanings(pairs[0][0], text), pairs[0][1])

    def _number(self, at: int) -> bool:
        return at < len(self.words) and bool(word_kinds.DECIMAL.meanings(self.words[at].text))

    def _number_key(self, at: int) -> tuple[list[Blank], int] | None:
        for key, end in phrases(self.words, at):
            keyed = [b for b in self.form.keyed(key) if not b.alone and b.kind.meanings("1")]
            if keyed and not self._is(end, "=", "to"):
                return keyed, end
        return None

    def _value(self, blank: Blank, at: int, after_equals: bool = False) -> bool:
        found = [p for p in phrases(self.words, at, self.longest) if not self._is(p[1], "=")]
        if any(self._take(text, _meanings([blank], text), end) for text, end in found):
            return True
        is_its_own = after_equals and blank.kind.free  # even if it is also a key
        if not found or (self.form.keyed(self.words[at].text) and not is_its_own):
            return False
        if blank.kind.free:
            return self._take("", [(blank, self.words[at].text)], at + 1)
        return self._take_short([blank], at)

    def _take(self, text: str, meanings: list[BlankValue], end: int, unsure: bool = False) -> bool:
        if not meanings:
            return False
        blank, item = meanings[0]
        starts = item not in blank.alone and blank is not self.last
        if len(meanings) > 1 or (unsure and starts and blank.bare == "ask"):
            raise Ambiguous(faults.ambiguous(self.filled, text, meanings))
        if blank in self.filled and not blank.many:
            raise NotDone(f"`{blank.name}` is given twice.")
        self.filled.setdefault(blank, []).append(item)
        self.at, self.last = end, blank
        return True

    def _only(self, text: str, keyed: list[Blank]) -> Blank:
        if len(keyed) > 1:
            raise NotDone(f"`{text}` could be {either([blank.name for blank in keyed])}.")
        return keyed[0]

    def _is(self, at: int, *texts: str) -> bool:
        return at < len(self.words) and self.words[at].is_(*texts)

    def _unfit(self, blank: Blank, at: int) -> str:
        given = at < len(self.words) and not self._is(at + 1, "=")
        return faults.unfit(blank, self.words[at].text if given else None)

    def _why_not(self, word: Token) -> str:
        if self._is(self.at + 1, "="):
            return faults.unknown_key(self.form, word.text)
        if keyed := self.form.keyed(word.text):
            return self._unfit(keyed[0], self.at + 1)
        return faults.misplaced(self.form, self.filled, word.text)


def _meanings(blanks: list[Blank], text: str) -> list[BlankValue]:
    return [(blank, item) for blank in blanks for item in blank.kind.meanings(text)]


def _split_number(words: list[Token], at: int) -> bool:
    before, after = words[at - 2], words[at]
    touching = after.start == before.start + len(before.text) + 1
    return touching and before.text[-1:].isdigit() and after.text[:1].isdigit()
