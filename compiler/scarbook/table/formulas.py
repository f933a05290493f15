"""A formula is a constant, or an operator and its operands."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from scarbook.table.operators import CallName, Number, ReadName

# What a call was written as. It is for the compiler's later stages, and is not in the JSON.
# `clock` and `elapsed` count whole units, and `clock-within` does so within the next larger unit.
# An `implicit` call was not written at all: it converts a type, or guards against an absent field.
Meaning = Literal["d66", "clock", "clock-within", "elapsed", "implicit"]


@dataclass(frozen=True, slots=True)
class Call:
    """Works something out from other formulas, as `Call("+", (a, b))` does."""

    op: CallName
    operands: tuple["Formula", ...]
    meaning: Meaning | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Read:
    """Looks something up, as `Read("fact", id)` and `Read("clock")` do."""

    op: ReadName
    name: str = ""


Constant = int | str | bool | None
Operation = Call | Read
# Where a formula is optional, `None` means that there is none.
Formula = Constant | Operation


def call(op: CallName, *operands: Formula) -> Call:
    return Call(op, operands)


def implicit(op: CallName, *operands: Formula) -> Call:
    return Call(op, operands, "implicit")


def both(left: Formula, right: Formula) -> Formula:
    if left is False or right is False:
        return False
    return right if left is True else left if right is True else call("and", left, right)


def either(left: Formula, right: Formula) -> Formula:
    if left is True or right is True:
        return True
    return right if left is False else left if right is False else call("or", left, right)


def number_in(formula: Formula) -> Number | None:
    """The number that a formula is, if it is just a number or a fraction."""
    if type(formula) is int:
        return formula
    if type(formula) is Call and formula.op == "/":
        top, bottom = formula.operands
        if isinstance(top, int) and isinstance(bottom, int) and bottom:
            return Fraction(top, bottom)
    return None


def formula_for(number: Number) -> Formula:
    top, bottom = number.as_integer_ratio()
    return top if bottom == 1 else call("/", top, bottom)
