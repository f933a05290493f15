"""The compiler's result, ready to run or print."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from scarbook.runtime import Ruleset
from scarbook.table.conditions import Condition, Effect
from scarbook.table.nodes import replace
from scarbook.table.root import RulesTable
from scarbook.table.walk import find

if TYPE_CHECKING:
    from scarbook.compiler.describe import Describer


class CompiledRules(Ruleset):
    """English is written when it is first asked for, so one page or test costs little."""

    @cached_property
    def _describer(self) -> Describer:
        from scarbook.compiler.describe import Describer

        return Describer(self.typed)

    def condition(self, id: str) -> Condition:
        return self._describer.condition(id)

    def effect_text(self, id: str, effect: Effect) -> str:
        bare = self.typed.conditions.get(id)
        text = bare and _text_of(effect, bare, self.condition(id))
        return text or _text_of(effect, self.typed.penalties, self.printable.penalties)

    @cached_property
    def printable(self) -> RulesTable:
        return self._describer.all_but_conditions()

    @cached_property
    def whole(self) -> RulesTable:
        conditions = {id: self.condition(id) for id in self.typed.conditions}
        return replace(self.printable, conditions=conditions)


def _text_of(effect: Effect, bare: object, described: object) -> str:
    pairs = zip(find(bare, Effect), find(described, Effect), strict=True)
    return next((told.text for each, told in pairs if each is effect), "")
