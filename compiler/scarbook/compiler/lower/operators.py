"""The operators in formulas: arithmetic, comparisons, logic and lists."""

from __future__ import annotations

import ast
from functools import partial, reduce
from typing import TYPE_CHECKING

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Fix
from scarbook.compiler.lower import references, shares
from scarbook.compiler.lower.kinds import ANY, FAULTY, FLAG, NONE, NUMBER, POOL, TEXT, Kind, Typed
from scarbook.compiler.read import spelling
from scarbook.table.formulas import (
    Call,
    Constant,
    Formula,
    Operation,
    Read,
    both,
    call,
    either,
    implicit,
    number_in,
)
from scarbook.table.names import fold
from scarbook.table.operators import OPERATORS, CallName, Number

if TYPE_CHECKING:
    from scarbook.compiler.lower.formulas import Checker

_LEAST_DC = 8
_ARITHMETIC: dict[type[ast.operator], CallName] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
}
_ORDERING: dict[type[ast.cmpop], CallName] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}


def apply(checker: Checker, syntax: ast.expr, want: Kind | None) -> Typed:
    if isinstance(syntax, ast.BinOp):
        return _arithmetic(checker, syntax)
    if isinstance(syntax, (ast.BoolOp, ast.Compare)):
        if dice := _rolled_twice(syntax):
            message = f"`{dice}` would be rolled again for each comparison."
            help = f"Roll once with `let`, or list the results, as in `{dice} in (1, 2)`."
            return checker.fail("bad-formula", None, message, help)
        if isinstance(syntax, ast.BoolOp):
            return _logic(checker, syntax, want)
        sides = [syntax.left, *syntax.comparators]
        tests = map(partial(_compare, checker), sides, syntax.ops, sides[1:])
        return Typed(reduce(both, tests), FLAG)
    match syntax:
        case ast.UnaryOp(ast.USub(), operand):
            return checker.compute("-", 0, checker.need(operand, NUMBER))
        case ast.UnaryOp(ast.UAdd(), operand):
            return Typed(checker.need(operand, NUMBER), NUMBER)
        case ast.UnaryOp(ast.Not(), operand):
            return Typed(negate(checker.need(operand, FLAG)), FLAG)
        case ast.IfExp(test, body, otherwise):
            answer = checker.need(test, FLAG)
            (a, b), kind, optional = _alike(checker, [body, otherwise], want)
            formula = (a if answer else b) if type(answer) is bool else call("if", answer, a, b)
            return Typed(formula, kind, optional)
        case ast.List(items) | ast.Tuple(items) if items:
            operands, kind, _ = _alike(checker, items, want.single if want and want.many else None)
            if kind.many:
                return checker.unreadable()
            items_of = kind._replace(many=True)
            return FAULTY if kind == ANY else Typed(call("list", *operands), items_of)
    return checker.unreadable()


def _arithmetic(checker: Checker, syntax: ast.BinOp) -> Typed:
    op, left, right = _ARITHMETIC.get(type(syntax.op)), syntax.left, syntax.right
    match (left, right) if op == "-" else None:
        case ast.Constant(int(low)), ast.Constant(int(high)) if low < high:
            return _report_range(checker, low, high, "")
        case ast.UnaryOp(ast.USub(), ast.Constant(int(low))), ast.Constant(int(high)) if low < high:
            return _report_range(checker, low, high, "-")
    if op is None:
        return checker.unreadable()
    return checker.compute(op, checker.need(left, NUMBER), checker.need(right, NUMBER))


def _report_range(checker: Checker, low: int, high: int, sign: str) -> Typed:
    dice = f"1d{high - low + 1}"
    if low != 1:
        dice = f"{dice} + {low - 1}" if low else f"{dice} - 1"
        dice = f"({dice})" if sign else dice
    number = sign + (dice if checker.scope.dice else str(low))
    advice = "to roll for it, or one number" if checker.scope.dice else "or another single number"
    help: str | Fix = f"Write `{number}` {advice}."
    if any(word in checker.node.raw for word in ("=", "<", ">", " in ")):
        help = f"To test for a range, write `{low} <= … <= {high}`."
    elif not any(map(str.isalpha, checker.node.raw)):
        help = fixes.rewrite(checker.node, number, str(help))
    message = f"`{sign}{low}-{high}` reads as a range, and one number is needed."
    return checker.fail("bad-number", None, message, help)


