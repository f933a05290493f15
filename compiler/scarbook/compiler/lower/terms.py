"""The names that everything else is written in: units, types, facts, values and rolls."""

from contextlib import suppress

from scarbook.compiler.diagnostics.problems import listed
from scarbook.compiler.link.library import Declaration, plural_of
from scarbook.compiler.lower import members, references
from scarbook.compiler.lower.entries import About, wording
from scarbook.compiler.lower.fields import BUILT_IN, check_start
from scarbook.compiler.lower.formulas import Checker, exact, formula, infer, optional
from scarbook.compiler.lower.kinds import ANY, FAULTY, FLAG, NUMBER, Kind
from scarbook.compiler.lower.scope import Context, Dependency, Scope
from scarbook.compiler.read import spelling
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.formulas import Formula, Read, number_in
from scarbook.table.limits import MAX_NUMBER
from scarbook.table.names import fold
from scarbook.table.numerals import time_terms
from scarbook.table.operators import Number
from scarbook.table.terms import Degree, Fact, Roll, Unit, Value, WordType
from scarbook.table.walk import find


def declare_units(context: Context) -> None:
    """Lengths as multiples of the smallest unit, each from a unit that is already known."""
    library = context.library
    waiting: dict[str | None, list[tuple[Declaration, Number]]] = {}
    for entry in library["units"].values():
        with suppress(Broken):
            node, scope = entry.node["length"], Scope(context, entry, who=False)
            (amount, word), *more = time_terms(node.raw)
            if node.value == 1:
                waiting.setdefault(None, []).append((entry, 1))
            elif more or not word.isalpha():
                help = "Write one number and a smaller unit. The smallest unit has length `1`."
                scope.error("bad-time", node, "This is not a unit's length.", help)
            else:
                count = number_in(exact(node, scope, NUMBER, amount))
                if (smaller := library.resolve("units", node, word)) and count is not None:
                    waiting.setdefault(smaller, []).append((entry, count))
    ready: list[str | None] = [None]
    for smaller in ready:
        for entry, count in waiting.pop(smaller, ()):
            length = count * context.units.get(smaller or "", 1)
            if length.denominator != 1 or not 1 <= length <= MAX_NUMBER:
                message = "A unit must be a whole number of the smallest unit."
                place = entry.node["length"].place
                context.problems.add("bad-time", place, message, "Make it longer.")
            context.units[entry.id] = max(int(length), 1)
            ready.append(entry.id)
    if waiting and not context.problems.errors:
        stuck = [entry for group in waiting.values() for entry, _ in group]
        message = f"The lengths of {listed((it.id for it in stuck), 'and')} go round in a circle."
        help = "Give the smallest unit length `1`."
        context.problems.add("cycle", stuck[0].place(), message, help)


def unit(scope: Scope, about: About) -> Unit:
    length = scope.context.units.get(scope.entry.id, 1)
    return Unit(**about, length=length, plural=plural_of(scope.entry))


def declare_types(context: Context) -> None:
    types = context.library["types"]
    words = {id: [fold(it.raw) for it in entry.node.many("one_of")] for id, entry in types.items()}
    for id, entry in types.items():
        if id in BUILT_IN:
            message = f"`{id}` is a type that every pack has."
            context.problems.add("bad-id", entry.place(), message, "Choose another name.")
        for wider in context.library.all("types", entry.node, "part_of"):
            words[wider] = words[wider] + words[id]
    for id, own in words.items():
        damaged = types[id].node.damaged
        context.types[id] = ANY if damaged else Kind("word", tuple(dict.fromkeys(own)), id)


def word_type(scope: Scope, about: About) -> WordType:
    return WordType(**about, one_of=scope.context.types[scope.entry.id].words)


def fact(scope: Scope, about: About) -> Fact:
    return Fact(**about, wording=wording(scope.entry.node, scope))


def value(scope: Scope, about: About) -> Value:
    context, entry, node = scope.context, scope.entry, scope.entry.node
    is_amount = references.is_amount(entry)
    given = [key for key in ("default", "formula") if key in node]
    given += ["amount"] if is_amount else []
    if len(given) > 1:
        message = f"A value can have only one of {listed(given, 'and')}."
        scope.error("conflicting-keys", node[given[1]].key, message, "Keep one.")
    start, kind, _ = references.value_of(context, entry, Checker)
    if given and not is_amount:
        role = "formula" if "formula" in node else "default"
        context.dependencies.append(Dependency(entry.id, role, start, node[role], entry))
        check_start(entry.id, start, node[role], scope)
    least, most = _bound("min", kind, scope), _bound("max", kind, scope)
    low, high = number_in(least), number_in(most)
    if low is not None and high is not None and low > high:
        scope.error("bad-number", node["max"], "`max` is less than `min`.", "Swap them.")
    return Value(
        **about,
        wording=wording(node, scope),
        kind="amount" if is_amount else "derived" if "formula" in node else "stored",
        type="flag" if kind == FLAG else "number",
        formula=start,
        min=least,
        max=most,
    )


