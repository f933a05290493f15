"""Adds and dismisses characters, and writes on their sheets."""

from collections.abc import Mapping

from scarbook.runtime.core import conditions, timers, triggers, turns, values, variables
from scarbook.runtime.core.errors import Refusal
from scarbook.runtime.core.run import Frame, Run
from scarbook.runtime.core.state import Character
from scarbook.table.formulas import Read

Sheet = Mapping[str, int | None]  # values, bonuses and facts. None stands for the default


def add(run: Run, name: str, sheet: Sheet) -> None:
    world = run.world
    run.party_before = world.party.copy()
    given = {id: item for id, item in sheet.items() if item is not None}
    world.party[name] = Character(name, world.next_number(), given.copy())
    frame = Frame(run, run.edit(name))
    run.log.added(frame)
    for id in given:
        _make_room(frame, id, given)
    complete(frame)
    settle_all(frame)


def _make_room(frame: Frame, id: str, given: Mapping[str, int]) -> None:
    """A value above a maximum that the sheet leaves out raises that maximum."""
    declared = frame.run.table.values
    match declared[id].max if id in declared else None:
        case Read("value", most) if most not in given:
            if given[id] <= (usual := values.value(frame, most)):
                return
            if declared[most].kind != "stored":
                limit = f"`{id}` is at most `{most}`, which comes to {usual}."
                raise Refusal(f"{limit} Give `{most}` too, or what makes it.", "sheet", id)
            frame.who.values[most] = given[id]
            frame.run.log.value_changed(frame, declared[most], usual, given[id])


def complete(frame: Frame) -> None:
    """Gives a new or resumed character whatever the table expects that they do not have yet."""
    run, who = frame.run, frame.who
    for instance in who.instances():
        variables.fill_in(frame, instance)
    for id, entry in run.table.values.items():
        if entry.kind == "stored" and id not in who.values:
            values.value(frame.inside("values." + id), id)
    timers.start(frame)
    for instance in who.conditions:
        if instance.id in run.table.conditions:
            timers.start(frame.within(instance))
            if run.program.profile(instance).may_end:
                run.world.with_endings[who.name] = None


def settle_all(frame: Frame) -> None:
    conditions.relink(frame)
    conditions.settle(frame, None)


def dismiss(run: Run, name: str) -> None:
    run.party_before = run.world.party.copy()
    run.log.dismissed(Frame(run, run.world.party[name]))
    turns.release(run, name)
    for who in map(run.edit, run.world.party):
        for instance in who.conditions.copy():
            if instance.by == name and run.program.conditions[instance.id].ends_with_giver:
                conditions.set_doses(Frame(run, who, instance.source), instance, [])
    frame = Frame(run, run.world.party.pop(name))
    # Whoever is added under that name next is someone else.
    for who in map(run.edit, run.world.party):
        who.bars = [bar for bar in who.bars if bar.by != name]
        for instance in who.instances():
            if instance.by == name:
                instance.by = None
            for key, var in run.program.conditions[instance.id].vars.items():
                if var.type == "character" and instance.vars[key] == name:
                    instance.vars[key] = None
    conditions.settle(frame, ())


def write(frame: Frame, sheet: Sheet) -> None:
    who, declared = frame.who, frame.run.table.values
    old = who.values.copy()
    for id, item in sheet.items():
        before = who.values.pop(id, None)
        if item is not None:
            who.values[id] = item
        frame.run.log.value_set(frame, id, before, item)
    stored = [id for id in sheet if id in declared and declared[id].kind == "stored"]
    for id in stored:
        values.value(frame, id)  # brings back the default of one that was unset
    for id in stored:
        wanted = who.values[id]
        who.values[id] = values.bounded(frame, declared[id], wanted)
        if who.values[id] != wanted:
            frame.run.log.value_changed(frame, declared[id], wanted, who.values[id])
    new = who.values.copy()
    conditions.settle(frame, sheet)
    for id in stored:
        if new[id] != old[id]:
            triggers.changed(frame, declared[id], old[id], new[id])
