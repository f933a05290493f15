"""A key that holds the wrong kind of thing."""

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.hints import punctuation_cure
from scarbook.compiler.diagnostics.problems import Fix, Problems, listed
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.validate.key_tree import example_of, forms, keys_of, words_of
from scarbook.compiler.validate.schemas import Schema
from scarbook.table.names import closest

_FOUND: dict[type, str] = {dict: "keys and values", list: "a list"}


def report_mismatch(path: list[Node], schema: Schema, problems: Problems) -> None:
    node = path[-1]
    wanted = next((form["title"] for form in forms(schema) if "title" in form), "something else")
    label = next((f"`{n.key.raw}`" for n in reversed(path) if n.label), "A file")
    if len(path) == 1 or node.key.raw == "pack":
        wanted = "sections, such as `conditions:`" if len(path) == 1 else "keys, such as `id:`"
    typed = node.source.line(node.line)[node.column - 1 :]
    place = node.place._replace(line=node.line, column=node.column) if typed else node.place
    words = words_of(schema)
    is_braced_text = typed.startswith("[[") or (typed.startswith("{") and ": " not in typed)
    code, help = "wrong-kind", _help(path, schema)
    if is_braced_text and ("text" in wanted or "formula" in wanted):
        sign = "[[" if typed[0] == "[" else "{"
        code, message = "yaml-bracket", f"Text cannot start with `{sign}` unless it is in quotes."
        help = fixes.quote(node)
    elif "text" in wanted and len(node.pairs()) == 1:
        code, message = "yaml-colon", "The colon in this text makes it look like a key."
        help = fixes.quote(node)
    elif node.value is None:
        place, message = node.place, f"{label} is left empty. It needs {wanted}."
        if cure := punctuation_cure(node.key):
            help = cure
        elif typed.lstrip().startswith("#"):
            help = "A `#` starts a comment, unless it is inside quotes."
    elif words and node.is_scalar:
        code, message = "unknown-name", f"{label} cannot be `{node.raw}`."
        guess = closest(node.raw, words)
        help = fixes.did_you_mean(place, node.raw, guess) if guess else f"Use {listed(words)}."
    else:
        found = f"`{node.raw:.60}`" if node.is_scalar else _FOUND[type(node.value)]
        message = f"{label} needs {wanted}, not {found}."
    problems.add(code, place, message, help)


def _help(path: list[Node], schema: Schema) -> str | Fix:
    node = path[-1]
    section = path[1].key.raw if len(path) > 1 else ""
    if len(path) == 2 and section != "pack" and type(node.value) is list:
        return "Leave out the dashes: write each entry's id as a key, with its keys below it."
    if len(path) == 3 and section != "pack" and node.is_scalar:
        return "Put its keys on the lines below, indented. Words about it go under `description:`."
    if cure := punctuation_cure(node):
        return cure
    if type(node.value) is list and all(item.is_scalar for item in node.value):
        items = [item.raw for item in node.value]
        if len(items) == 1 and not keys_of(schema):
            return fixes.rewrite(node, items[0], f"Write just `{items[0]}`, which is not a list.")
        if len(items) == 2 and any("range" in form.get("title", "") for form in forms(schema)):
            return fixes.rewrite(node, " to ".join(items))
    if example := example_of(schema):
        return f"For example: `{example}`."
    if type(node.value) is list:
        return "Give just one. For several, write the whole thing once for each."
    return str(schema.get("description", f"Write {schema.get('title', 'something else')} here."))
