"""The numbers that a formula of dice and constants can give."""

import math
from collections.abc import Collection
from fractions import Fraction
from itertools import product

from scarbook.table.formulas import Call, Formula, call, number_in
from scarbook.table.operators import OPERATORS, Number

_MOST_COMBINATIONS = 20_000


def outcomes(formula: Formula) -> Collection[Number] | None:
    """Every number that dice and constants can give, or None if that is not known."""
    if (number := number_in(formula)) is not None:
        return {number}
    match formula:
        case Call("sum", (Call("dice", (int(count), int(sides), False)),)):
            return range(max(count, 0), max(count, 0) * sides + 1)
        case Call(
            "sum",
            (Call("highest" | "lowest", (Call("dice", (int(count), die, False)), int(keep))),),
        ):
            return outcomes(call("sum", call("dice", min(count, keep), die, False)))
        case Call("hits", (Call("dice", (int(count), int(sides), False)), int(target))):
            return range(count + 1) if 1 < target <= sides else None
        case Call(op, operands) if (work := OPERATORS[op].work) and OPERATORS[op].gives == "number":
            known = [found for found in map(outcomes, operands) if found is not None]
            if len(known) < len(operands) or math.prod(map(len, known)) > _MOST_COMBINATIONS:
                return None
            if op in ("/", "//", "%") and 0 in known[1]:
                return None
            results = (work(*numbers) for numbers in product(*known))
            return {result for result in results if isinstance(result, int | Fraction)}
    return None


def rolls_dice(formula: Formula) -> bool:
    return type(formula) is Call and (
        formula.op == "dice" or any(map(rolls_dice, formula.operands))
    )
