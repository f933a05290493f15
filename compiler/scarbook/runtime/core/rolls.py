"""Rolls against a difficulty."""

from scarbook.runtime.core import triggers, values
from scarbook.runtime.core.errors import Refusal
from scarbook.runtime.core.narrator import Modifier, RollRequest, RollResult
from scarbook.runtime.core.run import Frame
from scarbook.table.formulas import Call, Read
from scarbook.table.operators import Datum
from scarbook.table.walk import find

PLAIN = RollRequest()
_OF_THE_DICE = {Read("let", "roll.natural"), Read("let", "roll.faces")}
_OF_THE_OUTCOME = {Read("let", "roll.success"), Read("let", "roll.margin")}


def prepare(frame: Frame, id: str, dc: int | None, given: RollRequest = PLAIN) -> RollResult:
    """Works out a roll's bonus and mode. A player's own total has any dice of its effects in it."""
    entry = frame.run.table.rolls[id]
    if entry.dice is None:
        raise Refusal(f"`{id}` only groups other rolls, and has no dice of its own.")
    why: list[Modifier] = []
    work_out = values.bonus if given.total is None else values.bonus_without_dice
    bonus, mode = work_out(frame, id, why, given.mode)
    return RollResult(entry, given, mode, bonus + given.bonus, why, dc)


def refuse_if_forbidden(frame: Frame, outcome: RollResult) -> None:
    for modifier in outcome.modifiers:
        if modifier.amount == "forbid":
            roll, reason = outcome.roll.name, frame.run.program.name(modifier.instance.source)
            raise Refusal(f"{frame.who.title} cannot make that {roll}, because of {reason}.")


def make(frame: Frame, outcome: RollResult) -> None:
    """Makes a roll that has been prepared. One that is forbidden fails, with no dice."""
    if outcome.mode == "forbid":
        outcome.success = False
        return frame.run.log.rolled(frame, outcome)
    throw(frame, outcome)
    frame.run.log.rolled(frame, outcome)
    announce(frame, outcome)


def throw(outer: Frame, outcome: RollResult) -> None:
    """Rolls the dice, unless a player has given what they came to, and judges the total."""
    frame, roll, mode = outer.inside(outer.source), outcome.roll, outcome.mode
    frame.lets["roll.bonus"] = outcome.bonus
    dc = frame.whole_or_none(roll.dc) if outcome.dc is None else outcome.dc
    total, natural = outcome.given.total, outcome.given.natural
    if natural is None and (roll.under or not roll.adds):
        natural = total
    if natural is not None:
        match roll.dice:
            case Call("sum", (Call("dice", (int(count), int(sides), False)),)):
                if not count <= natural <= count * sides:
                    raise Refusal(f"{count}d{sides} cannot come to {natural}.", "natural")
        outcome.faces = [natural]
    elif total is None:
        count = 2 if mode in ("advantage", "disadvantage") else 1
        throws = [_throw_once(frame, outcome) for _ in range(count)]
        keep = max if (mode == "advantage") != roll.under else min
        natural, outcome.faces = keep(throws, key=lambda throw: throw[0])
        outcome.throws = [faces for _, faces in throws]
    added = outcome.bonus if roll.adds else 0
    if roll.under:
        total, dc = natural or 0, (dc or 0) + added
    elif total is None:
        total = (natural or 0) + added
    outcome.natural, outcome.total, outcome.dc = natural, total, dc
    if dc is not None:
        outcome.margin = dc - total if roll.under else total - dc
    if mode in ("fail", "succeed"):
        outcome.success = mode == "succeed"
    elif roll.succeeds is not None:
        frame.lets = names_of(outcome)
        outcome.success = bool(frame.evaluate(roll.succeeds))
    elif dc is not None:
        outcome.success = outcome.margin >= 0


def _throw_once(frame: Frame, outcome: RollResult) -> tuple[int, list[int]]:
    faces: list[int] = []
    frame.run.thrown, frame.run.purpose = faces, outcome.roll.name
    natural = frame.whole(outcome.roll.dice)
    frame.run.thrown, frame.run.purpose = None, ""
    return natural, faces


def announce(frame: Frame, outcome: RollResult) -> None:
    """Sets off the roll's triggers, but not those that read what the step did not say."""
    for listener in triggers.listeners(frame.run, frame.who, ("roll", outcome.roll.id, None)):
        *_, trigger = listener
        if outcome.natural is None and _OF_THE_DICE.intersection(find(trigger, Read)):
            frame.run.log.roll_unheard(listener, "natural")
        elif outcome.success is None and _OF_THE_OUTCOME.intersection(find(trigger, Read)):
            frame.run.log.roll_unheard(listener, "dc")
        else:
            triggers.notify(frame, [listener], names_of(outcome))


def names_of(outcome: RollResult) -> dict[str, Datum]:
    """What formulas know of a roll."""
    return {
        "roll.bonus": outcome.bonus,
        "roll.natural": outcome.natural or 0,
        "roll.faces": [*outcome.faces],
        "roll.total": outcome.total,
        "roll.margin": outcome.margin,
        "roll.dc": outcome.dc or 0,
        "roll.success": outcome.success,
    }
