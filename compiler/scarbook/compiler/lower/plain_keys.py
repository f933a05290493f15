"""Reads the keys that go into the table just as they are written. Their fields say how."""

from typing import assert_never

from scarbook.compiler.lower.formulas import formula
from scarbook.compiler.lower.kinds import FLAG, NUMBER
from scarbook.compiler.lower.scope import Scope, each
from scarbook.compiler.lower.selectors import named
from scarbook.compiler.read.nodes import Node
from scarbook.table.nodes import KeyForm, pack_keys


def plain_keys(cls: type, node: Node, scope: Scope) -> dict[str, object]:
    """For each `pack_key` field of a class that the node has, what to put in it."""
    forms, found = pack_keys(cls), {}
    for key in node.pairs():
        if key in forms and key in node:
            found[key] = _read(forms[key], node, key, scope)
    return found


def _read(form: KeyForm, node: Node, key: str, scope: Scope) -> object:
    match form:
        case "flag":
            return node.flag(key)
        case "names":
            return each(node.many(key), lambda it: named(it, scope, "conditions", "tags").source)
        case "test" | "number":
            return formula(node[key], scope, FLAG if form == "test" else NUMBER)
        case _:
            assert_never(form)
