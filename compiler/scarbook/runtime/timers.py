"""Starts, pauses and lists timers. `events.pass_time` fires them."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappush
from typing import Any

from scarbook.runtime.errors import Refusal
from scarbook.runtime.run import Frame, Run
from scarbook.runtime.state import END, Character, Instance


def start(frame: Frame, triggers: list[Any]) -> None:
    """Gives the frame's instance, or else its character, just these timers. Running ones go on."""
    timers = (frame.instance or frame.who).timers
    if timers:
        keys = {END, *(trigger.key for trigger in triggers)}
        for key in timers.keys() - keys:
            del timers[key]
    for trigger in triggers:
        if trigger.key not in timers:
            wind(frame if frame.instance else frame.inside(trigger.key), trigger)


def wind(frame: Frame, trigger: Any) -> None:
    run = frame.run
    length = run.whole(trigger.time(frame))
    if trigger.on != "after" and length < 1:
        raise Refusal(f"{run.table.name(frame.source)} would repeat with no time in between.")
    if trigger.on == "at":
        length -= (run.world.clock - trigger.offset) % length
    set_for(frame, trigger.key, max(length, 0))


def set_for(frame: Frame, key: str, length: int) -> None:
    run, instance = frame.run, frame.instance
    paused = instance.paused if instance else None
    due = (run.world.clock if paused is None else paused) + length
    (instance or frame.who).timers[key] = due
    if run.agenda is not None:
        heappush(run.agenda, _appointment(frame.who, instance, key, due))


def pause(run: Run, who: Character, instance: Instance, paused: bool) -> None:
    since = instance.paused
    if paused and since is None:
        instance.paused = run.world.clock
    elif not paused and since is not None:
        instance.paused = None
        instance.began += run.world.clock - since
        frame = Frame(run, who, instance.source, instance)
        daily = {t.key: t for t in run.table.profile(instance).get(":timers", ()) if t.on == "at"}
        for key, due in instance.timers.items():
            if key in daily:
                wind(frame, daily[key])
            elif due is not None:
                set_for(frame, key, due - since)


def pending(who: Character) -> Iterator[tuple[Any, ...]]:
    for instance in (None, *who.conditions):
        if instance is None or instance.paused is None:
            for key, due in (instance or who).timers.items():
                if due is not None:
                    yield _appointment(who, instance, key, due)


def _appointment(who: Character, instance: Instance | None, key: str, due: int) -> tuple[Any, ...]:
    """Sorts by time, ticks before expiries, then by character, instance and order of writing."""
    holder = instance or who
    place = list(holder.timers).index(key)
    return (
        due,
        key == END,
        who.number,
        instance.number if instance else 0,
        place,
        key,
        who.name,
        instance,
    )
