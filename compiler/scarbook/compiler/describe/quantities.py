"""How many of something: `1d4 days`, `2 tokens for each scar you have`."""

from typing import NamedTuple

from scarbook.compiler.describe import amounts, arithmetic, clauses, grammar
from scarbook.compiler.describe.logic import bare, is_notation
from scarbook.compiler.describe.phrases import Words, bracketed, clean, say
from scarbook.compiler.describe.scene import Scene, Subject
from scarbook.table.formulas import Call, Formula, Read, call
from scarbook.table.queries import stage_word
from scarbook.table.terms import Value

_OWN_STAGE = Read("self", "stage")


class Rate(NamedTuple):
    """So much for each of something."""

    size: Formula
    for_each: Words
    is_per_stage: bool = False  # whether that is all that `for_each` says

    def within(self, limit: Words) -> "Rate":
        return Rate(self.size, say(self.for_each, bracketed(limit)))


def rate(formula: Formula, scene: Scene, of_any_size: bool = False) -> Rate | None:
    """Unless `of_any_size`, the size is a number or dice."""
    ways: list[tuple[Formula, Formula]] = [(1, formula)]
    match bare(formula):
        case Call("dice", (Call("min", (int(most), count) | (count, int(most))), *die)):
            limit = say("up to", amounts.amount(call("dice", most, *die), scene))
            steady = rate(call("dice", count, *die), scene)
            return steady and steady.within(limit)
        case Call("dice", (count, int(sides), False)):
            ways = [(call("dice", 1, sides, False), count)]
        case Call("*", (left, right)):
            ways = [(left, right), (right, left)]
    for size, count in ways:
        if (of_any_size or is_notation(size)) and (each := _one_of_them(count, scene)):
            return Rate(size, say("for each", each), bare(count) == _OWN_STAGE)
    return None


def quantity(
    count: Formula, one: Words, many: Words, scene: Scene, lead: str = "a number of"
) -> Words:
    """`1d4 days`, `1 day (2 if …)`, `1 day for each …` or `a number of days equal to …`."""
    if is_notation(count):
        return say(amounts.amount(count, scene), one if count == 1 else many)
    if is_the_events_number(count, scene):
        return say("that many", many)
    if steady := rate(count, scene) or rate(count, scene, of_any_size=True):
        return say(quantity(steady.size, one, many, scene, lead), steady.for_each)
    match bare(count):
        case Call("if", (test, then, usual)) if is_notation(then) and is_notation(usual):
            rare = say(amounts.amount(then, scene), "if", clauses.clause(test, scene))
            return say(quantity(usual, one, many, scene), bracketed(rare))
        case Call() if parts := based(count, scene):
            return say(quantity(parts[0], one, many, scene), ",", parts[1])
    return say(lead, many, "equal to", amounts.amount(count, scene))


def based(formula: Formula, scene: Scene) -> tuple[int, Words] | None:
    """`3` and `less 1 for each stage`."""
    match bare(formula):
        case Call("+" | "-", (int(base), more)) | Call("+", (more, int(base))) as whole:
            if steady := rate(more, scene):
                way = "plus" if whole.op == "+" else "less"
                return base, say(way, amounts.amount(steady.size, scene), steady.for_each)
    return None


def so_many(count: Formula, plural: str, scene: Scene) -> Words:
    """`1 token`, `1d4 tokens` or `tokens equal to your level`."""
    return quantity(count, grammar.singular(plural), plural, scene, lead="")


def if_positive(count: Formula) -> Formula:
    """For an action that does nothing with less than 1, so that a difference reads as an excess."""
    match bare(count):
        case Call("-", (Read() | Call(), _)):
            return call("max", 0, count)
        case Call("//", (Call("-") as gap, int(step))):
            return call("//", if_positive(gap), step)
    return count


def _one_of_them(count: Formula, scene: Scene) -> Words:
    """What follows `for each`, if the formula counts things: `stage`, `Death Die you have`."""
    match count := bare(count):
        case Read("self", "stage"):
            return scene.it.stage_word
        case Read("stage", key) if key.startswith("conditions."):
            return say(stage_word(scene.holder(key)), "of", scene.source(key), scene.says("have"))
        case Call(meaning="elapsed"):
            return say("full", clean(amounts.unit_of(count, scene).name), scene.has_lasted)
        case Read("let", name):
            return scene.counted.get(name, "")
        case Call("count") | Read("marked"):
            return say(instances(count, scene, many=False), scene.says("have"))
        case Read("value", id) if is_countable(scene.table.values[id]):
            one = grammar.singular(scene.table.values[id].name)
            has = "" if grammar.is_participle(one.split()[-1]) else scene.says("have")
            return say(scene.name("values", id, one), has)
        case Read("var", name) if is_tally(name, scene) and (named := amounts.noun(count, scene)):
            is_done = grammar.is_participle(named.head.split()[-1])
            return "" if is_done else grammar.singular(named.head)
        case Call("//", (points, int(step))) if past := _points(points, scene):
            return say(f"full {step} points", past)
        case Call("//", (Read("event", name) as read, int(step))) if scene.field(name):
            things = named.head if (named := amounts.noun(read, scene)) else ""
            of = "" if grammar.is_plural(things) else "points of"
            return things and say(f"full {step}", of, things)
        case Call("//", (Read("value", id), int(step))) if scene.table.values[id].min == 0:
            of = "" if is_countable(scene.table.values[id]) else "points of"
            return say(f"full {step}", of, scene.name("values", id), scene.says("have"))
    return say("point", past) if (past := _points(count, scene)) else ""


def _points(formula: Formula, scene: Scene) -> Words:
    """What follows `points`, for a formula that is how far something is past a mark."""
    match bare(formula):
        case Call("max", (0, Call("-", (high, low))) | (Call("-", (high, low)), 0)):
            verb = "exceeds" if amounts.verb(high, scene) == "is" else "exceed"
            more, less = (arithmetic.operand(each, scene) for each in (high, low))
            return say("by which", more, verb, less)
        case Read("let", "roll.margin") if scene.has_succeeded:
            return "by which the roll succeeds"
    return ""


def instances(counted: Call | Read, scene: Scene, many: bool = True) -> Words:
    """What `count` or `marked` counts."""
    key, stage = (counted.name, None) if isinstance(counted, Read) else counted.operands
    noun = scene.countable(str(key), many)
    if stage is None:
        return say("marked" if counted.op == "marked" else "", noun)
    name = Subject.of(scene.holder(str(key))).stage_name(stage) if isinstance(stage, int) else None
    return say(name, noun) if name else say(noun, "at stage", amounts.amount(stage, scene))


def is_the_events_number(formula: Formula, scene: Scene) -> bool:
    """Whether it is the one number that the event has, with a name that says nothing more."""
    fields = scene.event.fields if scene.event else {}
    numbers = [Read("event", name) for name, field in fields.items() if field.type == "number"]
    named = amounts.noun(numbers[0], scene) if numbers == [bare(formula)] else None
    return named is not None and named.head in ("amount", "levels", "stages", "count", "number")


def is_countable(value: Value) -> bool:
    """Whether one has so many of them, as of `tokens`, and not a score in it."""
    return grammar.is_plural(value.name) and not value.name.lower().startswith(("max", "min"))


def is_tally(name: str, scene: Scene) -> bool:
    """Whether a variable counts things up from none, as `failures` does."""
    var = scene.it.vars.get(name)
    return bool(var and var.type == "number" and var.default == 0 and grammar.is_plural(var.name))
