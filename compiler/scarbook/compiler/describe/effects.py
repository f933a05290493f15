"""Effects, as the short phrases of a stat block."""

from fractions import Fraction
from typing import assert_never

from scarbook.compiler.describe import amounts, clauses, comparisons, events, grammar
from scarbook.compiler.describe.amounts import amount
from scarbook.compiler.describe.bonuses import added, stepped, targets
from scarbook.compiler.describe.items import capital
from scarbook.compiler.describe.logic import is_notation, signed, substituted, uses
from scarbook.compiler.describe.phrases import Words, bracketed, listing, say
from scarbook.compiler.describe.prompts import unmarked
from scarbook.compiler.describe.scene import Scene, first_phrase, wording
from scarbook.table.conditions import Effect
from scarbook.table.formulas import Formula, Read, number_in
from scarbook.table.nodes import replace
from scarbook.table.terms import Value
from scarbook.table.walk import find

# For each mode: what you do on your rolls, what another does on theirs, and what rolls do.
_MODES = {
    "advantage": ("advantage on", "has advantage on", "have advantage"),
    "disadvantage": ("disadvantage on", "has disadvantage on", "have disadvantage"),
    "fail": ("you automatically fail", "automatically fails", "automatically fail"),
    "succeed": (
        "you automatically succeed on",
        "automatically succeeds on",
        "automatically succeed",
    ),
    "forbid": ("you cannot make", "cannot make", "are impossible"),
}
# For each factor: what is done to a score, and how much of an amount is left.
_FACTORS = {
    Fraction(1, 2): ("halved", "only half the usual"),
    Fraction(1, 4): ("reduced to a quarter", "only a quarter of the usual"),
    Fraction(2): ("doubled", "twice the usual"),
    Fraction(3): ("tripled", "three times the usual"),
}
_NAMED_FACTORS = {Fraction(1, 2): "half", Fraction(2): "double", Fraction(0): "none"}


def effect_phrase(effect: Effect, scene: Scene) -> Words:
    """Nothing, for an effect that can never apply."""
    effect = substituted(effect, scene.it.known)
    if effect.when is False or not effect.affects:
        return ""
    if effect.text:
        is_a_noun = effect.text.startswith(("advantage", "disadvantage", "+", "−"))
        return say(scene.have if is_a_noun else "", unmarked(effect.text, scene))
    test, values = effect.when, _values(effect, scene)
    against = "against you" if effect.against else ""
    are_values = len(effect.affects) == len(values)
    if not values:
        scene = scene._replace(other="the roller" if effect.against else "the target")
    if are_values and all(value.kind == "amount" for value in values):
        scene = _hearing(values[0], test, scene)
        matches, test = events.split_matches(test, scene.event) if scene.event else ({}, test)
        words = _on_amounts(effect, values, matches, scene)
    elif not (values or effect.against) and (kind := _kind_of_roll(effect, scene)):
        words, test = (
            _on_a_score(effect, say(targets(effect.affects, scene), kind), values, scene),
            True,
        )
    elif effect.op == "roll" and comparisons.is_the_giver(test):
        words, test = _on_rolls(effect, targets(effect.affects, scene), scene, scene.it.giver), True
    else:
        words = _on_a_score(effect, say(targets(effect.affects, scene), against), values, scene)
    if are_values and all(it.kind != "amount" for it in values) and uses(effect.amount, "dice"):
        words = say(words, "(rolled once)")
    about = tuple(f"the {value.name.split()[0]} " for value in values) or ("the ",)
    facts = [scene.table.facts[read.name] for read in find(test, Read) if read.op == "fact"]
    is_moment = uses(test, "event", "other") or any(it.name.startswith(about) for it in facts)
    return say(words, clauses.proviso(test, scene, "if" if is_moment else "while"))


def _values(effect: Effect, scene: Scene) -> list[Value]:
    return [scene.table.values[id] for id in effect.affects if id in scene.table.values]


