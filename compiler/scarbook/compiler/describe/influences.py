"""One pass over the table, to find what each entry does to the conditions of others."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from scarbook.compiler.describe.logic import SUCCESS, negation, opposite
from scarbook.table import idioms
from scarbook.table.actions import (
    Action,
    As,
    Check,
    Consult,
    Each,
    Fill,
    If,
    Inflict,
    Raise,
    Selector,
    Store,
)
from scarbook.table.conditions import Condition, ConditionOrTag, Effect, Trigger
from scarbook.table.formulas import Call, Formula, Read
from scarbook.table.names import split_key
from scarbook.table.queries import eases, narrower_rolls, parts_of
from scarbook.table.root import RulesTable
from scarbook.table.walk import actions_under, find, operations_in

_ONGOING, _FAILURE = Read("event", "ongoing"), negation(SUCCESS)
How = Literal["inflict", "fill", "hold"]


class Way(NamedTuple):
    """How some actions are reached."""

    source: str
    trigger: Trigger | None = None
    tests: tuple[Formula, ...] = ()
    check: Check | None = None  # the roll that some of the tests are about
    certain: bool = True  # passing the tests is enough
    is_rung: bool = False  # it is reached only if an earlier cure is not
    pick: str = "all"
    select: Sequence[Selector] = ()
    do: Sequence[Action] = ()

    def is_at_once(self, source: Condition) -> bool:
        """Whether just gaining that condition leads here."""
        is_gaining = any(it is self.trigger and it.on == "gained" for it in source.base.triggers)
        return is_gaining and self.certain and self.tests == (True,) and self.check is None


class Influences:
    def __init__(self, table: RulesTable) -> None:
        self.table = table
        events = reversed(table.events.values())  # of those that have a field, the first is kept
        self.fields = {name: event for event in events for name in (*event.fields, *event.derived)}
        self.units = sorted(table.units.values(), key=lambda unit: unit.length)
        self.unit_below = {longer.id: unit for unit, longer in pairwise(self.units)}
        self.givers: dict[str, dict[How, dict[str, Way]]] = {}  # by condition or tag, and source
        self.remedies: list[Way] = []  # the ways to end or improve what they select
        self.changed_vars: set[str] = set()  # those that anything but their own condition sets
        self.changed_values: set[str] = set()
        self.lowered_values: set[str] = set()
        self.judged_rolls = {id for each in table.treatments.values() for id in each.checks}
        self.staged: set[str] = set()  # the conditions that are given at a stated stage
        self.lent: set[str] = set()  # those that are given for a time
        self.absorbs: dict[str, tuple[int, str]] = {}  # by condition: how much, and for what
        self.raised: set[str] = set()
        self.consults: dict[str, list[tuple[str, Consult]]] = {}  # by table, each with its source
        self.tells_ongoing: set[str] = set()  # the events of which a rule asks that
        self.lists: dict[str, list[str]] = {}  # by tag: the slot lists that hold its conditions
        self.narrower = narrower_rolls(table)
        self.stackings: dict[str, set[object]] = {}  # by roll or value: penalties' groups and ops
        for effect in find(table.penalties, Effect):
            for id in effect.affects:
                self.stackings.setdefault(id, set()).add((effect.group, effect.op))
        for slots in table.slots.values():
            self.lists.setdefault(slots.tag, []).append(slots.id)
        for id, treatment in table.treatments.items():
            if treatment.requires is not False:
                way = Way(f"treatments.{id}")
                self.remedies.append(way._replace(select=treatment.treats, do=treatment.success))
                self._follow(actions_under(treatment), way)
        for id, event in table.events.items():
            heard = Trigger(on="event", names=(id,), when=True, do=event.do)
            self._follow(event.do, Way(f"events.{id}", heard))
        for section in ("tables", "slots"):
            for id, entry in table.section(section).items():
                self._follow(actions_under(entry), Way(f"{section}.{id}"))
        for section in ("rules", "penalties", "tags"):
            for id, entry in table.section(section).items():
                for trigger in find(entry, Trigger):
                    self._hear(trigger, f"{section}.{id}")
        for id, condition in table.conditions.items():
            for part in () if condition.hidden else parts_of(condition):
                for trigger in part.triggers:
                    if trigger.tag is None:
                        self._hear(trigger, f"conditions.{id}")
                for hold in part.holds:
                    self._give("conditions." + hold.condition, "hold", Way(f"conditions.{id}"))

    @cached_property
    def readers(self) -> dict[str, dict[str, None]]:
        """By the key of a condition or tag: the entries whose formulas ask about it."""
        found: dict[str, dict[str, None]] = {}
        for section in ("conditions", "rules", "events", "tables", "treatments", "values"):
            for id, entry in self.table.section(section).items():
                for asked in () if entry.hidden else operations_in(entry):
                    if asked.op in ("has", "stage", "count"):
                        key = asked.name if isinstance(asked, Read) else str(asked.operands[0])
                        found.setdefault(key, {})[f"{section}.{id}"] = None
        return found

    def givers_of(self, condition: ConditionOrTag) -> Mapping[How, Mapping[str, Way]]:
        return self.givers.get("conditions." + condition.id, {})

    def is_staged(self, entry: ConditionOrTag) -> bool:
        return not self.staged.isdisjoint((entry.id, *entry.tags))

    def _hear(self, trigger: Trigger, source: str) -> None:
        if trigger.on == "event" and _ONGOING in find(trigger.when, Read):
            self.tells_ongoing.update(trigger.names)
        self._follow(trigger.do, Way(source, trigger), trigger.when)

    def _give(self, key: str, how: How, way: Way) -> None:
        if key != way.source:
            ways = self.givers.setdefault(key, {}).setdefault(how, {})
            ways[way.source] = way._replace(certain=False) if way.source in ways else way

    def _follow(self, actions: Sequence[Action], way: Way, test: Formula = None) -> None:
        """`way` holds what must be true for the actions to be reached, besides the `test`."""
        if not actions or test is False:
            return
        way = way if test is None else way._replace(tests=(*way.tests, test))
        for action in actions:
            match action:
                case If(meaning=idioms.Bookkeeping() | idioms.TakenBack()):
                    continue
                case If(meaning=idioms.Given(inflict=inflict, after=delay) as given):
                    self._follow([inflict], way._replace(certain=way.certain and not delay))
                    if given.until or given.tied or not delay:
                        self.lent.add(str(inflict.condition))
                    continue
                case If(meaning=idioms.Counted() | idioms.Series() | idioms.Spending()):
                    self._follow(action.then, way._replace(trigger=None, certain=False))
                    continue
                case Inflict() | Fill():
                    self._gain(action, way)
                case Store(kind="var", name=str(name)) if not way.source.startswith("conditions."):
                    self.changed_vars.add(name)
                case Store(kind="value", name=str(id)):
                    self.changed_values.add(id)
                    if action.relative and opposite(action.value) is not None:
                        self.lowered_values.add(id)
                case If(meaning=idioms.Overflowing(value=id, by=by)) if opposite(by) is not None:
                    self.lowered_values.add(id)
                case If(meaning=idioms.Absorbing(sizes=sizes)):
                    self.absorbs |= {id: (size, way.source) for id, size in sizes.items()}
                case Consult():
                    self.consults.setdefault(action.table, []).append((way.source, action))
                case Raise():
                    self.raised.add(action.event)
                case Check():
                    self._roll(action, way)
                    continue
                case Each():
                    stores = find(action, Store)
                    self.changed_vars.update(it.name or "" for it in stores if it.kind == "var")
                    if eases(action.do):
                        remedy = way._replace(select=action.select, do=action.do, pick=action.pick)
                        self.remedies.append(remedy)
            if isinstance(action, If):
                self._branch(action, way)
            elif inner := actions_under(action):
                trigger = None if isinstance(action, As) else way.trigger
                self._follow(inner, way._replace(trigger=trigger, certain=False))

    def _gain(self, action: Inflict | Fill, way: Way) -> None:
        keys, is_sure = _possible(action.condition), isinstance(action.condition, str)
        for key in keys:
            self._give(key, action.op, way._replace(certain=way.certain and is_sure))
        if isinstance(action, Inflict):
            ids = [split_key(key)[1] for key in keys]
            self.lent.update(() if action.duration is None else ids)
            self.staged.update(() if action.stage is None else ids)
            self.changed_vars.update(action.vars)

    def _roll(self, check: Check, way: Way) -> None:
        if check.dc is not None:
            self.judged_rolls.add(check.roll)
        rolled = way._replace(check=check, certain=way.certain and way.check is None)
        self._follow(check.success, rolled, SUCCESS)
        self._follow(check.failure, rolled, _FAILURE)
        self._follow(check.do, rolled)

    def _branch(self, action: If, way: Way) -> None:
        found = len(self.remedies)
        self._follow(action.then, way, action.test)
        # Of a ladder of cures, each rung is told by its own test alone.
        if len(self.remedies) > found and action.test is not True:
            self._follow(action.otherwise, way._replace(is_rung=True))
        else:
            self._follow(action.otherwise, way, negation(action.test))


def _possible(formula: Formula) -> list[str]:
    """The conditions that a formula names, and the tags that it asks for one that fits."""
    match formula:
        case str():
            return ["conditions." + formula]
        case Read("fitting", tag):
            return ["tags." + tag]
        case Call("if" | "else", (*_, first, second)):
            return _possible(first) + _possible(second)
    return []
