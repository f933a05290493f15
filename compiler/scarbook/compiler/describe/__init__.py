"""Stage 6: writes each entry's mechanics as plain English."""

from collections.abc import Mapping
from functools import cache
from string import capwords
from typing import TypeVar

from scarbook.compiler.describe import grammar, penalties, tables, terms
from scarbook.compiler.describe.conditions import ConditionWriter
from scarbook.compiler.describe.items import lines, text_of
from scarbook.compiler.describe.scene import Scene, wording
from scarbook.compiler.describe.treatments import treatment
from scarbook.table.actions import Inflict
from scarbook.table.conditions import Tag
from scarbook.table.entries import Entry
from scarbook.table.nodes import replace
from scarbook.table.root import RulesTable
from scarbook.table.walk import find

__all__ = ["Describer"]

E = TypeVar("E", bound=Entry)


class Describer:
    """Fills in a table's `text`, `mechanics` and other words."""

    def __init__(self, table: RulesTable) -> None:
        self._scene = Scene.of(table)
        self._writer = ConditionWriter(self._scene)
        self.condition = cache(lambda id: self._writer.describe(table.conditions[id]))

    def all_but_conditions(self) -> RulesTable:
        scene, table = self._scene, self._scene.table
        # A table's rows quote the conditions that they give.
        given = (it.condition for it in find(table.tables, Inflict))
        quoted = {id: self.condition(id) for id in given if isinstance(id, str)}
        quoting = scene._replace(table=replace(table, conditions=table.conditions | quoted))
        values, options = self._with_lines(table.values), self._with_lines(table.options)
        for id, value in values.items():
            if value.kind == "derived":
                values[id] = replace(value, formula_text=str(terms.worked_out(value, scene)))
        for id, option in options.items():
            options[id] = replace(option, value_text=terms.setting(option.value, scene))
        return replace(
            table,
            tags={id: _titled(self._writer.describe(it)) for id, it in table.tags.items()},
            penalties={id: penalties.in_full(it, scene) for id, it in table.penalties.items()},
            treatments={id: treatment(it, scene) for id, it in table.treatments.items()},
            tables={id: tables.table(it, quoting) for id, it in table.tables.items()},
            slots={id: tables.slots(it, scene) for id, it in table.slots.items()},
            rules=self._with_lines(table.rules),
            values=values,
            options=options,
            rolls=self._with_lines(table.rolls),
            events=self._with_lines(table.events),
            types=self._with_lines(table.types),
            units=self._with_lines(table.units),
        )

    def _with_lines(self, entries: Mapping[str, E]) -> dict[str, E]:
        described = {}
        for id, entry in entries.items():
            found = () if entry.hidden else lines("rule", terms.items_of(entry, self._scene))
            described[id] = replace(entry, mechanics=found, text=text_of(found))
        return described


def _titled(tag: Tag) -> Tag:
    if noun := wording(tag, "noun"):
        return replace(tag, title=capwords(wording(tag, "plural") or grammar.plural(noun)))
    return replace(tag, title=tag.name if grammar.is_plural(tag.name) else f"{tag.name} Conditions")
