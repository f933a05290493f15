"""What a front end shows: the party, and a character in full."""

from copy import copy
from dataclasses import replace

from scarbook.runtime.core import rolls, selection, slots, timers, treatments, values
from scarbook.runtime.core.doses import round_length
from scarbook.runtime.core.errors import Refusal
from scarbook.runtime.core.instance import Dose, Instance
from scarbook.runtime.core.narrator import Modifier
from scarbook.runtime.core.program import Program
from scarbook.runtime.core.run import Appointment, Frame, Run
from scarbook.runtime.inputs import listed
from scarbook.runtime.reasons import reasons
from scarbook.runtime.replies import (
    Due,
    Reply,
    ShownCondition,
    ShownGauge,
    ShownRoll,
    ShownStage,
    ShownTreatment,
)
from scarbook.runtime.step_keys import ParsedStep
from scarbook.table.formulas import Call, Formula
from scarbook.table.procedures import Treatment
from scarbook.table.queries import stage_name, time_in_words
from scarbook.table.terms import Value
from scarbook.table.turns import round_event
from scarbook.table.walk import find
from scarbook.table.words import capitalised


def party(run: Run, step: ParsedStep) -> Reply:
    world = run.world
    return {"ok": True, "party": list(world.party), "clock": world.clock, "turn": world.turn}


def character(run: Run, step: ParsedStep) -> Reply:
    table, who = run.table, run.world.party[step["show"]]
    frame = Frame(run, who)
    run.rolls_dice = False
    shown = [
        value for value in table.values.values() if value.kind != "amount" and not value.hidden
    ]
    numbers = {value.id: values.value(frame, value.id) for value in shown}
    reply: Reply = {
        "ok": True,
        "values": numbers,
        "sheet": {id: item for id, item in who.values.items() if not _is_hidden(run, id)},
        "gauges": [_gauge(frame, value, numbers[value.id]) for value in shown if value.gauge],
        "conditions": [_condition(frame, instance) for instance in who.conditions],
        "slots": {
            id: [entry.id if entry else None for entry in slots.entries_of(frame, each)]
            for id, each in table.slots.items()
        },
        "due": [_due(run, appointment) for appointment in sorted(timers.pending(who))],
        "clock": run.world.clock,
        "out": run.in_force(who).out is not None,
    }
    extras = listed(step.get("with"))
    if "rolls" in extras:
        rolled = (id for id, roll in table.rolls.items() if roll.dice is not None)
        reply["rolls"] = {id: _roll(frame, id) for id in rolled}
    if "treatments" in extras:
        healer = step.get("by", who.name)
        reply["treatments"] = [
            _treatment(Frame(run, who, "treatments." + id, other=healer), treatment, target)
            for id, treatment in table.treatments.items()
            for target in _choice_of_targets(frame, treatment)
        ]
    return reply


def _is_hidden(run: Run, id: str) -> bool:
    return id in run.table.values and run.table.values[id].hidden


def _gauge(frame: Frame, value: Value, number: int) -> ShownGauge:
    shown: ShownGauge = {
        "id": value.id,
        "name": value.name,
        "value": number,
        "limit": None,
        "limit_is": None,
    }
    if value.max is not None:
        shown["limit"], shown["limit_is"] = frame.whole(value.max), "max"
    elif value.gauge and value.gauge.threshold is not None:
        shown["limit"], shown["limit_is"] = frame.whole(value.gauge.threshold), "threshold"
    return shown


def _condition(frame: Frame, instance: Instance) -> ShownCondition:
    program = frame.run.program
    parts = program.parts(instance).values()
    occasions = program.profile(instance).triggers
    return {
        "id": instance.id,
        "instance": instance.number,
        "name": program.title(instance),
        "stage": instance.stage,
        "variant": instance.variant,
        "tags": list(program.conditions[instance.id].tags),
        "penalties": [
            *(instance.penalties or ()),
            *(id for part in parts for id in part.penalties),
        ],
        "vars": {name: copy(item) for name, item in instance.vars.items()},
        "by": instance.by,
        "held": instance.held,
        "paused": instance.paused is not None,
        "held_by": [program.title(holder) for holder, _ in selection.holds_on(frame, instance)],
        "effects": _effects(program, instance),
        "notes": list(dict.fromkeys(note for part in parts for note in part.notes)),
        "awaits": list(dict.fromkeys(id for on, id, _ in occasions if on == "event")),
        "next_stage": _next_stage(program, instance),
    }


