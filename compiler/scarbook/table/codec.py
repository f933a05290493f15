"""Turns the table's types into JSON and back. Bad data is refused here, and nowhere later."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from scarbook.table.decoders import Damage, decode_as
from scarbook.table.derived import with_derived_fields
from scarbook.table.formulas import Call, Read
from scarbook.table.nodes import Json, Record, written_fields
from scarbook.table.operators import READERS
from scarbook.table.root import FORMAT, SECTIONS, RulesTable

T = TypeVar("T")


class TableError(ValueError):
    """The rules table is damaged, or comes from a newer Scarbook."""


def to_bytes(node: object) -> bytes:
    """The JSON of a table, or of any part of one: the same bytes for the same table."""
    text = json.dumps(
        node, default=_plain, ensure_ascii=False, check_circular=False, separators=(",", ":")
    )
    return text.encode() + b"\n"


def encode(node: object) -> Json:
    return json.loads(to_bytes(node))


def _plain(node: Any) -> object:
    cls: type = type(node)
    if cls is Call:
        return (node.op, *node.operands)
    if cls is Read:
        return (node.op, node.name) if READERS[node.op].takes else (node.op,)
    if not isinstance(node, Record):
        return {name: getattr(node, name) for name in written_fields(cls)}
    if not node.unwritten:
        return node.__dict__
    written = node.__dict__.copy()
    for name in node.unwritten:
        del written[name]
    return written


def decode(data: object, with_mechanics: bool = True) -> RulesTable:
    """The table in some JSON data, of this format or an earlier one.

    Its `mechanics` take a third of the time, and only what lays rules out has a use for them.
    """

    def table(data: dict[str, object]) -> RulesTable:
        for section in SECTIONS:
            if type(data.get(section)) is not dict:
                raise Damage(f"`{section}` is missing")
        unread = None if with_mechanics else "mechanics"
        return decode_as(RulesTable, data | {"format": FORMAT}, data, unread)

    readers = {1: lambda old: with_derived_fields(table(old)), FORMAT: table}
    return decode_file(data, readers, "rules table", TableError, ", or compile the packs again")


def decode_file(
    data: object,
    readers: Mapping[int, Callable[[dict[str, object]], T]],
    what: str,
    error: type[ValueError],
    other_cure: str = "",
    key: str = "format",
) -> T:
    """What the reader for the data's format makes of it. Any fault in the data is an `error`."""
    if not isinstance(data, Mapping) or type(number := data.get(key)) is not int:
        raise error(f"This is damaged, or is not a {what}: it has no `{key}` number.")
    if number not in readers:
        raise error(
            f"This {what} has format {number}, and this Scarbook reads formats 1 to "
            f"{max(readers)}. Upgrade Scarbook{other_cure}."
        )
    try:
        return readers[number](dict(data))
    except Damage as damage:
        place = f" at `{damage.place}`" if damage.path else ""
        raise error(f"The {what} is damaged{place}: {damage}.") from None
    except RecursionError:
        raise error(f"The {what} is damaged: it is too deeply nested.") from None
