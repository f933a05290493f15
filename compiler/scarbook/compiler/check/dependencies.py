"""What the values and bonuses are worked out from."""

from scarbook.compiler.lower.scope import Context, Dependency
from scarbook.table.formulas import Call, Formula, Read


def dependencies_of(context: Context) -> list[Dependency]:
    """Those that lowering noted, with each effect on a wide roll copied for its parts."""
    table, noted = context.table, context.dependencies
    formulas = [each.formula for each in noted] + [c.lasts for c in table.conditions.values()]
    distinct = {id(formula): formula for formula in formulas}.values()
    read = {name for formula in distinct for name in values_read(formula)}
    narrower: dict[str, list[str]] = {}
    for roll in table.rolls.values():
        for wider in roll.part_of if roll.id in read else ():
            narrower.setdefault(wider, []).append(roll.id)
    effects = (each for each in noted if each.role == "effect")
    return noted + [
        each._replace(target=id) for each in effects for id in narrower.get(each.target, ())
    ]


def values_read(formula: Formula) -> list[str]:
    """The values and bonuses that a formula reads from its own character."""
    if type(formula) is Read:
        return [formula.name] if formula.op in ("value", "bonus") else []
    names = []
    if type(formula) is Call:
        for operand in formula.operands[:1] if formula.op == "of" else formula.operands:
            if isinstance(operand, (Call, Read)):
                names += values_read(operand)
    return names
