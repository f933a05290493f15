"""Starts, pauses and lists timers. `clock.pass_time` fires them."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import heappush

from scarbook.runtime.core.errors import Refusal
from scarbook.runtime.core.instance import Instance
from scarbook.runtime.core.run import Appointment, Frame, Run
from scarbook.runtime.core.state import Character
from scarbook.table.conditions import Trigger


def start(frame: Frame) -> None:
    """Gives the frame's instance, or else its character, just its timers. Running ones go on."""
    owner, triggers = frame.instance or frame.who, frame.run.program.timed_triggers(frame.instance)
    owner.timers = {key: due for key, due in owner.timers.items() if key in triggers}
    for key, trigger in triggers.items():
        if key not in owner.timers:
            schedule(frame if frame.instance else frame.inside(key), key, trigger)


def schedule(frame: Frame, key: str, trigger: Trigger) -> None:
    run, instance, length = frame.run, frame.instance, frame.whole(trigger.time)
    if trigger.on != "after" and length < 1:
        raise Refusal(f"{run.program.name(frame.source)} would repeat with no time in between.")
    if trigger.on == "at":
        length -= (run.world.clock - trigger.offset) % length
    now = instance.now(run.world.clock) if instance else run.world.clock
    (instance or frame.who).timers[key] = now + max(length, 0)
    book(run, frame.who, instance, key)


def set_paused(run: Run, who: Character, instance: Instance, paused: bool) -> None:
    if paused:
        instance.paused = instance.now(run.world.clock)
    elif instance.paused is not None:
        pause, instance.paused = run.world.clock - instance.paused, None
        instance.began += pause
        triggers = run.program.timed_triggers(instance)
        for key, due in instance.timers.items():
            if key in triggers and triggers[key].on == "at":
                schedule(Frame(run, who, instance.source, instance), key, triggers[key])
            elif due is not None:
                instance.timers[key] = due + pause
                book(run, who, instance, key)
        instance.doses = [
            d if d.due is None else replace(d, due=d.due + pause) for d in instance.doses
        ]
        book(run, who, instance)


def book(run: Run, who: Character, instance: Instance | None, key: str = "") -> None:
    """While time passes, puts a timer on the agenda; or with no key, the ends of the doses."""
    if run.agenda is not None:
        for appointment in _appointments(who, instance, key):
            heappush(run.agenda, appointment)


def pending(who: Character) -> list[Appointment]:
    running = (instance for instance in who.conditions if instance.paused is None)
    return [each for instance in (None, *running) for each in _appointments(who, instance)]


def _appointments(
    who: Character, instance: Instance | None, only: str | None = None
) -> Iterator[Appointment]:
    number = instance.number if instance else 0
    for place, (key, due) in enumerate((instance or who).timers.items()):
        if due is not None and only in (None, key):
            yield Appointment(due, False, who.number, number, place, key, who.name, instance)
    for place, dose in enumerate(instance.doses if instance and not only else ()):
        if dose.due is not None:
            yield Appointment(dose.due, True, who.number, number, place, "", who.name, instance)
