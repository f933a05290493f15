"""Small converters that check a piece of the table and make it ready to run."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from scarbook.runtime.table import Table

Shape = Callable[[Any, "Table"], Any]


class Record:
    """A table object, with its formulas and actions turned into closures."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...


def just(*types: type) -> Shape:
    def check(item: Any, table: Table) -> Any:
        if type(item) not in types:
            raise TypeError(f"{item!r:.60} is the wrong kind of thing")
        return item

    return check


text, number, flag = just(str), just(int), just(bool)
_list, _dict = just(list), just(dict)


def maybe(shape: Shape) -> Shape:
    return lambda item, table: None if item is None else shape(item, table)


def many(shape: Shape) -> Shape:
    return lambda items, table: [shape(item, table) for item in _list(items, table)]


def keyed(shape: Shape) -> Shape:
    return lambda items, table: {k: shape(item, table) for k, item in _dict(items, table).items()}


def ref(section: str) -> Shape:
    return lambda id, table: table.require(section, id)


def record(**fields: Shape) -> Shape:
    def build(item: Any, table: Table) -> Record:
        built = Record()
        for name, shape in fields.items():
            try:
                setattr(built, name, shape(item[name], table))
            except TypeError as error:
                raise TypeError(f"in `{name}`, {error}") from None
        return built

    return build
