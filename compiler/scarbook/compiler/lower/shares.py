"""Finds a share, such as `50%` or `fuel / tank`, where it would be rounded to a whole number."""

import ast
import re
from fractions import Fraction

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Fix
from scarbook.compiler.lower.kinds import Typed
from scarbook.compiler.lower.references import written
from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.read import spelling
from scarbook.compiler.read.nodes import Node
from scarbook.table.formulas import Call, Formula, number_in

_PERCENTAGE = r"[0-9]*\.?[0-9]+ ?%(?!\s*[\w(])"


def is_share(formula: Formula, syntax: ast.expr, text: str) -> bool:
    """Whether a formula is, or adds, a share of nothing in particular."""
    number = number_in(formula)
    if type(number) is Fraction and abs(number) < 1:
        return True
    return "%" in text and bool(re.search(_PERCENTAGE, text)) and _has_bare_percentage(syntax)


def _has_bare_percentage(syntax: ast.expr) -> bool:
    match syntax:
        case ast.BinOp(ast.Constant(), ast.Div(), ast.Constant(int(scale))):
            return scale % 100 == 0
        case ast.UnaryOp(_, operand):
            return _has_bare_percentage(operand)
        case ast.BinOp(a, ast.Add() | ast.Sub(), b) | ast.IfExp(_, a, b):
            return _has_bare_percentage(a) or _has_bare_percentage(b)
        case ast.BinOp(a, ast.Mult(), b):
            return any(_has_bare_percentage(x) and _is_count(y) for x, y in ((a, b), (b, a)))
        case ast.Call(ast.Name("min" | "max"), arguments):
            return any(map(_has_bare_percentage, arguments))
    return False


def _is_count(syntax: ast.expr) -> bool:
    """`10% * self.stage` and `1d4 * 10%` are still shares."""
    if isinstance(syntax, ast.Attribute) and spelling.DICE.fullmatch(syntax.attr):
        return True
    if isinstance(syntax, ast.Call):
        return written(syntax.func) in ("stage", "count")
    return written(syntax) == "self.stage"


def whole_of(scope: Scope, value: str | None = None) -> str | None:
    """What a share of this value, or of none in particular, is likely to be a share of."""
    values = scope.library["values"]
    for entry in [values[value]] if value and value in values else values.values():
        most = scope.library.find(("values",), entry.node.text("max") or "")
        if most and most is not scope.entry:
            return most.id
    return value


def report_share(node: Node, scope: Scope, of: str | None = None) -> None:
    text, whole = node.raw.strip(), whole_of(scope, of) if scope.who else None
    message = f"`{text:.40}` does not say what it is a share of, and a whole number is needed."
    help = Fix("Write a whole number.")
    if whole:
        said = (
            re.sub(_PERCENTAGE, rf"\g<0> * {whole}", text) if "%" in text else f"{text} * {whole}"
        )
        help = fixes.rewrite(node, said, f"Write `{said}`, or a whole number.")
    scope.error("bad-number", node, message, help)


def check_whole(node: Node, scope: Scope) -> None:
    """Reports a number such as `2.5`, which would print as it is and play as another."""
    if isinstance(node.value, float) and not node.value.is_integer():
        fix = fixes.rewrite(node, str(int(node.value)), "Round it, or count in a smaller unit.")
        scope.error("bad-number", node, f"This must be a whole number, not {node.raw}.", fix)


def check_kept(formula: Formula, node: Node, scope: Scope) -> None:
    """Reports a value, variable or derived field whose meaning is lost when it is rounded.

    The help carries no edit, since the formulas that read it must change too.
    """
    text, number = node.raw.strip(), number_in(formula)
    if type(number) is Fraction and (abs(number) < 1 or "/" not in text):
        message = f"Only whole numbers are kept, so this cannot be {text:.40}."
        help = f"Write `{round(number * 100)}`, and divide by 100 where it is used."
        scope.error("bad-number", node, message, help)
    elif _is_ratio(formula):
        message = "Only whole numbers are kept, so this ratio would be rounded, often to 0."
        help = f"Write `100 * ({text})` for a percentage, or `floor({text})` to round it."
        scope.error("bad-number", node, message, help)


def is_lost(value: Typed | None) -> bool:
    formula = value.formula if value else None
    return type(number_in(formula)) is Fraction or _is_ratio(formula)


def _is_ratio(formula: Formula) -> bool:
    """Whether it is one changing number over another, and not scaled up again."""
    match formula:
        case Call("/", (top, bottom)) if number_in(bottom) is None:
            return not _is_scaled(top)
        case Call("+" | "-" | "min" | "max", terms):
            changing = [term for term in terms if number_in(term) not in (0, 1)]
            return bool(changing) and all(map(_is_ratio, changing))
    return False


def _is_scaled(formula: Formula) -> bool:
    return (number_in(formula) or 0) > 1 or (isinstance(formula, Call) and formula.op == "*")


def is_rounded(formula: Formula) -> bool:
    """Whether a fraction of the result can be lost, with no `floor` or `ceil` to say so."""
    match formula:
        case Call("/"):
            return True
        case Call("+" | "-" | "*" | "min" | "max" | "if" | "abs", operands):
            return any(map(is_rounded, operands))
    return False
