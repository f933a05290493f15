"""Finds the triggers that hear an event, a roll or a change, and sets them off."""

from collections.abc import Mapping

from scarbook.runtime.core.instance import Instance
from scarbook.runtime.core.narrator import Listener
from scarbook.runtime.core.profiles import Occasion
from scarbook.runtime.core.run import Frame, Run
from scarbook.runtime.core.state import Character
from scarbook.table.conditions import Condition, On
from scarbook.table.operators import Datum
from scarbook.table.queries import keys_of
from scarbook.table.terms import Value


def listeners(run: Run, who: Character, occasion: Occasion) -> list[Listener]:
    """The rules first, and then the character's conditions in the order gained."""
    found: list[Listener] = []
    for key, trigger in run.program.rules.get(occasion, {}).items():
        found.append((None, occasion, key, trigger))
    run.work += len(who.conditions) // 8
    for instance, profile in (who.in_force or run.in_force(who)).profiles.items():
        if occasion in profile.triggers:
            for key, trigger in profile.triggers[occasion].items():
                found.append((instance, occasion, key, trigger))
    return found


def changed(
    frame: Frame, entry: Value | Condition, before: int, after: int, own: Instance | None = None
) -> None:
    """Sets off the triggers that watch a value, or a stage, that has risen or dropped."""
    on: On = "rises" if after > before else "drops"
    if on not in frame.run.program.heard:
        return
    run, who, sign = frame.run, frame.who, 1 if after > before else -1
    keys = keys_of(entry) if isinstance(entry, Condition) else ["values." + entry.id]
    noted = [each for key in keys for each in listeners(run, who, (on, key, None))]
    if own:
        noted += [each for each in listeners(run, who, (on, "self", None)) if each[0] is own]
    lets = {"change.amount": abs(after - before), "change.before": before, "change.after": after}
    for listener in noted:
        instance, _, _, trigger = listener
        mark = frame.inside(frame.source, instance).whole_or_none(trigger.to)
        if mark is None or sign * before < sign * mark <= sign * after:
            notify(frame, [listener], lets)


def notify(frame: Frame, noted: list[Listener], lets: Mapping[str, Datum] | None = None) -> None:
    """Sets off those of the noted triggers that are still in force."""
    program = frame.run.program
    for instance, occasion, key, trigger in noted:
        if instance is None:
            inner = frame.inside(key)
        elif instance.stage and key in program.profile(instance).triggers.get(occasion, ()):
            inner = frame.within(instance)
        else:
            continue
        if lets:
            inner.lets.update(lets)
        inner.react(trigger)
