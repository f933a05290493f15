"""The functions in formulas, dice among them.

An operator with a `usage` is a function as it stands. Only those that need more are listed here.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower import members, references
from scarbook.compiler.lower.kinds import CONDITION, FAULTY, FLAG, NUMBER, POOL, TEXT, Typed
from scarbook.compiler.read import spelling
from scarbook.table.formulas import Call, Formula, Read, call, number_in
from scarbook.table.limits import MAX_DICE, MAX_SIDES
from scarbook.table.operators import OPERATORS, CallName

if TYPE_CHECKING:
    from scarbook.compiler.lower.formulas import Checker

Arguments = list[ast.expr]
_KINDS = {"number": NUMBER, "flag": FLAG, "text": TEXT, "list": POOL}
_MOST_ARGUMENTS = 100


class Function(NamedTuple):
    lower: Callable[[Checker, Arguments], Typed]
    fewest: int
    most: int
    usage: str


def function_call(checker: Checker, syntax: ast.Call) -> Typed:
    *owner, name = references.dotted(syntax.func) or [""]
    if not name or syntax.keywords:
        return checker.unreadable()
    if name == "d66":
        return _d66(checker)
    if name not in FUNCTIONS:
        message = f"There is no function `{name}`."
        checker.scope.library.unknown(checker.place(name), name, message, FUNCTIONS)
        return FAULTY
    function = FUNCTIONS[name]
    if not function.fewest <= len(syntax.args) <= function.most:
        message = f"`{name}` is given the wrong number of things."
        return checker.fail("bad-formula", name, message, f"Write it as `{function.usage}`.")
    typed = function.lower(checker, syntax.args)
    if owner:
        return references.belonging_to(checker, references.look_up(checker, owner), typed, name)
    return typed


def dice_notation(checker: Checker, syntax: ast.expr) -> Typed:
    if not isinstance(syntax, ast.Attribute) or not (match := spelling.DICE.fullmatch(syntax.attr)):
        return checker.unreadable()
    sides, explode, end, keep = match.groups()
    pool = _pool(checker, checker.need(syntax.value, NUMBER), int(sides), bool(explode))
    if end is None or pool is FAULTY:
        return pool
    return Typed(call("lowest" if end == "l" else "highest", pool.formula, int(keep or 1)), POOL)


def _d66(checker: Checker) -> Typed:
    pool = _pool(checker, 1, 6, False)
    if pool is FAULTY:
        return pool
    die = call("sum", pool.formula)
    return Typed(Call("+", (call("*", die, 10), die), "d66"), NUMBER)


def _pool(checker: Checker, count: Formula, sides: Formula, explode: bool) -> Typed:
    if not checker.scope.dice:
        message = "Dice cannot be rolled here: this formula is looked at again and again."
        help = "Roll once in a condition's `vars`, or in an action, and use that result."
        return checker.fail("not-known-here", None, message, help)
    faces = number_in(sides)
    if (number_in(count) or 0) > MAX_DICE or (faces or 0) > MAX_SIDES:
        message = f"A roll has at most {MAX_DICE:,} dice, of at most {MAX_SIDES:,} sides."
        return checker.fail("too-big", None, message, "Roll fewer or smaller dice.")
    if faces is not None and faces < (2 if explode else 1):
        message = f"{'An exploding' if explode else 'A'} die cannot have {faces} sides."
        return checker.fail("bad-number", None, message, "Give it more sides.")
    return Typed(call("dice", count, sides, explode), POOL)


def _dice(explode: bool, checker: Checker, arguments: Arguments) -> Typed:
    count, sides = (checker.need(argument, NUMBER) for argument in arguments)
    return _pool(checker, count, sides, explode)


def _of_pool(op: CallName, checker: Checker, arguments: Arguments) -> Typed:
    second = checker.need(arguments[1], NUMBER) if arguments[1:] else 1
    pool = checker.need(arguments[0], POOL)
    match op, pool:
        case "hits", Call("dice", (count, sides, True)):
            pool = call("dice", count, sides, "apart")  # each extra die can be a hit of its own
    return Typed(call(op, pool, second), NUMBER if op == "hits" else POOL)


def _name_in(checker: Checker, function: str, arguments: Arguments) -> str | None:
    word = references.written(arguments[0])
    if word is None:
        help = f"Write it as `{FUNCTIONS[function].usage}`."
        checker.fail("bad-formula", function, f"`{function}` needs a name in quotes.", help)
    return word if word and members.has_character(checker, function) else None


def _of_entry(
    op: Literal["has", "stage", "marked", "count", "during"], checker: Checker, arguments: Arguments
) -> Typed:
    library, word = checker.scope.library, _name_in(checker, op, arguments)
    sections = ("events",) if op == "during" else ("conditions", "tags")
    kind = FLAG if op in ("has", "during") else NUMBER
    if word and library.was_dropped(sections, word):
        return Typed(False if kind == FLAG else 0, kind)
    entry = library.entry(sections, checker.node, word) if word else None
    if entry is None:
        return FAULTY
    if op == "count":
        if entry.section == "conditions" and library.inherited(entry, "again") == "worsen":
            message = f"`count` is never more than 1 for `{entry.id}`, whatever its stage."
            checker.scope.doubt(checker.place(op), message, f"Write `stage('{entry.id}')`.")
        elif checker.node.key.raw in ("add", "multiply"):
            _doubt_stacking(checker, entry)
        stage = checker.need(arguments[1], NUMBER) if arguments[1:] else None
        return Typed(call(op, entry.source, stage), kind)
    return Typed(Read(op, entry.id if op == "during" else entry.source), kind)


def _doubt_stacking(checker: Checker, counted: Declaration) -> None:
    """An effect of each instance that counts them all counts each of them many times."""
    scope, owner = checker.scope, checker.scope.entry
    checker.can_be_reused = False
    is_among = counted is owner or counted.id in scope.library.tags_of(owner)
    is_many = owner.section == "tags" or scope.library.inherited(owner, "again") == "separate"
    parts = (owner.node, *owner.node.many("stages"))
    effects = (effect for part in parts for effect in part.many("effects"))
    is_grouped = any("group" in it and checker.node in it.pairs().values() for it in effects)
    if is_among and is_many and not is_grouped:
        message = f"Each `{counted.id}` has this effect, so the whole count applies once for each."
        scope.doubt(checker.place("count"), message, "Write what just one does, or add a `group`.")


def _sheet(checker: Checker, arguments: Arguments) -> Typed:
    word = _name_in(checker, "sheet", arguments)
    id = checker.scope.library.resolve("values", checker.node, word) if word else None
    return FAULTY if id is None else Typed(Read("sheet", id), NUMBER)


def _fitting(checker: Checker, arguments: Arguments) -> Typed:
    scope, word = checker.scope, _name_in(checker, "fitting", arguments)
    tag = scope.library.resolve("tags", checker.node, word) if word else None
    if tag is None:
        return FAULTY
    checker.can_be_reused = False
    if scope.fields is None:
        message = "`fitting` matches an event, and there is none here."
        help = "Use it in a trigger with `event`."
        return checker.fail("not-known-here", "fitting", message, help)
    scope.context.asked_tags.setdefault(tag, []).append(scope)
    return Typed(Read("fitting", tag), CONDITION, True)


def _as_it_stands(op: CallName, checker: Checker, arguments: Arguments) -> Typed:
    operator = OPERATORS[op]
    kinds = [_KINDS[kind] for kind in operator.takes.values()]
    kinds += kinds[-1:] * len(arguments)
    operands = map(checker.need, arguments, kinds)
    if operator.gives == "number":
        return checker.compute(op, *operands)
    return Typed(call(op, *operands), _KINDS[operator.gives])


FUNCTIONS = {
    str(op): Function(
        partial(_as_it_stands, op),
        len(operator.takes) - 1 if operator.repeats else len(operator.takes),
        _MOST_ARGUMENTS if operator.repeats else len(operator.takes),
        operator.usage,
    )
    for op, operator in OPERATORS.items()
    if operator.usage
} | {
    "dice": Function(partial(_dice, False), 2, 2, "dice(count, sides)"),
    "exploding": Function(partial(_dice, True), 2, 2, "exploding(count, sides)"),
    "highest": Function(partial(_of_pool, "highest"), 1, 2, "highest(4d6, 3)"),
    "lowest": Function(partial(_of_pool, "lowest"), 1, 2, "lowest(2d6)"),
    "hits": Function(partial(_of_pool, "hits"), 2, 2, "hits(5d10, 8)"),
    "has": Function(partial(_of_entry, "has"), 1, 1, "has('some-id')"),
    "stage": Function(partial(_of_entry, "stage"), 1, 1, "stage('some-id')"),
    "count": Function(partial(_of_entry, "count"), 1, 2, "count('some-tag')"),
    "marked": Function(partial(_of_entry, "marked"), 1, 1, "marked('some-tag')"),
    "during": Function(partial(_of_entry, "during"), 1, 1, "during('some_event')"),
    "sheet": Function(_sheet, 1, 1, "sheet('some_value')"),
    "fitting": Function(_fitting, 1, 1, "fitting('some-tag')"),
}
