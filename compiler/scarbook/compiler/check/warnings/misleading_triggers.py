"""Triggers and actions that run, but most likely not as their author meant."""

from scarbook.compiler.check.bounds import subtests
from scarbook.compiler.check.dependencies import values_read
from scarbook.compiler.check.survey import ENDING, ONGOING, Findings, Survey
from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower.verbs.registry import first_of
from scarbook.compiler.read.nodes import Node
from scarbook.table.actions import Action, As, Cancel, Check, If, Inflict, Raise, Store
from scarbook.table.conditions import Trigger
from scarbook.table.formulas import Call, Formula, Read, call
from scarbook.table.idioms import Spending, Ticking
from scarbook.table.walk import find

_FUMBLE = call("==", Read("event", "natural"), 1)


def _heard_by_the_target(survey: Survey) -> Findings:
    """An event that is a roll happens to its target, though its name suggests the roller."""
    rolls = {id: event.roll for id, event in survey.table.events.items() if event.roll}
    for entry, trigger in survey.own_triggers:
        if trigger.on != "event" or trigger.role or rolls.keys().isdisjoint(trigger.names):
            continue
        name, node = min(rolls.keys() & trigger.names), survey.context.origins[id(trigger)]
        is_bare = not any(read.op in ("event", "other") for read in find(trigger, Read))
        is_fumble = _FUMBLE in find(trigger.when, Call) and not find(trigger.do, As)
        if is_fumble or (is_bare and _was_typed((node.get("event") or node).many()[0])):
            message = f"`{name}` is heard by its target, and not by whoever makes it."
            help = f"For the maker, use a trigger with `event: {name}` and `as: {rolls[name].by}`."
            yield entry, node.place, message, help


def _the_makers_own(survey: Survey) -> Findings:
    """With `as`, a value is the hearer's, though the event is about its target's."""
    for entry, trigger in survey.own_triggers:
        for name in values_read(trigger.when) if trigger.role else ():
            event, value = survey.table.events[trigger.names[0]], survey.table.values.get(name)
            is_the_dc = event.roll and name in values_read(event.roll.dc)
            read = Read("value", name)
            is_emptied = value and call("==", read, value.min) in find(event.do, Call)
            if is_the_dc or (is_emptied and call("==", read, 0) in subtests(trigger.when)):
                message = f"With `as: {trigger.role}`, `{name}` is not the target's."
                help = f"Write `other.{name}` for the target's, or `who.{name}`."
                yield entry, survey.at(entry, trigger, "when"), message, help


def _mistimed(survey: Survey) -> Findings:
    events, conditions = survey.table.events, survey.table.conditions.values()
    out = {Read("has", f"conditions.{each.id}") for each in conditions if each.out_of_play}
    for entry, trigger in survey.own_triggers:
        when = trigger.when
        if trigger.on == "every" and not out.isdisjoint(subtests(when)):
            message = "`every` does nothing for a character who is out of play."
            yield entry, survey.at(entry, trigger), message, "Use `after` or `at`."
        if trigger.on == "every" and isinstance(when, Read) and when.op == "during":
            longest = survey.ranges.of(events[when.name].takes, {}).high
            if longest < survey.ranges.of(trigger.time, {}).low:
                message = f"This looks only when it is due, and can miss every `{when.name}`."
                yield entry, survey.at(entry, trigger), message, f"Write `event: {when.name}`."
        for whole in events.values() if trigger.on == "before" and find(trigger, Cancel) else ():
            first = min(set(whole.first) & set(trigger.names), default=None)
            if first and whole.id not in trigger.names:
                message = f"To cancel `{first}` does not stop the `{whole.id}` that it starts."
                help = f"To stop both, write `before: [{first}, {whole.id}]`."
                yield entry, survey.at(entry, trigger, "before"), message, help


def _once_for_each(survey: Survey) -> Findings:
    """Time, and an event for the whole party, already happen to every character."""
    events = survey.table.events
    for entry, action in survey.all(As):
        if action.who != Read("everyone") or entry.section not in ("rules", "events"):
            continue
        if entry.section == "events":
            is_for_each = not events[entry.id].needs_who and action in events[entry.id].do
        else:
            trigger = survey.triggers[entry][0]
            is_for_all = trigger.on == "event" and not events[trigger.names[0]].needs_who
            is_sure = trigger.when is True and action in trigger.do
            is_for_each = is_sure and (is_for_all or bool(trigger.time))
        if is_for_each:
            message = "This runs once for each character, so everyone gets it that many times."
            yield entry, survey.at(entry, action), message, "Leave out `as: everyone`."


def _own_dcs(survey: Survey) -> Findings:
    for entry, action in survey.all(As):
        for check in find(action.do, Check):
            for name in values_read(check.dc)[:1]:
                message = f"Under `as`, `{name}` is that of whoever makes the roll."
                help = f"Write `other.{name}` for whoever acts, or `who.{name}`."
                yield entry, survey.at(entry, check, "dc"), message, help


def _refusing(survey: Survey) -> Findings:
    """A refusal suits what a character chooses to do, and not what befalls them."""
    for entry, trigger in survey.own_triggers:
        for action in trigger.do:
            if type(action) is If and _refuses(action) and _befalls(survey, trigger):
                message = "With too little left, this refuses the whole step that sets it off."
                help = "Say what happens then under `else`."
                yield entry, survey.at(entry, action), message, help


