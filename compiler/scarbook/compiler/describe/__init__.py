"""Stage 6: writes each entry's mechanics as plain English."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from string import capwords
from typing import TypeVar

from scarbook.compiler.describe import grammar, penalties, tables, terms
from scarbook.compiler.describe.conditions import ConditionWriter
from scarbook.compiler.describe.influences import Influences
from scarbook.compiler.describe.items import Item, lines, text_of
from scarbook.compiler.describe.scene import Scene, wording
from scarbook.compiler.describe.treatments import treatment
from scarbook.compiler.describe.triggers import trigger_items
from scarbook.table.actions import Inflict
from scarbook.table.conditions import Condition, Penalty, Tag
from scarbook.table.entries import Entry
from scarbook.table.nodes import replace
from scarbook.table.root import RulesTable
from scarbook.table.walk import find

__all__ = ["Describer"]

E = TypeVar("E", bound=Entry)


class Describer:
    """Fills in a table's `text`, `mechanics` and other words."""

    def __init__(self, table: RulesTable) -> None:
        self._scene, self._influences = Scene.of(table), Influences(table)
        self._writer = ConditionWriter(self._scene, self._influences)
        self._conditions: dict[str, Condition] = {}

    def condition(self, id: str) -> Condition:
        if id not in self._conditions:
            self._conditions[id] = self._writer.describe(self._scene.table.conditions[id])
        return self._conditions[id]

    @cached_property
    def penalties(self) -> dict[str, Penalty]:
        menu = self._scene.table.penalties
        return {id: penalties.in_full(entry, self._scene) for id, entry in menu.items()}

    def all_but_conditions(self) -> RulesTable:
        scene, influences, writer = self._scene, self._influences, self._writer
        table, units = scene.table, terms.units(scene)
        # A table's rows quote the conditions that they give.
        given = (it.condition for it in find(table.tables, Inflict))
        quoted = {id: self.condition(id) for id in given if isinstance(id, str)}
        quoting = scene._replace(table=replace(table, conditions=table.conditions | quoted))

        def each(entries: Mapping[str, E], write: Callable[[E, Scene], list[Item]]) -> dict[str, E]:
            return {
                id: _with_lines(entry, [] if entry.hidden else write(entry, scene))
                for id, entry in entries.items()
            }

        values = each(table.values, partial(terms.value, influences=influences))
        options = each(table.options, terms.option)
        for id, value in values.items():
            if value.kind == "derived":
                values[id] = replace(value, formula_text=str(terms.worked_out(value, scene)))
        return replace(
            table,
            tags={id: _titled(writer.describe(it)) for id, it in table.tags.items()},
            penalties=self.penalties,
            treatments={id: treatment(it, scene) for id, it in table.treatments.items()},
            tables={id: tables.table(it, quoting, influences) for id, it in table.tables.items()},
            slots={id: tables.slots(it, scene) for id, it in table.slots.items()},
            rules=each(table.rules, lambda rule, scene: trigger_items(rule.trigger, scene)),
            values=values,
            options={
                id: replace(it, value_text=terms.setting(it.value, scene))
                for id, it in options.items()
            },
            rolls=each(table.rolls, partial(terms.roll, influences=influences)),
            events=each(table.events, partial(terms.event, influences=influences)),
            types=each(table.types, terms.word_type),
            units=each(table.units, lambda unit, _: units[unit.id]),
        )


def _with_lines(entry: E, items: list[Item]) -> E:
    found = lines("rule", items)
    return replace(entry, mechanics=found, text=text_of(found))


def _titled(tag: Tag) -> Tag:
    if noun := wording(tag, "noun"):
        return replace(tag, title=capwords(wording(tag, "plural") or grammar.plural(noun)))
    return replace(tag, title=tag.name if grammar.is_plural(tag.name) else f"{tag.name} Conditions")