def _rolled_twice(syntax: ast.BoolOp | ast.Compare) -> str | None:
    """The dice that read as one roll in `5 <= d20 <= 10`, or in `d6 == 1 or d6 == 2`."""
    if isinstance(syntax, ast.Compare):
        repeated = syntax.comparators[:-1]
    else:
        comparisons = [test for test in syntax.values if isinstance(test, ast.Compare)]
        if len(comparisons) < 2:
            return None
        tests = {ast.dump(test): test for test in comparisons if _dice_in(test.left)}
        sides = [ast.dump(test.left) for test in tests.values()]
        repeated = [test.left for test in tests.values() if sides.count(ast.dump(test.left)) > 1]
    return next(filter(None, map(_dice_in, repeated)), None)


def _dice_in(syntax: ast.expr) -> str | None:
    for part in () if isinstance(syntax, ast.Name) else ast.walk(syntax):
        if isinstance(part, ast.Attribute) and spelling.DICE.fullmatch(part.attr):
            return f"{references.written(part.value) or ''}{part.attr}"
    return None


def negate(formula: Formula) -> Formula:
    return (not formula) if type(formula) is bool else call("not", formula)


def _logic(checker: Checker, syntax: ast.BoolOp, want: Kind | None) -> Typed:
    is_or = isinstance(syntax.op, ast.Or)
    first = checker.check(syntax.values[0], want)
    if is_or and want != FLAG and first.optional and first.kind != FLAG:
        # `a or b` gives the first of them that is not absent.
        kind = want or (TEXT if first.kind.name == "word" else first.kind)
        rest = [checker.check(item, kind) for item in syntax.values[1:]]
        operands = [checker.convert(t._replace(optional=False), kind) for t in (first, *rest)]
        return Typed(reduce(lambda a, b: call("else", a, b), operands), kind, rest[-1].optional)
    operands = [checker.convert(first, FLAG, syntax.values[0])]
    operands += [checker.need(item, FLAG) for item in syntax.values[1:]]
    return FAULTY if first.kind == ANY else Typed(reduce(either if is_or else both, operands), FLAG)


def _alike(
    checker: Checker, items: list[ast.expr], want: Kind | None
) -> tuple[list[Formula], Kind, bool]:
    """Several formulas that must give one kind of result."""
    typed = [checker.check(item, want) for item in items]
    kind = want or next((t.kind for t in typed if t.kind != NONE), NONE)
    kind = NUMBER if kind == POOL and any(t.kind != POOL for t in typed) else kind
    operands = [checker.convert(t, kind, item) for t, item in zip(typed, items, strict=True)]
    return operands, kind, kind not in (NUMBER, FLAG) and any(t.optional for t in typed)


def _compare(checker: Checker, left: ast.expr, op: ast.cmpop, right: ast.expr) -> Formula:
    if type(op) in _ORDERING:
        return _order(checker, left, _ORDERING[type(op)], right)
    if isinstance(op, (ast.Is, ast.IsNot)):
        return checker.unreadable().formula
    if isinstance(op, (ast.In, ast.NotIn)):
        found = _contains(checker, left, right)
        return found if isinstance(op, ast.In) else negate(found)
    if isinstance(left, ast.Constant):
        left, right = right, left
    a = _summed(checker.check(left))
    b = _summed(references.unquoted(checker, right, a.kind) or checker.check(right, a.kind))
    kinds = {"text" if t.kind.name == "word" else t.kind.name for t in (a, b)}
    if kinds.isdisjoint(("any", "none")) and (len(kinds) > 1 or a.kind.many != b.kind.many):
        message = f"This compares {a.kind} with {b.kind}, which are never equal."
        help = "Use `in` to test against a list." if b.kind.many else "Compare like with like."
        return checker.fail("wrong-type", references.written(right), message, help).formula
    _check_share(checker, [a.formula, b.formula], [left, right])
    sign: CallName = "==" if isinstance(op, ast.Eq) else "!="
    if isinstance(a.formula, Constant) and isinstance(b.formula, Constant):
        return _holds(sign, a.formula, b.formula)
    sides = [_folded(it.formula) if TEXT in (a.kind, b.kind) else it.formula for it in (a, b)]
    if a.optional and b.optional and "none" not in kinds:  # two that are absent are not the same
        same = both(implicit("!=", a.formula, None), call("==", *sides))
        return same if sign == "==" else negate(same)
    return call(sign, *sides)


