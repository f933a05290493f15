"""`recovery`: a check, or just a wait, that ends a condition in time."""

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Fix
from scarbook.compiler.lower import counting, literals, triggers
from scarbook.compiler.lower.scope import Scope, each
from scarbook.compiler.lower.verbs import actions
from scarbook.compiler.lower.verbs.checks import check
from scarbook.compiler.read.nodes import Node
from scarbook.table.actions import End
from scarbook.table.conditions import Recovery, Trigger
from scarbook.table.nodes import replace

_WITHOUT_A_ROLL = (
    *("event", "as", "every", "at", "when", "text", "success"),
    *("tally", "in_a_row", "reset", "limit", "without"),
)


def recoveries(node: Node, scope: Scope) -> tuple[Trigger, ...]:
    """Those of a condition, a stage or a variant."""
    written = node.many("recovery")
    is_only = node is scope.entry.node and len(written) == 1
    return each(written, _recovery, scope, is_only)


def _recovery(node: Node, scope: Scope, is_only: bool) -> Trigger:
    """`is_only` says that it is the condition's one recovery, whose counts have fixed names."""
    heard, inner = triggers.occasion(node, scope, ("event", "every", "at"), "`recovery`")
    if "check" not in node:
        _refuse_keys_of_a_roll(node, scope)
        do = actions(node, "success", inner) if "success" in node else (End(),)
        waiting = triggers.doing(heard, do, node, inner, renewed="success" not in node)
        return scope.placed(waiting, node)
    if "tally" in node and "successes" not in node:
        message = "With a check, `tally` counts the occasions before each roll, not its successes."
        scope.doubt(node["tally"].key.place, message, "To count successes, write `successes`.")
    rolled = check(node, inner._replace(occasion="") if is_only else inner, True, is_recovery=True)
    successes = literals.whole(node["successes"], scope, 1) if "successes" in node else 1
    in_a_row = node.flag("in_a_row") and successes > 1
    heard = replace(heard, recovery=Recovery(successes=successes, in_a_row=in_a_row))
    return scope.placed(triggers.doing(heard, (rolled,), node, inner), node)


def _refuse_keys_of_a_roll(node: Node, scope: Scope) -> None:
    key = next((key for key in node.pairs() if key not in _WITHOUT_A_ROLL), None)
    if key and not node.damaged:
        help = Fix("Add `check:`. To count with no roll, use `tally`.")
        if key == "successes" and "tally" not in node:
            help = fixes.rewrite(node.pairs()[key].key, "tally", help.help)
        message = f"`{key}` is for a recovery with a roll, and this has none."
        scope.error("missing-key", node.pairs()[key].key, message, help)
    else:
        counting.need_tally(node, scope)
