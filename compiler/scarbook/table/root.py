"""The whole table."""

from collections.abc import Mapping
from typing import Literal

from scarbook.table.book import Example, Option, PackDetails, Page
from scarbook.table.conditions import Condition, Penalty, Tag
from scarbook.table.entries import Entry
from scarbook.table.names import split_key
from scarbook.table.nodes import Positive, Record
from scarbook.table.procedures import RollTable, Rule, SlotList, Treatment
from scarbook.table.terms import Event, Fact, Roll, Unit, Value, WordType

FORMAT = 2
# In the order that a bare `[[link]]` is looked for, each with what one entry is called.
SECTIONS = {
    "conditions": "condition",
    "treatments": "treatment",
    "tables": "table",
    "penalties": "penalty",
    "slots": "slot list",
    "rules": "rule",
    "pages": "page",
    "tags": "tag",
    "options": "option",
    "examples": "example",
    "values": "value",
    "events": "event",
    "rolls": "roll",
    "facts": "fact",
    "types": "type",
    "units": "unit of time",
}


class Watch(Record):
    """A bound or a `lasts`, and what it depends on."""

    section: Literal["values", "conditions"]
    """A value's bounds, or a condition's `lasts`."""
    id: str
    """That entry's id."""
    reads: tuple[str, ...]
    """The keys whose change bears on it."""


class RulesTable(Record):
    """A compiled Scarbook rules table. The order of each object's keys matters."""

    format: int = FORMAT
    """The version of this format."""
    rounding: Literal["down", "up"]
    """Which way a fraction rounds when it is stored."""
    packs: tuple[PackDetails, ...]
    """The packs, each after those that it extends."""
    watches: tuple[Watch, ...] = ()
    """Each bound and `lasts` that must be looked at again after a change, in order."""
    pulse: Positive | None = None
    """The clock stops at each multiple of this, so that watches see it move."""
    conditions: dict[str, Condition]
    """The conditions, by id."""
    treatments: dict[str, Treatment]
    """The treatments, by id."""
    tables: dict[str, RollTable]
    """The tables, by id."""
    penalties: dict[str, Penalty]
    """The penalties, by id."""
    slots: dict[str, SlotList]
    """The slot lists, by id."""
    rules: dict[str, Rule]
    """The rules, by id."""
    pages: dict[str, Page]
    """The pages, by id."""
    tags: dict[str, Tag]
    """The tags, by id."""
    options: dict[str, Option]
    """The options, by id."""
    examples: dict[str, Example]
    """The examples, by id."""
    values: dict[str, Value]
    """The values, by id."""
    events: dict[str, Event]
    """The events, by id."""
    rolls: dict[str, Roll]
    """The rolls, by id."""
    facts: dict[str, Fact]
    """The facts, by id."""
    types: dict[str, WordType]
    """The types, by id."""
    units: dict[str, Unit]
    """The units of time, by id."""

    def section(self, name: str) -> Mapping[str, Entry]:
        """The entries of one of `SECTIONS`."""
        entries: Mapping[str, Entry] = getattr(self, name)
        return entries

    def sheet_entry(self, id: str) -> Value | Roll | Fact | None:
        """What an id on a character's sheet stands for."""
        return self.values.get(id) or self.rolls.get(id) or self.facts.get(id)

    def entry(self, key: str) -> Entry | None:
        """The entry for a key such as `rules.some-id`, if there is one."""
        section, id = split_key(key)
        return self.section(section).get(id) if section in SECTIONS else None
