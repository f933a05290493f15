"""Values and bonuses, with the effects of a character's conditions applied."""

from typing import assert_never

from scarbook.runtime.core.instance import Instance
from scarbook.runtime.core.narrator import Mode, Modifier
from scarbook.runtime.core.profiles import AGAINST
from scarbook.runtime.core.run import Frame, Run
from scarbook.table.conditions import Effect
from scarbook.table.operators import Number, as_number
from scarbook.table.terms import Value

_ORDER = {"add": 0, "multiply": 1, "set": 2, "at_least": 3, "at_most": 4, "roll": 5}
_NEUTRAL = {"add": 0, "multiply": 1}
_FORCED: tuple[Mode, ...] = ("forbid", "fail", "succeed")


def value(frame: Frame, id: str, why: list[Modifier] | None = None, base: int | None = None) -> int:
    """A value as modified, with its modifiers added to `why`. An amount starts from `base`."""
    run, who = frame.run, frame.who
    entry, in_force = run.table.values[id], who.in_force or run.in_force(who)
    if base is None:
        base = who.values.get(id)
        if base is None:
            run.spend(1)
            base = frame.whole(entry.formula)
            if entry.kind == "stored":
                run.edit(who.name).values[id] = base
        elif entry.kind == "stored" and id not in in_force.present:
            return base
    if id in in_force.present and (who, id) not in run.unmodified:
        modifiers = gather(frame, in_force.effects(id))
        base = modified(run, base, modifiers, why)
        if entry.kind == "amount" and is_nullified(modifiers):
            return 0
    return bounded(frame, entry, base)


def is_nullified(modifiers: list[Modifier]) -> bool:
    """Whether an amount is done away with, which no least amount can undo."""
    return any(each.amount == 0 and each.effect.op in ("set", "multiply") for each in modifiers)


def bounded(frame: Frame, entry: Value, number: int) -> int:
    if entry.max is not None and number > (most := frame.whole(entry.max)):
        number = most
    return least if entry.min is not None and number < (least := frame.whole(entry.min)) else number


def bonus(
    frame: Frame, id: str, why: list[Modifier] | None = None, given: Mode | None = None
) -> tuple[int, Mode]:
    """A roll's whole bonus and its mode, against `frame.other` if there is one."""
    run, sheet = frame.run, frame.who.values
    base = sheet.get(id)
    if base is None:
        run.spend(1)
        roll = run.table.rolls[id]
        base = frame.whole(roll.bonus)
        # With no bonus of its own, it has the sheet's for the first roll that it is part of.
        for wider in reversed(roll.part_of) if roll.bonus == 0 else ():
            base = sheet.get(wider, base)
    modifiers = gather(frame, run.in_force(frame.who).effects(id))
    if frame.other and (target := run.world.party.get(frame.other)):
        modifiers += gather(frame.turned_to(target), run.in_force(target).effects(AGAINST + id))
    if not modifiers:
        return base, given or "normal"
    words = [modifier.amount for modifier in modifiers if modifier.effect.op == "roll"]
    mode = _mode([*words, given]) if words else given or "normal"
    return modified(run, base, modifiers, why), mode


def bonus_without_dice(
    frame: Frame, id: str, why: list[Modifier] | None = None, given: Mode | None = None
) -> tuple[int, Mode]:
    rolls_dice, frame.run.rolls_dice = frame.run.rolls_dice, False
    found = bonus(frame, id, why, given)
    frame.run.rolls_dice = rolls_dice
    return found


def _mode(words: list[object]) -> Mode:
    for mode in _FORCED:
        if mode in words:
            return mode
    if ("advantage" in words) == ("disadvantage" in words):
        return "normal"
    return "advantage" if "advantage" in words else "disadvantage"


def gather(frame: Frame, effects: list[tuple[Instance, Effect]]) -> list[Modifier]:
    """Those of the effects that apply now, each with its amount."""
    run = frame.run
    run.spend(2 * len(effects))
    modifiers = []
    for instance, effect in effects:
        if effect.when is True and isinstance(effect.amount, (int, str)):
            modifiers.append(Modifier(effect, effect.amount, instance))
            continue
        inner = frame.within(instance)
        if applies(inner, effect):
            skipped = effect.random and not run.rolls_dice
            amount = None if skipped else inner.evaluate(effect.amount)
            if effect.op == "add" and amount is not None:
                amount = run.whole_change(amount)
            modifiers.append(Modifier(effect, amount, instance))
    return modifiers


def applies(frame: Frame, effect: Effect) -> bool:
    """Tests the effect's `when`, and notes each unanswered fact that would change the answer."""
    run = frame.run
    before = len(run.unanswered)
    holds = bool(frame.evaluate(effect.when))
    if len(run.unanswered) > before:
        for fact, source in run.unanswered[before:]:
            differs = frame.would_hold(effect.when, {**run.facts, fact: True}) != holds
            if differs or len(run.unanswered) > before + 1:
                run.log.depends(fact, source, effect)
        del run.unanswered[before:]
    return holds


def modified(run: Run, base: int, modifiers: list[Modifier], why: list[Modifier] | None) -> int:
    if len(modifiers) > 1:
        modifiers.sort(key=_place)
        _mark_outdone(modifiers)
    if why is not None:
        why += modifiers
    number: Number = base
    for effect, amount, _, counts in modifiers:
        if not counts or amount is None or effect.op == "roll":
            continue
        size = as_number(amount)
        match effect.op:
            case "add":
                number += size
            case "multiply":
                number = run.whole(run.whole(number) * size)
            case "set":
                number = size
            case "at_least":
                number = max(number, size)
            case "at_most":
                number = min(number, size)
            case _:
                assert_never(effect.op)
    return run.whole(number)


def _place(modifier: Modifier) -> tuple[int, Number]:
    """Multipliers go smallest first, so that a result never hangs on the order of gaining."""
    op = modifier.effect.op
    return _ORDER[op], as_number(modifier.amount or 0) if op == "multiply" else 0


def _mark_outdone(modifiers: list[Modifier]) -> None:
    """Within a group, only the furthest from neutral counts on each side of it."""
    sides: dict[tuple[str, str, bool], list[tuple[Number, int]]] = {}
    for place, (effect, amount, _, _) in enumerate(modifiers):
        if effect.group is not None and effect.op in _NEUTRAL and amount is not None:
            distance = as_number(amount) - _NEUTRAL[effect.op]
            rivals = sides.setdefault((effect.group, effect.op, distance < 0), [])
            rivals.append((min(distance, -distance), place))
    for rivals in sides.values():
        for _, place in sorted(rivals)[1:]:
            modifiers[place] = modifiers[place]._replace(counts=False)
