"""The entries that rules are written in: values, rolls, events, facts, options and the like."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from scarbook.compiler.describe import amounts, clauses, grammar, timing
from scarbook.compiler.describe.actions import steps
from scarbook.compiler.describe.amounts import amount, person
from scarbook.compiler.describe.arithmetic import blank
from scarbook.compiler.describe.items import Item, Weight, under
from scarbook.compiler.describe.logic import all_of, bare, is_notation, negation, terms, uses
from scarbook.compiler.describe.phrases import Words, bracketed, capped, listing, say, separated
from scarbook.compiler.describe.prompts import unmarked
from scarbook.compiler.describe.quantities import quantity
from scarbook.compiler.describe.scene import Scene
from scarbook.compiler.describe.triggers import trigger_items
from scarbook.table.book import Option
from scarbook.table.conditions import Trigger
from scarbook.table.entries import Entry
from scarbook.table.formulas import Call, Formula, Read, call, number_in
from scarbook.table.procedures import Rule
from scarbook.table.terms import Event, ModifiedField, Roll, Unit, Value, WordType

_BY_DEFAULT = "unless your sheet says otherwise"


def items_of(entry: Entry, scene: Scene) -> list[Item]:
    if entry.text:
        return _items(unmarked(entry.text, scene))
    match entry:
        case Rule():
            return trigger_items(entry.trigger, scene)
        case Value():
            return _value(entry, scene)
        case Roll():
            return _roll(entry, scene)
        case Event():
            return _event(entry, scene)
        case Option():
            return _option(entry, scene)
        case Unit():
            return _items(_unit(entry, scene))
        case WordType(one_of=[_, *_]):
            return _items(say("one of", _choices(entry.one_of)))
    return []


def _items(*texts: Words) -> list[Item]:
    return [Item(text) for text in texts if text]


def worked_out(entry: Value, scene: Scene) -> Words:
    if entry.type == "number":
        return amount(entry.formula, scene)
    stated = str(clauses.clause(Read("value", entry.id), scene, entry.formula is not False))
    return say(stated, clauses.proviso(entry.formula, scene) if entry.formula else "")


def _value(entry: Value, scene: Scene) -> list[Item]:
    if entry.type == "flag":
        if entry.kind != "stored":
            return _items(worked_out(entry, scene))
        return _items(say(worked_out(entry, scene), _BY_DEFAULT) if entry.formula else "")
    read, words, bounds = Read("value", entry.id), worked_out(entry, scene), _limits(entry, scene)
    name, verb = scene.owned(entry.name), amounts.verb(read, scene)
    equal, start = ("equals", "starts at") if verb == "is" else ("equal", "start at")
    to_be = verb if number_in(entry.formula) is not None else equal
    is_gauge = entry.id in scene.influences.changed_values
    if entry.kind == "amount":
        return _items(bounds and say("after modifiers, it", bounds))
    if entry.kind == "derived":
        modified = "before modifiers" if isinstance(entry.formula, int) else ""
        said = say(name, to_be, words, modified)
    elif is_gauge and entry.min is None and entry.id in scene.influences.lowered_values:
        return _items(
            say(name, start, words, "and can fall below 0", bounds and say("but", bounds))
        )
    elif entry.formula == 0:  # that a count starts at nothing goes without saying
        return _items(bounds and say(name, bounds))
    elif is_gauge:
        said = say(name, start, words)
    else:
        said = say(name, to_be, words, _BY_DEFAULT)
    return _items(say(said, ",", "and", bounds) if bounds else said)


def _limits(entry: Value, scene: Scene) -> Words:
    """A least of 0 goes without saying."""
    low = say("be less than", amount(entry.min, scene)) if entry.min else ""
    most = "that" if entry.max == entry.formula else amount(entry.max, scene)
    high = "" if entry.max is None else say("exceed", most)
    return say("cannot", separated(" or ", [low, high])) if low or high else ""


def _roll(entry: Roll, scene: Scene) -> list[Item]:
    if entry.dice is None:
        return _items("this is a group of rolls: whatever affects it affects each of them")
    scene = scene._replace(other="the target")
    bonus = amount(entry.bonus, scene) if entry.bonus else "your rating"
    dc = "the DC" if entry.dc is None else amount(entry.dc, scene)
    if entry.under and entry.adds and entry.dc is None:
        dc = bonus
    elif entry.under and entry.adds and entry.bonus:
        dc = say(dc, "+", bonus)
    scene = scene._replace(lets={"roll.bonus": bonus, "roll.dc": dc})
    throw = say("roll", _throw(entry.dice, scene))
    if entry.adds and entry.bonus and not entry.under:
        throw = say(throw, "" if is_notation(entry.dice) else ",", "and add", bonus)
    success: Words = ""
    if entry.succeeds is not None:
        success = clauses.proviso(entry.succeeds, scene) or "every time"
    elif entry.under:
        success = say("if the result is no higher than", dc)
    elif entry.dc is not None or entry.id in scene.influences.judged_rolls:
        success = say("if the total is at least", dc)
    degrees = [
        say("it is", grammar.a(grammar.spaced(degree.name)), clauses.proviso(degree.test, scene))
        for degree in entry.degrees
    ]
    wider = [scene.table.rolls[id] for id in entry.part_of]
    nearest = [it for it in wider if not any(it.id in other.part_of for other in wider)]
    kinds = capped([grammar.a(*scene.rolls([it.id], many=False)) for it in nearest])
    also = kinds and say("it counts as", kinds)
    return _items(throw, success and say("it succeeds", success), *degrees, also)


def _throw(dice: Formula, scene: Scene) -> Words:
    match bare(dice):
        case Call("hits", (pool, least)):
            showing = say("showing", amount(least, scene), "or more")
            return say(_throw(pool, scene), "and count those", showing)
        case Call("highest" | "lowest" as end, (pool, keep)):
            kept = "" if keep == 1 else blank(keep, scene)
            return say(_throw(pool, scene), "and keep the", end, kept)
        case Call("dice", (count, int(sides), explodes)) if not is_notation(count):
            kind = "exploding" if explodes else ""
            return quantity(count, say(kind, f"d{sides}"), say(kind, f"d{sides}s"), scene)
        case Call("if", (test, then, otherwise)):
            rare = say(clauses.clause(test, scene, False), ",", "roll", _throw(otherwise, scene))
            return say(_throw(then, scene), bracketed(say("if", rare)))
    return amount(dice, scene)


def _event(entry: Event, scene: Scene) -> list[Item]:
    heard = scene.hearing(entry)
    # That an amount of 0 does nothing goes without saying.
    obvious = [call(">", Read("event", name), 0) for name in list(entry.fields)[:1]]
    guard = all_of(term for term in terms(entry.guard) if term not in obvious)
    if guard is False:
        return []
    itself = Trigger(on="event", names=(entry.id,), when=True, do=entry.do)
    has_words = timing.when(entry).opening != "on"
    body = trigger_items(itself, scene) if has_words else steps(entry.do, heard)
    if last := steps(entry.last, heard):
        body = [*body, under("once everything else has happened", last, Weight.SENTENCES)]
    after = [_spared(guard, heard), *_passages(entry, heard)]
    after += [
        say("it is followed by", grammar.a(timing.noun(scene.table.events[id])))
        for id in entry.then
    ]
    if entry.roll:
        roller = person(Read("event", entry.roll.by), heard)
        after.append(say(roller, "makes", grammar.a(scene.name("rolls", entry.roll.roll)), "roll"))
    if entry.id in scene.influences.tells_ongoing & scene.influences.raised:
        noun = grammar.lowered(entry.name)
        after.append(say(noun, "is ongoing if it comes from a condition or another rule"))
    # What is derived is worked out before the event changes anything.
    return [*_items(*_time_taken(entry, heard), *_derived(entry, heard)), *body, *_items(*after)]


def _time_taken(entry: Event, scene: Scene) -> Iterator[Words]:
    for when in (timing.when(scene.table.events[id]) for id in entry.first):
        is_a_deed = when.opening == "when you"
        yield say(say("at its start, you", when.lead) if is_a_deed else "it begins with", when.rest)
    if entry.takes is not None and not uses(entry.takes, "event"):
        yield say("it takes", amount(entry.takes, scene))


def _derived(entry: Event, scene: Scene) -> Iterator[Words]:
    for name, derived in entry.derived.items():
        read, formula = Read("event", name), derived.formula
        if derived.type == "flag":
            yield say(clauses.clause(read, scene), clauses.proviso(formula, scene))
        elif not isinstance(formula, Read):  # whose name says it
            yield say(amount(read, scene), amounts.verb(read, scene), amount(formula, scene))


def _passages(entry: Event, scene: Scene) -> Iterator[Words]:
    for _, passages in groupby(entry.amounts, lambda passage: passage.field):
        first, *rest = (_passage(passage, scene) for passage in passages)
        later = [say("then those to", each) for each in rest]
        yield separated(
            ", ", [say("modifiers to", first, "apply first" if rest else "apply"), *later]
        )


def _spared(guard: Formula, scene: Scene) -> Words:
    match guard:
        case Call("not", (Read("value", id),)):
            article, _, kind = scene.table.values[id].name.partition(" ")
            if article in ("a", "an"):
                return say(scene.name("values", id, grammar.plural(kind)), "are immune")
    proviso = clauses.proviso(negation(guard), scene)
    return "" if guard is True else say("it has no effect", proviso)


def _passage(passage: ModifiedField, scene: Scene) -> Words:
    if passage.of:
        scene = scene.turned_to(person(Read("event", passage.of), scene))
    return scene.owned(scene.name("values", passage.value))


def setting(formula: Formula, scene: Scene) -> str:
    if isinstance(formula, bool):
        return "on" if formula else "off"
    return grammar.percent(number_in(formula) or 0) or str(amount(formula, scene))


def _option(entry: Option, scene: Scene) -> list[Item]:
    verb = "switched" if isinstance(entry.value, bool) else "set to"
    words = say(verb, setting(entry.value, scene))
    if entry.value != entry.default:
        words = say(words, bracketed("the default is " + setting(entry.default, scene)))
    if entry.one_of:
        return _items(words, say("it can be", _choices(entry.one_of)))
    low, high = ("" if it is None else amount(it, scene) for it in (entry.min, entry.max))
    if low and high:
        return _items(words, say("it must be between", low, "and", high))
    return _items(
        words, low and say("it must be at least", low), high and say("it must be at most", high)
    )


def _choices(words: Sequence[str]) -> Words:
    return listing([grammar.spaced(word) for word in words], "or")


def _unit(entry: Unit, scene: Scene) -> Words:
    """In terms of the next smaller one or, if that does not divide it, the smallest."""
    if (below := scene.influences.unit_below.get(entry.id)) is None:
        return "the smallest unit of time"
    unit = scene.influences.units[0] if entry.length % below.length else below
    count = entry.length // unit.length
    name = scene.name("units", unit.id, unit.name if count == 1 else unit.plural)
    return say("lasts", grammar.number(count), name)
