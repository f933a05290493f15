"""Conditions of which one part keeps another from ever acting."""

from scarbook.compiler.check.survey import ENDING, WORSENING, Findings, Survey
from scarbook.table.actions import Check, Each, If, Store
from scarbook.table.conditions import Condition, Trigger
from scarbook.table.formulas import Call, Read
from scarbook.table.idioms import Given, TiedChange
from scarbook.table.queries import keys_of, parts_of
from scarbook.table.root import RulesTable
from scarbook.table.walk import find


def _against_itself(survey: Survey) -> Findings:
    for entry, condition in survey.own_conditions:
        for part in parts_of(condition):
            if (part.suspends or part.pauses) and entry.source in part.suspends + part.pauses:
                key = "suspends" if entry.source in part.suspends else "pauses"
                help = "Give its own rules a `when`."
                yield entry, entry.place(key), f"`{key}` is for other conditions.", help
            for hold in part.holds:
                keys = keys_of(survey.table.conditions[hold.condition])
                if not {*part.immune, *condition.base.immune}.isdisjoint(keys):
                    message = f"`{entry.id}` holds `{hold.condition}`, and is immune to it."
                    yield entry, entry.place("holds"), message, "Keep one."


def _hopeless_recoveries(survey: Survey) -> Findings:
    table = survey.table
    for entry, condition in survey.own_conditions:
        ended: set[str] = set()
        for trigger in condition.base.triggers:
            is_ending = trigger.do == ENDING
            if trigger.recovery and trigger.names and ended.issuperset(trigger.names):
                message = f"`{trigger.names[0]}` always ends it first, so this check is never made."
                yield entry, survey.at(entry, trigger), message, "Keep one."
            elif (trigger.recovery or is_ending) and (bar := _bar(trigger, condition, table)):
                yield entry, survey.at(entry, trigger), bar, "Have it end in another way."
            elif is_ending and trigger.when is True and not trigger.role:
                ended.update(trigger.names)


def _bar(way_out: Trigger, condition: Condition, table: RulesTable) -> str | None:
    """Why the condition, or one that it holds, keeps its bearer from taking this way out."""
    in_force = [condition]
    for each in in_force:
        held = {hold.condition for hold in each.base.holds}.difference(it.id for it in in_force)
        in_force += (table.conditions[id] for id in sorted(held))
    for each in in_force:
        if each.out_of_play:
            is_for_all = way_out.on == "event" and not table.events[way_out.names[0]].needs_who
            if way_out.recovery or is_for_all:
                return f"With `{each.id}` the bearer is out of play, and takes no part in this."
        for effect in each.base.effects if way_out.recovery else ():
            if effect.amount in ("fail", "forbid") and effect.when is True and not effect.against:
                roll = table.rolls[find(way_out, Check)[0].roll]
                if not {roll.id, *roll.part_of}.isdisjoint(effect.affects):
                    return f"With `{each.id}`, this `{roll.id}` can never succeed."
    return None


def _mistimed(survey: Survey) -> Findings:
    for entry, condition in survey.own_conditions:
        for trigger in condition.base.triggers:
            if trigger.on == "after" and _is_the_only_worsening(trigger, condition):
                message = "`after` goes off only once, so nothing takes this past stage 2."
                yield entry, survey.at(entry, trigger, "after"), message, "Write `every`."
            match trigger.on, trigger.when:
                case "gained", Call("==" | ">=", (Read("self", "stage"), int(stage))):
                    if stage > 1 and condition.again == "worsen":
                        message = "`gained` goes off when it begins, and not as it worsens."
                        help = f"In its place, write `rises: self` with `to: {stage}`."
                        yield entry, survey.at(entry, trigger, "when"), message, help


def _is_the_only_worsening(trigger: Trigger, condition: Condition) -> bool:
    if trigger.do != WORSENING or len(condition.stages) < 3 or condition.again == "worsen":
        return False
    return find(condition, Store).count(*WORSENING) == 1


def _tied_to_an_ending(survey: Survey) -> Findings:
    """What is tied to a condition as it ends goes with it at once."""
    for entry, condition in survey.own_conditions:
        for trigger in condition.base.triggers:
            is_lost = trigger.on == "lost"
            # Inside `each`, the tie is to another condition.
            if (not is_lost and condition.duration != 0) or find(trigger.do, Each):
                continue
            for action in find(trigger.do, If):
                # A tied change is an effect, and those of an instant condition are warned of.
                is_change = is_lost and isinstance(action.meaning, TiedChange)
                if is_change or (isinstance(action.meaning, Given) and action.meaning.tied):
                    message = f"`{entry.id}` is ending here, so what is tied to it goes at once."
                    yield entry, survey.at(entry, action, "tied"), message, "Leave out `tied`."


CHECKS = (_against_itself, _hopeless_recoveries, _mistimed, _tied_to_an_ending)
