"""Events in words: which of them are meant, and what raising one does."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from scarbook.compiler.describe import clauses, grammar, timing
from scarbook.compiler.describe.amounts import typed
from scarbook.compiler.describe.items import Item
from scarbook.compiler.describe.logic import all_of, bare, is_notation, negation, terms
from scarbook.compiler.describe.phrases import Words, bracketed, capped, glued, say, separated
from scarbook.compiler.describe.quantities import is_the_events_number, rate
from scarbook.compiler.describe.scene import Scene, wording
from scarbook.table.actions import Raise
from scarbook.table.formulas import Call, Formula, Read, call
from scarbook.table.terms import ENTRY_TYPES, Event, Field

_BLANK = r"\{([^{}]*)\}( ?)"
_PLURAL_NOUN = r"(?:[a-z]+ )?[a-z]+[^siu\W]s"
Blanks = list[tuple[str, str, str]]  # each name, between the text before it and any space after
Matches = Mapping[str, Sequence[Formula]]  # by field: the words that it may be, or none for any


def split_matches(test: Formula, event: Event) -> tuple[Matches, Formula]:
    """The parts of a test that the event's fields have wording for, and the rest of it."""
    matches: dict[str, Sequence[Formula]] = {}
    rest = []
    for term in terms(test):
        name, words = _match(term)
        field = event.fields.get(name)
        if wording(field, "matching") and (words or wording(field, "any")) and name not in matches:
            matches[name] = words
        else:
            rest.append(term)
    return matches, all_of(rest)


def _match(test: Formula) -> tuple[str, Sequence[Formula]]:
    if isinstance(test, Call) and len(test.operands) == 2:
        match test.op, bare(test.operands[0]), test.operands[1]:
            case "==", Read("event", name), str(word):
                return name, [word]
            case "in", Read("event", name), Call("list", words):
                return name, words
            case "!=", Read("event", name), None:
                return name, []
    return "", []


def only_adds(matches: Matches, event: Event) -> bool:
    """Whether narrowing only puts words after the event's own."""
    return all(wording(event.fields[name], "matching").startswith("{event}") for name in matches)


def narrowed(noun: Words, event: Event, matches: Matches, scene: Scene, joint: str = "or") -> Words:
    """`damage`, as `slashing damage to the head`."""
    tests = []
    for name, field in event.fields.items():
        if name not in matches:
            continue
        if pattern := wording(field, "matching"):
            choices = _choices(field, matches[name], joint, scene)
            noun = _filled(pattern, {name: choices, "event": noun})
        else:
            tests.append(one_of(name, matches[name]))
    if not tests:
        return noun
    return say(noun, clauses.proviso(all_of(tests), scene._replace(event=event), "when"))


def _choices(field: Field, formulas: Sequence[Formula], joint: str, scene: Scene) -> Words:
    kind = scene.table.types.get(field.type)
    if kind and joint == "or" and len(formulas) > 2 and wording(field, "any"):
        match [word for word in kind.one_of if word not in formulas]:
            case [only]:
                return say(wording(field, "any"), "other than", _word(field, only, scene))
    words = [_word(field, formula, scene) for formula in formulas]
    if words[1:] and field.type not in ENTRY_TYPES:
        words = [*grammar.elided(list(map(str, words)))]
    return capped(words, joint) or wording(field, "any")


@lru_cache(maxsize=256)
def _blanks(pattern: str) -> tuple[Blanks, str]:
    """Also gives the text after the last."""
    *parts, end = re.split(_BLANK, pattern)
    return list(zip(parts[::3], parts[1::3], parts[2::3], strict=True)), end


def _filled(pattern: str, given: Mapping[str, Words]) -> Words:
    pieces: list[Words] = []
    blanks, end = _blanks(pattern)
    for text, name, space in blanks:
        words = given.get(name, "")
        if text.endswith(" a "):
            text, words = text.removesuffix("a "), grammar.a(words)
        pieces += [text, words, space]
    return glued(*pieces, end)


def one_of(name: str, words: Sequence[Formula]) -> Formula:
    if len(words) == 1:
        return call("==", Read("event", name), words[0])
    return call("in", Read("event", name), call("list", *words))


