"""Triggers, as sentences: `after a long rest, …`, `every hour, …`, `when you take damage, …`."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from scarbook.compiler.describe import (
    actions,
    changes,
    clauses,
    comparisons,
    counts,
    events,
    grammar,
    logic,
    timing,
    watching,
)
from scarbook.compiler.describe.amounts import amount
from scarbook.compiler.describe.items import Item, Weight, guarded, qualified, under
from scarbook.compiler.describe.logic import all_of, is_notation, signed, terms, uses, without
from scarbook.compiler.describe.phrases import ENDS, Words, bracketed, listing, say, separated
from scarbook.compiler.describe.prompts import unmarked
from scarbook.compiler.describe.scene import Scene
from scarbook.compiler.describe.timing import When
from scarbook.table.actions import Action, Check, End, If, Raise, Refuse, Restart, Store
from scarbook.table.conditions import Trigger
from scarbook.table.entries import LineKind
from scarbook.table.formulas import Call, Formula, Read
from scarbook.table.idioms import Counted
from scarbook.table.nodes import replace
from scarbook.table.queries import eases
from scarbook.table.walk import actions_in, find

_LEFT_AT = {"==": "at", "<": "below", "<=": "at or below"}
_FRESH = Call("not", (Read("event", "ongoing"),))


class Occasion(NamedTuple):
    """When a trigger goes off."""

    whens: Sequence[When]
    test: Formula  # what of the trigger's `when` those leave unsaid
    scene: Scene


def trigger_items(trigger: Trigger, scene: Scene) -> list[Item]:
    """One item, or none for a trigger that can do nothing."""
    trigger = logic.substituted(trigger, scene.it.known)
    test, do = trigger.when, trigger.do
    counted: Counted | None = None
    match do:
        case [If(meaning=Counted() as counted)]:
            test = all_of([test, counted.when])
        case [If(otherwise=(), meaning=None) as only]:
            test, do = all_of([test, only.test]), only.then
    if test is False or not do:
        return []
    if trigger.text:
        return [Item(unmarked(trigger.text, scene))]
    whens, test, scene = occasion(trigger, test, scene)
    recurs = trigger.recovery or not (scene.it.lost or do == logic.ONLY_END)
    if recurs and len(whens) == 1 and timing.nouns(whens):
        whens = [whens[0]._replace(lead="each")]
    if counted:
        return counts.counted_trigger(trigger, counted, whens, test, scene)
    proviso, words = clauses.proviso(test, scene), timing.alternatives(whens)
    is_fatal = not proviso and len(do) == 1 and changes.kills(do[0], scene)
    match trigger.on, do:
        case "event" | "roll" | "after" | "rises" | "drops", [End()]:
            return [Item(say(ENDS, separated(", ", [words, proviso])))]
        case "at", [End()] if not proviso:
            return [Item(say(ENDS, "at", _time_of_day(trigger, scene)))]
        case "gained", _ if is_fatal and scene.it.lost:  # it cannot be taken to recur
            return actions.steps(do, scene)
        case "after", _ if is_fatal and not scene.it.lost:
            words = say("if you still have it", words)
    if _only(do, Refuse) and all(w.opening == "when you" for w in whens):
        deeds = [say("be" if when.lead else "", when.rest) for when in whens]
        if trigger.role and comparisons.is_the_giver(test) and whens[-1].is_noun:
            proviso = say("to", scene.it.giver)
        return [Item(say("you cannot", listing(deeds, "or"), proviso))]
    for term in terms(test):
        match term:
            case Call("==", (Read("self", "stage"), int(stage))):
                scene = scene.about(scene.it._replace(stage=stage))
    if not (body := actions.steps(do, scene)):
        return []
    if _can_wear_off(trigger, scene):
        last, when = body[-1], f"when no {scene.it.stage_word} is left"
        is_alone = isinstance(do[-1], Store) and not proviso
        body[-1] = last.plus(",", "ending", when) if is_alone else last.then("it ends " + when)
    chance = clauses.chance(test, scene)
    can_trail = not (chance or uses(test, "self", "and", "or") or find(do, Check))
    if proviso and can_trail and (whole := qualified(body, proviso)):
        return [under(words, [whole], Weight.SENTENCES)]
    head = separated(", ", [words, chance or proviso])
    return [guarded(head, body) if proviso else under(head, body, Weight.SENTENCES)]


def in_one_line(trigger: Trigger, scene: Scene) -> Words:
    """Nothing, if it takes more."""
    said = trigger_items(trigger, scene)
    return said[0].words if len(said) == 1 and not said[0].children else ""


def _can_wear_off(trigger: Trigger, scene: Scene) -> bool:
    """Whether it improves its condition by a number of stages, from no particular one."""
    steps = (it for it in find(trigger.do, Store) if it.kind == "stage" and it.relative)
    is_staged = scene.it.stage is None and scene.it.stages[1:] and eases(trigger.do)
    return bool(is_staged) and any(signed(it.value, "", "less")[0] for it in steps)


def in_their_moments(triggers: Sequence[Trigger]) -> list[tuple[Trigger, LineKind | None]]:
    """A simple deed shares a trigger with what follows at its moment. That is of the kind given."""
    found: list[tuple[Trigger, LineKind | None]] = []
    for trigger in triggers:
        last = found[-1][0] if found else trigger
        is_a_pair = _only(last.do, Raise) and _only(trigger.do, Check) and not last.text
        if is_a_pair and replace(last, do=trigger.do, recovery=trigger.recovery) == trigger:
            found[-1] = replace(trigger, do=(*last.do, *trigger.do)), "trigger"
        else:
            found.append((trigger, None))
    return found


def kind_of(trigger: Trigger) -> LineKind:
    """Whether it is part of what a condition does, of how it changes, or of how it ends."""
    if is_ban(trigger):
        return "effect"
    if trigger.on == "lost" or eases(trigger.do):
        return "end"
    restages = all(isinstance(it, Store) and it.kind == "stage" for it in trigger.do)
    return "trigger" if (trigger.text and not restages) or acts_outward(trigger) else "change"


def acts_outward(trigger: Trigger) -> bool:
    """Whether it acts on anything but its own condition."""
    return not all(
        isinstance(action, If | Check | Restart | End)
        or (isinstance(action, Store) and action.kind in ("stage", "var", "let"))
        for action in actions_in(trigger)
    )


def is_ban(trigger: Trigger) -> bool:
    return _only(trigger.do, Refuse)


def _only(do: Sequence[Action], deed: type) -> bool:
    return len(do) == 1 and isinstance(do[0], deed)


def occasion(trigger: Trigger, test: Formula, scene: Scene) -> Occasion:
    words: Words
    test = all_of(term for term in terms(test) if not _spares_the_dead(term, scene))
    match trigger.on:
        case "event":
            return _heard(trigger, test, scene)
        case "before":
            heard = _heard(trigger, test, scene)
            return heard._replace(whens=[watching.ahead_of(when) for when in heard.whens])
        case "rises" | "drops":
            words, test, scene = watching.change(trigger, test, scene)
            return Occasion([When("when", "", "", words)], test, scene)
        case "roll":
            return _rolled(trigger, test, scene)
        case "gained":
            reaching = "each time you reach this" if scene.it.recurs else "on reaching this"
            words = say(reaching, scene.it.stage_word) if scene.it.lost else "when you gain it"
        case "lost":
            words = scene.it.lost or "when it ends"
        case "after":
            words = say("after", amount(trigger.time, scene))
        case "every":
            words = every(trigger.time, scene)
        case "at":
            words = say("at", _time_of_day(trigger, scene), "each day")
        case _:
            assert_never(trigger.on)
    return Occasion([When("", "", "", words)], test, scene)


def _spares_the_dead(test: Formula, scene: Scene) -> bool:
    """That goes without saying."""
    match test:
        case Call("not", (Read("has", key),)):
            return changes.is_death(scene.holder(key))
    return False


def every(time: Formula, scene: Scene) -> Words:
    match time:
        case Call("time", (1, str(unit))):
            return say("every", scene.table.units[unit].name)
        case Call("time", (count, _)) if not is_notation(count):
            return say("at intervals of", amount(time, scene))
    return say("every", amount(time, scene))


def _time_of_day(trigger: Trigger, scene: Scene) -> str:
    hour, minute = divmod(trigger.offset * 24 * 60 // scene.table.units["day"].length, 60)
    clock = f"{hour}:{minute:02}"
    return trigger.hour or {"0:00": "midnight", "12:00": "noon"}.get(clock, clock)


def _rolled(trigger: Trigger, test: Formula, scene: Scene) -> Occasion:
    rolls = grammar.a(listing(scene.rolls(trigger.names, many=False), "or"))
    for term in terms(test):
        if said := outcome(term):
            rest = without(test, term)
            return Occasion([When("when you", "", said[0], rolls, said[1])], rest, scene)
    return Occasion([When("when you", "", "make", rolls)], test, scene)


def outcome(test: Formula) -> tuple[str, str] | None:
    """The words before and after a roll's name, for a test of how it came out."""
    match test:
        case Read("let", "roll.success"):
            return "succeed on", ""
        case Call("not", (asked,)) | Call("==", (asked, False)) if asked == logic.SUCCESS:
            return "fail", ""
        case Call("==", (Read("let", "roll.natural"), int(face))):
            return f"roll a natural {face} on", ""
        case Call("<=", (Read("let", "roll.margin"), int(margin))) if margin < 0:
            return "fail", f"by {-margin} or more"
    return None


