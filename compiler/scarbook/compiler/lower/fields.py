"""Places with a type: an event's fields, and a condition's variables."""

import re
from typing import TypedDict

from scarbook.compiler.link.library import Declaration
from scarbook.compiler.link.sections import make_id
from scarbook.compiler.lower import literals, members, prose, shares
from scarbook.compiler.lower.formulas import Checker, exact, infer
from scarbook.compiler.lower.kinds import (
    ANY,
    CHARACTER,
    CONDITION,
    FAULTY,
    FLAG,
    NONE,
    NUMBER,
    PENALTY,
    POOL,
    TEXT,
    Kind,
)
from scarbook.compiler.lower.scope import Context, Scope
from scarbook.compiler.read import spelling
from scarbook.compiler.read.nodes import Node
from scarbook.table.conditions import Variable
from scarbook.table.formulas import Formula

BUILT_IN = {kind.name: kind for kind in (NUMBER, FLAG, TEXT, CHARACTER, CONDITION, PENALTY)}
BUILT_IN["decimal"] = NUMBER
_DICE = re.compile(r"([0-9]*)d([0-9]+)", re.IGNORECASE)


def declared_kind(node: Node, scope: Scope) -> Kind:
    """The type under `type`, or given as the whole of a field."""
    written = node if node.is_scalar else node["type"]
    known = BUILT_IN | scope.context.types
    kind = known.get(spelling.snake(written.raw))
    if kind is None:
        message = f"There is no type called `{written.raw}`."
        scope.library.unknown(written.place, written.raw, message, known)
        return ANY
    if "tag" in node and kind != CONDITION:
        scope.unwanted(node["tag"], "Only a condition has a tag.")
    elif "tag" in node:
        kind = kind._replace(tag=scope.library.resolve("tags", node["tag"]))
    return kind._replace(many=node.flag("many"))


class Declared(TypedDict):
    """What a field and a variable both have."""

    name: str
    description: str
    type: str
    many: bool
    tag: str | None


def declared(name: str, node: Node, kind: Kind, scope: Scope) -> Declared:
    return Declared(
        name=" ".join((node.text("name") or name.replace("_", " ")).split()),
        description=prose.markdown(node.get("description"), scope),
        type=kind.type_name,
        many=kind.many,
        tag=kind.tag,
    )


def worked_out(node: Node, scope: Scope) -> tuple[Formula, Kind]:
    """A formula whose result is stored, and so is a plain number if it is dice."""
    typed = infer(node, scope)
    kind = NUMBER if typed.kind == POOL else TEXT if typed.kind == NONE else typed.kind
    return Checker(node, scope).convert(typed, kind), kind


def check_start(name: str, lowered: Formula, node: Node, scope: Scope) -> None:
    """Reports a value or variable that seems meant to hold a fraction or a die."""
    errors = scope.context.problems.errors
    shares.check_kept(lowered, node, scope)
    if shares.is_rounded(lowered) and scope.context.problems.errors == errors:
        scope.context.rounded[scope.entry, name] = node
    dice = _DICE.fullmatch(node.raw.strip())
    if not dice or lowered is FAULTY.formula:
        return
    is_value = scope.entry.section == "values"
    if not {"die", "dice"}.isdisjoint(name.split("_")) or (is_value and not dice[1]):
        message = f"This would be rolled just once: `{name}` holds a number, not dice."
        roll = f"dice({dice[1] or 1}, {name if is_value else f'self.{name}'})"
        once = f"dice({dice[1] or 1}, {dice[2]})"
        help = f"Write `{dice[2]}`, and roll it with `{roll}`. To roll just once, write `{once}`."
        scope.error("wrong-type", node, message, help)


def variables(entry: Declaration, context: Context, kinds: dict[str, Kind]) -> dict[str, Variable]:
    """Lowers `vars`, adding to `kinds`, which starts as what the entry inherits."""
    lowered = {}
    for child in entry.node.pairs("vars").values():
        scope = Scope(context, entry, kinds, is_starting=True).in_any_event(dice=True)
        name = make_id(child.key, "vars", context.problems)
        if name in members.SELF:
            message = f"Every condition already has `self.{name}`."
            scope.error("bad-id", child.key, message, "Choose another name.")
        start = child if child.is_scalar else child.get("default")
        kind = declared_kind(child, scope) if "type" in child else kinds.get(name)
        if kind is None and start is not None:
            default, kind = worked_out(start, scope)
        elif kind == NUMBER and start is not None:
            default = exact(start, scope)
        else:
            kind = kind or NUMBER
            blank = {NUMBER: 0, FLAG: False}.get(kind)
            default = literals.value(start, scope, kind) if start else blank
        if kind == NUMBER and start is not None:
            check_start(name, default, start, scope)
        if kinds.setdefault(name, kind).name not in (kind.name, "any") and kind != ANY:
            message = f"A tag already makes `{name}` {kinds[name]}."
            scope.error("wrong-type", child, message, "Keep that type, or choose another name.")
        lowered[name] = Variable(**declared(name, child, kind, scope), default=default)
    return lowered
