"""Finds the bundled pack that has a name, for a pack that forgot to extend it."""

from collections.abc import Collection
from functools import cache

from scarbook.compiler.diagnostics.problems import Problems
from scarbook.compiler.read.packs import Pack, bundled, load
from scarbook.compiler.validate import validate
from scarbook.table.names import fold


def supplier_of(
    name: str, sections: Collection[str], in_use: list[str]
) -> tuple[str, set[str]] | None:
    """The pack's id, and every name that extending it would bring."""
    for id in bundled():
        packs = [] if id in in_use else _declared(id)
        if packs and any(fold(name) in packs[-1].get(section, ()) for section in sections):
            return id, {each for pack in packs for names in pack.values() for each in names}
    return None


@cache
def _declared(id: str) -> list[dict[str, set[str]]]:
    """The names in each pack that it extends, and last in itself, by section."""
    return [_names_in(pack) for pack in load([bundled()[id]], Problems(), validate)]


def _names_in(pack: Pack) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {"members": set()}
    for section, entries in pack.sections.items():
        for key, entry in entries:
            names.setdefault(section, set()).update([fold(key), fold(key + "s")])
            names["members"].update(map(fold, entry.pairs("fields")))
    return names
