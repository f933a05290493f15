"""Tallies and limits: `the third time that you…`, `the first time each day that you…`."""

from collections.abc import Sequence

from scarbook.compiler.describe import actions, clauses, grammar, timing
from scarbook.compiler.describe.amounts import amount
from scarbook.compiler.describe.items import Item, Weight, guarded, under
from scarbook.compiler.describe.logic import ONLY_END, uses
from scarbook.compiler.describe.phrases import ENDS, Words, bracketed, listing, say, separated
from scarbook.compiler.describe.scene import Scene
from scarbook.compiler.describe.timing import When
from scarbook.table.actions import End
from scarbook.table.conditions import Trigger
from scarbook.table.formulas import Call, Formula, Read, call
from scarbook.table.idioms import Counted, Limit, Period

_TIMES: dict[Formula, str] = {1: "only once", 2: "at most twice"}


def _whens(events: Sequence[str], scene: Scene) -> list[When]:
    return [timing.when(scene.table.events[id]) for id in events]


def at_its_end(period: Period, scene: Scene) -> Words:
    if period.time is None:
        return timing.alternatives(_whens(period.events, scene))
    return say("after a gap of more than", amount(period.time, scene))


def _how_often(limit: Limit, scene: Scene) -> Words:
    """`only once a day`, `at most twice, renewed at dawn`."""
    often = _TIMES.get(limit.times) or say("at most", amount(limit.times, scene), "times")
    match limit.period:
        case Period(time=Call("time", (1, str(unit))), by_the_clock=True):
            return say(often, grammar.a(scene.table.units[unit].name))
        case Period(time=None, events=()):
            return often
        case Period(time=None, events=ids):
            if nouns := timing.nouns(_whens(ids, scene)):
                return say(often, "per", nouns)
            return say(often, ",", "renewed", at_its_end(limit.period, scene))
    return say(often, "in", amount(limit.period.time, scene))


def counted(idiom: Counted, scene: Scene) -> list[Item]:
    """A `tally` or a `limit` that is an action."""
    body = actions.steps(idiom.do, scene)
    if body and idiom.tally is not None:
        body = [_with_reset(_tallied(idiom, body, scene), idiom, scene)]
    if body and idiom.limit:
        body = [under(_how_often(idiom.limit, scene), body, Weight.SENTENCES)]
    return body


def _tallied(idiom: Counted, body: list[Item], scene: Scene) -> Item:
    run, is_last = "in a row" if idiom.in_a_row else "", End() in idiom.do
    if idiom.by == 1 and isinstance(idiom.tally, int):
        nth = say("the" if is_last else "every", grammar.ordinal(idiom.tally))
        head = say("on", nth, scene.attempt) if scene.attempt else say(nth, "time")
        return under(say(head, run), body, Weight.SENTENCES)
    total = "count" if idiom.by == 1 else "total"
    adding = "keep count" if idiom.by == 1 else say("keep a total of", amount(idiom.by, scene))
    head = say(adding, ".", "When the", total, "reaches", amount(idiom.tally, scene), run)
    again = [] if is_last else [Item(f"the {total} returns to 0", is_statement=True)]
    return under(head, [*body, *again], Weight.SENTENCES)._replace(weight=Weight.SENTENCES)


def _with_reset(item: Item, idiom: Counted, scene: Scene) -> Item:
    again = "the count starts again" if idiom.by == 1 else "the total starts again"
    return item.then(say(again, at_its_end(idiom.reset, scene))) if idiom.reset else item


def counted_trigger(
    trigger: Trigger, idiom: Counted, whens: Sequence[When], test: Formula, scene: Scene
) -> list[Item]:
    """Where it can, the count is part of the words for the occasion."""
    body, limit = actions.steps(idiom.do, scene), idiom.limit
    if not body:
        return []
    nth = _nth(trigger, idiom, whens, scene)
    head, proviso = nth or timing.alternatives(whens), clauses.proviso(test, scene)
    if nth and test == Read("var", "treated") and "treated" not in scene.it.moving:
        proviso = "counted from when it is treated"
    elif nth and proviso:
        counted = "the time" if trigger.on == "every" else "those"
        proviso = say("counting only", counted, "when", clauses.clause(test, scene))
    if limit and idiom.tally is None and (first := _first(limit, whens, scene)) and not proviso:
        head, limit = first, None
    if idiom.clear_for is not None:
        head = say("after" if End() in idiom.do else "after every", amount(idiom.clear_for, scene))
    head = separated(", ", [say(head, _without(trigger, idiom, scene)), proviso])
    if limit and idiom.tally is not None:
        head = say(head, bracketed(say("counting" if nth else "", _how_often(limit, scene))))
    if idiom.tally is not None and not nth:
        item = under(head, [_tallied(idiom, body, scene)], Weight.SENTENCES)
    elif idiom.do == ONLY_END:
        item = Item(say(ENDS, head))
    else:
        item = guarded(head, body) if proviso else under(head, body, Weight.SENTENCES)
    item = _with_reset(item, idiom, scene)
    if limit and idiom.tally is None:
        often = say("this happens", _how_often(limit, scene))
        return [item, Item(often)] if item.children else [item.then(often)]
    return [item]


def _nth(trigger: Trigger, idiom: Counted, whens: Sequence[When], scene: Scene) -> Words | None:
    is_last, run = End() in idiom.do, "in a row" if idiom.in_a_row else ""
    if idiom.by != 1:
        return None
    if not isinstance(count := idiom.tally, int):
        nouns = timing.nouns(whens, many=True) if is_last and uses(count, "dice") else None
        return say("after", amount(count, scene), nouns, run) if nouns else None
    here = "at this " + scene.it.stage_word if scene.it.lost else ""
    nth = say("the" if is_last else "every", grammar.ordinal(count))
    match trigger:
        case Trigger(on="every", time=Call("time", (int(each), unit))):
            time = amount(call("time", each * count, unit), scene)
            return say("after" if is_last else "after every", time, run or say("in all", here))
    if deeds := timing.as_a_clause(whens):
        return say(nth, "time", run, "that", deeds)
    return say("after", nth, nouns, run or here) if (nouns := timing.nouns(whens)) else None


def _first(limit: Limit, whens: Sequence[When], scene: Scene) -> Words | None:
    if limit.times != 1 or not (deeds := timing.as_a_clause(whens)):
        return None
    match limit.period:
        case Period(time=Call("time", (1, str(unit))), by_the_clock=True):
            return say("the first time each", scene.table.units[unit].name, "that", deeds)
        case Period(time=None, events=()):
            return say("the first time that", deeds)
        case Period(time=None, events=ids) if nouns := timing.nouns(_whens(ids, scene), many=True):
            return say("the first time between", nouns, "that", deeds)
    return None


def _without(trigger: Trigger, idiom: Counted, scene: Scene) -> Words:
    whens = _whens(idiom.without, scene)
    if not whens:
        return ""
    deeds = listing([when.rest for when in whens], "or")
    if any(when.opening != "when you" or when.lead for when in whens):
        names = [timing.noun(scene.table.events[id]) for id in idiom.without]
        since = "" if trigger.on == "every" else "since the last"
        return say("with no", listing(names, "or"), since)
    if trigger.on == "every":
        return say("in which you do not" if idiom.clear_for else "that you do not", deeds)
    return say("if, since the last, you did not", deeds)