def _refuses(action: If) -> bool:
    if isinstance(action.meaning, Spending):
        return action.meaning.refuses and not action.meaning.in_part
    return isinstance(action.meaning, Ticking) and action.meaning.refuses


def _befalls(survey: Survey, trigger: Trigger) -> bool:
    if trigger.on != "event":
        return trigger.time is not None
    event = survey.library["events"][trigger.names[0]]
    return event.pack.bundled or not survey.table.events[event.id].needs_who


def _outlasting(survey: Survey) -> Findings:
    """A score that is stored anew as a condition begins stays so after it has ended."""
    for entry, trigger in survey.own_triggers:
        condition = survey.table.conditions.get(entry.id) if trigger.on == "gained" else None
        for store in trigger.do if condition and condition.duration != 0 else ():
            if not isinstance(store, Store) or store.kind != "value" or not store.name:
                continue
            written, value = survey.context.origins[id(store)], survey.table.values[store.name]
            is_score = value.type == "number" and value.formula != 0 and value.max is None
            is_unsaid = "tied" not in written and _was_typed(first_of(written)[1].key)
            if is_score and is_unsaid and len(survey.stores[value.id]) == 1:
                help = f"Write an effect instead, with `affects: {value.id}` and `set`."
                if store.relative:
                    help = "Add `tied: true` to have it undone then, or `tied: false`."
                yield entry, written.place, f"`{value.id}` stays so after `{entry.id}` ends.", help


def _was_typed(word: Node) -> bool:
    """Or else it stands for a sentence, which says for itself what it means."""
    return word.source.line(word.line)[word.column - 1 :].startswith(word.raw)


def _raised(survey: Survey) -> Findings:
    """What hears a raised event that should not, or does not that should."""
    for entry, action in survey.all(Raise):
        node = survey.context.origins.get(id(action), entry.node)
        if entry.section == "events" and survey.is_own(entry) and "ongoing" not in node:
            if rule := _deaf_rule(survey, action.event):
                message = f"This `{action.event}` counts as ongoing, so `{rule}` will not hear it."
                yield entry, node.place, message, "Add `ongoing: false`, or `ongoing: true`."
        elif _ends_by_its_own(survey, entry, action):
            message = f"This `{action.event}` ends `{entry.id}` itself, as any other would."
            help = (
                "In place of `until`, use a trigger with `when: not event.ongoing` and `do: end`."
            )
            yield entry, node.place, message, help


def _deaf_rule(survey: Survey, event: str) -> str | None:
    """A bundled rule that hears the event only from a step."""
    for id, rule in survey.table.rules.items():
        is_deaf = event in rule.trigger.names and ONGOING in find(rule.trigger.when, Read)
        if is_deaf and not survey.is_own(survey.library["rules"][id]):
            return id
    return None


def _ends_by_its_own(survey: Survey, entry: Declaration, action: Raise) -> bool:
    triggers = survey.triggers[entry]
    return any(
        action.event in it.names and it.do == ENDING and it.when is True and not it.role
        for it in triggers
    ) and any(action in it.do and it.on != "lost" for it in triggers)


def _ladders(survey: Survey) -> Findings:
    """One step gives a condition to whoever lacks it, and the next asks whether they have it."""
    by_events: dict[tuple[str, ...], list[tuple[Declaration, Trigger | If, Formula]]] = {}
    for entry, rule in survey.own("rules", survey.table.rules):
        steps = by_events.setdefault(rule.trigger.names, [])
        steps.append((entry, rule.trigger, rule.trigger.when))
        steps += ((entry, it, it.test) for it in rule.trigger.do if isinstance(it, If))
    for steps in by_events.values():
        given: set[Formula] = set()
        for entry, step, test in steps:
            parts = subtests(test)
            if not given.isdisjoint(parts):
                message = "A step before this has just given that condition, so both act at once."
                yield entry, survey.at(entry, step), message, "Put this one first, or use `else`."
            do: tuple[Action, ...] = step.then if isinstance(step, If) else step.do
            has = (Read("has", f"conditions.{it.condition}") for it in do if type(it) is Inflict)
            given.update(it for it in has if call("not", it) in parts)


def _tested_too_soon(survey: Survey) -> Findings:
    """A rule watches for a count to reach a mark, and a later one on the same event adds to it."""
    watching: dict[tuple[tuple[str, ...], str | None], tuple[Declaration, Trigger]] = {}
    for entry, rule in survey.own("rules", survey.table.rules):
        trigger = rule.trigger
        for store in find(trigger.do, Store) if trigger.on == "event" else ():
            is_rise = store.relative and survey.ranges.of(store.value, {}).low > 0
            if is_rise and (earlier := watching.get((trigger.names, store.name))):
                message = f"This is tested before `{rule.id}` has added to `{store.name}`."
                yield earlier[0], survey.at(*earlier, "when"), message, "Put that rule first."
        for term in subtests(trigger.when):
            match term:
                case Call(">=" | ">", (Read("value", name), _)):
                    watching[trigger.names, name] = entry, trigger


CHECKS = (
    _heard_by_the_target, _the_makers_own, _mistimed, _once_for_each, _own_dcs, _refusing,
    _outlasting, _raised, _ladders, _tested_too_soon,
)  # fmt: skip
