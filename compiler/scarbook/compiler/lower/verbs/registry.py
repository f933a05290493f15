"""The verbs that an action can start with, and the keys that go with each."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.read.nodes import Node
from scarbook.table.actions import Action

Lowering = Callable[[Node, Scope], Action]


class Key(NamedTuple):
    name: str
    takes: str  # one of the `$defs` of schemas/pack/common.json
    about: str  # the editor's help
    needed: bool = False


class Verb:
    def __init__(
        self,
        lower: Lowering,
        key: Key,
        companions: tuple[Key, ...],
        bare: bool,
        further: re.Pattern[str] | None = None,
    ) -> None:
        self.lower, self.key, self.companions = lower, key, companions
        self.bare = bare  # it may be written as one word
        self.further = further  # other keys that it takes, each with actions
        self.keys = [each.name for each in (key, *companions)]
        self.needed = [each.name for each in companions if each.needed]
        if not bare:
            self.needed.append(key.name)

    def takes(self, keys: Iterable[str]) -> bool:
        others = set(keys).difference(self.keys)
        return not others or (self.further is not None and all(map(self.further.match, others)))


VERBS: dict[str, Verb] = {}
# No event may have one of these names. With any other verb's name, the event is meant.
RESERVED = frozenset((
    "inflict", "remove", "each", "end", "worsen", "improve", "set", "change", "let", "check",
    "if", "repeat", "as", "table", "tell", "refuse", "choose", "fill", "draw", "empty",
))  # fmt: skip


def verb(
    key: Key, *companions: Key, bare: bool = False, further: re.Pattern[str] | None = None
) -> Callable[[Lowering], Lowering]:
    def register(lower: Lowering) -> Lowering:
        VERBS[key.name] = Verb(lower, key, companions, bare, further)
        return lower

    return register


def first_of(node: Node) -> tuple[str, Node]:
    """An action's verb, and what follows it."""
    return next(iter(node.pairs().items()))
