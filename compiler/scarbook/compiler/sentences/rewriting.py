"""Puts what each sentence means in its place, or reports why it cannot be read."""

from __future__ import annotations

import re
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from scarbook.compiler.link.library import Declaration, Library
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.read.packs import Pack
from scarbook.compiler.sentences import is_an_action
from scarbook.compiler.sentences.combinators import Grammar
from scarbook.compiler.sentences.grammar import statements
from scarbook.compiler.sentences.keys import TriggerKeys
from scarbook.compiler.sentences.lexicon import spellings
from scarbook.compiler.sentences.meanings import Ending, Meaning
from scarbook.compiler.sentences.placing import Placer
from scarbook.compiler.sentences.reader import NotRead, SentenceParser
from scarbook.compiler.sentences.words import Stems

if TYPE_CHECKING:
    from scarbook.compiler.sentences.advice import Adviser

T = TypeVar("T")
_BEARER = re.compile("creature|character|target|victim")


class Rewriter:
    def __init__(self, library: Library, is_trial: bool = False) -> None:
        """A trial only finds out what can be read. It gives no advice, and declares nothing."""
        self.library, self.is_trial = library, is_trial
        self.placer = Placer(library, is_trial)
        self._readers: dict[Pack, SentenceParser] = {}
        self._advisers: dict[SentenceParser, Adviser] = {}

    def _reader(self, item: Node) -> SentenceParser:
        """A sentence is in the words that its own pack knew, whatever later packs rename."""
        pack = self.library.packs[-1] if self.is_trial else self.library.author(item)
        if pack not in self._readers:
            self._readers[pack] = SentenceParser(self.library.as_known_to.get(pack, self.library))
        return self._readers[pack]

    def _adviser(self, reader: SentenceParser) -> Adviser:
        from scarbook.compiler.sentences.advice import Adviser

        if reader not in self._advisers:
            self._advisers[reader] = Adviser(reader)
        return self._advisers[reader]

    def _read(
        self, grammar: Grammar[T], item: Node, entry: Declaration, owner: Node, key: str
    ) -> T | None:
        """The meaning, or None once the reason has been reported."""
        reader = self._reader(item)
        found = reader.read(grammar.read, item.raw, _own_names(entry, item.raw))
        if not isinstance(found, NotRead):
            return found
        owner.damaged = True
        if not self.is_trial:
            self._adviser(reader).report(found, grammar, item, owner, key)
        return None

    def _tried(self, grammar: Grammar[T], item: Node, lead: str = "") -> T | None:
        """The meaning or None, for words that the next stage explains better if they are wrong."""
        found = self._reader(item).read(grammar.read, lead + item.raw)
        return None if isinstance(found, NotRead) else found

    def _loosely(self, grammar: Grammar[Ending]) -> Grammar[Ending]:
        """A tool may try any words under a key, so for it, they do not name a new treatment."""
        return statements.ENDING if self.is_trial else grammar

    def causes(self, entry: Declaration) -> None:
        node, causes = entry.node, []
        for item in node.many("cause"):
            if item.is_scalar:
                found = self._read(statements.CAUSE, item, entry, node, "cause")
                causes += [self.placer.node(cause, item) for cause in found or ()]
            else:
                causes.append(item)
        self.placer.put(node, "cause", causes, node)

    def affected(self, effect: Node, name: Node) -> None:
        if ids := self._tried(statements.AFFECTED, name):
            items = effect.many("affects")
            at = items.index(name)
            nodes = [self.placer.node(id, name) for id in ids]
            self.placer.put(effect, "affects", [*items[:at], *nodes, *items[at + 1 :]], name)

    def occasion(self, entry: Declaration, trigger: Node) -> None:
        """For a trigger with only `when: you take damage`."""
        when = trigger["when"]
        if keys := self._heard(when):
            self.placer.refuse_hearing_itself(entry, trigger, [keys], when)
            del trigger.pairs()["when"]
            trigger.pairs().update(self.placer.node(keys, when).pairs())

    def before(self, trigger: Node) -> None:
        """For `before: you cast a spell`."""
        event = trigger["before"]
        keys = self._heard(event)
        if keys and keys.event and keys.is_only_an_event:
            trigger.pairs()["before"] = self.placer.node(keys.event, event, "before")

    def _heard(self, phrase: Node) -> TriggerKeys | None:
        """Only words that start with the author's own `you` can name a new event."""
        known = (self._tried(statements.WHEN, phrase, lead) for lead in ("", "when ", "when you "))
        new = (self._tried(statements.WHEN_NEW, phrase, lead) for lead in ("", "when "))
        return next(filter(None, chain(known, new)), None)

    def duration(self, entry: Declaration) -> None:
        node, item = entry.node, entry.node["duration"]
        is_wordy = not {"until", "for", "lasts", "or", "ends"}.isdisjoint(item.raw.lower().split())
        if is_wordy or self.is_trial or self._tried(statements.ENDING, item) is not None:
            ending = self._read(self._loosely(statements.DURATION), item, entry, node, "duration")
            del node.pairs()["duration"]
            if ending:
                self.placer.ending(entry, node, ending, item)

    def until(self, entry: Declaration) -> None:
        if ending := self._tried(statements.ENDING, entry.node["until"], "until "):
            self.placer.ending(entry, entry.node, ending, entry.node.pairs().pop("until"))

    def recoveries(self, entry: Declaration, part: Node) -> None:
        items = part.many("recovery")
        grammar = self._loosely(statements.RECOVERY)
        endings = [
            it.is_scalar and self._read(grammar, it, entry, part, "recovery") for it in items
        ]
        self.placer.put(part, "recovery", [], part)
        for item, ending in zip(items, endings, strict=True):
            if ending:
                self.placer.ending(entry, part, ending, item)
            elif not item.is_scalar:
                self.placer.put(part, "recovery", [*part.many("recovery"), item], part)

    def effects(self, entry: Declaration, part: Node, is_an_action: bool = False) -> None:
        """Rewrites those among the `effects` and `triggers` of a condition, stage or action."""
        rules: list[tuple[Node, Meaning | str]] = []
        for key in ("effects", "triggers"):
            for item in part.many(key):
                if item.is_scalar:
                    found = self._read(statements.EFFECTS, item, entry, part, key)
                    rules += [(item, meaning) for meaning in found or ()]
                else:
                    rules.append((item, key))
        self.placer.rules(entry, part, rules, is_an_action)

    def actions(self, entry: Declaration, owner: Node, key: str, sentences: list[Node]) -> None:
        actions = []
        for item in owner.many(key):
            if item in sentences and (self.is_trial or not self._lacks_its_colon(item)):
                found = self._read(statements.DO, item, entry, owner, key)
                actions += [self.placer.node(action, item) for action in found or ()]
            else:
                actions.append(item)
        self.placer.put(owner, key, actions, owner)
        owner[key].damaged |= owner.damaged

    def _lacks_its_colon(self, item: Node) -> bool:
        """As in `inflict prone`, which the next stage explains."""
        word = item.raw.split()[0]
        return is_an_action(word, self.library) and not self._tried(statements.DO, item)


def _own_names(entry: Declaration, text: str) -> list[Stems]:
    """For `a burning creature`. Most sentences have no use for them, and so are read only once."""
    if entry.section != "conditions":
        return []
    lowered = text.lower()
    last_word = (entry.node.text("name") or entry.id).lower().replace("-", " ").rpartition(" ")[2]
    is_named = last_word.isalpha() and last_word.removesuffix("s") in lowered
    return spellings(entry, "adjective") if is_named or _BEARER.search(lowered) else []
