"""Conditions are set out by kind: under the first of their tags."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from scarbook.publish.contents.blocks import FEWEST_ALIKE, NOTHING, Block, block, in_common
from scarbook.publish.display import unaccented
from scarbook.publish.links import anchor
from scarbook.runtime import Ruleset
from scarbook.table.conditions import Condition, Tag
from scarbook.table.queries import Branch, line_text
from scarbook.table.root import RulesTable

_MOST_COLUMNS, _MOST_FOOTNOTES = 4, 9
_SHORT = 50  # letters


@dataclass(frozen=True, eq=False)
class ConditionGroup:
    tag: Tag | None  # none for the conditions that have no tag
    name: str
    members: list[Condition]  # perhaps without their English
    rules: Ruleset

    @cached_property
    def conditions(self) -> list[Condition]:
        return [self.rules.condition(member.id) for member in self.members]

    @property
    def anchor(self) -> str:
        return anchor("tags", self.tag.id) if self.tag else "other-conditions"

    @cached_property
    def shared(self) -> Block:
        return in_common(self.tag, self.conditions) if self.tag else NOTHING

    @property
    def has_stage_columns(self) -> bool:
        return self.tag is not None and 0 < len(self.tag.stages) <= _MOST_COLUMNS

    def own(self, condition: Condition) -> Block:
        """A condition's mechanics, less those that its whole kind shares."""
        whole = block(condition)
        return whole if self.shared is NOTHING else whole.sifted(self.shared, alike=False)

    @cached_property
    def footnotes(self) -> dict[str, int]:
        """The long lines that many of its conditions have, or that would swell a narrow column."""
        fewest = 1 if self.has_stage_columns else FEWEST_ALIKE
        lines = (line for condition in self.conditions for line in self.own(condition).lines)
        counts = Counter(map(_as_footnote, lines))
        common = (text for text, count in counts.most_common() if text and count >= fewest)
        return dict(zip(common, range(1, _MOST_FOOTNOTES + 1), strict=False))

    def in_brief(self, condition: Condition) -> tuple[Block, list[int]]:
        """Its own mechanics less the footnotes, and the numbers of those."""
        own = self.own(condition)
        numbers = [self.footnotes.get(_as_footnote(branch), 0) for branch in own.lines]
        rest = [branch for branch, number in zip(own.lines, numbers, strict=True) if not number]
        return own._replace(lines=rest), sorted(filter(None, numbers))

    def by_cause(self) -> list[Condition]:
        """In a fight, the cause is known and the name is what is looked for."""

        def cause(condition: Condition) -> list[str]:
            return [line_text(line) for line in condition.mechanics if line.kind == "cause"]

        return sorted(self.conditions, key=cause)


def _as_footnote(branch: Branch) -> str:
    """Nothing, unless it is a long line that can be read apart from the others."""
    if branch.items or branch.line.kind not in ("stacking", "end"):
        return ""
    text = line_text(branch.line)
    return text if len(text) > _SHORT else ""


def kinds_in(rules: Ruleset) -> list[ConditionGroup]:
    table = rules.printable
    members: dict[str | None, list[Condition]] = {id: [] for id in (*table.tags, None)}
    shown = (condition for condition in table.conditions.values() if not condition.hidden)
    for condition in sorted(shown, key=lambda it: unaccented(it.name)):
        members[condition.tags[0] if condition.tags else None].append(condition)
    untagged = members.pop(None)
    tags = (tag for tag in table.tags.values() if members[tag.id])
    kinds = [ConditionGroup(tag, _name(tag, table), members[tag.id], rules) for tag in tags]
    if untagged:
        name = "Other Conditions" if kinds else "All Conditions"
        kinds.append(ConditionGroup(None, name, untagged, rules))
    return kinds


def _name(tag: Tag, table: RulesTable) -> str:
    """No two chapters have one title."""
    taken = {pack.name for pack in table.packs}
    names = (tag.title, f"{tag.name.removesuffix(' condition')} Conditions")
    return next((name for name in names if name and name not in taken), f"{tag.title} A to Z")