def _bound(key: str, kind: Kind, scope: Scope) -> Formula:
    entry, node = scope.entry, scope.entry.node
    bound = optional(node, key, scope, NUMBER)
    if key in node and kind == FLAG:
        scope.unwanted(node[key], f"A yes/no has no `{key}`.", "wrong-type")
    elif key in node:
        scope.context.dependencies.append(Dependency(entry.id, "bound", bound, node[key], entry))
    return bound


def roll(scope: Scope, about: About) -> Roll:
    entry, library = scope.entry, scope.library
    library.all("rolls", entry.node, "part_of")
    family = [entry, *library.family(entry, "part_of", "rolls")]

    def inherited(key: str) -> Node:
        return next((member.node for member in family if key in member.node), entry.node)

    dice = FAULTY.formula
    wholes = (name for each in library["rolls"].values() for name in each.node.many("part_of"))
    rolling = scope._replace(other=True, lets=members.roll_lets("bonus"))
    if "dice" in inherited("dice"):
        dice = formula(inherited("dice")["dice"], rolling._replace(dice=True), NUMBER)
    elif any(library.find(("rolls",), name.raw) is entry for name in wholes):
        dice = None
    elif not any(m.node.damaged for m in family) and len(family) > len(entry.node.many("part_of")):
        help = "Add `dice:`, or make it `part_of` a roll that has dice."
        scope.error("missing-key", entry.place(), f"The roll `{entry.id}` has no dice.", help)
    bonus = optional(entry.node, "bonus", scope, NUMBER, 0)
    if written := entry.node.get("bonus"):
        scope.context.dependencies.append(Dependency(entry.id, "formula", bonus, written, entry))
    _doubt_family(family, scope)
    dc = inherited("dc").get("dc")
    known = members.roll_lets("total", "natural", "margin", "dc", "bonus", "faces")
    judging = rolling._replace(lets=known)
    return Roll(
        **about,
        wording=wording(entry.node, scope),
        dice=dice,
        bonus=bonus,
        adds=Read("let", "roll.bonus") not in find(dice, Read),
        orders_turns=entry.node.flag("orders_turns"),
        under=inherited("under").flag("under"),
        dc=None if dc is None else _unless_absent(dc, rolling),
        succeeds=optional(inherited("succeeds"), "succeeds", judging, FLAG),
        degrees=_degrees(inherited("degrees"), judging._replace(other=False)),
        part_of=tuple(member.id for member in family[1:]),
    )


def _doubt_family(family: list[Declaration], scope: Scope) -> None:
    """A roll takes nothing from the first part of its name, and no bonus from a wider roll."""
    entry, *wider = family
    namesake = scope.library["rolls"].get(entry.id.rpartition(".")[0])
    bonus = next(filter(None, (roll.node.text("bonus") for roll in wider)), None)
    if namesake and namesake not in wider and entry.pack is not namesake.pack:
        message = f"Effects on `{namesake.id}` will not reach `{entry.id}`."
        scope.doubt(entry.place(), message, f"Name `{namesake.id}` under its `part_of`.")
    elif bonus and "bonus" not in entry.node:
        message = f"`{entry.id}` does not take the bonus of a roll that it is part of."
        scope.doubt(entry.place("part_of"), message, f"Add `bonus: {bonus}`, or `bonus: 0`.")


def _degrees(node: Node, scope: Scope) -> tuple[Degree, ...]:
    degrees = []
    for key, test in node.pairs("degrees").items():
        name = spelling.snake(key)
        if not name.endswith(("_success", "_failure")):
            message = f"`{key}` does not say whether it is a success or a failure."
            help = f"Call it `{name}_success` or `{name}_failure`."
            scope.error("bad-id", test.key, message, help)
        degrees.append(Degree(name=name, test=formula(test, scope, FLAG)))
    return tuple(degrees)


def _unless_absent(node: Node, scope: Scope) -> Formula:
    """A number that stays absent if it is, as a target's defence is with no target."""
    return Checker(node, scope).convert(infer(node, scope)._replace(optional=False), NUMBER)
