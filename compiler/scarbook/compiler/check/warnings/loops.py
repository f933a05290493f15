"""Rules that can set themselves off, or undo themselves."""

from collections.abc import Iterable, Iterator
from itertools import chain, product

from scarbook.compiler.check.bounds import Known
from scarbook.compiler.check.graphs import along, circles, drawn, latest
from scarbook.compiler.check.survey import ONGOING, Findings, Survey
from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower.dice_results import outcomes
from scarbook.table.actions import Action, Consult, If, Inflict, Raise, Repeat
from scarbook.table.conditions import Condition, Trigger
from scarbook.table.formulas import Formula, Operation, Read
from scarbook.table.names import split_key
from scarbook.table.procedures import RollTable
from scarbook.table.queries import keys_of, parts_of
from scarbook.table.root import RulesTable
from scarbook.table.terms import Event
from scarbook.table.walk import actions_under, find, operations_in

_Link = tuple[str, str]  # the section and id of what sets things off, or is set off
_HEARD = {"event": "events", "before": "events", "roll": "rolls"}
# By the section of what the circle starts from.
_CURES = {
    "events": "Add `when: not event.ongoing`, so that it hears only what a step starts.",
    "rolls": "Make another roll than the one that it hears, or add a `when` that turns false.",
    "conditions": "Take out `again: separate`, or add a `when` that turns false.",
    "tables": "Move the rows that do not roll again to a second table, and roll on that one.",
}


def circles_of_triggers(survey: Survey) -> Findings:
    """Looks for a circle of events, rolls and tables, each of which leads to the next."""
    edges: dict[_Link, dict[_Link, Declaration]] = {}
    led_to: dict[int, list[_Link]] = {}  # by the `id` of a trigger, which many may inherit
    for entry, triggers in survey.triggers.items():
        can_act = triggers or entry.section != "conditions"
        links = list(_links(entry, survey, led_to)) if can_act else []
        if links and not survey.is_intended("self-trigger", entry):
            for source, target in links:
                edges.setdefault(source, {})[target] = entry
    for circle in circles(edges):
        entries = along(circle, edges)
        start = latest(survey.library, entries)
        entry, (section, _) = entries[start], circle[start]
        help = _CURES[section]
        if entry.section == "events":
            help = "Put what it does inside `if: not event.ongoing`, so that only a step starts it."
        message = f"`{entry.id}` can set itself off: {drawn([id for _, id in circle], start)}."
        yield entry, entry.place(), message, help


def _links(
    entry: Declaration, survey: Survey, led_to: dict[int, list[_Link]]
) -> Iterator[tuple[_Link, _Link]]:
    """What the entry hears, each with something that it then sets off."""
    table, node, itself = survey.table, survey.lowered(entry), (entry.section, entry.id)
    for trigger in survey.triggers[entry]:
        sources = [(_HEARD[trigger.on], name) for name in trigger.names]
        if trigger.on == "gained" and isinstance(node, Condition) and node.again == "separate":
            sources = [itself]
        if sources:
            if id(trigger) not in led_to:
                is_guarded = _guards(trigger.when)
                led_to[id(trigger)] = [] if is_guarded else list(_set_off(trigger.do, table))
            yield from product(sources, led_to[id(trigger)])
    if isinstance(node, Event) and not _guards(node.guard):
        yield from product([itself], _set_off(node.do, table))
    if isinstance(node, RollTable):
        targets = [target for row in node.rows for target in _set_off(row.own, table)]
        if itself in targets and _dies_out(node):
            targets = [target for target in targets if target != itself]
        yield from product([itself], targets)


def _dies_out(entry: RollTable) -> bool:
    """Whether rows such as "roll twice" lead, on average, to less than one further roll."""
    results = outcomes(entry.formula)
    if not entry.rolled or entry.cumulative or not results:
        return False
    further = 0
    for row in entry.rows:
        low = row.low if isinstance(row.low, int) else min(results)
        high = max(results) if row.high is None else row.high
        further += _rolls_on(entry.id, row.own) * sum(low <= n <= high for n in results)
    return further < len(results)


def _rolls_on(id: str, actions: Iterable[Action]) -> int:
    count = 0
    for action in actions:
        if isinstance(action, Consult):
            count += action.table == id
        times = action.times if isinstance(action, Repeat) else 1
        count += (times if isinstance(times, int) else 2) * _rolls_on(id, actions_under(action))
    return count


def _guards(test: Formula) -> bool:
    return isinstance(test, Operation) and ONGOING in operations_in(test)


def _set_off(actions: Iterable[Action], table: RulesTable) -> Iterator[_Link]:
    for action in actions:
        match action.op:
            case "end":
                return
            case "if" if _guards(action.test):
                continue
            case "raise":
                yield "events", action.event
            case "table":
                yield "tables", action.table
            case "inflict" if isinstance(action.condition, str):
                yield "conditions", action.condition
            case "check":
                yield from product(["rolls"], (action.roll, *table.rolls[action.roll].part_of))
        if branches := actions_under(action):
            yield from _set_off(branches, table)


def renewals(survey: Survey) -> Findings:
    """Looks for a condition whose own ticks set off the rule that gives it."""
    for entry, rule in survey.own("rules", survey.table.rules):
        heard = rule.trigger
        if heard.on != "event" or heard.role or find(heard, If) or _guards(heard.when):
            continue
        for id in (it.condition for it in find(heard, Inflict) if isinstance(it.condition, str)):
            ticks = find(survey.table.conditions[id], Raise)
            if any(_is_heard(tick, heard, survey) for tick in ticks):
                message = f"`{id}` sets this off, and so is gained again by its own doing."
                yield entry, entry.place(), message, _CURES["events"]


def _is_heard(raised: Raise, trigger: Trigger, survey: Survey) -> bool:
    fields = survey.table.events[raised.event].fields
    given = (survey.ranges.of(raised.fields.get(name, ""), {}) for name in fields)
    known: Known = {Read("event", name): each for name, each in zip(fields, given, strict=True)}
    return raised.event in trigger.names and bool(survey.ranges.cases(trigger.when, True, known))


def self_undoing(survey: Survey) -> Findings:
    """Looks for a `while` that reads what its own condition changes."""
    table = survey.table
    for watch in table.watches:
        if watch.section != "conditions":
            continue
        condition = table.conditions[watch.id]
        changed = {key: split_key(key)[1] for key in keys_of(condition)}  # each with its name
        for part in parts_of(condition):
            shared_effects = (table.penalties[id].effects for id in part.penalties)
            for effect in chain(part.effects, *shared_effects):
                changed |= {id: id for id in effect.affects}
        if shared := changed.keys() & watch.reads:
            entry = survey.library["conditions"][watch.id]
            name = changed[min(shared)]
            message = f"`{watch.id}` changes `{name}`, which its own `while` depends on."
            help = "If that can turn the `while` false, it will come and go for ever."
            yield entry, entry.place("while"), message, help
