"""One pass over the table, to find what each entry does to the conditions of others."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from scarbook.check.walk import actions_of, eases, inner_actions, nested, parts_of, triggers_of
from scarbook.describe.markup import Data
from scarbook.lower.kinds import Tree


class Remedy(NamedTuple):
    """Something that ends or improves the conditions that it selects."""

    source: str
    select: list[Data]
    do: list[Data]
    trigger: Data | None = None
    tests: tuple[Tree, ...] = ()
    certain: bool = True  # passing the tests is enough


class Links:
    def __init__(self, table: Mapping[str, Any]) -> None:
        # By condition or tag, and then by how (`inflict`, `fill` or `hold`): the entries that give it.
        self.givers: dict[str, dict[str, dict[str, None]]] = {}
        self.remedies: list[Remedy] = []
        self.changed_vars: set[str] = set()
        for id, treatment in table["treatments"].items():
            self.remedies.append(
                Remedy("treatments." + id, treatment["treats"], treatment["success"])
            )
        for section in ("treatments", "events", "tables", "slots"):
            for id, entry in table[section].items():
                self._scan(f"{section}.{id}", actions_of(entry), None)
        for section in ("rules", "penalties", "tags", "conditions"):
            for id, entry in table[section].items():
                source = f"{section}.{id}"
                for trigger in triggers_of(entry):
                    if section == "tags" or trigger["tag"] is None:
                        self._scan(source, trigger["do"], trigger)
                for part in parts_of(entry) if section == "conditions" else ():
                    for hold in part["holds"]:
                        self._give("conditions." + hold["condition"], "hold", source)

    def _give(self, key: str, how: str, source: str) -> None:
        if key != source:
            self.givers.setdefault(key, {}).setdefault(how, {})[source] = None

    def _scan(self, source: str, actions: list[Data], trigger: Data | None) -> None:
        for action in nested(actions):
            if action["op"] in ("inflict", "fill"):
                for key in _possible(action["condition"]):
                    self._give(key, action["op"], source)
                self.changed_vars.update(action.get("vars", ()))
            elif action["op"] == "set" and action["kind"] == "var":
                self.changed_vars.add(action["name"])
        start = Remedy(source, [], [], trigger, (trigger["when"],) if trigger else ())
        self.remedies += _remedies(actions, start)


def _possible(tree: Tree) -> list[str]:
    """The conditions that a formula names, and the tags that it asks for one that fits."""
    match tree:
        case str():
            return ["conditions." + tree]
        case ["fitting", tag]:
            return ["tags." + tag]
        case ["if", _, first, second] | ["else", first, second]:
            return _possible(first) + _possible(second)
    return []


def _remedies(actions: list[Data], way: Remedy) -> Iterator[Remedy]:
    if any(test is False for test in way.tests):
        return
    for action in actions:
        if action["op"] == "each" and eases(action["do"]):
            certain = way.certain and action["pick"] == "all"
            yield way._replace(select=action["select"], do=action["do"], certain=certain)
        elif action["op"] == "if":
            test = action["test"]
            first = list(_remedies(action["then"], way._replace(tests=(*way.tests, test))))
            yield from first
            # Of a ladder of cures, each rung is told by its own test alone.
            rest = (
                way._replace(certain=False)
                if first
                else way._replace(tests=(*way.tests, ["not", test]))
            )
            if test is not True:
                yield from _remedies(action["otherwise"], rest if test is not False else way)
        else:
            trigger = None if action["op"] == "as" else way.trigger
            yield from _remedies(
                inner_actions(action), way._replace(trigger=trigger, certain=False)
            )
