"""Tests, effects, triggers and actions that can never do anything."""

import math
from collections.abc import Iterable
from functools import cache

from scarbook.compiler.check.bounds import (
    ANYTHING,
    COUNT,
    FALLING_SHORT,
    MARGIN,
    NO,
    Bound,
    Range,
)
from scarbook.compiler.check.survey import WORSENING, Findings, Survey
from scarbook.compiler.check.warnings.impossible import Fault, Tests
from scarbook.compiler.check.warnings.situations import Situation, Situations, Within
from scarbook.compiler.link.library import Declaration
from scarbook.compiler.read.nodes import Node
from scarbook.table.actions import Action, Check, Each, If, Raise, Repeat
from scarbook.table.conditions import Condition, Effect, Part, Penalty, Trigger
from scarbook.table.formulas import Formula, Operation, Read
from scarbook.table.idioms import Counted, Period
from scarbook.table.names import split_key
from scarbook.table.procedures import RollTable
from scarbook.table.queries import time_in_words
from scarbook.table.walk import actions_under, find

_AT_REST = Situation(within="nothing")


def impossibilities(survey: Survey) -> Findings:
    search = _Search(survey)
    for entry in filter(survey.is_own, survey.triggers):
        search.look_at(entry)
    for node, found in search.faults.items():
        # What an option rules out today, another setting may allow.
        if found and "option." not in str(node.plain()):
            yield found[0], node.place, *found[1]


@cache
def _between(first: int, last: int) -> Range:
    return Range(first, last, whole=True)


