"""A trigger that seems to test how a value stood, once its event has changed it."""

from collections.abc import Iterable
from typing import NamedTuple

from scarbook.compiler.check.survey import Findings, Survey
from scarbook.compiler.link.library import Declaration
from scarbook.table.actions import If, Raise, Store
from scarbook.table.conditions import Trigger
from scarbook.table.formulas import Call, Formula, Read, number_in
from scarbook.table.root import RulesTable
from scarbook.table.terms import Event
from scarbook.table.walk import find

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


class _Change(NamedTuple):
    value: Read
    is_down: bool
    fields: list[Read]  # those that it is changed by
    is_direct: bool  # or else it is made by an event that this one raises


def stale_tests(survey: Survey) -> Findings:
    table = survey.table
    changes = {id: _changes(event, table) for id, event in table.events.items()}
    own = {id(trigger) for _, trigger in survey.own_triggers}
    for rule in table.rules.values():  # in their order, and all before any condition's triggers
        heard, entry = rule.trigger, survey.library["rules"][rule.id]
        if id(heard) in own:
            yield from _stale(survey, entry, heard, changes)
        for name in heard.names if heard.on == "event" and heard.when is True else ():
            resets = (it for it in heard.do if isinstance(it, Store) and not it.relative)
            changes[name] += _stored(resets, True, table) if not heard.role else ()
    for entry, trigger in survey.own_triggers:
        if entry.section != "rules":
            yield from _stale(survey, entry, trigger, changes)


def _stale(
    survey: Survey, entry: Declaration, trigger: Trigger, changes: dict[str, list[_Change]]
) -> Findings:
    for id in trigger.names if trigger.on == "event" and not trigger.role else ():
        event, reads = survey.table.events[id], find(trigger, Read) if changes[id] else []
        for change in changes[id]:
            if change.value in reads and _is_stale(trigger, change, event, survey.table):
                help = f"To test how things stood, use a trigger with `before: {id}`."
                if earlier := _kept_in(event, change.value):
                    help = f"For what it was before, write `event.{earlier}`."
                message = f"This is tested after `{id}` has changed `{change.value.name}`."
                yield entry, survey.at(entry, trigger, "when"), message, help


def _changes(event: Event, table: RulesTable) -> list[_Change]:
    raised = [table.events[action.event].do for action in find(event.do, Raise)]
    return _stored(find(event.do, Store), True, table) + _stored(find(raised, Store), False, table)


def _stored(stores: Iterable[Store], is_direct: bool, table: RulesTable) -> list[_Change]:
    return [
        _Change(Read("value", store.name), _is_down(store), _fields(store), is_direct)
        for store in stores
        if store.kind == "value" and store.name and not table.values[store.name].hidden
    ]


def _is_down(store: Store) -> bool:
    if isinstance(store.value, int):
        return store.value <= 0
    return isinstance(store.value, Call) and store.value.op == "-"


def _fields(store: Store) -> list[Read]:
    return [read for read in find(store.value, Read) if read.op == "event"]


def _kept_in(event: Event, value: Read) -> str | None:
    return next((name for name, field in event.derived.items() if field.formula == value), None)


def _is_stale(trigger: Trigger, change: _Change, event: Event, table: RulesTable) -> bool:
    """Whether it weighs the amount against the value, or tests what the change can have ended."""
    opening = find((trigger.when, [a.test for a in trigger.do[:1] if isinstance(a, If)]), Call)
    knows_both = Read("event", _kept_in(event, change.value) or "") in find(opening, Read)
    for test in find(trigger, Call):
        if test.op not in _MIRRORED:
            continue
        left, right = test.operands
        for side, op, other in ((left, test.op, right), (right, _MIRRORED[test.op], left)):
            if change.value not in find(side, Read):
                continue
            if change.is_direct and not set(change.fields).isdisjoint(find(other, Read)):
                return True
            is_plain = side == change.value and test in opening and not knows_both
            if is_plain and _can_be_ended(op, other, change, table):
                return True
    return False


def _can_be_ended(op: str, mark: Formula, change: _Change, table: RulesTable) -> bool:
    value = table.values[change.value.name]
    is_empty = number_in(mark) == (number_in(value.min) or 0)
    if change.is_down:
        # Of a pool, "more than none" asks whether the loss has left any.
        has_some = is_empty and op in (">", "!=")
        return value.max is None if has_some else op in (">", ">=") or mark == value.max
    return change.is_direct and op in ("==", "<=") if is_empty else op in ("<", "<=")
