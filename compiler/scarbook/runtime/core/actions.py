"""The primitive actions."""

from fractions import Fraction
from typing import assert_never

from scarbook.runtime.core import (
    conditions,
    dice,
    doses,
    events,
    rolls,
    selection,
    slots,
    tables,
    values,
    variables,
)
from scarbook.runtime.core.errors import Refusal
from scarbook.runtime.core.instance import Stored
from scarbook.runtime.core.run import Fields, Frame
from scarbook.table import actions
from scarbook.table.formulas import Read
from scarbook.table.limits import MAX_NUMBER
from scarbook.table.operators import as_number, as_text
from scarbook.table.words import capitalised


def perform(action: actions.Action, frame: Frame) -> None:
    run = frame.run
    match action.op:
        case "if":
            if branch := action.then if frame.evaluate(action.test) else action.otherwise:
                frame.perform(branch)
        case "set":
            _store(action, frame)
        case "inflict":
            _inflict(action, frame)
        case "fill":
            if isinstance(id := frame.evaluate(action.condition), str):
                slots.fill(frame, run.table.slots[action.slots], id)
        case "draw":
            slots.draw(frame, run.table.slots[action.slots])
        case "empty":
            slots.empty(frame, run.table.slots[action.slots])
        case "raise":
            _raise(action, frame)
        case "check":
            _check(action, frame)
        case "each":
            selected = selection.select(frame, action.select)
            for instance in selected[:1] if action.pick == "worst" else selected:
                inner = frame.inside(frame.source, instance)
                inner.lets = frame.lets
                inner.perform(action.do)
        case "end":
            conditions.end(frame.turned_to(frame.bearer), frame.self)
        case "restart":
            conditions.restart(frame.turned_to(frame.bearer), frame.self)
        case "cancel":
            run.cancelled += (frame.event,)
        case "repeat":
            for _ in range(frame.whole(action.times)):
                frame.perform(action.do)
        case "as":
            _as(action, frame)
        case "table":
            given = frame.whole_or_none(action.value)
            tables.consult(frame, action.table, given, as_number(frame.evaluate(action.add or 0)))
        case "choose":
            question = as_text(frame.evaluate(action.question))
            place = dice.choose(frame, question, [answer.name for answer in action.answers])
            frame.perform(action.answers[place].do)
        case "tell":
            text = as_text(frame.evaluate(action.text))
            run.spend(len(text) // 64 + 1)
            run.log.prompt(frame, text)
        case "refuse":
            raise Refusal(as_text(frame.evaluate(action.text)))
        case _:
            assert_never(action)


def _inflict(action: actions.Inflict, frame: Frame) -> None:
    run, id = frame.run, frame.evaluate(action.condition)
    if not isinstance(id, str):
        return
    given = {}
    for name, start in action.vars.items():
        given[name] = run.storable(frame.evaluate(start))
    old = selection.joined_by(frame, id)
    if old and not old.held:
        own = (trigger for noted in run.hearing for by, _, _, trigger in noted if by is old)
        if any(trigger.when is True and trigger.do == (actions.End(),) for trigger in own):
            conditions.end(frame, old)  # or the event under way would end the new dose with it
    new = variables.create_dose(frame, id, given)
    new.variant = action.variant
    if isinstance(penalties := frame.evaluate(action.penalties), list):
        new.penalties = list(map(str, penalties))
    stage, length = frame.whole_or_none(action.stage), doses.length_of(frame, action.duration)
    conditions.gain(frame, new, stage, length)


def _store(action: actions.Store, frame: Frame) -> None:
    run, name = frame.run, action.name or ""
    if action.kind == "value":
        return _store_value(action, frame, name)
    new = frame.evaluate(action.value)
    match action.kind:
        case "let":
            if action.relative:
                new = as_number(frame.lets[name]) + as_number(new)
            if isinstance(new, int | Fraction) and max(new, -new, new.denominator) > MAX_NUMBER:
                raise Refusal(f"A number grew past {MAX_NUMBER:,}.")
            frame.lets[name] = new
        case "fact":
            frame.who.values[name] = bool(new)
            conditions.settle(frame, (name,))
        case "var":
            if action.relative and isinstance(old := frame.self.vars[name] or 0, int):
                new = old + frame.run.whole_change(new)
            _store_variable(frame.turned_to(frame.bearer), name, run.storable(new))
        case "stage":
            instance, condition = frame.self, run.program.conditions[frame.self.id]
            now = doses.own_stage(condition, instance.doses) if instance.stage else 1
            stage = now + frame.run.whole_change(new) if action.relative else run.whole(new)
            if instance.stage or stage < 1:  # a marked entry has no stage, but can be blanked
                conditions.set_own_stage(frame.turned_to(frame.bearer), instance, stage)
        case _:
            assert_never(action.kind)


def _store_variable(frame: Frame, name: str, new: Stored) -> None:
    """Tells of each value that it is added to, as a `tied` change is."""
    run, instance = frame.run, frame.self
    effects = run.program.profile(instance).effects if instance.stage else {}
    before = {
        id: values.value(frame, id)
        for id, found in effects.items()
        if id in frame.who.values and any(each.amount == Read("var", name) for each in found)
    }
    instance.vars[name] = new
    for id, old in before.items():
        if (now := values.value(frame, id)) != old:
            run.log.value_changed(frame, run.table.values[id], old, now)
    conditions.settle(frame, ("vars",))


def _store_value(action: actions.Store, frame: Frame, id: str) -> None:
    """Works from the value without its effects, and as it was before a bound cut it just now."""
    run, who = frame.run, frame.who
    stored, cut = who.values[id], run.cuts.pop((who.name, id), 0) if run.cuts else 0
    if cut:
        who.values[id] = stored + cut
    run.unmodified = ((who, id),)
    result = frame.evaluate(action.value)
    new = run.whole(stored + cut + frame.run.whole_change(result) if action.relative else result)
    run.unmodified, who.values[id] = (), stored
    if stored < new <= stored + cut:
        run.cuts[who.name, id] = new - stored
    else:
        conditions.store(frame, id, new)


def _raise(action: actions.Raise, frame: Frame) -> None:
    declared = frame.run.table.events[action.event].fields
    given: Fields = {}
    for name, formula in action.fields.items():
        item = frame.evaluate(formula)
        if (field := declared.get(name)) and isinstance(item, (int, Fraction)):
            item = frame.run.whole(item)
            item = item if field.max is None else min(item, field.max)
            item = item if field.min is None else max(item, field.min)
        if item is not None:
            given[name] = item
    events.happen(frame.run, action.event, [frame.who], given, frame.source)


def _check(action: actions.Check, frame: Frame) -> None:
    # Resisting a blow is not a roll against whoever struck it.
    roller = Frame(frame.run, frame.who, frame.source, None, frame.event)
    outcome = rolls.prepare(roller, action.roll, frame.whole_or_none(action.dc))
    if outcome.mode == "forbid" and _is_asked_for(frame):
        rolls.refuse_if_forbidden(roller, outcome)
    if frame.run.in_force(frame.who).out:
        return  # it neither succeeds nor fails
    rolls.make(roller, outcome)
    names = rolls.names_of(outcome)
    outer = {name: frame.lets.get(name) for name in names}
    frame.lets.update(names)
    frame.perform(action.failure if outcome.success is False else action.success)
    frame.perform(action.do)
    frame.lets.update(outer)


def _is_asked_for(frame: Frame) -> bool:
    """Whether this is the `do` of an event that a step asks of this character in particular."""
    section, _, id = (frame.source or "").partition(".")
    if section != "events" or frame.event["ongoing"] or frame.event["who"] != frame.who.name:
        return False
    return frame.run.table.events[id].needs_who


def _as(action: actions.As, frame: Frame) -> None:
    run, names = frame.run, frame.evaluate(action.who)
    if names is None and action.question is not None:
        question, party = as_text(frame.evaluate(action.question)), run.world.party.values()
        others = [who.name for who in party if who is not frame.who and not run.in_force(who).out]
        answers = [*map(capitalised, others), "Nobody here"]
        names = [*others, None][dice.choose(frame, question, answers)] if others else None
    for name in names if isinstance(names, list) else [names]:
        if isinstance(name, str) and name in run.world.party:
            frame.turned_to(run.edit(name)).perform(action.do)
