"""Between linking and lowering: rewrites sentences as the keys that they stand for.

This module only finds them. The grammar is loaded for the first one that it finds.
"""

from __future__ import annotations

import re
from functools import cache, cached_property
from typing import TYPE_CHECKING

from scarbook.compiler.link.library import Declaration, Library
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.validate.key_tree import is_action_word
from scarbook.table.numerals import time_terms
from scarbook.table.turns import read_turn

if TYPE_CHECKING:
    from scarbook.compiler.sentences.rewriting import Rewriter

_WITH_ACTIONS = ("conditions", "tags", "rules", "tables", "slots", "treatments", "events")
_ACTION_KEY = re.compile(r"do|then|else|full|overflow|(?!dc_on)(\w+_)?(success|failure)\w*")
# Under these there are only names, whatever the keys are.
_NAMING_KEYS = {"wording", "vars", "fields", "derived", "cause", "effects", "cells", "roll"}
_OCCASION_KEYS = frozenset(("event", "roll", "every", "after", "at", "before", "drops", "rises"))
_PART_KEYS = frozenset(("effects", "triggers", "recovery"))
_COUNTS = ("successes", "failures")
_LEADING_WORDS = ("for", "until", "after", "lasts", "it", "up")


def rewrite_sentences(library: Library) -> None:
    finder = Finder(library)
    for section in _WITH_ACTIONS:
        for entry in list(library[section].values()):
            finder.find_actions(entry.node, entry)
    for section in ("conditions", "tags", "penalties"):
        for entry in list(library[section].values()):
            finder.find_in_condition(entry)
    for entry in library["rules"].values():
        finder.find_occasion(entry, entry.node)
    if finder.has_found_any:  # sentences may have named new facts and treatments
        library.forget_spellings()
    if library.problems.unknown_effects:
        from scarbook.compiler.sentences.advice import suggest_sentences

        suggest_sentences(library)


def is_an_action(word: str, library: Library) -> bool:
    return is_action_word(word.lower()) or library.find(("events",), word) is not None


@cache
def _holds_actions(key: str) -> bool:
    return _ACTION_KEY.fullmatch(key) is not None and key not in _COUNTS


def _has_a_scalar(items: list[Node]) -> bool:
    for item in items:  # noqa: SIM110 (`any` takes twice as long, and this is asked often)
        if item.is_scalar:
            return True
    return False


class Finder:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.has_found_any = False

    @cached_property
    def rewriter(self) -> Rewriter:
        from scarbook.compiler.sentences.rewriting import Rewriter

        self.has_found_any = True
        return Rewriter(self.library)

    def find_in_condition(self, entry: Declaration) -> None:
        node = entry.node
        if _has_a_scalar(node.many("cause")):
            self.rewriter.causes(entry)
        if (duration := node.get("duration")) and not self._is_plain_time(duration):
            self.rewriter.duration(entry)
        if (until := node.get("until")) and self._is_phrase(until, "events"):
            self.rewriter.until(entry)
        for part in (node, *node.many("stages"), *node.many("variants")):
            if not _PART_KEYS.isdisjoint(part.pairs()):
                self._find_in_part(part, entry)

    def _find_in_part(self, part: Node, entry: Declaration) -> None:
        effects, triggers, ways = part.many("effects"), part.many("triggers"), part.many("recovery")
        for effect in effects:
            for name in effect.many("affects"):
                if self._is_phrase(name, "rolls", "values") and "," not in name.raw:
                    self.rewriter.affected(effect, name)
        for trigger in triggers + ways:
            self.find_occasion(entry, trigger)
        if _has_a_scalar(effects + triggers):
            self.rewriter.effects(entry, part)
        if "recovery" in part and _has_a_scalar(part.many("recovery")):
            self.rewriter.recoveries(entry, part)

    def find_occasion(self, entry: Declaration, trigger: Node) -> None:
        if "when" in trigger and _OCCASION_KEYS.isdisjoint(trigger.pairs()):
            self.rewriter.occasion(entry, trigger)
        elif (event := trigger.get("before")) and self._is_phrase(event, "events"):
            self.rewriter.before(trigger)

    def _is_plain_time(self, node: Node) -> bool:
        if not isinstance(node.value, str) or node.raw.lower() == "instant" or read_turn(node.raw):
            return True
        *others, last = node.raw.lower().split() or [""]
        if {"or", "and", "the"} & set(others) or (others and others[0] in _LEADING_WORDS):
            return False
        return bool(self.library.find(("units",), time_terms(last)[-1][1]))

    def _is_phrase(self, node: Node, *sections: str) -> bool:
        return " " in node.raw and node.is_scalar and not self.library.find(sections, node.raw)

    def _is_a_condition(self, node: Node) -> bool:
        """`Prone` alone, for falling prone. An event or an action of that name comes first."""
        name = node.raw.rstrip(".!")
        if not node.is_scalar or not self.library.find(("conditions",), name):
            return False
        return not is_an_action(name, self.library)

    def find_actions(self, node: Node, entry: Declaration) -> None:
        if type(node.value) is list:
            for item in node.value:
                if type(item.value) is not str:
                    self.find_actions(item, entry)
        if type(node.value) is not dict:
            return
        for key, child in list(node.value.items()):
            if key == "answers":
                for answer in list(child.pairs()):
                    self._find_under(child, answer, entry)
            elif _holds_actions(key):
                self._find_under(node, key, entry)
            elif type(child.value) in (dict, list) and key not in _NAMING_KEYS:
                self.find_actions(child, entry)

    def _find_under(self, node: Node, key: str, entry: Declaration) -> None:
        sentences = []
        for item in node.many(key):
            if self._is_phrase(item, "events") or self._is_a_condition(item):
                sentences.append(item)
            elif _has_a_scalar(item.many("effects")):
                self.rewriter.effects(entry, item, is_an_action=True)
            else:
                self.find_actions(item, entry)
        if sentences:
            self.rewriter.actions(entry, node, key, sentences)
