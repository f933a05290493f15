"""Questions about a table that more than one of its readers asks."""

from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from scarbook.table.actions import Action, Each, End, Selector, Store
from scarbook.table.conditions import Condition, ConditionOrTag, Part
from scarbook.table.entries import Line
from scarbook.table.formulas import Call, Read
from scarbook.table.root import RulesTable
from scarbook.table.walk import actions_under, find


class Branch(NamedTuple):
    """A line, and the list that it introduces."""

    line: Line
    items: list["Branch"]


def nested(lines: Iterable[Line]) -> list[Branch]:
    open_lists: list[list[Branch]] = [[]]
    for line in lines:
        del open_lists[line.depth + 1 :]
        open_lists[-1].append(Branch(line, []))
        open_lists.append(open_lists[-1][-1].items)
    return open_lists[0]


def parts_of(condition: ConditionOrTag) -> tuple[Part, ...]:
    return (condition.base, *condition.stages, *condition.variants)


def condition_title(condition: Condition, stage: int, variant: int | None) -> str:
    """Its name, with those of its stage and variant."""
    details = [stage_name(condition, stage)] if 1 <= stage <= len(condition.stages) else []
    details += [
        part.name for n, part in enumerate(condition.variants, 1) if n == variant and part.name
    ]
    return condition.name + (f" ({', '.join(details)})" if details else "")


def keys_of(condition: Condition) -> list[str]:
    """What a condition answers to: itself, and each of its tags."""
    return [f"conditions.{condition.id}", *(f"tags.{tag}" for tag in condition.tags)]


def line_text(line: Line) -> str:
    text = ""
    for span in line.spans:
        text += span if isinstance(span, str) else span.text
    return text


def stage_name(condition: ConditionOrTag, stage: int) -> str:
    name = condition.stages[stage - 1].name if 1 <= stage <= len(condition.stages) else None
    return name or f"{stage_word(condition)} {stage}"


def stage_word(condition: ConditionOrTag) -> str:
    return condition.wording.get("stage", "stage")


def variant_faces(condition: ConditionOrTag) -> list[range]:
    """The faces of the die that pick each variant."""
    ends = list(accumulate((variant.weight for variant in condition.variants), initial=1))
    return [range(first, after) for first, after in pairwise(ends)]


def narrower_rolls(table: RulesTable) -> dict[str, list[str]]:
    """For each roll, itself and every roll that is part of it."""
    found = {id: [id] for id in table.rolls}
    for roll in table.rolls.values():
        for wider in roll.part_of:
            found[wider].append(roll.id)
    return found


def awaited_words(table: RulesTable) -> dict[str, list[str]]:
    """For each field of an event, the words that causes and formulas look for in it."""
    pairs: list[tuple[str, object]] = [
        (name, word)
        for condition in table.conditions.values()
        for cause in condition.cause
        for name, words in cause.items()
        for word in words
    ]
    for test in find(table, Call):
        if test.op in ("==", "!=", "in"):
            fields = [read.name for read in find(test, Read) if read.op == "event"]
            operands = [operand for call in find(test, Call) for operand in call.operands]
            pairs += product(fields, operands)
    found: dict[str, list[str]] = {}
    for name, word in dict.fromkeys(pairs):
        if isinstance(word, str) and word:
            found.setdefault(name, []).append(word)
    return found


def time_in_words(table: RulesTable, length: int) -> str:
    """A length of time, in the largest units that fit."""
    words = []
    for unit in sorted(table.units.values(), key=lambda unit: -unit.length):
        count, length = divmod(length, unit.length)
        if count:
            words.append(f"{count} {unit.name if count == 1 else unit.plural}")
    return ", ".join(words) or "no time"


def eases(actions: Iterable[Action]) -> bool:
    """Whether the actions can end or improve the instance that is their `self`."""
    for action in actions:
        match action:
            case End():
                return True
            case Store(kind="stage"):
                least = 0 if action.relative else 1
                if not isinstance(action.value, int) or action.value < least:
                    return True
            case Each():
                pass  # it has another `self`
            case _ if eases(actions_under(action)):
                return True
    return False


class Selection:
    """Which conditions of a table a selector can ever match."""

    def __init__(self, conditions: Mapping[str, Condition]) -> None:
        self.conditions = conditions
        self.tagged: dict[str, list[str]] = {}
        self._matched: dict[Selector, list[str]] = {}
        for id, condition in conditions.items():
            for tag in condition.tags:
                self.tagged.setdefault(tag, []).append(id)

    def matching(self, selector: Selector) -> list[str]:
        """The same list object comes back for equal selectors."""
        if selector not in self._matched:
            by_tag = [self.tagged.get(tag, []) for tag in selector.tags]
            narrowest = min(by_tag, key=len, default=None)
            likely = selector.ids or (self.conditions if narrowest is None else narrowest)
            self._matched[selector] = [id for id in likely if self.selects(selector, id)]
        return self._matched[selector]

    def selects(self, selector: Selector, id: str) -> bool:
        condition = self.conditions.get(id)
        if condition is None or (selector.ids and id not in selector.ids):
            return False
        for tag in selector.tags:
            if tag not in condition.tags:
                return False
        if selector.stages and min(selector.stages) > (len(condition.stages) or 1):
            return False
        for exception in selector.unless:
            is_at_every_stage = not exception.stages and exception.state in ("any", selector.state)
            if is_at_every_stage and self.selects(exception, id):
                return False
        return True

    def union(self, selectors: Iterable[Selector]) -> set[str]:
        return set().union(*map(self.matching, set(selectors)))
