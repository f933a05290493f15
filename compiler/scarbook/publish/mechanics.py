"""An entry's lines of mechanics, arranged for a stat block."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from scarbook.publish.words import capitalised

Data = dict[str, Any]
_LABELS = {
    "cause": "Cause",
    "effect": "Effect",
    "trigger": "Effect",
    "rule": "Effect",
    "note": "Effect",
    "end": "Ends",
    "treatment": "Care",
}
FEWEST_ALIKE = 3
# By kind: the opening words that a line's label makes needless, and what stands in their place.
_ECHOES = {
    "cause": {"Caused by ": "", "Gained ": ""},
    "end": {"Ends ": "", "Lasts ": "after "},
}


class Line(NamedTuple):
    kind: str
    spans: list[Any]
    items: list[Line]


class Step(NamedTuple):
    """A stage or a variant."""

    name: str
    description: str
    lines: list[Line]


class Block(NamedTuple):
    lines: list[Line]
    stages: list[Step]
    variants: list[Step]

    @property
    def every_line(self) -> list[Line]:
        return [*self.lines, *(line for step in self.stages + self.variants for line in step.lines)]

    @property
    def has_stages(self) -> bool:
        """False if they are only a count."""
        return any(any(step) for step in self.stages)

    @property
    def treatments(self) -> list[Data]:
        spans = (span for line in self.every_line for span in line.spans if type(span) is dict)
        return list(
            {span["id"]: span for span in spans if span["section"] == "treatments"}.values()
        )

    def sifted(self, other: Block, alike: bool, but: str = "") -> Block:
        """The lines that the other block has in the same place, or else the rest.

        Lines of the kind `but` stay either way.
        """

        def sift(lines: list[Line], others: list[Line]) -> list[Line]:
            return [line for line in lines if line.kind == but or (line in others) == alike]

        theirs = dict(enumerate(step.lines for step in other.stages))
        stages = [
            step._replace(lines=sift(step.lines, theirs.get(place, [])))
            for place, step in enumerate(self.stages)
        ]
        return Block(sift(self.lines, other.lines), stages, [] if alike else self.variants)


NOTHING = Block([], [], [])


def nested(mechanics: list[Data]) -> list[Line]:
    open_lists: list[list[Line]] = [[]]
    for line in mechanics:
        del open_lists[line["depth"] + 1 :]
        open_lists[-1].append(Line(line["kind"], line["spans"], []))
        open_lists.append(open_lists[-1][-1].items)
    return open_lists[0]


def block(entry: Mapping[str, Any]) -> Block:
    def steps(key: str) -> list[Step]:
        return [
            Step(part["name"] or "", part["description"], nested(part["mechanics"]))
            for part in entry.get(key, ())
        ]

    return Block(nested(entry["mechanics"]), steps("stages"), steps("variants"))


def shared(tag: Data, conditions: list[Data]) -> Block:
    """What every condition of a kind says, so that it need be printed only once."""
    if len(conditions) < FEWEST_ALIKE:
        return NOTHING
    common = block(conditions[0])._replace(variants=[])
    for condition in conditions[1:]:
        common = common.sifted(block(condition), alike=True)
    stages = zip(block(tag).stages, common.stages, strict=False)
    common = common._replace(stages=[own._replace(lines=step.lines) for own, step in stages])
    return common if common.every_line else NOTHING


def labelled(lines: list[Line]) -> dict[str, list[Line]]:
    groups: dict[str, list[Line]] = {label: [] for label in _LABELS.values()}
    for line in lines:
        groups[_LABELS[line.kind]].append(under_label(line))
    return {label: group for label, group in groups.items() if group}


def under_label(line: Line) -> Line:
    """`Ends at dawn` as `At dawn`."""
    first, *rest = line.spans
    for echo, instead in _ECHOES.get(line.kind, {}).items():
        if type(first) is str and first.startswith(echo):
            if words := instead + first.removeprefix(echo):
                return line._replace(spans=[capitalised(words), *rest])
            named, *rest = rest
            return line._replace(spans=[named | {"text": capitalised(named["text"])}, *rest])
    return line


def by_cause(conditions: list[Data]) -> list[Data]:
    """In a fight, the cause is known and the name is what is looked for."""

    def cause(condition: Data) -> list[str]:
        lines = (line for line in condition["mechanics"] if line["kind"] == "cause")
        return [s if isinstance(s, str) else s["text"] for line in lines for s in line["spans"]]

    return sorted(conditions, key=cause)
