"""Says what is wrong with a file's shape, and takes those parts out so that checking can go on."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import cast

from jsonschema import Draft202012Validator, ValidationError

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.hints import meant_key
from scarbook.compiler.diagnostics.problems import MAX_PROBLEMS, Problems, listed
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.validate.key_tree import action_keys
from scarbook.compiler.validate.layout import straighten
from scarbook.compiler.validate.mismatches import report_mismatch
from scarbook.compiler.validate.misplaced_keys import report_unknown_keys
from scarbook.compiler.validate.schemas import Schema, bundle, quick_validator
from scarbook.table.names import fold
from scarbook.table.nodes import Json
from scarbook.table.words import capitalised

_ROUNDS = 8


def mend(root: Node, problems: Problems) -> None:
    straighten(root, problems)
    thorough = Draft202012Validator(bundle("pack"))
    # The slow validator sees only the entries at fault. Mending a key may bring more to light.
    for _ in range(_ROUNDS):
        causes = _causes(thorough.iter_errors(_faulty_part(root)))
        errors = list(islice(causes, 2 * MAX_PROBLEMS))
        errors.sort(key=lambda error: error.validator != "additionalProperties")
        paths = [(error, _nodes(root, error.absolute_path)) for error in errors]
        renamed = [_report(error, path, problems) for error, path in paths]
        if not any(renamed):
            return


def _faulty_part(root: Node) -> Json:
    data, is_valid = root.plain(), quick_validator().is_valid
    for name, entries in data.items() if type(data) is dict else ():
        if name not in ("pack", "changes") and type(entries) is dict:
            data[name] = {k: v for k, v in entries.items() if not is_valid({name: {k: v}})}
    return data


def _causes(errors: Iterable[ValidationError]) -> Iterator[ValidationError]:
    """Where several shapes are allowed, follows the one that the writer evidently meant."""
    for error in errors:
        branches: dict[str | int, list[ValidationError]] = {}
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


def _nodes(root: Node, path: Iterable[str | int]) -> list[Node]:
    nodes = [root]
    for step in path:
        owner = nodes[-1]
        nodes.append(owner.many()[step] if isinstance(step, int) else owner.pairs()[step])
    return nodes


def _report(error: ValidationError, path: list[Node], problems: Problems) -> bool:
    """Reports one error. Returns whether a key was renamed, which calls for another look."""
    node, schema = path[-1], cast(Schema, error.schema)
    if error.validator == "additionalProperties":
        return report_unknown_keys(path, schema, problems)
    if error.validator == "required":
        missing = [key for key in schema["required"] if key not in node.pairs()]
        if missing and not node.damaged:
            about = schema["properties"][missing[0]]["description"]
            message = f"{capitalised(schema['title'])} needs {listed(missing, 'and')}."
            problems.add("missing-key", node.place, message, f"Add `{missing[0]}:`. {about}")
        node.damaged = True
        return False
    if _rename_branch(error, path, problems):
        return True
    # A key is often left empty because what belongs under it strayed, and that is reported.
    if not node.damaged and not (node.value is None and path[-2:][0].damaged):
        report_mismatch(path, schema, problems)
    _take_out(path, problems)
    return False


def _rename_branch(error: ValidationError, path: list[Node], problems: Problems) -> bool:
    """An action may have any key, for an event's fields, so a slip such as `fail` shows up here."""
    place = len(path) - 1 if path[-1].label else len(path) - 2
    is_under_free_key = "additionalProperties" in list(error.absolute_schema_path)[-3:]
    if place < 4 or not path[-1].pairs() or not is_under_free_key:
        return False
    owner, child, key = path[place - 1], path[place], path[place].key.raw
    guess = meant_key(key, action_keys())
    if guess is None or guess == key:
        return False
    if key in owner.pairs() and guess not in owner.pairs():
        fix = fixes.did_you_mean(child.key.place, key, guess)
        problems.add("unknown-key", child.key.place, f"`{key}` is not a key of an action.", fix)
        owner.rename(key, guess)
    return owner.pairs().get(guess) is child


def _take_out(path: list[Node], problems: Problems) -> None:
    """Removes the last node. An entry stays declared, so that its name is still known."""
    *above, node = path
    if len(above) == 1 and above[0].pairs().get("pack") is not node:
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
        parent.value = {key: child for key, child in parent.pairs().items() if child is not node}
        problems.excused.add(fold(node.key.raw))