def _heard(trigger: Trigger, test: Formula, scene: Scene) -> Occasion:
    heard = [scene.table.events[id] for id in trigger.names]
    whens = [timing.when(event, trigger.role) for event in heard]
    event, scene = heard[0], scene.hearing(heard[0], trigger.role)
    if terms(test, "or")[1:]:  # each may be an occasion of its own
        ways = [_heard(trigger, term, scene) for term in terms(test, "or")]
        if all(way.test is True for way in ways):
            return Occasion([when for way in ways for when in way.whens], True, scene)
    drop = comparisons.dropping(terms(test), scene) if len(heard) == 1 else None
    if drop and not trigger.role:
        return Occasion([When("when you", "", "drop to 0", drop[0])], drop[1], scene)
    if len(heard) == 1 and test is not True:
        whens[0], test = _folded_in(whens[0], test, trigger, scene)
        matches, rest = events.split_matches(test, event)
        if whens[0].is_noun or events.only_adds(matches, event):
            narrowed = events.narrowed(whens[0].name, event, matches, scene)
            whens, test = [whens[0]._replace(name=narrowed)], rest
    taken = [pair for pair in zip(heard, whens, strict=True) if pair[1].before == "take"]
    if _FRESH in terms(test) and len(taken) == 1 and taken[0][1].is_noun:
        ((event, when),) = taken
        after: Words = f"other than ongoing {timing.noun(event)}"
        if when.name != timing.noun(event) or when.after:
            after = say(when.after, bracketed(after))
        whens = [*(each for each in whens if each is not when), when._replace(after=after)]
        test = without(test, _FRESH)
    return Occasion(whens, test, scene)


