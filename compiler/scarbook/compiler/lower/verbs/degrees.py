"""Degrees of success: those that a roll declares, and margins such as `failure_by_5`."""

import re
from collections.abc import Sequence
from typing import Literal

from scarbook.compiler.lower.bookkeeping import meaning
from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.lower.verbs.dispatch import actions
from scarbook.compiler.read.nodes import Node
from scarbook.table.actions import Actions, If
from scarbook.table.formulas import Formula, Read, call
from scarbook.table.idioms import ByDegree, Outcome

DEGREE = re.compile(
    r"^(?:(?!dc_on|after_)\w+_(success|failure)|(success|failure)_by_([0-9]{1,6}))$"
)
_MARGIN = Read("let", "roll.margin")


def by_degree(
    node: Node,
    side: Literal["success", "failure"],
    rolls: Sequence[str],
    scope: Scope,
    always: Actions = (),
    roller: Formula = None,
) -> Actions:
    """What a success, or a failure, does.

    The first of the roll's degrees that fits acts instead. Each margin that is met acts as well.
    """
    plain = actions(node, side, scope) + always
    if not any(side in key and key != side for key in node.pairs()):
        return plain
    declared = _declared(rolls, scope)
    tests: dict[str, Formula] = {}
    margins: dict[str, int] = {}
    for key, child in node.pairs().items():
        match = DEGREE.match(key)
        if match is None or side not in (match[1], match[2]):
            continue
        if match[3]:
            margins[key] = int(match[3])
        elif key not in declared and all(id in scope.context.rolls for id in rolls):
            help = f"Declare it under the roll's `degrees:`, or use a margin: `{side}_by_5`."
            message = f"This roll has no degree `{key}`."
            scope.library.unknown(child.key.place, key, message, declared, help)
    for name, test in declared.items():
        if name in node.pairs() and name.endswith(side):
            tests[name] = test if roller is None else call("of", roller, test)
    if not tests and not margins:
        return plain
    outcomes = [
        Outcome(degree=key, margin=None, do=actions(node, key, scope) + always) for key in tests
    ]
    do = plain
    for outcome in reversed(outcomes):
        do = (If(test=tests[outcome.degree], then=outcome.do, otherwise=do),)
    for key, size in sorted(margins.items(), key=lambda pair: pair[1]):
        outcomes.append(Outcome(degree=key, margin=size, do=actions(node, key, scope)))
        test = call(">=", _MARGIN, size) if side == "success" else call("<=", _MARGIN, -size)
        do += (If(test=test, then=outcomes[-1].do),)
    return (meaning(ByDegree(side=side, outcomes=tuple(outcomes), plain=plain), *do),)


def _declared(rolls: Sequence[str], scope: Scope) -> dict[str, Formula]:
    """The degrees that all these rolls have alike."""
    each = [roll.degrees for id in rolls if (roll := scope.context.rolls.get(id))]
    shared = (degree for degree in (each[0] if each else ()) if all(degree in d for d in each))
    return {degree.name: degree.test for degree in shared}