def _on_rolls(effect: Effect, what: Words, scene: Scene, foe: str = "") -> Words:
    yours, theirs, of_rolls = _MODES[str(effect.amount)]
    if effect.against:
        return say(foe, theirs, what, "against you") if foe else say(what, of_rolls)
    have = scene.have if effect.amount in ("advantage", "disadvantage") else ""
    return say(have, yours, what, foe and "against", foe)


def _kind_of_roll(effect: Effect, scene: Scene) -> Words:
    """`against poison`, for a fact called `the roll is against poison`."""
    test = effect.when
    if not isinstance(test, Read) or test.op != "fact":
        return ""
    name = scene.table.facts[test.name].name
    if not name.startswith("the roll " if effect.affects[1:] else ("the roll ", "the task ")):
        return ""
    said = name.split(maxsplit=2)[2]
    if said.startswith(("is against ", "is made ")):
        return scene.name("facts", test.name, said.removeprefix("is "))
    verb = grammar.second_person(said)
    is_plain = verb and not verb.startswith(("are a ", "are an "))
    return scene.name("facts", test.name, f"that {verb}") if is_plain else ""


def _on_a_score(effect: Effect, what: Words, values: list[Value], scene: Scene) -> Words:
    match effect.op:
        case "roll":
            return _on_rolls(effect, what, scene)
        case "add":
            verb, size = signed(effect.amount, "increased", "reduced")
            if not effect.affects[1:] and _measure(values) and (steady := stepped(size, "", scene)):
                step = say(amount(steady.size, scene), _measure(values, steady.size))
                return say("your", what, "is", verb, "by", step, steady.for_each)
            return added(effect.amount, what, effect.affects, scene)
        case "set" if values and values[0].type == "flag":
            return _flagged(effect.amount, values, scene)
        case "set" | "multiply" | "at_least" | "at_most":
            return _scaled(effect, what, values, scene)
        case _:
            assert_never(effect.op)


def _measure(values: list[Value], size: Formula = None) -> str:
    unit = first_phrase(values[0], "unit") if len(values) == 1 else ""
    return grammar.singular(unit) if size == 1 else unit


def _hearing(value: Value, test: Formula, scene: Scene) -> Scene:
    """Within the event that an amount belongs to, if the test asks about that."""
    heard = (scene.event_with(read.name) for read in find(test, Read) if read.op == "event")
    for event in filter(None, heard):
        for passage in event.amounts:
            if passage.value == value.id:
                return scene.hearing(event, passage.of)
    return scene._replace(event=None)


def _on_amounts(
    effect: Effect, values: list[Value], matches: events.Matches, scene: Scene
) -> Words:
    """`you take half the usual fire damage`."""

    def narrowed(name: Words) -> Words:
        return events.narrowed(name, scene.event, matches, scene, "and") if scene.event else name

    verb, _, noun = _deed(values, scene).partition(" ")
    plain = scene.name("values", values[0].id, noun)
    if not values[1:] and (state := _state(effect, values[0])):
        return say("you have", state, "" if matches else "all", narrowed(plain))
    (sign, size), factor = signed(effect.amount, "extra", "less"), number_in(effect.amount)
    how_much: Words = ""
    match effect.op, list(matches.items()):
        case "add", _ if is_notation(size) and (sign == "less" or not matches):
            sign = "fewer" if sign == "less" and grammar.is_plural(noun) else sign
            how_much = say(amount(size, scene), sign)
        case "add", [(name, [_, *_] as kinds)] if verb and is_notation(size):
            # `extra fire harm` would seem to add fire to every hit.
            if wording(scene.field(name), "matching").endswith("{event}"):
                source = listing([amount(kind, scene) for kind in kinds], "or")
                return say("you", verb, amount(size, scene), "extra", plain, "from", source)
        case "set" | "multiply", _ if factor == 0:
            if verb and values[1:]:
                return say("you cannot", verb, narrowed(plain))
            how_much = "no"
        case "multiply", _ if factor and factor in _FACTORS:
            how_much = _FACTORS[Fraction(factor)][1]
        case "multiply", _ if factor and (share := _share(factor)):
            how_much = say(share, "more" if factor > 1 else "less")
    if verb and how_much:
        return say("you", verb, how_much, narrowed(plain))
    return _on_a_score(effect, narrowed(targets(effect.affects, scene)), values, scene)