def _effects(program: Program, instance: Instance) -> list[str]:
    effects = program.profile(instance).effects.values()
    texts = (
        program.wording.effect_text(instance.id, effect) for each in effects for effect in each
    )
    return list(dict.fromkeys(filter(None, texts)))


def _next_stage(program: Program, instance: Instance) -> ShownStage | None:
    condition = program.conditions[instance.id]
    if instance.stage >= len(condition.stages):
        return None
    worse = replace(instance, stage=instance.stage + 1, penalties=None)
    return {"name": stage_name(condition, worse.stage), "effects": _effects(program, worse)}


def _due(run: Run, appointment: Appointment) -> Due:
    instance = appointment.instance
    source = instance.source if instance else appointment.key
    name = run.program.name(source)
    wait = f"in {time_in_words(run.table, max(0, appointment.due - run.world.clock))}"
    if instance and appointment.ends:
        # Doses are kept longest first, so the first one's end is the end of them all.
        verb = "eases" if appointment.place else "ends"
        text = f"{name} {verb} {_at_turn(run, instance.doses[appointment.place]) or wait}"
    else:
        text = f"{name} acts {wait}"
    return {
        "source": source,
        "instance": instance.number if instance else None,
        "at": appointment.due,
        "ends": appointment.ends,
        "name": name,
        "text": text,
    }


def _at_turn(run: Run, dose: Dose) -> str | None:
    if dose.turn is None or dose.edge is None:
        return None
    if dose.edge == "due":
        wait, whose = (dose.due or 0) - run.world.clock, f"{capitalised(dose.turn)}'s"
        if wait <= 0:
            return f"at the start of {whose} turn"
        is_near = round_event(run.table) and wait == round_length(
            Frame(run, run.world.party[dose.turn])
        )
        return f"at the start of {whose} turn next round" if is_near else None
    which = "" if dose.edge == "end" and dose.turn == run.world.turn else "next "
    return f"at the {dose.edge.removeprefix('next_')} of {capitalised(dose.turn)}'s {which}turn"


def _roll(frame: Frame, id: str) -> ShownRoll:
    why: list[Modifier] = []
    bonus, mode = values.bonus(frame, id, why)
    name, because = frame.run.table.rolls[id].name, reasons(frame.run.program, why)
    return {"name": name, "bonus": bonus, "mode": mode, "because": because}


def _choice_of_targets(frame: Frame, treatment: Treatment) -> list[Instance]:
    """A treatment of everything at once is one choice, and so are marks of one condition."""
    targets: dict[object, Instance] = {}
    for target in selection.select(frame, treatment.treats):
        targets.setdefault(target.number if target.stage else target.id, target)
    return list(targets.values())[: 1 if treatment.pick == "all" else None]


def _treatment(frame: Frame, treatment: Treatment, target: Instance) -> ShownTreatment:
    run, picks_one = frame.run, treatment.pick == "worst"
    frame.instance = target
    roller = treatments.roller_of(frame)
    shown: ShownTreatment = {
        "id": treatment.id,
        "name": treatment.name,
        "condition": target.id if picks_one else None,
        "instance": target.number if picks_one else None,
        "title": run.program.title(target),
        "marked": not target.stage,
        "check": treatments.best_check(roller, treatment) if treatment.checks else None,
        "dc": _foreseen(frame, treatment.dc),
        "time": _foreseen(frame, treatment.time),
        "possible": True,
        "why": None,
        "depends": [],
    }
    unanswered = len(run.unanswered)
    try:
        treatments.targets_of(frame, treatment, shown["condition"], shown["instance"])
        if shown["check"]:
            rolls.refuse_if_forbidden(roller, rolls.prepare(roller, shown["check"], None))
    except Refusal as refusal:
        shown["possible"], shown["why"] = False, str(refusal)
    shown["depends"] = list(dict.fromkeys(fact for fact, _ in run.unanswered[unanswered:]))
    return shown


def _foreseen(frame: Frame, formula: Formula) -> int | None:
    """What a formula will come to, unless that is up to dice."""
    has_dice = any(call.op == "dice" for call in find(formula, Call))
    return None if has_dice else frame.whole_or_none(formula)
