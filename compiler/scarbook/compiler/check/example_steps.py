"""Reads each example's steps with the interpreter's own parser, without running them."""

import json
from collections.abc import Iterable

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Fix
from scarbook.compiler.lower import prose
from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.validate.layout import rejoin
from scarbook.runtime import Refusal, Reply
from scarbook.runtime.glossary import Glossary
from scarbook.runtime.parsing import Parser
from scarbook.runtime.reasons import json_datum
from scarbook.table.book import ExampleStep
from scarbook.table.conditions import Part
from scarbook.table.names import fold

_EXPECTED = (*Reply.__annotations__, "has", "lacks")
_NOT_SENT = ("expect", "note")
_ONLY_DETAILS = frozenset(("expect", "dice", "choices", "facts", "sheet", "who"))


class StepReader:
    def __init__(self, scope: Scope, glossary: Glossary, own: bool) -> None:
        self.scope, self.table, self.own = scope, glossary.table, own
        self.party: list[str] = []
        self.parser = Parser(glossary, self.party)

    def steps(self) -> tuple[ExampleStep, ...]:
        entry = self.scope.entry.node
        if "steps" in entry:
            rejoin(entry["steps"], _ONLY_DETAILS.issuperset, self.scope.context.problems)
        return tuple(map(self.step, entry.many("steps")))

    def step(self, node: Node) -> ExampleStep:
        step = {key: it.plain() for key, it in node.pairs().items() if key not in _NOT_SENT}
        if "dice" in node:
            step["dice"] = [item.value for item in node.many("dice")]
        if "choices" in node:
            step["choices"] = [item.raw for item in node.many("choices")]
        expect = {key: self.expected(key, child) for key, child in node.pairs("expect").items()}
        if "error" in expect or "needs" in expect:
            expect.setdefault("ok", False)
        try:
            step = json.loads(json.dumps(self.parser.parse(step)[1], default=json_datum))
        except Refusal as refusal:
            if expect.get("ok") is not False and not node.damaged:
                self.refuse(node, refusal)
        if "add" in step and expect.get("ok") is not False:
            self.party.append(str(step["add"]))
        if step.get("dismiss") in self.party and expect.get("ok") is not False:
            self.party.remove(step["dismiss"])
        note = prose.markdown(node.get("note"), self.scope)
        return ExampleStep(step=step, expect=expect, note=note)

    def expected(self, key: str, node: Node) -> object:
        if key not in _EXPECTED:
            message = f"A reply has no `{key}`."
            is_value = key in self.scope.library["values"]
            help = fixes.rewrite_pair(node, f"values: {{{key}: {node.raw}}}") if is_value else ""
            known = () if is_value else _EXPECTED
            self.scope.library.unknown(node.key.place, key, message, known, help, "unknown-key")
        elif key in ("has", "lacks"):
            return [self.named(item, "conditions") for item in node.many()]
        elif key in ("values", "slots") and node.pairs():
            return {self.named(child.key, key): child.plain() for child in node.pairs().values()}
        elif key == "conditions" and type(node.value) is list:
            return [self.instance(item) for item in node.many()]
        return node.plain()

    def instance(self, node: Node) -> object:
        """A reply gives a condition's id, and its stage and variant as numbers. Names will do."""
        if node.is_scalar:
            return {"id": self.named(node, "conditions")}
        expected, conditions = node.plain(), list(self.table.conditions.values())
        if "id" in node:
            id = expected["id"] = self.named(node["id"], "conditions")
            conditions = [self.table.conditions[id]] if id else []
        for key in ("stage", "variant"):
            if conditions and key in node and isinstance(node[key].value, str):
                lists = (each.stages if key == "stage" else each.variants for each in conditions)
                expected[key] = self.number_of(node[key], lists)
        return expected

    def number_of(self, node: Node, lists: Iterable[tuple[Part, ...]]) -> int | None:
        named = [(part.name, n) for parts in lists for n, part in enumerate(parts, 1) if part.name]
        numbers = {number for name, number in named if fold(name) == fold(node.raw)}
        if len(numbers) == 1:
            return numbers.pop()
        if not self.own:
            raise Refusal(node.raw)
        if numbers:
            message = f"More than one condition has a {node.key.raw} called `{node.raw}`."
            self.scope.error("ambiguous-name", node, message, "Add the condition's `id`.")
        else:
            message = f"There is no {node.key.raw} called `{node.raw}`."
            self.scope.library.unknown(node.place, node.raw, message, [name for name, _ in named])
        return None

    def named(self, node: Node, section: str) -> str:
        library = self.scope.library
        if not self.own and not library.find((section,), node.raw):
            raise Refusal(node.raw)
        return library.resolve(section, node) or ""

    def refuse(self, node: Node, refusal: Refusal) -> None:
        if not self.own:
            raise refusal
        for key in dict.fromkeys(refusal.path):
            node = node.pairs().get(str(key), node)
        message, _, guess = str(refusal).partition(" Did you mean ")
        names = message.split("`")[1::2]
        if any(fold(name) in self.scope.context.problems.excused for name in names):
            return
        at_key = names[:1] == [node.key.raw] and "must" not in message
        place = node.key.place if at_key else node.find(names[0]) if names else node.place
        help = Fix("Mend the step. If it should be refused, add `expect: {ok: false}`.")
        if guess and names:
            help = fixes.did_you_mean(place, names[0], guess.strip("`?"))
        unknown = guess or message.startswith(("There is no", "Nobody"))
        self.scope.error("unknown-name" if unknown else "bad-step", place, message, help)
