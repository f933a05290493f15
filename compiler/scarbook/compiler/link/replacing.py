"""Entries that give way when another pack has its own of the same name."""

from scarbook.compiler.link.sections import sharing_names
from scarbook.compiler.read.packs import Pack
from scarbook.table.names import fold, split_key


def replaced(pack: Pack, packs: list[Pack]) -> set[tuple[str, str]]:
    """The section and key of each of a pack's `replaceable` entries that is not needed."""
    replaceable = [split_key(item.raw) for item in pack.header.many("replaceable")]
    clashing: set[tuple[str, str]] = set()
    for section in {section for section, _ in replaceable}:
        taken = {name for other in packs if other is not pack for name, _ in _names(other, section)}
        clashing.update((section, key) for name, key in _names(pack, section) if name in taken)
    return clashing.intersection(replaceable)


def _names(pack: Pack, section: str) -> list[tuple[str, str]]:
    """Every id, name and alias that could clash with an entry of the section, and whose it is."""
    return [
        (fold(name), key)
        for rival in sharing_names(section)
        for key, node in pack.sections.get(rival, ())
        for name in (key, node.text("name") or key, *(item.raw for item in node.many("aliases")))
    ]
