"""Formulas that give a number, a name or a time, as noun phrases."""

from typing import NamedTuple

from scarbook.compiler.describe import arithmetic, clauses, grammar, prompts, quantities
from scarbook.compiler.describe.logic import bare, is_notation
from scarbook.compiler.describe.phrases import Words, bracketed, capped, clean, say, separated
from scarbook.compiler.describe.scene import YOU, Scene, character, possessive, wording
from scarbook.table.formulas import Call, Formula, Read, number_in
from scarbook.table.operators import OPERATORS, READERS
from scarbook.table.queries import stage_word
from scarbook.table.terms import ENTRY_TYPES, Holder, Unit
from scarbook.table.walk import find

_ROLLED = {
    "roll.total": "total",
    "roll.natural": "natural roll",
    "roll.margin": "margin",
    "roll.dc": "DC",
    "roll.bonus": "bonus",
    "roll.faces": "dice",
}
_SELF = {"variant": "its form", "id": "this condition"}


class Noun(NamedTuple):
    determiner: str
    head: str

    @classmethod
    def of(cls, name: str) -> "Noun":
        if name.startswith("the "):
            return cls("the", name.removeprefix("the "))
        return cls(grammar.article(name), name)


def amount(formula: Formula, scene: Scene, section: str | None = None) -> Words:
    """Where the formula gives the id of an entry, `section` says of which kind."""
    if (number := number_in(formula := bare(formula))) is not None:
        return grammar.number(number)
    match formula:
        case str() if section and formula in scene.table.section(section):
            return scene.name(section, formula)
        case str():
            return grammar.spaced(formula)
        case Call() | Read() if is_test(formula, scene):
            return say("whether", clauses.clause(formula, scene))
        case Call():
            return _worked(formula, scene, section)
        case Read():
            return _looked_up(formula, scene)
    return "nothing" if formula is None else "yes" if formula else "no"


def person(formula: Formula, scene: Scene) -> str:
    return str(amount(formula, scene._replace(is_heading=False)))


def is_test(formula: Formula, scene: Scene) -> bool:
    """Whether the formula gives yes or no."""
    if isinstance(formula, Call):
        if formula.op in ("of", "else", "if"):
            return is_test(formula.operands[-1], scene)
        return OPERATORS[formula.op].gives == "flag"
    if not isinstance(formula, Read):
        return isinstance(formula, bool)
    match formula.op, formula.name:
        case "value", id:
            return scene.table.values[id].type == "flag"
        case "var", name:
            return name in scene.it.vars and scene.it.vars[name].type == "flag"
        case "event", name if name not in ("who", "ongoing"):
            event = scene.event_with(name)
            field = (event.fields.get(name) or event.derived.get(name)) if event else None
            return field is not None and field.type == "flag"
        case "event" | "let", name:
            return name in ("ongoing", "roll.success")
    return READERS[formula.op].gives == "flag"


def typed(declared: Holder | None, formula: Formula, scene: Scene) -> Words:
    """What a field or a variable is given."""
    return amount(formula, scene, ENTRY_TYPES.get(declared.type) if declared else None)


def verb(formula: Formula, scene: Scene) -> str:
    """`is` or `are`, to follow a formula."""
    match formula := bare(formula):
        case Call("of", (who, inner)):
            return verb(inner, scene.turned_to(person(who, scene)))
        case Read("value", id):
            value = scene.table.values[id]
            return "are" if wording(value, "plural") or grammar.is_plural(value.name) else "is"
        case Read() if named := noun(formula, scene):
            return "are" if grammar.is_plural(named.head) else "is"
        case Read("event", name) if phrase := wording(scene.event_with(name), "event." + name):
            return "are" if grammar.is_plural(phrase) else "is"
        case Read("who" | "other" | "event") if person(formula, scene) == YOU:
            return "are"
    return "is"


def noun(read: Read, scene: Scene) -> Noun | None:
    """The name of a field, a variable or a `let`, unless it has a phrase of its own."""
    match read.op, read.name:
        case "let", name if name not in scene.lets:
            return Noun.of(_ROLLED.get(name) or _spelled_out(grammar.spaced(name), scene))
        case "var", name:
            var = scene.it.vars.get(name)
            named = Noun.of(words := _spelled_out(var.name if var else grammar.spaced(name), scene))
            is_short = grammar.article(words) and named.head.count(" ") < 2
            return Noun(scene.it.owner, named.head) if is_short else named
        case "event", name if name != "who":
            field = scene.field(name)
            if field and field.type == "character":
                return None
            if not wording(scene.event_with(name), "event." + name):
                return _field_noun(name, scene)
    return None


def _field_noun(name: str, scene: Scene) -> Noun:
    event = scene.event_with(name)
    if event and name in event.derived:
        match event.derived[name].formula:
            case Read("value", id):  # it is read before the event does anything
                before = f"{scene.table.values[id].name} before the {grammar.lowered(event.name)}"
                return Noun(possessive(scene.target), before)
    words = field.name if (field := scene.field(name)) else grammar.spaced(name)
    if event and words == "amount" and event.name.lower() in ("damage", "harm", "healing"):
        words = event.name.lower()
    return Noun.of(_spelled_out(words, scene))


