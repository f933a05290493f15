"""Says what is wrong with a file's shape, and takes those parts out so that checking can go on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import jsonschema_rs

from scarbook.diagnostics.problems import Problems, listed
from scarbook.read.nodes import Node
from scarbook.runtime.names import closest, fold
from scarbook.validate.schemas import bundle

_ROUNDS = 8
_FOUND = {dict: "keys and values", list: "a list", bool: "a yes/no", str: "text"}


@cache
def _quick() -> Any:
    return jsonschema_rs.Draft202012Validator(bundle("pack"))


@cache
def _thorough() -> Any:
    from jsonschema import Draft202012Validator

    return Draft202012Validator(bundle("pack"))


def validate(root: Node, problems: Problems) -> None:
    if _quick().is_valid(root.plain()):
        return
    # The slow validator sees only the entries at fault. Mending a key may bring more to light.
    for _ in range(_ROUNDS):
        errors = list(_causes(_thorough().iter_errors(_faulty_part(root))))
        errors.sort(key=lambda error: error.validator != "additionalProperties")
        paths = [(error, _nodes(root, error.absolute_path)) for error in errors]
        if not any([_mend(error, path, problems) for error, path in paths]):  # noqa: C419
            return


def _faulty_part(root: Node) -> Any:
    data = root.plain()
    for name, entries in data.items() if type(data) is dict else ():
        if name not in ("pack", "changes") and type(entries) is dict:
            data[name] = {k: v for k, v in entries.items() if not _quick().is_valid({name: {k: v}})}
    return data


def _causes(errors: Iterable[Any]) -> Iterator[Any]:
    """Where several shapes are allowed, follows the one that the writer evidently meant."""
    for error in errors:
        branches: dict[int, list[Any]] = {}
        for inner in error.context if type(error.instance) in (dict, list) else ():
            branches.setdefault(inner.relative_schema_path[0], []).append(inner)
        followed = (list(_causes(branch)) for branch in branches.values())
        here = error.absolute_path
        meant = (
            causes
            for causes in followed
            if not any(c.validator in ("type", "anyOf") and c.absolute_path == here for c in causes)
        )
        yield from next(meant, [error])


def _nodes(root: Node, path: Iterable[Any]) -> list[Node]:
    nodes = [root]
    for step in path:
        nodes.append(nodes[-1].value[step])
    return nodes


def _mend(error: Any, path: list[Node], problems: Problems) -> bool:
    """Reports one error. Returns whether a key was renamed, which calls for another look."""
    node = path[-1]
    if error.validator == "additionalProperties":
        known = error.schema["properties"]
        strays = [key for key in node.value if key not in known]
        return any([_unknown_key(node, key, error.schema, problems) for key in strays])  # noqa: C419
    if error.validator == "required":
        missing = [key for key in error.validator_value if key not in node.value]
        if missing and not node.damaged:
            about = error.schema["properties"][missing[0]]["description"]
            title = error.schema["title"]
            message = f"{title[0].upper()}{title[1:]} needs {listed(missing, 'and')}."
            problems.add("missing-key", node.place, message, f"Add `{missing[0]}:`. {about}")
        node.damaged = True
        return False
    if not node.damaged:
        _wrong_kind(error, path, problems)
    _take_out(path, problems)
    return False


def _unknown_key(node: Node, key: str, schema: dict[str, Any], problems: Problems) -> bool:
    known, child = schema["properties"], node.value[key]
    guess = closest(key, known)
    help = f"Did you mean `{guess}`?" if guess else f"The keys here are {listed(known, 'and', 30)}."
    owner = "a pack's file" if "pack" in known else schema["title"]
    problems.add("unknown-key", child.key.place, f"`{key}` is not a key of {owner}.", help)
    renamed = guess is not None and guess not in node.value
    if renamed:
        child.damaged = True
        node.value = {guess if name == key else name: item for name, item in node.value.items()}
    else:
        del node.value[key]
        node.damaged = True
        problems.excused.update(map(fold, [key, *child.pairs()]))
    return renamed


def _wrong_kind(error: Any, path: list[Node], problems: Problems) -> None:
    node, wanted = path[-1], error.schema.get("title", "something else")
    label = next((f"`{n.key.raw}`" for n in reversed(path) if n.key is not n), "A file")
    typed = node.source.line(node.line)[node.column - 1 :]
    place = node.place._replace(line=node.line, column=node.column) if typed else node.place
    wants_text = "text" in wanted or "formula" in wanted
    words = [word for branch in _branches(error.schema) for word in branch.get("enum", ())]
    code, help = "wrong-kind", error.schema.get("description", f"Write {wanted} here.")
    if wants_text and typed.startswith(("[[", "{")) and not (typed[0] == "{" and ": " in typed):
        sign = "[[" if typed[0] == "[" else "{"
        code, message = "yaml-bracket", f"Text cannot start with `{sign}` unless it is in quotes."
        help = "Put the text in double quotes."
    elif "text" in wanted and type(node.value) is dict and len(node.value) == 1:
        code, message = "yaml-colon", "The colon in this text makes it look like a key."
        help = "Put the text in double quotes."
    elif node.value is None:
        place, message = node.place, f"{label} is left empty. It needs {wanted}."
        if typed.lstrip().startswith("#"):
            help = "A `#` starts a comment, unless it is inside quotes."
    elif words and node.is_scalar:
        code, message = "unknown-name", f"{label} cannot be `{node.raw}`."
        guess = closest(node.raw, words)
        help = f"Did you mean `{guess}`?" if guess else f"Write {listed(words)}."
    else:
        found = f"`{node.raw:.60}`" if node.is_scalar else _FOUND[type(node.value)]
        message = f"{label} needs {wanted}, not {found}."
        if wanted.startswith(("entries", "edits")) and type(node.value) is list:
            help = "Leave out the dashes: write each entry's id as a key, with its keys below it."
        elif node.is_scalar and _lacks_space(node.raw):
            help = "A key needs a space after its colon."
    problems.add(code, place, message, help)


def _lacks_space(text: str) -> bool:
    key, colon, rest = text.partition(":")
    return bool(colon and key.isidentifier() and rest[:1].strip())


def _branches(schema: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield schema
    for branch in schema.get("anyOf", ()):
        yield from _branches(branch)


def _take_out(path: list[Node], problems: Problems) -> None:
    """Removes the last node. An entry stays declared, so that its name is still known."""
    *above, node = path
    if len(above) == 1 and above[0].value.get("pack") is not node:
        for item in node.many():
            names = [*item.pairs(), item.text("id") or "", item.text("name") or ""]
            problems.excused.update(map(fold, names))
    if len(above) <= 2 and not (above[1:] and above[1].key.raw == "pack"):
        node.value, node.raw, node.damaged = {}, "", True
        return
    parent = above[-1]
    parent.damaged = True
    if type(parent.value) is list:
        parent.value = [child for child in parent.value if child is not node]
        above[-2].damaged = True
    else:
        parent.value = {key: child for key, child in parent.value.items() if child is not node}
        problems.excused.add(fold(node.key.raw))
