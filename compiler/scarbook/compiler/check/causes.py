"""Indexes each tag's conditions by cause, refuses ties, and warns of causes that never count."""

import math
from collections.abc import Iterable, Mapping
from itertools import combinations, product
from typing import NamedTuple

from scarbook.compiler.check.survey import Findings, Survey
from scarbook.compiler.diagnostics.problems import listed
from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower.scope import Context
from scarbook.compiler.read import limits
from scarbook.table.conditions import CauseIndex, Condition, Pick
from scarbook.table.nodes import replace
from scarbook.table.operators import as_text, cause_key
from scarbook.table.queries import Selection
from scarbook.table.root import RulesTable

FieldValue = int | str | bool
FieldNames = tuple[str, ...]
Values = tuple[FieldValue, ...]
Picks = dict[Values, Declaration]  # by the values of some fields


class Shadow(NamedTuple):
    """A later pack's condition takes an event that was another's."""

    loser: Declaration
    winner: Declaration
    fields: FieldNames
    values: Values


class CauseIndexer:
    def __init__(self, context: Context) -> None:
        self.context, table = context, context.table
        self.winners: dict[str, dict[FieldNames, Picks]] = {}  # by tag
        self.shadows: list[Shadow] = []
        self._order = {pack: place for place, pack in enumerate(context.library.packs)}
        self._tied: set[Declaration] = set()
        tagged = Selection(table.conditions).tagged
        for tag in sorted(context.asked_tags.keys() & table.tags.keys()):
            self._index(tag, self._by_pack(tagged.get(tag, ())))

    def added_to(self, table: RulesTable) -> RulesTable:
        """The table with each tag's index, and with only the causes that can still win."""
        tags, conditions = dict(table.tags), dict(table.conditions)
        for tag, groups in self.winners.items():
            indexes = (self._as_index(fields, picks) for fields, picks in groups.items())
            tags[tag] = replace(tags[tag], causes=tuple(indexes))
        for id in {shadow.loser.id for shadow in self.shadows}:
            conditions[id] = self._without_lost_causes(conditions[id])
        packs = list(table.packs)
        for shadow in self.shadows:  # to take its cause is to change it
            place = self._pack_of(shadow.winner)
            if shadow.loser.source not in (changes := packs[place].changes):
                packs[place] = replace(packs[place], changes=(*changes, shadow.loser.source))
        return replace(table, tags=tags, conditions=conditions, packs=tuple(packs))

    def _pack_of(self, entry: Declaration) -> int:
        return self._order[self.context.library.author(entry.node["cause"])]

    def _by_pack(self, ids: Iterable[str]) -> dict[int, dict[FieldNames, Picks]]:
        found: dict[int, dict[FieldNames, Picks]] = {}
        for id in ids:
            entry = self.context.library["conditions"][id]
            for cause in self.context.table.conditions[id].cause:
                if math.prod(map(len, cause.values())) > limits.CAUSE_COMBINATIONS:
                    message = f"This cause has over {limits.CAUSE_COMBINATIONS:,} combinations."
                    place = entry.place("cause")
                    self.context.problems.add("too-big", place, message, "Match fewer.")
                    continue
                picks = found.setdefault(self._pack_of(entry), {}).setdefault(tuple(cause), {})
                for values in product(*cause.values()):
                    if (first := picks.setdefault(values, entry)) is not entry:
                        self._report_tie(first, entry, dict(zip(cause, values, strict=True)))
        return found

    def _index(self, tag: str, by_pack: dict[int, dict[FieldNames, Picks]]) -> None:
        winners = self.winners[tag] = {}
        for _, groups in sorted(by_pack.items()):
            for fields, picks in groups.items():
                earlier = winners.setdefault(fields, {})
                self.shadows += [
                    Shadow(earlier[values], entry, fields, values)
                    for values, entry in picks.items()
                    if values in earlier
                ]
                earlier |= picks
        for groups in by_pack.values():
            for one, other in combinations(groups, 2):
                if len(one) == len(other):
                    self._check_crossing(one, other, groups, winners)

    def _as_index(self, fields: FieldNames, picks: Picks) -> CauseIndex:
        rank = len(fields) * len(self._order)
        by_key = {
            cause_key(values): Pick(condition=entry.id, rank=rank + self._pack_of(entry))
            for values, entry in picks.items()
        }
        return CauseIndex(fields=fields, picks=by_key)

    def _without_lost_causes(self, condition: Condition) -> Condition:
        indexes = [self.winners[tag] for tag in condition.tags if tag in self.winners]
        kept: list[dict[str, Values]] = []
        for cause in condition.cause:
            every, fields = list(product(*cause.values())), tuple(cause)
            won = [
                values
                for values in every
                if any(index[fields][values].id == condition.id for index in indexes)
            ]
            kept += [cause] if won == every else _as_causes(fields, won)
        return replace(condition, cause=tuple(kept))

    def _check_crossing(
        self,
        one: FieldNames,
        other: FieldNames,
        own: dict[FieldNames, Picks],
        winners: dict[FieldNames, Picks],
    ) -> None:
        """Causes on different fields tie when one event can match both, and nothing closer."""
        shared = [name for name in one if name in other]
        closer = {fields: picks for fields, picks in winners.items() if len(fields) > len(one)}
        by_shared: dict[Values, list[tuple[dict[str, FieldValue], Declaration]]] = {}
        for values, entry in own[one].items():
            event = dict(zip(one, values, strict=True))
            by_shared.setdefault(tuple(event[name] for name in shared), []).append((event, entry))
        for values, second in own[other].items():
            given = dict(zip(other, values, strict=True))
            for theirs, first in by_shared.get(tuple(given[name] for name in shared), ()):
                event = theirs | given
                settled = (tuple(map(event.get, names)) in it for names, it in closer.items())
                if first is not second and not any(settled):
                    self._report_tie(first, second, event)
                    break

    def _report_tie(
        self, first: Declaration, second: Declaration, event: Mapping[str, FieldValue]
    ) -> None:
        if second not in self._tied:
            self._tied.add(second)
            message = f"`{first.id}` and `{second.id}` both fit {_described(event)}."
            help = (
                "Narrow one cause, or give the winner a further cause that lists all these fields."
            )
            place, also = second.place("cause"), first.place("cause")
            self.context.problems.add("cause-tie", place, message, help, also)


