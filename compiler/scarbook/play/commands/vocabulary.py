"""The words that one table gives to commands."""

import re
from dataclasses import replace
from functools import cache, cached_property

from scarbook.play.commands import word_kinds
from scarbook.play.commands.blanks import Blank, flag
from scarbook.play.commands.times import Times
from scarbook.play.commands.word_kinds import WordKind
from scarbook.play.step import Detail, NamedKey, StepPart
from scarbook.table.conditions import Condition, Part
from scarbook.table.queries import awaited_words
from scarbook.table.root import RulesTable
from scarbook.table.terms import ENTRY_TYPES, Fact, Field, Holder, Value

_EXACT = {"number": word_kinds.WHOLE, "decimal": word_kinds.DECIMAL}
_OR_DICE = {"number": word_kinds.AMOUNT, "decimal": word_kinds.DECIMAL_AMOUNT}


def stages_and_variants(condition: Condition) -> dict[Detail, tuple[Part, ...]]:
    """Its stages and its variants, if it has them, under the key that picks one."""
    parts: dict[Detail, tuple[Part, ...]]
    parts = {"stage": condition.stages, "variant": condition.variants}
    return {key: each for key, each in parts.items() if each}


class Vocabulary:
    def __init__(self, table: RulesTable) -> None:
        self.table, self.times = table, Times(table)
        self.entries = cache(self._entries)

    def _entries(self, what: str, *sections: str, tag: str | None = None) -> WordKind:
        found = (entry for name in sections for entry in self.table.section(name).values())
        if tag is None:
            return word_kinds.entries(what, found)
        tagged = (each for each in found if isinstance(each, Condition) and tag in each.tags)
        return word_kinds.entries(f"{what} tagged `{tag}`", tagged)

    def field(self, key: NamedKey, holder: Holder, party: WordKind) -> Blank:
        """The blank for an event's field or a condition's variable."""
        name, required = key.name, isinstance(holder, Field) and not holder.optional
        about = holder.description or (holder.name if holder.name != name else "")
        if holder.type == "flag":
            return replace(flag(key, about, (holder.name,)), required=required)
        if holder.type in _EXACT:
            kind = (_OR_DICE if holder.max is None else _EXACT)[holder.type]
            if isinstance(holder, Field) and holder.words:
                kind = kind.also(holder.words)
        elif holder.type in ENTRY_TYPES:
            kind = self.entries(f"a {holder.type}", ENTRY_TYPES[holder.type], tag=holder.tag)
        elif holder.type == "character":
            kind = party
        elif holder.type == "text":
            words = re.findall(r"`([^`]+)`", holder.description) + self._awaited.get(name, [])
            kind = word_kinds.TEXT.also({word: word for word in words}, whole=True)
        else:
            kind = word_kinds.one_of(self.table.types[holder.type].one_of)
        return Blank(
            key,
            kind,
            about,
            required=required,
            many=holder.many,
            # Which of two characters does the deed is too easily got backwards.
            bare="ask" if holder.type == "character" and not required else "always",
            names=(holder.name,),
        )

    @cached_property
    def _awaited(self) -> dict[str, list[str]]:
        return awaited_words(self.table)

    @cached_property
    def facts(self) -> list[Blank]:
        facts = self.table.facts.values()
        return [flag(NamedKey("facts", fact.id), fact.name, fact.aliases) for fact in facts]

    @cached_property
    def sheet(self) -> list[Blank]:
        return self._sheet("sheet")

    @cached_property
    def changes(self) -> list[Blank]:
        return self._sheet("set")

    def _sheet(self, within: StepPart) -> list[Blank]:
        """A blank for each value, bonus and fact. In `set`, a number with a sign is a change."""
        table, blanks = self.table, []
        numbers = word_kinds.NEW_OR_CHANGE if within == "set" else word_kinds.AMOUNT
        values = (value for value in table.values.values() if value.kind != "amount")
        for entry in (*values, *table.rolls.values(), *table.facts.values()):
            is_flag = isinstance(entry, Fact) or (isinstance(entry, Value) and entry.type == "flag")
            key = NamedKey(within, entry.id)
            blank = flag(key) if is_flag else Blank(key, numbers, bare="never")
            kind = blank.kind.also({"default": None})
            names = tuple(word_kinds.other_names(entry))
            if not entry.hidden:
                blanks.append(replace(blank, kind=kind, about=entry.name, names=names))
        return blanks
