"""Starts a fight, and goes from turn to turn, raising the events that the table has for that."""

from collections.abc import Mapping
from itertools import groupby

from scarbook.play.acts import roll_dice_in_rows
from scarbook.play.crowds import in_runs
from scarbook.play.messages import Message, NotDone, with_minus_signs
from scarbook.play.moves import Move
from scarbook.play.shown import show, what_applies
from scarbook.play.step import Step
from scarbook.play.turns import Turns
from scarbook.runtime import Game
from scarbook.table.terms import FightMoment
from scarbook.table.words import capitalised


def able(game: Game) -> list[str]:
    """Everyone but the dead."""
    return [name for name in game.party if not _is_out(game, name)]


def _is_out(game: Game, name: str | None) -> bool:
    return bool(show(game, name).get("out"))


def unplaced(game: Game, turns: Turns) -> list[str]:
    placed = {place.name for place in turns.order}
    return [name for name in able(game) if name not in placed]


def roll_initiative(move: Move, scores: Mapping[str, int | None]) -> None:
    if strangers := [name for name in scores if name not in move.game.party]:
        raise NotDone(f"Nobody called `{strangers[0]:.80}` has been added.")
    # Someone who is moved, or who joins, brings nobody else into the fight.
    others = [] if scores and move.turns.order else unplaced(move.game, move.turns)
    everyone = {**scores, **{name: None for name in others if name not in scores}}
    move.turns = move.turns.joined_by({name: _score(move, name, n) for name, n in everyone.items()})
    if not move.turns.order:
        raise NotDone("Nobody is here to fight. Start with `add NAME`.")
    move.happened.append(Message(order_in_words(move.game, move.turns)))
    if move.turns.up is None:
        _raise(move, "fight_start", None)
        _start_next(move)
        if not any(event.marks for event in move.table.events.values()):
            text = "No event of these rules `marks` a turn or a round, so only the order is kept."
            move.remarks.append(Message(text, "aside"))


def _score(move: Move, name: str, given: int | None) -> int:
    """A newcomer's own number is a roll too, for the rules that go off on one."""
    rolls = move.table.rolls.values()
    roll = next((roll.id for roll in rolls if roll.orders_turns), None)
    if given is not None and (roll is None or name not in unplaced(move.game, move.turns)):
        return given
    if roll is None:
        reason = f"These rules have no roll for the order of turns. Give {name} a number."
        raise NotDone(reason, ["scores", name])
    reply = move.step(Step("roll", roll, [name], {} if given is None else {"total": given}))
    if given is not None or not reply["because"]:  # the order shows its total
        reply["log"] = [entry for entry in reply["log"] if entry["data"].get("roll") != roll]
    return reply["total"] or 0


def order_in_words(game: Game, turns: Turns) -> str:
    living = able(game)
    ties = groupby((p for p in turns.order if p.name in living), lambda place: place.score)
    places = (f"{in_runs([capitalised(p.name) for p in tied])} {score}" for score, tied in ties)
    return with_minus_signs(f"Order: {'; '.join(places) or 'nobody is left'}.")


def who_is_up(turns: Turns) -> str:
    return f"Round {turns.round}: {capitalised(turns.up or '')} is up."


def next_turn(move: Move, times: int) -> None:
    if not move.turns.order:
        raise NotDone("No fight is on. Start one with `initiative`.")
    for _ in range(times):
        if move.turns.up in move.game.party:
            _raise(move, "turn_end", move.turns.up)
        _start_next(move)


def _start_next(move: Move) -> None:
    """The dead take no turns, but time runs out at their place in the order all the same."""
    for _ in move.turns.order:
        turns = move.turns.advanced(move.game.party)
        if turns is None:
            break
        if turns.round > move.turns.round > 0:
            _raise(move, "round", None)
        move.turns = turns
        if not _is_out(move.game, turns.up):
            move.happened.append(Message(who_is_up(turns), "strong"))
        _raise(move, "turn_start", turns.up)
        if not _is_out(move.game, turns.up):
            move.remarks = _reminders(move.game, turns.up)
            return
        _raise(move, "turn_end", turns.up)
    raise NotDone("Nobody is left to take a turn.")


def _raise(move: Move, moment: FightMoment, who: str | None) -> None:
    for event in move.table.events.values():
        if event.marks == moment:
            reply = move.step(Step("event", event.id, [who] if who else None))
            roll_dice_in_rows(move, reply)
            # That the turn has come is said once, afterwards.
            reply["log"] = [
                entry
                for entry in reply["log"]
                if entry["kind"] not in ("time", "out") and entry["data"].get("event") != event.id
            ]


def _reminders(game: Game, name: str | None) -> list[Message]:
    """What applies to a character. What two conditions both say in words is said once."""
    told, said = list[Message](), set[str]()
    for condition in show(game, name).get("conditions", ()):
        texts = [text for text in what_applies(condition) if text not in said]
        said.update(text for text in texts if not text.startswith(("+", "−")))
        label = "  " + condition["name"]
        if texts or all(earlier.label != label for earlier in told):
            told.append(Message(" ".join(texts), label=label))
    return told
