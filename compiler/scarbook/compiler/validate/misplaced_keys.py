"""Keys that do not belong where they are: misspelt, or indented too much or too little."""

import re

from scarbook.compiler.diagnostics import fixes, hints
from scarbook.compiler.diagnostics.problems import Fix, Problems, listed
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.validate.key_tree import (
    entry_of,
    keys_of,
    required_of,
    starts_action,
    words_of,
)
from scarbook.compiler.validate.schemas import Schema, bundle
from scarbook.table.names import fold


def report_unknown_keys(path: list[Node], schema: Schema, problems: Problems) -> bool:
    """Reports and removes them. Returns whether a key was renamed, which calls for another look."""
    node, known = path[-1], schema["properties"]
    patterns = schema.get("patternProperties", ())
    unknown = {
        key: child
        for key, child in node.pairs().items()
        if key not in known and not any(re.search(pattern, key) for pattern in patterns)
    }
    given: set[str] = set()
    renamed = False
    for key, child in unknown.items():
        guess = hints.meant_key(key.lstrip("-").partition(":")[0], known)
        twin = node.pairs().get(guess or "")
        fix = hints.key_cure(schema["title"], path, child) or _as_word(child, known)
        fix = fix or _further_in(child, unknown, node, known)
        is_slip = guess is not None and twin is None and (fix is None or len(unknown) == 1)
        if not is_slip:
            fix = fix or _elsewhere(child, path, known)
        if guess and (is_slip or fix is None):
            fix = fixes.did_you_mean(child.key.place, key, guess)
            if twin and twin.source is child.source:
                fix = Fix(f"If you mean `{guess}`, that is here already. Join the two.")
        else:
            guess = None
        fix = hints.punctuation_cure(child.key) or fix
        is_whole_effect = "affects" in known and len(unknown) == len(node.pairs()) == 1
        if child.many() and (is_whole_effect or ("effects" in known and fix is None)):
            problems.unknown_effects.append((child, node))
        if guess or fix is None or fix.help not in given:
            fix = fix or Fix(f"The keys here are {listed(known, 'and', 30)}.")
            message = f"`{key}` is not a key of {schema['title']}."
            problems.add("unknown-key", child.key.place, message, fix)
            given.add(fix.help)
        if guess and twin is None:
            child.damaged = renamed = True
            node.rename(key, guess)
        else:
            del node.pairs()[key]
            node.damaged = True
            problems.excused.update(map(fold, [key, *child.pairs()]))
    return renamed


def _as_word(child: Node, known: dict[str, Schema]) -> Fix | None:
    """For a word that belongs after a key, as in `disadvantage: true`."""
    word = child.key.raw
    for name, schema in known.items():
        if fold(word) in words_of(schema):
            if child.is_scalar and child.raw.lower() in ("", "true", "yes"):
                return fixes.rewrite_pair(child, f"{name}: {word}")
            return Fix(f"Write `{name}: {word}` as one of the keys.")
    return None


def _elsewhere(child: Node, path: list[Node], known: dict[str, Schema]) -> Fix | None:
    """Where the key should go, if it is a real one."""
    key, node, sections = child.key.raw, path[-1], bundle("pack")["properties"]
    inner = child.pairs().keys()
    if len(path) > 1 and key in sections:
        help = f"`{key}:` is a section: move it, and all under it, to the left."
        return _to_end_of(path[1], [child], 0, help) if key not in path[0] else Fix(help)
    if len(path) > 3 and key in keys_of(entry_of(path[1].key.raw)):
        return _further_out(child, path)
    if len(path) == 3 and inner and inner <= known.keys():
        help = f"If this is another entry, line it up with `{node.key.raw}`."
        return _to_end_of(node, [child], node.key.column - 1, help)
    if len(path) == 1 or node.key.raw == "changes":
        for name in sections:
            if inner and inner <= keys_of(entry_of(name)).keys():
                help = f"If this is an entry, indent it under `{name}:`."
                return _under(node, name, [child], help)
        return None
    if "do" in known and "do" not in node.pairs():
        return Fix("If this is an action, put it under `do:`, after a dash.")
    if node.key.raw == "pack" and child.is_scalar and "_" in key:
        return _under(node, "options", [child], "If this is an option, indent it under `options:`.")
    return None


def _further_in(
    child: Node, unknown: dict[str, Node], node: Node, known: dict[str, Schema]
) -> Fix | None:
    """For a key of something that is beside it, such as a condition's `recovery`."""
    homes: dict[str, list[Node]] = {}
    for name, schema in known.items():
        fitting = [key for key in unknown if key in keys_of(schema)]
        present = {*fitting, *node.pairs(name)}
        if "inflict" in keys_of(schema):
            is_whole = any(map(starts_action, present))
        else:
            is_list = name in node and type(node[name].value) is list
            is_whole = is_list or present >= required_of(schema)
        is_likely = name in node.pairs() or len(fitting) > 1 or name == "do"
        if child.key.raw in fitting and is_whole and is_likely:
            homes[name] = [unknown[key] for key in fitting]
    if not homes:
        return None
    # The likeliest takes the most keys, and is there already.
    home = max(homes, key=lambda name: (len(homes[name]), name in node.pairs()))
    help = f"This belongs under `{home}:`, indented by two more spaces."
    if home not in node.pairs():
        help += " Add that line above it."
    return _under(node, home, homes[home], help)


def _further_out(child: Node, path: list[Node]) -> Fix:
    """For a key of the entry, written inside one of its parts."""
    key, entry = child.key.raw, path[2]
    is_label = key in ("name", "description") and type(path[-2].value) is list
    if key in entry or is_label:
        return Fix(f"Only `{entry.key.raw}` itself has that key. Make this a comment, with `#`.")
    is_alone = len(path[-1].pairs()) == 1
    dash = ", without the dash" if is_alone and type(path[-2].value) is list else ""
    help = f"This belongs to `{entry.key.raw}` itself: move it to the left{dash}."
    if is_alone and len(path[3].many()) == 1:
        return Fix(f"{help} Delete `{path[3].key.raw}:`, which is then empty.")
    return _to_end_of(entry, [child], entry.column - 1, help)


def _under(owner: Node, key: str, children: list[Node], help: str) -> Fix:
    """Moves keys under one of their owner's, which is added if it is not there."""
    first = children[0].key
    home = owner.pairs().get(key)
    if home is None:
        return fixes.move(children, first.line, first.column + 1, help, heading=f"{key}:")
    if home.value is None:
        return _to_end_of(home, children, first.column + 1, help)
    last = home.many()[-1] if home.many() else home
    is_block = last.pairs() and not last.source.line(last.line)[last.column - 1 :].startswith("{")
    if not is_block or any(child.key.raw in last.pairs() for child in children):
        return Fix(help)
    return _to_end_of(home, children, last.column - 1, help)


def _to_end_of(node: Node, children: list[Node], indent: int, help: str) -> Fix:
    lines = fixes.lines_of(node)
    return fixes.move(children, lines.stop, indent, help) if lines else Fix(help)