def _spelled_out(name: str, scene: Scene) -> str:
    """A name that was made from an id, with the names of the values whose ids are in it."""
    if grammar.is_participle(name):
        return "amount " + name
    values = scene.table.values
    words = [
        values[word].name if word in values and word not in values[word].name.split() else word
        for word in name.split()
    ]
    return " ".join(["DC" if word == "dc" else word for word in words])


def _looked_up(read: Read, scene: Scene) -> Words:
    if named := noun(read, scene):
        is_needless = scene.is_heading and named.determiner == "the"
        return say("" if is_needless else named.determiner, named.head)
    match read.op, read.name:
        case "value" | "sheet", id:
            return scene.owned(scene.name("values", id))
        case "bonus", id:
            return scene.owned(scene.name("rolls", id), "bonus")
        case "event", name:
            return _field(name, scene)
        case "let", name:
            return scene.lets[name]
        case "self", "stage":
            word = scene.it.stage_word
            return f"your {word} of {scene.named}" if scene.it.name else f"{scene.it.owner} {word}"
        case "self", member:
            return _SELF.get(member, scene.it.giver)
        case "who" | "other" as one, _:
            return scene.who if one == "who" else scene.other
        case "everyone" | "others" as group, _:
            return "everyone" if group == "everyone" else "everyone else"
        case "fitting", tag:
            return say("the", scene.kind([tag]), "that fits")
        case "stage", key if key.startswith("tags."):
            return say("the stage of", scene.owned("worst", scene.kind([scene.holder(key).id])))
        case "stage", key:
            return scene.owned(stage_word(scene.holder(key)), "of", scene.source(key))
        case "marked", _:
            return _number_of(read, scene)
    scene.doubt("it has no words for part of a formula")
    return say("the", grammar.spaced(read.op), grammar.spaced(read.name))


def _number_of(counted: Call | Read, scene: Scene) -> Words:
    return say("the number of", quantities.instances(counted, scene), scene.says("have"))


def _field(name: str, scene: Scene) -> str:
    if name == "who":
        return scene.target
    if (field := scene.field(name)) and field.type == "character":
        return YOU if name == scene.role else character(field)
    return scene._replace(who=scene.target).retold(wording(scene.event_with(name), "event." + name))


def _worked(formula: Call, scene: Scene, section: str | None) -> Words:
    units = scene.table.units
    match formula.meaning:
        case "d66":
            return "d66"
        case "clock" | "elapsed" as clock:
            since = scene.has_lasted if clock == "elapsed" else "since play began"
            return say("the number of", clean(unit_of(formula, scene).plural), since)
        case "clock-within":
            part, count = unit_of(formula, scene), formula.operands[1]
            longer = [each for each in units.values() if each.length // part.length == count]
            return say("the", part.name, "of the", min(longer, key=lambda it: it.length).name)
    match formula.op, formula.operands:
        case "else", (first, second):
            instead = amount(second, scene, section)
            return say(amount(first, scene, section), "or, if there is none,", instead)
        case "if", _:
            return _cases(formula, scene, section)
        case "list", items:
            return capped([amount(item, scene, section) for item in items])
        case "name", (named, inner):
            return amount(inner, scene, named if isinstance(named, str) else None)
        case "join", _:
            return prompts.filled(formula, scene)
        case "of", (who, inner):
            return amount(inner, scene.turned_to(person(who, scene)), section)
        case "count", _:
            return _number_of(formula, scene)
        case "time", (count, str(id)):
            told = _in_a_longer_unit(count, id, scene)
            return told or quantities.quantity(count, units[id].name, units[id].plural, scene)
    return arithmetic.worked(formula, scene)


def _in_a_longer_unit(count: Formula, id: str, scene: Scene) -> Words:
    """For `60 × something` seconds."""
    units = scene.table.units
    match count:
        case Call("max", (int(least), inner) | (inner, int(least))):
            longer = _in_a_longer_unit(inner, id, scene)
            floor = say("at least", amount(Call("time", (least, id)), scene))
            return longer and say(longer, bracketed(floor))
        case Call("*", (int(factor), rest) | (rest, int(factor))) if factor > 1:
            for unit in units.values():
                if unit.length == factor * units[id].length:
                    return amount(Call("time", (rest, unit.id)), scene)
    return ""


def unit_of(count: Call, scene: Scene) -> Unit:
    """The unit that a `clock` or an `elapsed` counts."""
    (time,) = (each for each in find(count, Call) if each.op == "time")
    return scene.table.units[str(time.operands[1])]


def _cases(formula: Formula, scene: Scene, section: str | None) -> Words:
    cases, then = [], formula
    while isinstance(formula, Call) and formula.op == "if":
        test, then, formula = formula.operands
        cases.append(say(amount(then, scene, section), "if", clauses.clause(test, scene)))
    usual = amount(formula, scene, section)
    if len(cases) > 2:
        scene.doubt("it chooses between many cases")
    if len(cases) == 1 and is_notation(formula) and is_notation(then):
        return say(usual, bracketed(cases[0]))
    return say(separated(", ", cases), ",", "and otherwise", usual)