def _folded_in(when: When, test: Formula, trigger: Trigger, scene: Scene) -> tuple[When, Formula]:
    """Says one part of the test as part of the occasion: `when you take 10 or more harm`."""
    event, role = scene.table.events[trigger.names[0]], trigger.role
    for term in terms(test):
        rest = without(test, term)
        match logic.bare(term):
            case Read("event", name) if own := timing.when_true(event, name, True, role):
                return own, rest
            case Call("not", (Read("event", name),)):
                if own := timing.when_true(event, name, False, role):
                    return own, rest
            case Call("==", (Read("event", "natural"), int(face))) if event.roll and not role:
                rolls = say(grammar.a(event.fields[event.roll.by].name), f"rolls a natural {face}")
                return When("when", "", rolls, scene.name("events", event.id, "against you")), rest
            case Call(op, (Read("value", id) as value, level)) if op in _LEFT_AT and not role:
                is_changed = id in [store.name for store in find(event.do, Store)]
                if when.is_noun and trigger.on == "event" and is_changed:
                    left = say("leaves", amount(value, scene), _LEFT_AT[op], amount(level, scene))
                    return When("when", "", "", when.name, left, is_noun=True), rest
            case Call(">=" | ">" as op, (Read("event", name), least)) if (
                name == next(iter(event.fields), None) and when.is_noun and when.before == "take"
            ):
                if isinstance(least, int):
                    size = f"{least} or more" if op == ">=" else f"more than {least}"
                    return when._replace(before="take " + size), rest
                than = "equal to at least" if op == ">=" else "greater than"
                relation = say(than, amount(least, scene))
                match rest:
                    case Call("<", (Read("event", same), most)) if same == name:
                        relation, rest = say(relation, "but less than", amount(most, scene)), True
                if not uses(rest, "event"):
                    return when._replace(after=say(when.after, relation)), rest
    return when, test