def _word(field: Field, formula: Formula, scene: Scene) -> Words:
    own = isinstance(formula, str) and wording(field, f"word.{formula}")
    return own or typed(field, formula, scene)


def raised(action: Raise, scene: Scene) -> Item:
    """`take 1d6 fire damage`."""
    event = scene.table.events[action.event]
    unsaid = {name: formula for name, formula in action.fields.items() if name in event.fields}
    words: Words
    if deed := wording(event, "do"):
        parts = scene.agreeing(deed).split(", ", 1)
        words = separated(", ", [_deed(*_blanks(part), event, unsaid, scene) for part in parts])
    elif number := _number_taken(event):
        blanks = [(scene.agreeing("take") + " ", number, " ")]
        words = _deed(blanks, grammar.lowered(event.name), event, unsaid, scene)
    else:
        words = _unworded(event, scene)
    details = [_detail(name, event.fields[name], given, scene) for name, given in unsaid.items()]
    if (ongoing := action.fields.get("ongoing", True)) is not True:
        fresh = say("this does not count as ongoing", grammar.lowered(event.name))
        details.append(say(fresh, clauses.proviso(negation(ongoing), scene)))
    return Item(say(words, bracketed(separated("; ", details))), actor=scene.who)


def _number_taken(event: Event) -> str:
    """The field that says how much, for an event that happens `when you take harm`."""
    when = timing.when(event)
    numbers = [name for name, field in event.fields.items() if field.type == "number"]
    is_taken = (when.opening, when.before, when.after) == ("when you", "take", "")
    return numbers[0] if is_taken and when.is_noun and numbers else ""


def _detail(name: str, field: Field, given: Formula, scene: Scene) -> Words:
    if given == Read("event", name):
        return say("with the same", field.name)
    scene.doubt("it lists an event's fields")
    return say(field.name, ":", _word(field, given, scene))


def _deed(
    blanks: Blanks, end: str, event: Event, unsaid: dict[str, Formula], scene: Scene
) -> Words:
    """Fills in an author's pattern, taking from `unsaid` what it says."""
    pieces: list[Words] = []
    kinds: list[Words] = []
    sizes: list[Words] = []
    last, gap = None, ""
    for text, name, space in blanks:
        if text.strip():
            pieces += [gap, _naming(event, text.rstrip())]
            gap = " " if text.endswith(" ") else ""
        field = event.fields[name]
        formula = unsaid.pop(name, field.default)
        is_short = not isinstance(formula, Call | Read) or is_notation(formula)
        if formula == Read("event", name) and field.type not in ("number", "decimal", "condition"):
            unsaid[name] = formula  # it is `the same`
            continue
        if formula is None:
            continue
        if is_short or not space or field.type in ("condition", "character"):
            pieces += [gap, _word(field, formula, scene)]
            last, gap = formula, space
        elif is_the_events_number(formula, scene):
            pieces += [gap, "that many" if grammar.is_plural(end) else "that much"]
            last, gap = None, space
        elif field.type in ("number", "decimal") and (steady := rate(formula, scene)):
            pieces += [gap, _word(field, steady.size, scene)]
            last, gap = steady.size, space
            sizes.append(steady.for_each)
        elif field.type in ("number", "decimal"):
            sizes.append(say("equal to", typed(field, formula, scene)))
        else:
            kinds.append(say("of", typed(field, formula, scene)))
    if last == 1 and re.fullmatch(_PLURAL_NOUN, end):
        end = end.removesuffix("s")
    return say(glued(*pieces, gap if end else "", _naming(event, end)), *kinds, *sizes)


def _naming(event: Event, text: str) -> Words:
    around = timing.around_name(event, text)
    return glued(around[0], timing.noun(event), around[1]) if around else text


def _unworded(event: Event, scene: Scene) -> Words:
    deed = timing.deed_in_log(event)
    if deed and not deed.startswith("are "):
        verb, _, rest = scene.agreeing(deed).partition(" ")
        return say(verb, rest and scene.name("events", event.id, rest))
    when = timing.when(event)
    if when.opening == "when you" and when.before and not when.lead:
        return say(scene.agreeing(str(when.before)), when.name, when.after)
    return say(scene.agreeing("undergo"), scene.name("events", event.id))
