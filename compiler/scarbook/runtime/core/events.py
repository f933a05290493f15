"""Makes an event happen."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from scarbook.runtime.core import blows, clock, conditions, rolls, triggers, turns, values
from scarbook.runtime.core.errors import Refusal
from scarbook.runtime.core.narrator import Listener, Modifier, RollRequest, RollResult, Share
from scarbook.runtime.core.run import Fields, Frame, Run
from scarbook.runtime.core.state import Character
from scarbook.table.operators import Datum
from scarbook.table.terms import Event, EventRoll

EventResult = tuple[Fields, RollResult | None]  # its fields and its roll, for the last character


def happen(
    run: Run,
    id: str,
    party: list[Character],
    given: Mapping[str, Datum],
    cause: str | None = None,
    request: RollRequest = rolls.PLAIN,
) -> EventResult:
    """Runs an event for each of `party`. With no `cause`, it is a step's own."""
    event, fields = run.table.events[id], {**run.program.defaults[id], **given}
    marks = None if cause else event.marks
    result: EventResult = fields, None
    for _ in range(1 if event.repeats is None else _for_all(run, id, fields).whole(event.repeats)):
        run.spend(3)
        if marks:
            turns.before(run, marks, party)
        _set_during(run, party, id)
        for first in event.first:
            happen(run, first, party, {"ongoing": fields["ongoing"]}, cause)
        if event.caution and (caution := _for_all(run, id, fields).evaluate(event.caution)):
            run.log.caution(str(caution))
        if event.takes and (length := _for_all(run, id, fields).whole_or_none(event.takes)):
            if not marks:
                run.log.turns_skipped(run.world.party.values())
            clock.pass_time(run, length, is_round=marks == "round")
        present = party
        if marks or not event.needs_who:
            present = [who for who in party if not run.in_force(who).out]
        if not present:
            run.log.left_out(party)
        result = _happen_to_each(run, event, present, fields, cause, request)
        for then in event.then:
            happen(run, then, party, {"ongoing": fields["ongoing"]}, cause)
        _set_during(run, party, None)
        if marks:
            turns.after(run, marks, party)
    return result


def _for_all(run: Run, id: str, fields: Fields) -> Frame:
    return Frame(run, Character("", 0), "events." + id, None, fields)


def _set_during(run: Run, party: list[Character], entered: str | None) -> None:
    for who in party:
        if entered:
            run.during.setdefault(who.name, []).append(entered)
        else:
            run.during[who.name].pop()
        if "during" in run.program.watches or run.world.with_endings:
            conditions.settle(Frame(run, who), ("during",))


def _happen_to_each(
    run: Run,
    event: Event,
    party: list[Character],
    common: Fields,
    cause: str | None,
    request: RollRequest,
) -> EventResult:
    id, source = event.id, "events." + event.id
    # Listeners are noted first, so that what the event brings about does not hear it.
    hearing = [triggers.listeners(run, who, ("event", id, None)) for who in party]
    others = []
    for role in run.program.roles[id]:
        if role in common and (other := run.world.named(common[role])):
            others.append((role, other, triggers.listeners(run, other, ("event", id, role))))
    fields, outcome, said = common, None, None
    for who, noted in zip(party, hearing, strict=True):
        fields = common | {"who": who.name}
        frame = Frame(run, who, source, None, fields, others[0][1].name if others else None)
        why: list[Modifier] = []
        shares = _pass_amounts(frame, event, fields, why) if event.amounts or event.parts else ()
        outcome = _derive(frame, event, fields, request)
        if shares or event.roll:
            run.log.unheard(frame, event, noted, shares)
        if outcome and outcome.mode == "forbid":
            continue
        if not frame.evaluate(event.guard):
            run.log.event_stopped(frame, event, why)
            continue
        if "before" in run.program.heard:
            triggers.notify(frame, triggers.listeners(run, who, ("before", id, None)))
            for role, other, _ in others:
                _tell_other(frame, other, triggers.listeners(run, other, ("before", id, role)))
            if any(each is fields for each in run.cancelled):
                run.log.cancelled(frame, event)
                continue
        says, frame.source = str(frame.evaluate(event.says)), cause or source
        if says != said or why:  # a sentence that names nobody is said once
            run.log.event(frame, event, said := says, why, shares)
        frame.source = source
        if who.bars:
            who.lift_bars(source)
        run.hearing.append(noted)
        frame.perform(event.do)
        triggers.notify(frame, noted)
        run.hearing.pop()
        for _, other, theirs in others:
            _tell_other(frame, other, theirs)
        if event.last:
            frame.perform(event.last)
    return fields, outcome


