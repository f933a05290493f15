"""Comparisons, as clauses."""

from collections.abc import Sequence

from scarbook.compiler.describe import amounts, arithmetic, clauses, grammar, quantities
from scarbook.compiler.describe.logic import all_of, bare, is_notation, terms, uses
from scarbook.compiler.describe.phrases import Clause, Words, bracketed, listing, say
from scarbook.compiler.describe.quantities import rate
from scarbook.compiler.describe.scene import HEALER, YOU, Scene, Subject, wording
from scarbook.table.formulas import Call, Formula, Read, call, number_in

_GIVER = Read("self", "by")
_NUMERIC = ("value", "event", "let", "+", "-", "*", "floor", "sum")
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
# The words before and after what something is compared with.
_RELATIONS = {
    "==": ("", ""),
    "!=": ("not", ""),
    "<": ("less than", ""),
    "<=": ("at most", ""),
    ">": ("more than", ""),
    ">=": ("at least", ""),
}
_TO_NUMBERS = _RELATIONS | {"<=": ("", "or less"), ">=": ("", "or more")}
_TO_COUNTS = _TO_NUMBERS | {"==": ("exactly", ""), "<": ("fewer than", ""), "<=": ("", "or fewer")}
_TO_VALUES = _RELATIONS | {"==": ("equal to", ""), "!=": ("not equal to", "")}


def compared(op: str, left: Formula, right: Formula, scene: Scene) -> Clause:
    is_backwards = uses(right, "event") and not uses(left, "event", "other", "who", "self", "dice")
    if not isinstance(left, Call | Read) or number_in(left) is not None or is_backwards:
        op, left, right = _MIRRORED.get(op, op), right, left
    denies = op == "!="
    if _GIVER in (left, right) and None not in (left, right):
        who = amounts.person(left if right == _GIVER else right, scene)
        verb_for_who = "are" if who == YOU else "is"
        return Clause(say("not" if denies else "", scene.it.giver), say(who, verb_for_who), denies)
    if scene.other == HEALER and {left, right} == {Read("who"), Read("other")}:
        if scene.who == YOU:
            return Clause("someone else treats you" if denies else "you treat yourself")
        return Clause("the healer is treating " + ("someone else" if denies else "themselves"))
    if right is None:
        return _present(left, scene, denies)
    if type(right) is int and (said := _idiom(op, bare(left), right, scene)):
        return said
    if amounts.is_test(right, scene):
        scene.doubt("it compares two tests")
        first, second = clauses.clause(left, scene, not denies), clauses.clause(right, scene)
        return Clause(say(first, "exactly when", second))
    match op, bare(left), right:
        case ">=", Read("stage"), Call("-", (int(stage), less)) if early := rate(less, scene):
            usual = compared(op, left, stage, scene)
            sooner = say(quantities.quantity(early.size, "stage", "stages", scene), "sooner")
            return usual._replace(rest=say(usual.rest, bracketed(say(sooner, early.for_each))))
        case ">=", Call("+", (Read() as one, Read() as other)), int(total):
            both = listing([amounts.amount(one, scene), amounts.amount(other, scene)])
            return Clause(say(both, "add up to", grammar.span(total, None)))
    relations = _TO_NUMBERS if number_in(right) is not None else _RELATIONS
    if isinstance(right, Call | Read) and right.op in _NUMERIC and number_in(right) is None:
        relations = _TO_VALUES
    before, after = relations[op]
    result = say(before, choice(left, right, scene), after)
    if is_notation(left) and not denies:
        return Clause(scene.says("roll", result, "on", amounts.amount(left, scene)))
    return _is(left, result, scene, denies)


def is_the_giver(test: Formula) -> bool:
    """Whether all that it asks is that the other character gave the condition."""
    other = Read("other")
    asked = [term for term in terms(test) if term != other]
    return asked in ([call("==", other, _GIVER)], [call("==", _GIVER, other)])


def dropping(tests: Sequence[Formula], scene: Scene) -> tuple[Words, Formula] | None:
    """If the tests say that a value has just come down to 0: its name, and the rest of them."""
    for name, derived in scene.event.derived.items() if scene.event else ():
        now, before = derived.formula, call(">", Read("event", name), 0)
        pair = [t for t in tests if t in (before, call("==", now, 0), call("<=", now, 0))]
        if isinstance(now, Read) and now.op == "value" and before in pair and len(pair) == 2:
            return scene.name("values", now.name), all_of(t for t in tests if t not in pair)
    return None


def among(item: Formula, items: Formula, scene: Scene, true: bool) -> Clause:
    denial = "" if true else "not"
    match items:
        case Call("list", words):
            choices = listing([choice(item, word, scene) for word in words], "or")
            return _is(item, say(denial, choices), scene, not true)
        case Read("let", "roll.faces"):
            return Clause(say("a" if true else "no", "die shows", amounts.amount(item, scene)))
    rest = say(denial, "among", amounts.amount(items, scene))
    return Clause(rest, say(choice(items, item, scene), "is"), not true)


def choice(subject: Formula, formula: Formula, scene: Scene) -> Words:
    """The formula, as one of the things that `subject` can be."""
    match bare(subject):
        case Read("event", name):
            return amounts.typed(scene.field(name), formula, scene)
        case Read("var", name):
            return amounts.typed(scene.it.vars.get(name), formula, scene)
        case Read("self", "id") | Read("fitting" | "let"):
            return amounts.amount(formula, scene, "conditions")
    return amounts.amount(formula, scene)