class _Search:
    entry: Declaration

    def __init__(self, survey: Survey) -> None:
        self.survey, self.table, self.ranges = survey, survey.table, survey.ranges
        self.tests, self.origins = Tests(self.ranges), survey.context.origins
        self.situations = Situations(survey)
        # None for what can act somewhere: a tag's trigger need not act in all its conditions.
        self.faults: dict[Node, tuple[Declaration, Fault] | None] = {}
        amounts = {id for id, value in self.table.values.items() if value.kind == "amount"}
        passages = (passage for event in self.table.events.values() for passage in event.amounts)
        self.unused_amounts = amounts - {passage.value for passage in passages}
        self.judged: set[tuple[int, Range | None, Range | None, Range, Range | None]] = set()
        self.longest = cache(lambda time: self.ranges.of(time, {}).high)

    def look_at(self, entry: Declaration) -> None:
        self.entry, table = entry, self.table
        match entry.section:
            case "conditions":
                self.condition(table.conditions[entry.id])
            case "penalties":
                self.part(table.penalties[entry.id], Situation(), None)
            case "rules":
                self.trigger(table.rules[entry.id].trigger, Situation(), None)
            case "events":
                event = table.events[entry.id]
                self.test(entry.node, "guard", event.guard, Situation(event=event))
                self.actions((*event.do, *event.last), Situation(event=event))
            case "treatments":
                self.test(entry.node, "requires", table.treatments[entry.id].requires, Situation())
                self.actions(actions_under(table.treatments[entry.id]), Situation())
            case "slots":
                self.test(entry.node, "when", table.slots[entry.id].when, Situation())
                self.actions(table.slots[entry.id].full, Situation())
            case "tables":
                self.rows(table.tables[entry.id])

    def note(self, node: Node, fault: Fault | None) -> None:
        if fault is None:
            self.faults[node] = None
        else:
            self.faults.setdefault(node, (self.entry, fault))

    def origin(self, lowered: Effect | Trigger | Action) -> Node:
        return self.origins.get(id(lowered), self.entry.node)

    def test(self, owner: Node, key: str, test: Formula, here: Situation) -> None:
        if isinstance(test, Operation):
            fault = self.tests.fault_in(test, lambda read: self.situations.known(read, here))
            self.note(owner.get(key) or owner, fault)

    def condition(self, condition: Condition) -> None:
        node, last = self.entry.node, len(condition.stages) or 1
        elapsed = COUNT
        is_timed = condition.duration is not None and condition.id not in self.survey.timed
        if is_timed and "option." not in (node.text("duration") or ""):
            elapsed = Range(0, max(0, self.longest(condition.duration)), whole=True)
        stages, count = _between(1, last), len(condition.variants)
        variants = _between(min(1, count), count)
        here = Situation(stages, variants, elapsed, condition.id, within="an event")
        after = _between(0, last)  # its actions may change the stage, or end it
        self.test(node, "while", condition.lasts, _AT_REST)
        if condition.ends_when is not None:
            self.test(node, "ends_when", condition.ends_when, here._replace(within="nothing"))
        self.part(condition.base, here, after)
        for number, stage in enumerate(condition.stages, 1):
            if stage.effects or stage.triggers:
                stages = _between(number, last if condition.cumulative else number)
                there = Situation(stages, variants, elapsed, here.bearing, within=here.within)
                self.part(stage, there, after)
        for number, variant in enumerate(condition.variants, 1):
            self.part(variant, here._replace(variant=_between(number, number)), after)

    def part(self, part: Part | Penalty, here: Situation, after: Range | None) -> None:
        for effect in part.effects:
            node, fault = self.origin(effect), None
            if effect.when is not True:
                self.test(node, "when", effect.when, here)
            if here.elapsed.high == 0:
                help = "Give it a `duration`, or move this to a condition that it inflicts."
                fault = Fault("This condition ends at once, so its effects never apply.", help)
            elif not self.unused_amounts.isdisjoint(effect.affects):
                unused = min(self.unused_amounts.intersection(effect.affects))
                help = f"Add `through: {unused}` to the field of the event that carries it."
                fault = Fault(f"No event passes a number through `{unused}`.", help)
            self.note(node, fault)
        for trigger in part.triggers:
            # One that is inherited is often the same in all that counts here.
            case = id(trigger), here.stage, here.variant, here.elapsed, after
            if case not in self.judged:
                self.judged.add(case)
                self.trigger(trigger, here, after)

    def trigger(self, trigger: Trigger, here: Situation, after: Range | None) -> None:
        node, longest, fault = self.origin(trigger), here.elapsed.high, None
        is_counted = trigger.on in ("every", "after")
        if longest == 0 and trigger.on not in ("gained", "lost"):
            help = "Give it a `duration`, or write `event: gained`."
            fault = Fault("This condition ends at once, so this never goes off.", help)
        elif is_counted and longest < math.inf and self.first_acts_at(trigger) > longest:
            message = f"The condition ends first, after {time_in_words(self.table, int(longest))}."
            fault = Fault(message, "Shorten this time, or lengthen its `duration`.")
        elif trigger.do == WORSENING and here.stage and after and here.stage.low == after.high:
            fault = Fault("There is no later stage to worsen to.", "Add one, or leave this out.")
        elif trigger.watched:
            fault = self.unheard_change(trigger, after)
        elif trigger.on == "every" and self.always_resets(trigger):
            message = "The count starts again before each next occasion, so it never adds up."
            fault = Fault(message, "Lengthen `reset`, or leave it out.")
        self.note(node.get(trigger.on) or node, fault)
        only = trigger.names[0] if len(trigger.names) == 1 else None
        event = self.table.events[only] if only and trigger.on == "event" else None
        roll = only if trigger.on == "roll" else None
        within: Within = "an event" if event else "anything" if trigger.time is None else "nothing"
        stage, variant, elapsed = here.stage, here.variant, here.elapsed
        bearing = None if trigger.on == "lost" else here.bearing
        if trigger.when is not True:
            heard = Situation(stage, variant, elapsed, bearing, event, roll, within)
            self.test(node, "when", trigger.when, heard)
        self.actions(trigger.do, Situation(after, variant, elapsed, None, event, roll, within))

    def unheard_change(self, trigger: Trigger, own_stages: Range | None) -> Fault | None:
        section, id = split_key(trigger.watched)
        if section == "values":
            possible = self.ranges.of(Read("value", id), {})
        elif section == "conditions":
            possible = Range(0, len(self.table.conditions[id].stages) or 1, whole=True)
        elif section == "self" and own_stages:
            id, possible = "self.stage", own_stages
        else:
            return None
        mark = self.ranges.of(trigger.to, {}) if trigger.to is not None else ANYTHING
        if trigger.on == "rises":
            is_beyond = mark.low > possible.high or mark.high <= possible.low
        else:
            is_beyond = mark.low >= possible.high or mark.high < possible.low
        if is_beyond:
            return Fault(f"`{id}` never {trigger.on} to that.", f"It is {possible}.")
        if section == "values" and any(it[0] == id for it in self.survey.context.value_effects):
            message = f"Effects change `{id}`, and `{trigger.on}` does not hear those."
            test = f"{id} {'<=' if trigger.on == 'drops' else '>='} {trigger.to}"
            example = f"`while: {test}`" if isinstance(trigger.to, int) else "`while`"
            return Fault(message, f"Use a condition with {example}, and a `gained` trigger.")
        return None

    def always_resets(self, timer: Trigger) -> bool:
        match timer.do:
            case (If(meaning=Counted(tally=int(tally), by=1, reset=Period(time=gap))),) if gap:
                shortest = self.ranges.of(timer.time, {}).low
                return tally > 1 and self.ranges.of(gap, {}).high < shortest
        return False

    def first_acts_at(self, timer: Trigger) -> Bound:
        has_failure = any(check.failure or check.do for check in find(timer, Check))
        times = timer.recovery.successes if timer.recovery and not has_failure else 1
        match timer.do:
            case (If(meaning=Counted(tally=int(tally), by=1)),):
                times = max(times, tally)
        return times * self.ranges.of(timer.time, {}).low

    def actions(self, actions: Iterable[Action], here: Situation) -> None:
        for action in actions:
            inner = here
            if isinstance(action, If):
                self.test(self.origin(action), "if", action.test, here)
                self.branches(action)
            elif isinstance(action, Raise):
                self.guard(action, here)
            elif isinstance(action, Check):
                inner = here._replace(roll=action.roll, margin=None)
                self.actions(action.failure, inner._replace(margin=FALLING_SHORT))
                self.actions((*action.success, *action.do), inner)
                continue
            elif isinstance(action, Repeat) and self.ranges.of(action.times, {}).high <= 0:
                fault = Fault("This happens no times.", "Make it 1 or more.")
                self.note(self.origin(action), fault)
            elif isinstance(action, Each):
                if action.select and not any(map(self.survey.selection.matching, action.select)):
                    fault = Fault("No condition matches this.", "Check its tags and stages.")
                    self.note(self.origin(action), fault)
                inner = here._replace(stage=None, variant=None, elapsed=COUNT)
            if branches := actions_under(action):
                self.actions(branches, inner)

    def branches(self, outer: If) -> None:
        inner = outer.otherwise[0] if outer.otherwise and outer.meaning is None else None
        if isinstance(inner, If):
            left = self.ranges.cases(outer.test, False, {})
            if not any(self.ranges.cases(inner.test, True, it) for it in left):
                message = "The test above this one has already taken every case that it could."
                self.note(self.origin(inner), Fault(message, "Put the narrower test first."))

    def guard(self, action: Raise, here: Situation) -> None:
        for name, amount in action.fields.items():
            if (type(amount) is int and not amount) or (here.margin and amount == MARGIN):
                guard = self.table.events[action.event].guard
                if not self.ranges.cases(guard, True, {Read("event", name): NO}):
                    message = f"With 0 or less, `{action.event}` does nothing."
                    help = "Write `-roll.margin`." if amount else "To take away, use `set`."
                    self.note(self.origin(action), Fault(message, help))

    def rows(self, entry: RollTable) -> None:
        possible = self.ranges.of(entry.formula, {})
        ranges = self.survey.context.rows.get(self.entry, ())
        for low, high, node in ranges if entry.id not in self.survey.context.shifted_tables else ():
            is_above = low is not None and low >= possible.high + 1
            if is_above or (high is not None and high <= possible.low - 1):
                self.note(node, Fault("No number picks this row.", f"The number is {possible}."))
        self.actions(actions_under(entry), Situation())