def _holds(sign: CallName, *known: Constant | Number) -> bool:
    work = OPERATORS[sign].work
    return bool(work and work(*known))


def _order(checker: Checker, left: ast.expr, sign: CallName, right: ast.expr) -> Formula:
    """An absent number is neither more nor less than another."""
    present: Formula = True
    operands = []
    for side in (left, right):
        formula, kind, is_optional = checker.check(side)
        operands.append(checker.convert(Typed(formula, kind), NUMBER, side))
        if is_optional:
            present = both(present, implicit("!=", formula, None))
    known = list(map(number_in, operands))
    _check_share(checker, operands, [left, right])
    _doubt_order(checker, sign, operands)
    return both(present, call(sign, *operands) if None in known else _holds(sign, *known))


def _doubt_order(checker: Checker, sign: CallName, operands: list[Formula]) -> None:
    match operands:
        case [Call(meaning="elapsed"), int(count)] if sign == ">" and count:
            message = f"`elapsed` counts whole units, so this waits until there are {count + 1}."
            checker.scope.doubt(checker.place(">"), message, "Write `>=`.")
        # A roll's name is its bonus, so weighed against what looks like a DC it rolls nothing.
        case [Read("bonus", id), int(dc)] | [int(dc), Read("bonus", id)] if dc >= _LEAST_DC:
            if (roll := checker.scope.context.rolls.get(id)) and not roll.under:
                help = f"To roll, use `check: {id}` with `dc: {dc}`."
                checker.scope.doubt(checker.place(id), f"Here `{id}` is only its bonus.", help)


def _check_share(checker: Checker, operands: list[Formula], sides: list[ast.expr]) -> None:
    """Reports a whole number that is compared with a share, as in `fuel < 50%`."""
    text, scope = checker.node.raw, checker.scope
    for whole, share in ((0, 1), (1, 0)):
        formula = operands[whole]
        is_changing = isinstance(formula, Operation) and number_in(formula) is None
        if not is_changing or not shares.is_share(operands[share], sides[share], text):
            continue
        name = references.written(sides[whole])
        value = formula.name if isinstance(formula, Read) and formula.op == "value" else None
        is_kept = isinstance(formula, Read) and formula.op in ("value", "var")
        if name and (is_kept or "%" in text):
            if value and shares.is_lost(scope.context.values[value]):
                return  # reported where the value is defined
            of = shares.whole_of(scope, value)
            number = f"{float(100 * (number_in(operands[share]) or 0.5)):g}%"
            help = f"Say what it is a share of, as in `{number} * {of if of != name else '…'}`."
            message = f"`{name}` is a whole number, and this compares it with a share."
            checker.fail("wrong-type", "%" if "%" in text else None, message, help)


def _contains(checker: Checker, left: ast.expr, right: ast.expr) -> Formula:
    if isinstance(left, ast.Constant) and not isinstance(right, ast.List | ast.Tuple):
        items = checker.check(right)
        kind = NUMBER if items.kind == POOL else items.kind.single
        item = Typed(checker.need(left, kind), kind)
    else:
        item = _summed(checker.check(left))
        items = checker.check(right, None if item.kind == ANY else item.kind._replace(many=True))
    if ANY in (item.kind, items.kind):
        return FAULTY.formula
    if not items.kind.many and items.kind != POOL:
        help = "Write a list in square brackets, or compare with `==`."
        message = f"`in` needs a list, not {items.kind}."
        return checker.fail("wrong-type", "in", message, help).formula
    match items.formula:
        case Call("list", words) if item.kind == TEXT:
            return call("in", _folded(item.formula), call("list", *map(_folded, words)))
    return call("in", item.formula, items.formula)


def _summed(typed: Typed) -> Typed:
    return Typed(call("sum", typed.formula), NUMBER) if typed.kind == POOL else typed


def _folded(formula: Formula) -> Formula:
    if isinstance(formula, Operation):
        return implicit("fold", formula)
    return fold(formula) if isinstance(formula, str) else formula