def _is(subject: Formula, rest: Words, scene: Scene, denies: bool = False) -> Clause:
    words = arithmetic.operand(subject, scene, ())
    return Clause(rest, say(words, amounts.verb(subject, scene)), denies)


def _present(formula: Formula, scene: Scene, true: bool) -> Clause:
    denial, noun = "" if true else "no", None
    match formula:
        case Read("event", name) if phrase := wording(scene.field(name), "any"):
            return Clause(say(denial, phrase), "there is")
        case Read("event" | "other"):
            who = amounts.person(formula, scene)
            noun = amounts.noun(formula, scene) or (None if who == YOU else amounts.Noun.of(who))
    if noun is None or noun.determiner != "the":
        return _is(formula, "known" if true else "not known", scene, not true)
    if not true or grammar.is_plural(noun.head):
        return Clause(say(denial, noun.head), say("there", amounts.verb(formula, scene)))
    is_other = noun.head.startswith("other ")
    return Clause("an" + noun.head if is_other else grammar.a(noun.head), "there is")


def _idiom(sign: str, left: Formula, number: int, scene: Scene) -> Clause | None:
    """Comparisons with a number that have a more natural form than `this is that`."""
    op, count = {">": (">=", number + 1), "<": ("<=", number - 1)}.get(sign, (sign, number))
    none, some = count == 0 and op in ("==", "<="), (op, count) in ((">=", 1), ("!=", 0))
    denies = op == "!="
    denial, words = "not" if denies else "", None
    match left:
        case Call("count") | Read("marked") if some:
            return Clause(grammar.a(quantities.instances(left, scene, False)), scene.says("have"))
        case Call("count") | Read("marked") if not denies:
            size, is_many = _how_many(sign, number)
            things = quantities.instances(left, scene, is_many or none)
            return Clause(say("no" if none else size, things), scene.says("have"))
        case Read("value", id) if quantities.is_countable(scene.table.values[id]) and not denies:
            size, counted = _counted(sign, number, scene.table.values[id].name)
            return Clause(say(size, scene.name("values", id, counted)), scene.says("have"))
        case Read("value"):
            return None
        case Read("var", name) if quantities.is_tally(name, scene) and not denies:
            return Clause(
                say(*_counted(sign, number, scene.it.vars[name].name)), scene.says("have tallied")
            )
        case Read() if op == "==" and amounts.noun(left, scene) == ("the", "natural roll"):
            return Clause(f"is a natural {count}", "the roll")
        case Read("stage", key) if none or some:
            return clauses.stated(Read("has", key), scene, some)
        case Read("stage", key):
            it, (state, is_adjective) = Subject.of(scene.holder(key)), scene.having(key)
            what = say("worst" if key.startswith("tags.") else "", scene.countable(key, False))
            said = _at_stage(scene.owned(what), op, count, it)
            is_a_state = is_adjective and not (denies or it.stage_name(count) or op == "<=")
            return said._replace(subject=scene.says("are", state)) if is_a_state else said
        case Read("self", "stage"):
            return _at_stage(scene.it.noun, op, count, scene.it)
        case Read("self", "variant") if op in ("==", "!=") and 0 < count <= len(scene.it.variants):
            form = scene.it.variants[count - 1] or str(count)
            return Clause(say(denial, form), "its form is", denies)
        case Call(meaning="elapsed") if op == ">=":
            time = call("time", count, amounts.unit_of(left, scene).id)
            words = say(scene.has_lasted, "for", amounts.amount(time, scene))
        case Read("let", "roll.margin") if (op == "<=" and count < 0) or (op == ">=" and count > 0):
            verb = "fails" if count < 0 else "succeeds"
            return Clause(f"{verb} by {abs(count)} or more", "the roll")
        case Call("hits", (Read("let", "roll.faces"), int(least))) if op == ">=" and count > 0:
            words = say("a die shows" if some else f"{count} or more dice show", f"{least} or more")
        case Call("%", (whole, int(divisor)), None) if count == 0 and op in ("==", "!="):
            return _is(whole, say(denial, f"a multiple of {divisor}"), scene, denies)
    return Clause(words) if words else None


def _counted(sign: str, number: int, plural: str) -> tuple[Words, str]:
    size, is_many = _how_many(sign, number)
    return size, plural if is_many else grammar.singular(plural)


def _how_many(sign: str, number: int) -> tuple[Words, bool]:
    """`2 or more`, and whether a plural follows."""
    if (sign, number) in ((">", 0), (">=", 1)):
        return "at least 1", False
    sign, number = ("<=", 0) if (sign, number) == ("<", 1) else (sign, number)
    before, after = ("", "") if (sign, number) == ("==", 0) else _TO_COUNTS[sign]
    return say(before, grammar.number(number), after), number != 1 or bool(after)


def _at_stage(what: Words, op: str, stage: int, it: Subject) -> Clause:
    more = ""
    if op == ">=" and stage != len(it.stages):
        more = "or worse"
    elif op == "<=" and stage != 1:
        more = "or better"
    name = it.stage_name(stage) or f"at {it.stage_word} {grammar.number(stage)}"
    return Clause(say("not" if op == "!=" else "", name, more), say(what, "is"), op == "!=")
