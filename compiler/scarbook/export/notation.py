"""A table's roll, in the notation that dice rollers share."""

from scarbook.table.formulas import Call, Formula

_D66 = "1d6 * 10 + 1d6"


def notation(formula: Formula) -> str | None:
    """None if it is more than dice and numbers, which no other tool could roll."""
    match formula:
        case bool():
            return None
        case int():
            return str(formula)
        case Call("sum", (pool,)):
            return notation(pool)
        case Call("dice", (int(count), int(sides), explodes)):
            return f"{count}d{sides}x{sides}" if explodes else f"{count}d{sides}"
        case Call("highest" | "lowest" as end, (Call("dice") as pool, int(kept))):
            dice = notation(pool)
            return dice and f"{dice}k{end[0]}{kept}"
        case Call("+" | "-" | "*" as sign, (left, right)):
            first, second = _operand(left, sign == "*"), _operand(right, sign != "+")
            return first and second and f"{first} {sign} {second}"
    return None


def _operand(formula: Formula, binds_tightly: bool) -> str | None:
    written = notation(formula)
    is_sum = isinstance(formula, Call) and formula.op in ("+", "-")
    return f"({written})" if written and is_sum and binds_tightly else written


def as_printed(dice: str) -> str:
    return "d66" if dice == _D66 else dice