def _tell_other(frame: Frame, other: Character, noted: list[Listener]) -> None:
    if noted:
        run, who = frame.run, frame.run.edit(other.name)
        triggers.notify(Frame(run, who, None, None, frame.event, frame.who.name), noted)


def _pass_amounts(
    frame: Frame, event: Event, fields: Fields, why: list[Modifier]
) -> Sequence[Share]:
    """Passes the event's amounts through their modifiers. Returns the parts, if it has several."""
    run, shares = frame.run, []
    if event.parts and isinstance(fields.get(event.parts[0]), list):
        shares = blows.split(frame, fields, event.parts)
        blows.join(fields, event.parts, shares)
    for modified in event.amounts:
        who = frame.who if modified.of is None else run.world.named(fields.get(modified.of))
        if who and (amount := fields.get(modified.field)):
            inner = frame if who is frame.who else frame.turned_to(who)
            if len(shares) > 1 and modified.field == event.parts[0]:
                blows.pass_through(inner, modified.value, shares, why)
                blows.join(fields, event.parts, shares)
            else:
                fields[modified.field] = values.value(inner, modified.value, why, run.whole(amount))
    return shares if len(shares) > 1 else ()


def _derive(frame: Frame, event: Event, fields: Fields, request: RollRequest) -> RollResult | None:
    """Makes the event's roll, if it is one, and works out its derived fields."""
    run, rule, outcome = frame.run, event.roll, None
    if rule and (by := run.world.named(fields.get(rule.by))):
        roller = Frame(run, run.edit(by.name), "rolls." + rule.roll, None, fields, frame.who.name)
        outcome = _throw(frame, roller, rule, fields, request)
        if outcome.mode == "forbid":
            return outcome
    elif rule and fields.get("total") is None:
        message = f"This needs a `total`, or `{rule.by}` so that it can be rolled."
        raise Refusal(message, "total" if fields.get("natural") else rule.by)
    for name, derived in event.derived.items():
        item = frame.evaluate(derived.formula)
        fields[name] = run.whole(item) if type(item) is Fraction else item
        if rule and outcome and name == rule.success and outcome.mode in ("fail", "succeed"):
            fields[name] = outcome.success
    if rule and outcome:
        outcome.success = bool(fields[rule.success])
        run.log.rolled(roller, outcome, judged=False)
        rolls.announce(roller, outcome)
    return outcome


def _throw(
    frame: Frame, roller: Frame, rule: EventRoll, fields: Fields, request: RollRequest
) -> RollResult:
    """Fills in the event's `total` and `natural`."""
    run, narrower = frame.run, f"{rule.roll}.{fields.get(rule.kind or '')}"
    id = request.roll or (narrower if narrower in run.table.rolls else rule.roll)
    given = {key: run.whole(fields[key]) for key in ("total", "natural") if key in fields}
    request = request._replace(total=given.get("total"), natural=given.get("natural"))
    outcome = rolls.prepare(roller, id, frame.whole(rule.dc), request)
    if outcome.mode == "forbid":
        if not fields["ongoing"]:
            rolls.refuse_if_forbidden(roller, outcome)
        rolls.make(roller, outcome)  # a rule that calls for it must not stop everyone's step
        return outcome
    run.log.rolling_against(roller, frame.who, rule, id)
    rolls.throw(roller, outcome)
    fields["total"] = outcome.total
    if outcome.natural is not None:
        fields["natural"] = outcome.natural
    return outcome
