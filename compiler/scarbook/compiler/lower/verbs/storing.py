"""Actions that store: `set`, `change` and `let`."""

from typing import Literal

from scarbook.compiler.link.sections import make_id
from scarbook.compiler.lower import literals
from scarbook.compiler.lower.formulas import Checker, formula, infer
from scarbook.compiler.lower.kinds import ANY, FAULTY, FLAG, NUMBER, Kind, Typed
from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.lower.verbs.pools import overflowing, tied_change
from scarbook.compiler.lower.verbs.registry import Key, verb
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.actions import Action, Store
from scarbook.table.formulas import Read
from scarbook.table.walk import find

_Where = Literal["value", "fact", "var", "let", "stage"]


@verb(
    Key(
        "set",
        "name",
        "Sets a stored value, a fact, `self.x`, `self.stage` or a name from `let` to `to`.",
    ),
    Key("to", "formula", "the new value", needed=True),
)
def _set(node: Node, scope: Scope) -> Store:
    where, name, want = _target(node["set"], scope)
    if want == NUMBER and _reads_as_a_change(node["to"], where, name, scope):
        pair = f"`change: {node['set'].raw}` with `by: {node['to'].raw}`"
        message = "With that sign this reads as a change, and `set` replaces the number."
        scope.error("bad-number", node["to"], message, f"Use {pair}, or leave out the sign.")
    shape = scope.context.shapes.get(scope.entry.id) if where == "stage" and scope.is_own else None
    if shape and type(node["to"].value) is int and node["to"].value > shape.stages:
        scope.doubt(node["to"].place, f"Its last stage is {shape.stages}.", "Add more `stages`.")
    return Store(kind=where, name=name, value=literals.value(node["to"], scope, want, name))


@verb(
    Key(
        "change",
        "name",
        "Adds `by` to a stored value, `self.x`, `self.stage` or a name from `let`.",
    ),
    Key("by", "formula", "how much", needed=True),
    Key("overflow", "actions", "what happens to the `excess` that is past the value's bounds"),
    Key("tied", "flag", "if true, the change is undone when this condition ends"),
)
def _change(node: Node, scope: Scope) -> Action:
    where, name, want = _target(node["change"], scope)
    if want != NUMBER:
        message = f"`{node['change'].raw}` is {want}, and only a number can be added to."
        scope.error("wrong-type", node["change"], message, "Use `set` and `to`.")
    amount = formula(node["by"], scope, NUMBER, name)
    if node.flag("tied"):
        scope.one_of(node, ("tied", "overflow"), "`change`")
        return tied_change(node, amount, scope)
    if name and where == "value" and any(read.op == "event" for read in find(amount, Read)):
        scope.context.totals.add(name)
    if "overflow" in node:
        return overflowing(node, amount, scope)
    return Store(kind=where, name=name, value=amount, relative=True)


def _reads_as_a_change(to: Node, where: _Where, name: str | None, scope: Scope) -> bool:
    """Whether it is `+5`, or `-5` for something that cannot be negative."""
    sign, least = literals.sign(to), "0" if where == "stage" else None
    if where == "value" and name:
        least = scope.library["values"][name].node.text("min")
    return sign == "+" or (sign == "-" and (least or "").isdigit())


def _target(node: Node, scope: Scope) -> tuple[_Where, str | None, Kind]:
    entry = scope.library.find(("values", "facts"), node.raw)
    target, kind, _ = infer(node, scope, entry.id if entry else None)
    if target is FAULTY.formula or kind == ANY:
        raise Broken
    match target:
        case Read("self", "stage"):
            return "stage", None, kind
        case Read("value", id) if "formula" not in scope.library["values"][id].node:
            return "value", id, kind
        case Read("fact" | "var" | "let" as where, name) if not name.startswith("roll."):
            return where, name, kind
    help = "Only stored values, facts, `self.…` and names from `let` can be set. Use an effect."
    scope.reject("not-stored", node, f"`{node.raw}` is not stored, so it cannot be set.", help)


@verb(
    Key("let", "name", "Names the result of `be`, for the actions that follow."),
    Key("be", "formula", "the formula to work out once", needed=True),
)
def _let(node: Node, scope: Scope) -> Store:
    name = make_id(node["let"], "lets", scope.context.problems)
    if name in scope.lets or name in scope.library["values"] or name in scope.library["facts"]:
        help = "Choose another name. To alter one from `let`, use `set`."
        scope.reject("duplicate-id", node["let"], f"`{name}` is already a name here.", help)
    typed = infer(node["be"], scope) if "be" in node else FAULTY
    absent = typed.optional and typed.kind not in (NUMBER, FLAG)
    scope.lets[name] = Typed(Read("let", name), typed.kind, absent)
    return Store(kind="let", name=name, value=Checker(node, scope).convert(typed, typed.kind))