def _as_causes(fields: FieldNames, events: list[Values]) -> list[dict[str, Values]]:
    """Causes that match just these events: one for all that differ only in their last field."""
    lasts: dict[Values, list[FieldValue]] = {}
    for values in events:
        lasts.setdefault(values[:-1], []).append(values[-1])
    return [
        dict(zip(fields, [*((value,) for value in first), tuple(last)], strict=True))
        for first, last in lasts.items()
    ]


def _described(event: Mapping[str, FieldValue]) -> str:
    fields = ", ".join(f"{name}: {as_text(value)}" for name, value in event.items())
    return f"an event with `{{{fields}}}`" if event else "any event, as the fallback"


def warn_of_shadows(survey: Survey, causes: CauseIndexer) -> None:
    firsts = {(shadow.loser, shadow.winner): shadow for shadow in reversed(causes.shadows)}
    for loser, winner, fields, values in firsts.values():
        event = _described(dict(zip(fields, values, strict=True)))
        message = f"`{winner.id}` takes the place of `{loser.id}` for {event}."
        help = "To keep both, give this cause a further field, so that it takes only some of them."
        place, also = winner.place("cause"), loser.place("cause")
        survey.warn("shadowed-cause", winner, place, message, help, also)


def unused(survey: Survey) -> Findings:
    context = survey.context
    asked = {
        tag: set().union(*map(context.fields_at, at)) for tag, at in context.asked_tags.items()
    }
    for entry, condition in survey.own_conditions:
        known = [asked[tag] for tag in condition.tags if tag in asked]
        for cause in condition.cause:
            if any(fields.issuperset(cause) for fields in known):
                continue
            if known:
                help = f"The events that ask have no {listed(sorted(cause.keys() - known[0]))}."
            elif asked:
                help = f"Add the tag {listed(sorted(asked))}."
            else:
                help = "Add a rule that uses `fitting`."
            message = f"No rule will ever pick `{entry.id}` by this cause."
            yield entry, entry.place("cause"), message, help
