"""Gaining, changing and losing conditions, and all that follows from a change."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial

from scarbook.runtime.core import dice, doses, selection, timers, triggers, values, variables
from scarbook.runtime.core.errors import MAX_INSTANCES, Refusal
from scarbook.runtime.core.instance import Dose, Instance
from scarbook.runtime.core.profiles import GAINED, LOST, MAY_END, SUSPENDING, TIMED, Profile
from scarbook.runtime.core.run import NO_FIELDS, Frame, Run
from scarbook.runtime.core.state import Character
from scarbook.table.conditions import Condition, Part
from scarbook.table.queries import variant_faces
from scarbook.table.root import Watch

_ABSENT = Profile(Condition(id="", name="", pack="", base=Part()), {}, {})


def gain(
    frame: Frame, new: Instance, stage: int | None = None, length: doses.Length | None = None
) -> None:
    """Makes `new` active, or adds it as one more dose of an instance that is."""
    run, condition = frame.run, frame.run.program.conditions[new.id]
    if stage is not None and stage < 1:
        return
    if selection.is_immune(frame, new.id):
        return run.log.immune(frame, new)
    instance = selection.joined_by(frame, new.id) or new
    if instance.doses and condition.again == "ignore":
        return run.log.ignored(frame, instance)
    if instance is not new:
        changed = {k: v for k, v in new.vars.items() if v not in (None, instance.vars.get(k))}
        instance.vars, instance.by = instance.vars | changed, new.by or instance.by
    is_given = length is not None
    if not is_given and condition.duration is not None:
        length = doses.length_of(frame.within(instance), condition.duration)
    dose = doses.dose_for(frame, instance, stage or 1, length, is_given)
    is_instant = length is not None and length.time <= 0
    restarts = length is not None and not is_given and not is_instant
    after = doses.with_another(condition, instance.doses, dose, restarts)
    if instance is new:
        set_doses(frame, new, after)
    else:
        variant = None if new.variant == instance.variant else new.variant
        run.log.gained_again(frame, instance, variant, after, changed)
        set_doses(frame, instance, after)
        if instance.stage and (variant or new.penalties is not None):
            penalties = instance.penalties if new.penalties is None else new.penalties
            assign(frame, instance, variant or instance.variant, penalties)
        settle(frame, ("vars",))  # it may have been only held until now, and so past ending
    if is_instant:
        set_doses(frame, instance, [d for d in instance.doses if d.due != dose.due or d.turn])


def end(frame: Frame, instance: Instance) -> None:
    """Ends an active instance, or blanks the slot of a marked one."""
    if instance.stage:
        set_doses(frame, instance, [])
        if instance.is_only_held:
            frame.run.log.still_held(frame, instance, selection.why_held(frame, instance))
        return
    for id, entries in frame.who.slots.items():
        if instance in entries:
            slot = entries.index(instance)
            entries[slot] = None
            frame.run.log.cleared(frame, id, slot + 1, instance)
            settle(frame, ("slots",))


def restart(frame: Frame, instance: Instance) -> None:
    """As if it had just been gained, but for its variables and any time that it was given."""
    if not instance.stage:
        return
    inner, instance.began = frame.within(instance), instance.now(frame.run.world.clock)
    instance.timers.clear()
    if instance.doses:
        dose = replace(instance.doses[0], stages=1)
        if length := doses.length_of(inner, frame.run.program.conditions[instance.id].duration):
            dose = doses.dose_for(frame, instance, 1, length)
        set_doses(frame, instance, [dose])
    timers.start(inner)


def drop_doses(frame: Frame, instance: Instance, spent: list[Dose]) -> None:
    left = [dose for dose in instance.doses if dose not in spent]
    if spent and left:
        set_doses(frame, instance, left)
    elif spent:
        end(frame, instance)


def set_own_stage(frame: Frame, instance: Instance, stage: int) -> None:
    if stage <= 0:
        return end(frame, instance)
    condition = frame.run.program.conditions[instance.id]
    set_doses(frame, instance, doses.at_stage(condition, instance.doses, stage))


def set_doses(frame: Frame, instance: Instance, given: list[Dose]) -> None:
    instance.doses = given
    timers.book(frame.run, frame.who, instance)
    _restage(frame, instance)


def _restage(frame: Frame, instance: Instance) -> None:
    """Brings the instance to the stage that its doses and its holders give it."""
    run, who, program = frame.run, frame.who, frame.run.program
    condition, before = program.conditions[instance.id], instance.stage
    stage = doses.own_stage(condition, instance.doses)
    for _, stages in () if run.in_force(who).is_plain else selection.holds_on(frame, instance):
        stage = doses.combined(condition, [stage, stages])
        if stage >= len(condition.stages):
            break
    run.spend(1 if stage == before else 10)
    if stage == before:
        return
    old = program.profile(instance) if before else _ABSENT
    if not before:
        if len(who.conditions) >= MAX_INSTANCES:
            raise Refusal(f"{who.title} cannot have more than {MAX_INSTANCES:,} conditions.")
        instance.began = run.world.clock
        if condition.variants and instance.variant is None:
            instance.variant = _variant(frame.inside(instance.source), condition)
        who.conditions.append(instance)
    elif stage:
        instance.penalties = None
    else:
        who.conditions.remove(instance)
    instance.stage = stage
    run.log.restaged(frame, instance, before, old.title)
    _follow_through(frame, instance, old, before)
    triggers.changed(frame, condition, before, stage, instance)


def _variant(frame: Frame, condition: Condition) -> int:
    if condition.question:
        names = [each.name or str(number) for number, each in enumerate(condition.variants, 1)]
        return dice.choose(frame, condition.question, names) + 1
    face = dice.die(frame, sum(variant.weight for variant in condition.variants))
    return next(n for n, faces in enumerate(variant_faces(condition), 1) if face in faces)


def assign(
    frame: Frame, instance: Instance, variant: int | None, penalties: list[str] | None
) -> None:
    old = frame.run.program.profile(instance)
    instance.variant, instance.penalties = variant, penalties
    _follow_through(frame, instance, old, instance.stage)


def _follow_through(frame: Frame, instance: Instance, old: Profile, old_stage: int) -> None:
    """Does all that follows once an instance has changed from the profile `old`."""
    run, who, profile = frame.run, frame.who, frame.run.program.profile
    new = profile(instance) if instance.stage else _ABSENT
    _reindex(run, who, instance, old, new)
    if instance.timers or TIMED in new.triggers:
        timers.start(frame.within(instance))
    if new.may_end:
        run.world.with_endings[who.name] = None
    if old.links or not run.in_force(who).is_plain:
        only_holds = all(link == "holds" for link, _ in old.links + new.links)
        held = [hold.condition for hold in new.holds + old.holds]
        relink(frame, instance if only_holds else None, [*held, instance.id])
    settle(frame, None if old.suspends or new.suspends else old.changes + new.changes)
    for key, trigger in old.triggers.get(LOST, {}).items():
        if key not in new.triggers.get(LOST, ()):
            inner = frame.within(instance)
            inner.lost = old.stages[key] or old_stage
            inner.react(trigger)
    for key, trigger in new.triggers.get(GAINED, {}).items():
        if key not in old.triggers.get(GAINED, ()):
            triggers.notify(frame, [(instance, GAINED, key, trigger)])


def _reindex(run: Run, who: Character, instance: Instance, old: Profile, new: Profile) -> None:
    """One that comes or goes costs the same however many others there are."""
    index = who.in_force
    if index and not (SUSPENDING in index.present or index.suspended or new.suspends):
        if old is _ABSENT:
            return index.add(instance, new)
        if new is _ABSENT:
            return index.remove(instance)
    who.in_force = None
    run.work += len(who.conditions)


def relink(frame: Frame, only: Instance | None = None, ids: Iterable[str] = ()) -> None:
    """Brings held and paused conditions into line: all, or one instance and the `ids` it holds."""
    run, who, outer = frame.run, frame.who, frame.run.unlinked
    if only is None:
        holds = (hold for each in run.in_force(who).profiles.values() for hold in each.holds)
        ids = [*(hold.condition for hold in holds), *(i.id for i in who.conditions if i.held)]
    # What an outer call has yet to bring on comes before the triggers of what it has brought on.
    run.unlinked = tuple(dict.fromkeys((*outer, *((who, id) for id in ids))))
    ids = [id for whose, id in run.unlinked if whose is who]
    run.spend(len(ids) if only else len(who.conditions))
    for id in ids:
        holder = next(iter(run.in_force(who).answering(("holds", id))), None)
        if holder and not selection.is_immune(frame, id):
            inner = Frame(run, who, holder.source, None, frame.event, holder.by)
            held = selection.joined_by(frame, id, is_hold=True) or variables.create(inner, id, {})
            held.held = True
            _restage(inner, held)
    same = [each for id in ids for each in run.in_force(who).answering("conditions." + id)]
    for instance in sorted(same, key=lambda instance: instance.number):
        if instance.held and instance.stage:
            _restage(frame, instance)
            instance.held = any(selection.holds_on(frame, instance))
    run.unlinked, linked = outer, run.in_force(who)
    for instance in who.conditions if only is None else [only] if only.stage else ():
        # One that a saved game has and the table lacks stands still until it is defined again.
        is_paused = instance.id not in run.table.conditions or linked.is_linked("pauses", instance)
        timers.set_paused(run, who, instance, is_paused)


def store(frame: Frame, id: str, number: int) -> None:
    """Sets a stored value, within its bounds."""
    who, entry = frame.who, frame.run.table.values[id]
    old, new = who.values[id], values.bounded(frame, entry, number)
    if new != old:
        who.values[id] = new
        frame.run.log.value_changed(frame, entry, old, new)
        settle(frame, (id,))
        triggers.changed(frame, entry, old, new)


def settle(frame: Frame, changed: Collection[str] | None) -> None:
    """Looks again at each bound, `while` and `ends_when` that the changed keys bear on, or all."""
    run, index, watches = frame.run, frame.run.program.watches, frame.run.table.watches
    is_watched = changed is None or "others" in index or not index.keys().isdisjoint(changed)
    if not is_watched and not run.world.with_endings:
        return
    # A step's facts pass with it, so what lasts must not hang on them.
    facts, run.facts, unanswered = run.facts, NO_FIELDS, len(run.unanswered)
    value = partial(values.value, frame)
    due = range(len(watches)) if changed is None else run.program.touched(changed, frame.who, value)
    for place in due:
        _look_at(frame, watches[place])
    for place in index.get("others", ()):
        for name in run.world.party:
            _look_at(frame.turned_to(run.edit(name)), watches[place])
    if run.world.with_endings:
        _look_at_endings(frame)
    run.facts = facts
    del run.unanswered[unanswered:]


def _look_at(outer: Frame, watch: Watch) -> None:
    run, who, id = outer.run, outer.who, watch.id
    run.spend(1)
    if watch.section == "values":
        frame, number = Frame(run, who, outer.source), who.values[id]
        if cut := number - values.bounded(frame, run.table.values[id], number):
            run.cuts[who.name, id] = run.cuts.get((who.name, id), 0) + max(cut, 0)
            store(frame, id, number)
        return
    frame = outer.inside("conditions." + id)
    if bool(frame.evaluate(run.table.conditions[id].lasts)) == (id in who.whiles):
        return
    run.depth += 1
    frame.check_limits()
    if id in who.whiles:
        who.whiles.remove(id)
        for instance in list(run.in_force(who).answering("conditions." + id)):
            drop_doses(frame, instance, [dose for dose in instance.doses if not dose.given])
    elif not selection.is_immune(frame, id):  # one who is immune gains it when the immunity ends
        who.whiles.append(id)
        gain(frame, variables.create_dose(frame, id, {}))
    run.depth -= 1


def _look_at_endings(frame: Frame) -> None:
    run, party = frame.run, frame.run.world.party
    bearers = [party[name] for name in run.world.with_endings if name in party]
    for who in sorted(bearers, key=lambda who: who.number):
        for instance, profile in list(run.in_force(who).answering(MAY_END).items()):
            run.spend(1)
            inner = Frame(run, run.edit(who.name), instance.source, instance)
            giver = profile.condition.ends_with_giver and party.get(instance.by or "")
            is_over = giver and run.in_force(giver).out
            if (is_over or inner.evaluate(profile.condition.ends_when)) and instance.doses:
                set_doses(inner, instance, [])
