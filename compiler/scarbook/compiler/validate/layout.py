"""Slips of layout that would each set off a run of errors. Each is reported once, and undone."""

from collections.abc import Callable, Collection
from itertools import takewhile

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Problems
from scarbook.compiler.read import spelling
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.validate.key_tree import entry_of, keys_of

# The keys of which each item of a list must have one. An item with none continues the one before.
_LEADING = {
    "effects": ("affects",),
    "triggers": ("event", "roll", "every", "after", "at"),
    "rows": ("range", "from"),
}
_OWNERS = {"effects": "conditions", "triggers": "conditions", "rows": "tables"}


def straighten(root: Node, problems: Problems) -> None:
    for section, entries in root.pairs().items():
        _nest_keys(entries, keys_of(entry_of(section)), problems)
    waiting = [root]
    while waiting:
        node = waiting.pop()
        for key, child in node.pairs().items():
            if key in ("rows", "stages") and _numbered(key, child, problems):
                node.damaged = True
            elif key in _LEADING:
                rejoin(child, _later_keys(key).issuperset, problems)
        waiting += node.children()


def _later_keys(list_key: str) -> set[str]:
    """The keys that an item of this list may have beside its leading one."""
    item = keys_of(entry_of(_OWNERS[list_key]))[list_key]
    return keys_of(item).keys() - _LEADING[list_key]


def _nest_keys(entries: Node, keys: Collection[str], problems: Problems) -> None:
    """An entry's keys, written level with its id."""
    owner = None
    pairs = list(entries.pairs().items())
    for place, (id, node) in enumerate(pairs):
        if owner is None or id not in keys:
            owner = node if node.value is None else None
            continue
        if owner.value is None:
            owner.value = {}
            message = f"`{id}` is level with `{owner.key.raw}`, so it reads as another entry."
            help = f"Indent the keys of `{owner.key.raw}` by two more spaces."
            level = takewhile(lambda pair: pair[0] in keys, pairs[place:])
            fix = fixes.move([own for _, own in level], node.key.line, node.key.column + 1, help)
            problems.add("yaml-layout", node.key.place, message, fix)
        owner.pairs()[id] = entries.pairs().pop(id)


def rejoin(items: Node, continues: Callable[[dict[str, Node]], object], problems: Problems) -> None:
    """A dash in the middle of one item, which makes two of it."""
    if type(items.value) is not list:
        return
    kept: list[Node] = []
    for item in items.value:
        before, pairs = kept[-1].pairs() if kept else {}, item.pairs()
        if before and pairs and continues(pairs) and before.keys().isdisjoint(pairs):
            key = next(iter(pairs.values())).key
            message = f"This dash starts a new item, but `{key.raw}` belongs to the one above."
            dash = key.place._replace(column=1, width=key.column - 1)
            help = "Put a space in place of the dash."
            if key.column == item.column:
                problems.add("yaml-layout", key.place, message, fixes.replace(dash, "-", " ", help))
            else:
                problems.add("yaml-layout", key.place, message, "Move it into those braces.")
            before.update(pairs)
        else:
            kept.append(item)
    items.value = kept


def _numbered(key: str, node: Node, problems: Problems) -> bool:
    """Rows or stages written as `1-3: text`, and rows written as bare text."""
    items = node.many()
    ranged = items and all(item.pairs() and all(map(spelling.span, item.pairs())) for item in items)
    if not ranged and not (key == "rows" and items and all(item.is_scalar for item in items)):
        return False
    help = "Write each as `- {range: 1-3, text: What happens.}`."
    if key == "stages":
        help = "Leave out the numbers, and start each stage with a dash."
    problems.add("wrong-kind", node.key.place, f"These {key} are not laid out as {key} are.", help)
    node.value, node.damaged = [], True
    return True
