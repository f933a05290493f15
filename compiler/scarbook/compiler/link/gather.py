"""Declares the packs' entries in order, and applies each pack's `changes`."""

from scarbook.compiler.diagnostics.problems import Problems
from scarbook.compiler.link.library import Declaration, Library, article
from scarbook.compiler.link.replacing import replaced
from scarbook.compiler.link.sections import SHORT_FORMS, make_id, sharing_names
from scarbook.compiler.read import limits
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.read.packs import Pack
from scarbook.compiler.validate import validate
from scarbook.compiler.validate.key_tree import refuses
from scarbook.table.names import fold
from scarbook.table.root import SECTIONS


def gather(packs: list[Pack], problems: Problems) -> Library:
    library = Library(packs, problems)
    for pack in packs:
        left_out = replaced(pack, packs)
        for root in pack.roots:
            _declare(library, pack, root, left_out)
        library.forget_spellings()
        for section, key in sorted(left_out):
            changes = pack.header.pairs("if_replaced").get(f"{section}.{key}")
            for changed, patches in changes.pairs().items() if changes else ():
                for name, patch in patches.pairs().items():
                    if (changed, name) not in left_out:
                        _change(library, changed, patch)
        for section, patches in pack.sections.get("changes", ()):
            for patch in patches.pairs().values():
                _change(library, section, patch)
        if pack is not packs[-1]:
            library.remember(pack)
    _check_aliases(library)
    return library


def _declare(library: Library, pack: Pack, root: Node, left_out: set[tuple[str, str]]) -> None:
    for section, entries in root.pairs().items():
        rivals = [library[rival] for rival in sharing_names(section) if rival in SECTIONS]
        for key, node in entries.pairs().items() if section in SECTIONS else ():
            if (section, key) in left_out:
                continue
            id = make_id(node.key, section, library.problems)
            if twins := [rival[id] for rival in rivals if id in rival]:
                twin = twins[0]
                first = twin.place()
                help = "Give one of them another id."
                if twin.pack is not pack and twin.section == section:
                    help = f"To alter that one, move this under `changes:` and `{section}:`."
                if section == "options":
                    help = "To set it, write this under `options:` inside `pack:`."
                message = f"There is already {article(SECTIONS[twin.section])} `{id}`, at {first}."
                if not node.damaged:
                    library.problems.add("duplicate-id", node.key.place, message, help, first)
            elif len(library[section]) < limits.ENTRIES:
                library[section][id] = Declaration(section, id, pack, _long_form(section, node))
            else:
                message = f"There are more than {limits.ENTRIES:,} {section}."
                library.problems.stop(entries.place, message, "Use fewer.")


def _change(library: Library, section: str, patch: Node) -> None:
    if patch.value is None and library.was_dropped((section,), patch.key.raw):
        return
    id = library.resolve(section, patch.key)
    if id is None:
        return
    entry = library[section][id]
    if patch.value is None and not patch.raw:
        help = "Write the keys to change below it, or `null` to drop it."
        library.problems.add("missing-key", patch.place, f"This changes nothing in `{id}`.", help)
    elif patch.value is None:
        library.drop(entry, patch)
    else:
        library.originals.setdefault(entry, entry.node)
        merged = _merge(entry.node, _long_form(section, patch), (section, id))
        if not library.is_trusted:
            validate(patch.holding({section: patch.holding({id: merged})}), library.problems)
        entry.node = merged
    if "name" in patch.pairs() or "aliases" in patch.pairs():
        library.forget_spellings()


def _check_aliases(library: Library) -> None:
    order = library.packs.index
    for entries in library.sections.values():
        taken: dict[str, Node] = {}
        for entry in entries.values():
            for alias in entry.node.many("aliases"):
                name = fold(alias.raw)
                owner = entries.get(name) or entries.get(name.replace("-", "_"))
                first = owner.node.key if owner not in (None, entry) and owner else taken.get(name)
                if first and owner and order(owner.pack) > order(library.author(alias)):
                    message = f"`{owner.id}` is already another name for {entry.name}."
                    help = f"Choose another id. To alter that entry, put `{entry.id}` in `changes`."
                    library.problems.add("duplicate-id", first.place, message, help, alias.place)
                elif first:
                    message = f"`{alias.raw}` already names another entry, at {first.place}."
                    help = "Choose another alias."
                    library.problems.add("duplicate-id", alias.place, message, help, first.place)
                taken[name] = alias


def _long_form(section: str, node: Node) -> Node:
    if section == "events" and type(node.value) is str:
        return node.holding({"wording": node.holding({"when": node})})
    if section in SHORT_FORMS and node.value is not None and type(node.value) is not dict:
        return node.holding({SHORT_FORMS[section]: node})
    return node


def _merge(target: Node | None, patch: Node, path: tuple[str, ...]) -> Node:
    """JSON Merge Patch (RFC 7396), keeping each part's place."""
    if type(patch.value) is not dict:
        return patch
    pairs = dict(target.pairs()) if target else {}
    for key, child in patch.value.items():
        if child.value is not None:
            pairs[key] = _merge(pairs.get(key), child, (*path, key))
        elif key in pairs:
            del pairs[key]
        elif refuses(path, key):
            pairs[key] = child  # so that a misspelt key is reported
    merged = patch.holding(pairs)
    merged.damaged = patch.damaged or bool(target and target.damaged)
    return merged
