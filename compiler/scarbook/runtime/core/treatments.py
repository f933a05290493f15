"""One character treats another."""

from scarbook.runtime.core import clock, rolls, selection, values
from scarbook.runtime.core.errors import Refusal
from scarbook.runtime.core.instance import Instance
from scarbook.runtime.core.narrator import RollRequest
from scarbook.runtime.core.run import Frame
from scarbook.runtime.core.state import Bar
from scarbook.table.formulas import Formula
from scarbook.table.procedures import Treatment

_ANYTHING = "*"
_FORCED = {"forbid": -2, "fail": -1, "succeed": 1}
_ADVANTAGE = {"advantage": 1, "disadvantage": -1}


def targets_of(
    frame: Frame, treatment: Treatment, condition: str | None, number: int | None
) -> list[Instance]:
    """What the frame's `other` may treat, of one condition or instance if given. Or a refusal."""
    who, program = frame.who, frame.run.program
    healer = frame.run.world.party[str(frame.other)]
    if reason := frame.run.in_force(healer).out:
        raise Refusal(f"{healer.title} can treat nobody, because of {program.title(reason)}.", "by")
    targets = [
        instance
        for instance in selection.select(frame, treatment.treats)
        if condition in (None, instance.id) and number in (None, instance.number)
    ]
    if not targets:
        what = f"no {program.conditions[condition].name}" if condition else "nothing"
        raise Refusal(f"{who.title} has {what} that {treatment.name} can treat.")
    if treatment.cures:
        if targets[0].is_only_held and all(target.is_only_held for target in targets):
            raise Refusal(f"{selection.why_held(frame, targets[0])}: treat that.")
        targets = [target for target in targets if not target.is_only_held]
    barred = {
        bar.on
        for bar in _bars_in_force(frame)
        if bar.treatment == treatment.id and bar.by in (None, frame.other)
    }
    allowed = [target for target in targets if barred.isdisjoint((_ANYTHING, _subject(target)))]
    if not allowed:
        subject = who.title if _ANYTHING in barred else f"{who.title}'s {program.title(targets[0])}"
        again = program.wording.printable.treatments[treatment.id].retry_text
        raise Refusal(f"{treatment.name} has been tried on {subject}. {again}")
    frame.instance = allowed[0]
    if not frame.evaluate(treatment.requires):
        needs = program.wording.printable.treatments[treatment.id].requires_text
        raise Refusal(f"{treatment.name} is only possible when {needs}.")
    return allowed if treatment.pick == "all" else allowed[:1]


def treat(
    frame: Frame,
    treatment: Treatment,
    targets: list[Instance],
    given: RollRequest,
    takes_time: bool,
) -> tuple[bool, int | None]:
    """The frame's `other` tries it. Returns whether it worked, and the last roll's total."""
    run, healer = frame.run, frame.other

    def bar(by: str | None, on: str, until: tuple[str, ...], after: Formula) -> None:
        due = None if after is None else run.world.clock + frame.whole(after)
        frame.who.bars.append(Bar(treatment.id, by, on, list(until), due))

    frame.who.bars = _bars_in_force(frame)
    if treatment.once_for or treatment.once_every is not None:
        by = healer if "healer" in treatment.once_for else None
        for on in map(_subject, targets) if "condition" in treatment.once_for else [_ANYTHING]:
            bar(by, on, treatment.once_until, treatment.once_every)

    total, successes, failures = None, 0, 0
    while successes < treatment.successes and failures < treatment.failures:
        if treatment.time is not None and takes_time:
            clock.pass_time(run, frame.whole(treatment.time))
        present = selection.select(frame, treatment.treats)
        targets = [target for target in targets if target in present]
        if not targets:
            run.log.nothing_to_treat(frame, treatment)
            return False, total
        passed = True
        if treatment.checks:
            dc, roller = frame.whole_or_none(treatment.dc), roller_of(frame)
            outcome = rolls.prepare(roller, best_check(roller, treatment), dc, given)
            rolls.refuse_if_forbidden(roller, outcome)
            rolls.make(roller, outcome)
            frame.lets = rolls.names_of(outcome)
            total, passed = outcome.total, outcome.success is not False
        successes, failures = successes + passed, failures + (not passed)

    worked = successes == treatment.successes
    if not worked and treatment.retry:
        bar(healer, _subject(frame.self), treatment.retry.until, treatment.retry.after)
    for target in targets:
        frame.instance = target
        frame.perform(treatment.success if worked else treatment.failure)
    return worked, total


def roller_of(frame: Frame) -> Frame:
    roller = frame.turned_to(frame.run.world.party[str(frame.other)])
    roller.other = None  # care is not a roll against the patient
    return roller


def best_check(roller: Frame, treatment: Treatment) -> str:
    def worth(id: str) -> tuple[int, int, int]:
        bonus, mode = values.bonus_without_dice(roller, id)
        return _FORCED.get(mode, 0), bonus, _ADVANTAGE.get(mode, 0)

    return max(treatment.checks, key=worth)


def _bars_in_force(frame: Frame) -> list[Bar]:
    return [bar for bar in frame.who.bars if bar.due is None or bar.due > frame.run.world.clock]


def _subject(instance: Instance) -> str:
    """What a bar is on: one active instance, or every marked entry of that condition."""
    return f"#{instance.number}" if instance.stage else instance.id
