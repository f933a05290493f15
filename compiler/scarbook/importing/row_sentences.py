"""A row's sentences, each with its meaning unless those around it might change that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from scarbook.compiler.sentences.asking import SentenceReader
from scarbook.importing import cues
from scarbook.importing.headings import role_of
from scarbook.importing.parties import FRIEND, YOU, Bearer, of_the_target
from scarbook.importing.text import sentences, without_links
from scarbook.table.names import fold

PackKeys = dict[str, object]
_MOST_SENTENCES = 200  # of one row, that can run
_ENDING_KEYS = frozenset(("duration", "until", "recovery", "intended"))


@dataclass
class RowSentence:
    words: str
    paragraph: int = 0
    keys: PackKeys | None = None  # what it stands for among a condition's effects, if it is read
    runs: bool = False
    is_note: bool = False
    may_be_anothers: bool = False

    @cached_property
    def rule(self) -> str:
        return of_the_target(without_links(self.words))

    @property
    def ends(self) -> bool:
        """A cure has no keys, as it is a treatment of its own."""
        if self.keys is None:
            return False
        return not self.keys or not _ENDING_KEYS.isdisjoint(self.keys) or any(self._triggers_end)

    @property
    def only_ends(self) -> bool:
        if self.keys is None:
            return False
        return self.keys.keys() <= {*_ENDING_KEYS, "triggers"} and all(self._triggers_end)

    @property
    def _triggers_end(self) -> list[bool]:
        triggers = (self.keys or {}).get("triggers")
        return ["end" in _parts(it) for it in triggers] if isinstance(triggers, list) else []

    @property
    def has_own_time(self) -> bool:
        return self.ends and not self.only_ends

    @property
    def gives_for_good(self) -> bool:
        """Whether it gives another condition, with nothing to say when that one ends."""
        given = (it for it in _parts(self.keys) if isinstance(it, dict) and "inflict" in it)
        return any(it.keys().isdisjoint(("duration", "until", "tied")) for it in given)

    @property
    def labelled_end(self) -> tuple[str, str] | None:
        """The two halves of `Cure: regenerate`."""
        match = cues.LABELLED.fullmatch(self.words) if self.keys is None else None
        return (match[1], match[2]) if match and role_of(match[1]) in ("duration", "cure") else None

    @property
    def is_about_the_end(self) -> bool:
        if self.keys is not None:
            return self.only_ends
        return bool(self.labelled_end or cues.STATES_AN_END.search(self.words))


def _parts(written: object) -> Iterator[object]:
    yield written
    if isinstance(written, dict | list):
        for part in written.values() if isinstance(written, dict) else written:
            yield from _parts(part)


@dataclass
class RowReader:
    grammar: SentenceReader
    refused: set[str] = field(default_factory=set)  # read, but a later compiler stage objects
    tables: Mapping[str, str] = field(default_factory=dict)  # ids that a row may roll on, by name

    def keys(self, rule: str, name: str) -> PackKeys | None:
        named = cues.ANOTHER_TABLE.fullmatch(rule)
        if named and (id := self.tables.get(fold(named[1]))):
            return {"table": id}
        return None if rule in self.refused else self.grammar.meaning("effects", rule, name)

    def read(self, name: str, paragraphs: Sequence[str], bearer: Bearer) -> list[RowSentence]:
        found = [
            sentence
            for number, paragraph in enumerate(paragraphs)
            for sentence in self._paragraph(sentences(paragraph), number, name, bearer)
        ]
        for place, each in enumerate(found):
            if place >= _MOST_SENTENCES or cues.FOOTNOTED.search(each.words):
                each.keys = None
        _hold_back_branches(found)
        _hold_back_provisos(found)
        return found

    def _paragraph(
        self, said: list[str], number: int, name: str, bearer: Bearer
    ) -> Iterator[RowSentence]:
        """A check and its outcomes are one rule, in up to three sentences."""
        at = 0
        while at < len(said):
            outcomes = len(list(takewhile(cues.BRANCH.search, said[at + 1 : at + 3])))
            for end in range(at + 1 + outcomes, at, -1):
                each = RowSentence(" ".join(said[at:end]), number)
                each.keys = self.keys(each.rule, name)
                is_anothers = bearer.is_about_another and bearer.is_about_another.search(each.words)
                if is_anothers and not each.only_ends:
                    each.keys = None
                if each.keys is not None:
                    break
            yield each
            at = end


def _hold_back_branches(found: list[RowSentence]) -> None:
    """To the end of the paragraph or, after a colon or a bare save, through what it introduces."""
    paragraph, is_introduced = None, False
    for each in found:
        if each.keys is None and cues.BRANCH.search(each.rule):
            paragraph = each.paragraph
            is_introduced = is_introduced or bool(cues.INTRODUCES.fullmatch(each.words))
        elif (is_introduced or each.paragraph == paragraph) and not each.only_ends:
            each.keys = None


def _hold_back_provisos(found: list[RowSentence]) -> None:
    """The rules that lead straight up to `A save negates`."""
    is_limited = False
    for each in reversed(found):
        if each.keys is None:
            is_limited = bool(cues.PROVISO.search(each.rule))
        elif is_limited:
            each.keys = None


def hold_back_anothers(found: list[RowSentence], name: str, bearer: Bearer) -> None:
    """In `Hit an ally. Stunned for 1 round.`, nothing says who is stunned."""
    has_another = bool((bearer.brings_in_another if bearer is YOU else FRIEND).search(name))
    for each in found:
        is_a_rule = each.keys is not None or cues.LASTING.search(each.words)
        is_plain = each.is_about_the_end or bearer.is_named.search(each.words)
        if has_another and is_a_rule and not is_plain:
            each.keys, each.may_be_anothers = None, True
        elif each.keys is None:
            has_another = has_another or bool(bearer.brings_in_another.search(each.words))
