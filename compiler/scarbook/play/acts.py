"""Does a step: for each of its characters, with its dice rolled, and with any sequel."""

import re
from dataclasses import replace

from scarbook.play.dice import Change, Dice
from scarbook.play.messages import Message, NotDone
from scarbook.play.moves import Move
from scarbook.play.shown import show
from scarbook.play.step import Entered, Step, StepPart
from scarbook.play.turns import Turns
from scarbook.runtime import Reply
from scarbook.table.dice import DICE_SUM
from scarbook.table.terms import Event
from scarbook.table.words import capitalised

_DICE_IN_PROSE = re.compile(rf"(?<![\w.]){DICE_SUM}(?![\w!])")


def act(move: Move, step: Step) -> None:
    event = _event_of(move, step)
    if event and step.named.get("then") is None and not event.followed_by:
        _event(move, event, step)
        return
    for each in step.one_each():
        if event:
            _with_sequel(move, event, each)
        elif step.verb == "inflict" and (up := _another_who_is_up(move, each)):
            _step(move, replace(each, details={"by": up, **each.details}))
        else:
            _step(move, each)
    if step.verb == "add" and move.turns.order:
        text = "A newcomer gets no turns until `initiative` gives them a place."
        move.remarks.append(Message(text, "aside"))


def _event_of(move: Move, step: Step) -> Event | None:
    return move.table.events.get(step.id) if step.verb == "event" else None


def doer_field(event: Event) -> str:
    """The field for the character who does it, if it has one."""
    return next((name for name, field in event.fields.items() if field.type == "character"), "")


def _with_sequel(move: Move, event: Event, step: Step) -> None:
    """An event and, if it comes out so, the one that follows it, as a hit has its damage."""
    sequel, doer = event.followed_by, doer_field(event)
    if sequel is None:
        raise NotDone(f"No other event follows {event.name}.")
    fields, then = step.fields, step.named.get("then")
    if doer and (up := _another_who_is_up(move, step)):
        fields = {doer: up, **fields}
    natural = event.fields.get("natural") if event.roll else None
    if natural and fields.get("natural") in natural.words.values() and doer not in fields:
        fields = {"total": fields["natural"], **fields}  # there is nobody whose bonus to add
    outcome = _event(move, event, step.with_fields(fields))["event"]
    if then is not None and outcome.get(sequel.when):
        later = move.table.events[sequel.event]
        said = {name: True for name in event.derived if outcome.get(name) is True} | fields
        shared = {key: item for key, item in said.items() if key in later.fields}
        if any(outcome.get(name) == number for name, number in sequel.doubles_dice.items()):
            then = {key: _doubled(item) for key, item in then.items()}
        _event(move, later, replace(step, id=later.id, details={}).with_fields(shared | then))


def _event(move: Move, event: Event, step: Step) -> Reply:
    reply = _step(move, step)
    if event.marks == "fight_end":
        move.turns = Turns()
    elif move.turns.order and event.takes is not None and event.marks is None:
        ends = (f" `{e.id}` ends it." for e in move.table.events.values() if e.marks == "fight_end")
        move.remarks.append(Message("The fight is still on." + next(ends, ""), "aside"))
    return reply


def _step(move: Move, step: Step) -> Reply:
    """With its dice and its changes worked out."""
    event = _event_of(move, step)

    def number(item: Entered, key: str) -> Entered:
        if isinstance(item, list):
            return [number(one, key) for one in item]
        if isinstance(item, dict):
            return {name: number(one, name) for name, one in item.items()}
        if isinstance(item, Change) and step.who:
            size = move.roll(item.amount, key) if isinstance(item.amount, Dice) else item.amount
            return _before_effects(move, step.who[0], key) + item.sign * size
        if isinstance(item, Dice):
            field = event.fields.get(key) if event else None
            return move.roll(item, field.name if field else key)
        return item

    details = {key: number(item, key) for key, item in step.details.items()}
    named: dict[StepPart, dict[str, Entered]] = {
        within: {name: number(item, name) for name, item in items.items()}
        for within, items in step.named.items()
        if within != "then"
    }
    reply = move.step(replace(step, details=details, named=named))
    roll_dice_in_rows(move, reply)
    return reply


def _before_effects(move: Move, who: str, id: str) -> int:
    """The value or bonus that `set` replaces."""
    shown = show(move.game, who)
    if id in shown.get("sheet", ()):
        return shown["sheet"][id]
    asked = move.game.step(Step("ask", id, [who]).sent())
    if not asked["ok"]:
        raise NotDone(asked["error"], ["set", id])
    if reasons := [reason for reason in asked["because"] if reason["effect"] != "roll"]:
        problem = f"{capitalised(who)}'s {id} is {asked['value']}, with {reasons[0]['text']}."
        raise NotDone(f"{problem} Give its new value without that: `{id}=…`.", ["set", id])
    return asked["value"]


def roll_dice_in_rows(move: Move, reply: Reply) -> None:
    """Puts a result beside bare dice in a row's text, unless real dice are being rolled.

    Dice that a condition has just rolled for itself, as for how long it lasts, are left bare.
    """
    if not move.rolls_by_itself:
        return
    rolled = {
        (len(entry["data"]["faces"]), entry["data"]["die"])
        for entry in reply.get("log", ())
        if entry["kind"] == "dice" and (entry["source"] or "").startswith("conditions.")
    }

    def beside(match: re.Match[str]) -> str:
        dice = Dice.parse(match[0])
        if dice is None or rolled.intersection(dice.pools):
            return match[0]
        return f"{match[0]} ({move.throw(dice, '')[0]})"

    for prompt in reply.get("prompts", ()):
        if (prompt["source"] or "").startswith("tables."):
            prompt["text"] = _DICE_IN_PROSE.sub(beside, prompt["text"])


def _another_who_is_up(move: Move, step: Step) -> str | None:
    up = move.turns.up
    return up if up in move.game.party and [up] != step.who else None


def _doubled(item: Entered) -> Entered:
    if isinstance(item, list):
        return [_doubled(one) for one in item]
    return item.doubled() if isinstance(item, Dice) else item
