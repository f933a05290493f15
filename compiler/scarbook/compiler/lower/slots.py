"""Slot lists."""

import re

from scarbook.compiler.lower import literals
from scarbook.compiler.lower.entries import About
from scarbook.compiler.lower.formulas import optional
from scarbook.compiler.lower.kinds import FLAG, NUMBER
from scarbook.compiler.lower.roll_tables import in_order
from scarbook.compiler.lower.scope import Scope, each
from scarbook.compiler.lower.verbs import actions
from scarbook.compiler.read import limits
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.table.limits import MAX_SIDES
from scarbook.table.names import fold
from scarbook.table.procedures import ListSize, SlotList

_ONE_DIE = r"(?:1?[dD])?([0-9]{1,7})"


def slot_list(scope: Scope, about: About) -> SlotList:
    node = scope.entry.node
    written = node.many("chart")
    if len(written) > 1 and "lookup" not in node and not node.damaged:
        message = "This chart has several rows, and no `lookup`."
        help = "Add `lookup:` with the value that picks the row."
        scope.error("missing-key", node["chart"], message, help)
    full = node.many("full")
    displace = "full" not in node.pairs() or [fold(item.raw) for item in full] == ["displace"]
    sizes = each(written, _size, scope)
    return SlotList(
        **about,
        tag=scope.library.resolve("tags", node.get("tag") or node.key) or "",
        when=optional(node, "when", scope, FLAG, True),
        formula=optional(node, "lookup", scope, NUMBER, 0),
        displace=displace,
        full=() if displace else actions(node, "full", scope.in_any_event()),
        chart=in_order(node["chart"], scope, sizes, len(sizes) == len(written)),
    )


def _size(node: Node, scope: Scope) -> tuple[ListSize, Node]:
    low, high = literals.span(node["range"], scope) if "range" in node else (None, None)
    size = literals.whole(node["size"], scope, 0, limits.SLOTS)
    die = max(size, 1)
    if written := node.get("die"):
        match = re.fullmatch(_ONE_DIE, written.raw.strip())
        if not match or not 1 <= (die := int(match[1])) <= MAX_SIDES:
            message = f"`{written.raw}` is not one die."
            scope.reject("bad-number", written, message, "Write one such as `d6`.")
        if size > die:
            message = f"This list has {size} slots, and a d{die} never lands past slot {die}."
            scope.error("list-too-long", node["size"], message, f"Use a d{size}, or {die} slots.")
    if node.damaged:
        raise Broken
    return ListSize(low=low, high=high, size=size, die=die), node.get("range") or node