def _deed(values: list[Value], scene: Scene) -> str:
    """`take damage`: the first verb and noun that these amounts have, and no others."""
    ids = {value.id for value in values}
    phrases = {
        id: wording(it, "do").split(", ") for id, it in scene.table.values.items() if it.wording
    }
    for phrase in phrases.get(values[0].id, ()):
        is_theirs = {id for id, own in phrases.items() if phrase in own} == ids
        if is_theirs and " " in phrase and not phrase.endswith(("ly", "ed")):
            return phrase
    return ""


def owned(value: Value, scene: Scene) -> Words:
    """`your speed`, or `the damage you take`."""
    verb, _, noun = _deed([value], scene).partition(" ") if value.kind == "amount" else ("", "", "")
    name = scene.name("values", value.id, noun)
    return say("the", name, "you", verb) if verb else say("your", name)


def _state(effect: Effect, value: Value) -> str:
    """`resistance to`, if the effect is just what the value's wording means by that."""
    factor = number_in(effect.amount)
    if factor is None or factor not in _NAMED_FACTORS or effect.op not in ("set", "multiply"):
        return ""
    phrase = first_phrase(value, _NAMED_FACTORS[Fraction(factor)])
    is_alike = factor == 0 or (effect.op == "multiply" and phrase == f"{effect.group} to")
    return phrase if is_alike and phrase.endswith(" to") else ""


def _flagged(test: Formula, values: list[Value], scene: Scene) -> Words:
    stated = [clauses.clause(Read("value", value.id), scene, test is not False) for value in values]
    only = "" if isinstance(test, bool) else say("only if", clauses.clause(test, scene))
    return say(listing(stated), only)


def _scaled(effect: Effect, what: Words, values: list[Value], scene: Scene) -> Words:
    factor, size, verb = number_in(effect.amount), amount(effect.amount, scene), "are"
    if len(values) < len(effect.affects):
        what, verb = say("the bonus to" if effect.against else "your bonus to", what), "is"
    else:
        what = say("your", what)
        verb = amounts.verb(Read("value", values[0].id), scene) if not values[1:] else verb
    measure = _measure(values, effect.amount) if factor else ""
    if effect.op in ("at_least", "at_most"):
        bound = "cannot exceed" if effect.op == "at_most" else "cannot be less than"
        return say(what, bound, size, measure)
    if effect.op == "set" or factor == 0:
        return say(what, verb, size, measure)
    if factor is not None and factor in _FACTORS:
        return say(what, verb, _FACTORS[Fraction(factor)][0])
    if factor and (share := _share(factor)):
        return say(what, verb, "increased by" if factor > 1 else "reduced by", share)
    return say(what, verb, "multiplied by", size)


def _share(factor: int | Fraction) -> str | None:
    return grammar.percent(abs(Fraction(factor) - 1))


def stacking(effect: Effect, scene: Scene) -> str:
    """What the effect's group means for it."""
    if not effect.group or effect.op not in ("add", "multiply") or effect.text:
        return ""
    values = _values(effect, scene)
    if len(values) == 1 and _state(effect, values[0]):  # its name is the group's
        return ""
    if effect.op == "add":
        kind, _ = signed(effect.amount, "bonus", "penalty")
        name = f"{grammar.spaced(effect.group)} {kind}"
        return f"this is {grammar.a(name)}: use only your largest {name}"
    if effect.group == scene.it.own_group:
        return "this does not stack"
    return f"does not stack with other {grammar.spaced(effect.group)} effects that multiply it"


def effect_clause(effect: Effect, scene: Scene) -> Words:
    """For the middle of a sentence, where `disadvantage on attacks` needs a subject."""
    return effect_phrase(effect, scene._replace(have="you have"))


def with_stacking(effect: Effect, scene: Scene) -> Words:
    words = effect_phrase(effect, scene)
    return words and say(words, bracketed(stacking(effect, scene)))


def labelled(effect: Effect, words: Words) -> Effect:
    return replace(effect, text=str(capital(words or "no effect")))
