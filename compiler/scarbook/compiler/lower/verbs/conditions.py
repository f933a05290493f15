"""Actions on conditions: removing, ending, worsening and improving them."""

from collections.abc import Callable

from scarbook.compiler.lower.bookkeeping import keep, kept, meaning
from scarbook.compiler.lower.formulas import Checker, optional
from scarbook.compiler.lower.kinds import NUMBER
from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.lower.selectors import pick, selectors, with_self
from scarbook.compiler.lower.verbs.dispatch import actions
from scarbook.compiler.lower.verbs.flow import DO
from scarbook.compiler.lower.verbs.inflicting import take_back
from scarbook.compiler.lower.verbs.registry import Key, first_of, verb
from scarbook.compiler.read import spelling
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.actions import Action, Actions, Each, End, Restart, Store
from scarbook.table.formulas import Formula, Read
from scarbook.table.idioms import Restaging
from scarbook.table.walk import find

_STAGES = kept("number of stages")
_BY = Key("by", "formula", "how much")
_TIED = Key("tied", "flag", "if true, only stages that this condition gave with `tied`")


def each_of(node: Node, scope: Scope, do: Callable[[Scope], Actions]) -> Each:
    selected = selectors(node, scope)
    if not selected and scope.context.problems.errors:
        raise Broken
    return Each(select=selected, pick=pick(node, "all"), do=do(with_self(selected, scope)))


@verb(Key("remove", "selectors", "Ends these conditions, or clears these marked entries."), _TIED)
def _remove(node: Node, scope: Scope) -> Action:
    if node.flag("tied"):
        return take_back(node["remove"], None, node["tied"], scope)
    return each_of(node["remove"], scope, lambda inner: (End(),))


@verb(
    Key("each", "selectors", "Does `do` for each of these conditions, with `self` as that one."), DO
)
def _each(node: Node, scope: Scope) -> Each:
    return each_of(node["each"], scope, lambda inner: actions(node, "do", inner))


@verb(
    Key(
        "restart", "selectors", "Starts this condition, or those named, over from the first stage."
    ),
    bare=True,
)
def _restart(node: Node, scope: Scope) -> Action:
    if "restart" not in node or node["restart"].value is True:
        return Restart()
    return each_of(node["restart"], scope, lambda inner: (Restart(),))


@verb(Key("end", "", "Ends this condition."), bare=True)
def _end(node: Node, scope: Scope) -> End:
    if "end" in node and node["end"].value is not True:
        help = f"Write just `end`, or `remove: {node['end'].raw}`."
        scope.reject("wrong-kind", node["end"], "`end` takes nothing after it.", help)
    return End()


@verb(
    Key(
        "improve",
        "selectors",
        "Improves this condition by a number of stages, or the conditions named by one stage or "
        "`by`. Past stage 1, it ends.",
    ),
    _BY,
    _TIED,
    bare=True,
)
@verb(
    Key(
        "worsen",
        "selectors",
        "Worsens this condition by a number of stages, or the conditions named by one stage or "
        "`by`.",
    ),
    _BY,
    bare=True,
)
def _restage(node: Node, scope: Scope) -> Action:
    word, target = first_of(node)
    selects = _names_conditions(target, scope)
    if not selects and "by" in node and target.value is not None:
        scope.error("conflicting-keys", node["by"].key, "The stages are given twice.", "Keep one.")
    stages = optional(node, "by" if selects or "by" in node else word, scope, NUMBER, 1)

    written = node.get("by") or target
    if type(written.value) is int and written.value < 1:
        other = "worsen" if word == "improve" else "improve"
        help = f"Count from 1. To go the other way, use `{other}`."
        scope.error("bad-number", written, f"It cannot {word} by {written.value} stages.", help)
    if node.flag("tied"):
        return take_back(target, stages, node["tied"], scope)

    def change(by: Formula) -> Store:
        signed = Checker(target, scope).compute("-", 0, by).formula if word == "improve" else by
        return Store(kind="stage", name=None, value=signed, relative=True)

    if not selects:
        if word == "worsen":
            _need_stages(target.key, scope)
        return change(stages)
    if not any(read.op in ("self", "var", "elapsed") for read in find(stages, Read)):
        return each_of(target, scope, lambda inner: (change(stages),))
    # Inside `each`, `self` is the condition that is selected, so this is worked out first.
    each = each_of(target, scope, lambda inner: (change(_STAGES),))
    idiom = Restaging(select=each.select, pick=each.pick, stages=change(stages).value)
    return meaning(idiom, keep(_STAGES, stages), each)


def _names_conditions(target: Node, scope: Scope) -> bool:
    """Whether what follows `worsen` or `improve` is a selector, and not a number of stages."""
    if target.value is None or type(target.value) is int:
        return False
    if not target.is_scalar or scope.library.find(("conditions", "tags"), target.raw):
        return True
    word = spelling.snake(target.raw)
    is_known = word in scope.lets or word in scope.library["values"]
    return word.isidentifier() and not is_known and not spelling.DICE.fullmatch(word)


def _need_stages(word: Node, scope: Scope) -> None:
    shape = scope.context.shapes.get(scope.entry.id)
    if scope.entry.section == "conditions" and scope.is_own and shape and shape.stages == 1:
        message = "This condition has no stages to worsen."
        scope.error("missing-key", word, message, "Add `stages:`.")
