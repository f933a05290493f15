"""The action that stores: in a stage, a value, a variable, a fact or a name from `let`."""

from collections.abc import Sequence

from scarbook.compiler.describe import amounts, clauses, comparisons, grammar, quantities
from scarbook.compiler.describe.amounts import amount, is_test
from scarbook.compiler.describe.changes import restaged
from scarbook.compiler.describe.items import Item, Weight
from scarbook.compiler.describe.logic import bare, is_notation, signed, uses
from scarbook.compiler.describe.phrases import Words, say
from scarbook.compiler.describe.quantities import so_many
from scarbook.compiler.describe.scene import Scene
from scarbook.table.actions import Action, Store
from scarbook.table.formulas import Call, Formula, Read
from scarbook.table.nodes import replace


def stored(action: Store, scene: Scene) -> Item:
    if action.kind == "stage":
        return Item(restaged(action, scene).happens, actor=scene.it.noun)
    target, value = Read(action.kind, action.name or ""), action.value
    var = scene.it.vars.get(target.name) if target.op == "var" else None
    if var and var.default == 0 and var.type == "number":
        scene.doubt("it keeps a count by hand, where `tally` may do")
    if isinstance(value, bool):
        return _switched(target, value, scene)
    if is_test(target, scene) or is_test(value, scene):
        scene.doubt("it stores the answer to a test")
        holds, test = clauses.clause(target, scene), clauses.clause(value, scene)
        return Item(say("from then on,", holds, "only if", test), Weight.CONDITIONAL)
    if action.relative:
        return _changed(target, value, scene)
    if target.op == "let":
        return _named(target, value, scene)
    noun = amount(target, scene)
    match bare(value):
        case Call("min" | "max" as op, (first, second)):
            for limit, rest in ((first, second), (second, first)):
                if bounded := _bounded(op, target, limit, rest, scene):
                    return bounded
    if value == 0 and target.op == "var" and quantities.is_tally(target.name, scene):
        return Item(say("erase your tally of", _plural(target, scene)))
    if target.op == "value":
        declared, verb = scene.table.values[target.name], amounts.verb(target, scene)
        if value == 0 == declared.formula or value == declared.max:
            end = "0" if value == 0 else ("its" if verb == "is" else "their") + " maximum"
            returns = "returns to" if verb == "is" else "return to"
            return Item(say(noun, returns, end), is_statement=True)
        if is_notation(value) and (plural := _plural(target, scene)):
            verb = "drop to" if not value else "have" if declared.max is None else "are left with"
            return scene.undergoes(verb, so_many(value, plural, scene))
    return Item(say("set", noun, "to", comparisons.choice(target, value, scene)))


def alike(one: Sequence[Action], other: Sequence[Action]) -> tuple[Store, Store] | None:
    """Two changes that differ only in size."""
    match one, other:
        case [Store(value=int(size), relative=True) as first], [Store(value=int(rest)) as second]:
            if size * rest > 0 and replace(first, value=rest) == second:
                return first, second
    return None


def likewise(first: Store, second: Store, scene: Scene) -> Words:
    """The second of two changes to scores, without the verb that they share."""
    target, (way, size) = Read("value", second.name or ""), signed(second.value, "up", "down")
    is_alike = all(
        (it.kind, it.relative, signed(it.value, "up", "down")[0]) == ("value", True, way)
        and is_notation(it.value)
        and not _plural(Read("value", it.name or ""), scene)
        for it in (first, second)
    )
    return say(amount(target, scene), "by", amount(size, scene)) if is_alike else ""


def _switched(target: Read, is_on: bool, scene: Scene) -> Item:
    var = scene.it.vars.get(target.name) if target.op == "var" else None
    if var and " " not in var.name:
        return Item(say("becomes" if is_on else "is no longer", var.name), actor=scene.it.noun)
    if var:
        scene.doubt("it keeps a yes/no by hand, where `limit` may do")
    return Item(say("from then on,", clauses.clause(target, scene, is_on)), Weight.CONDITIONAL)


def _named(target: Read, value: Formula, scene: Scene) -> Item:
    scene.doubt("it works through a name from `let`")
    noun, words = amount(target, scene), comparisons.choice(target, value, scene)
    if uses(value, "dice"):
        return Item(say("roll", words, "for", noun), Weight.CONDITIONAL)
    return Item(say(noun, amounts.verb(target, scene), words), Weight.SENTENCES)


def _plural(target: Read, scene: Scene) -> str:
    """What it is a number of, if it counts things."""
    if target.op == "value" and quantities.is_countable(value := scene.table.values[target.name]):
        return "" if grammar.is_participle(value.name.split()[-1]) else value.name
    is_tally = target.op == "var" and quantities.is_tally(target.name, scene)
    return noun.head if is_tally and (noun := amounts.noun(target, scene)) else ""


def _changed(target: Read, by: Formula, scene: Scene) -> Item:
    way, size = signed(by, "up", "down")
    if isinstance(size, Call) and size.op == "-" and way == "up" and not is_notation(size):
        # It may well be negative, so `gain` or `increase` could mislead.
        return Item(say("change", amount(target, scene), "by", amount(size, scene)))
    plural, is_handed = _plural(target, scene), quantities.is_the_events_number(size, scene)
    if is_handed and way == "up" and scene.event and scene.event.id == target.name:
        return scene.does("add it to", scene.pronoun, "total")
    if plural and target.op == "var":
        return Item(say("tally" if way == "up" else "erase", so_many(size, plural, scene)))
    if plural:
        return scene.undergoes("gain" if way == "up" else "lose", so_many(size, plural, scene))
    verb = "increase" if way == "up" else "reduce"
    how_much = "that much" if is_handed else amount(size, scene)
    return Item(say(verb, amount(target, scene), "by", how_much))


def _bounded(op: str, target: Read, limit: Formula, rest: Formula, scene: Scene) -> Item | None:
    """The `min` or `max` of a limit and what the target was, or of a change to that."""
    noun, bound = amount(target, scene), amount(limit, scene)
    match op, rest:
        case "max", Call("-", (old, by)) if old == target:
            return _changed(target, Call("-", (0, by)), scene).plus(",", "to a minimum of", bound)
        case "min", Call("+", (old, by)) if old == target:
            return _changed(target, by, scene).plus(",", "to a maximum of", bound)
    if rest != target:
        return None
    if op == "max" and uses(limit, "dice") and is_notation(limit):
        beats = say("raise", noun, "to the result, if that is higher")
        return Item(say("roll", bound, "and", beats), Weight.CONDITIONAL)
    if op == "min" and quantities.based(limit, scene) and (plural := _plural(target, scene)):
        return scene.undergoes("keep at most", so_many(limit, plural, scene))
    verb, than = ("raise", "higher") if op == "max" else ("lower", "lower")
    return Item(say(verb, noun, "to", bound, ",", "if that is", than))
