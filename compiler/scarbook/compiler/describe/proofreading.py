"""Words one piece of a pack, to learn whether it would read like a program."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import Literal, NamedTuple

from scarbook.compiler.describe import tables, terms
from scarbook.compiler.describe.clauses import clause
from scarbook.compiler.describe.conditions import stage_subject, subject_of
from scarbook.compiler.describe.effects import effect_phrase
from scarbook.compiler.describe.influences import Influences
from scarbook.compiler.describe.items import Item, lines, run_on
from scarbook.compiler.describe.phrases import Words
from scarbook.compiler.describe.scene import Scene
from scarbook.compiler.describe.treatments import at_bedside, treatment_items
from scarbook.compiler.describe.triggers import trigger_items
from scarbook.table.conditions import ConditionOrTag, Effect, Part, Penalty, Trigger
from scarbook.table.entries import Entry
from scarbook.table.formulas import Formula
from scarbook.table.procedures import RollTable, Row, Rule, Treatment
from scarbook.table.queries import parts_of
from scarbook.table.root import RulesTable
from scarbook.table.terms import Event, Value

_DEEPEST, _MOST_LINES = 1, 7
Key = Literal["while", "ends_when"]
Piece = Effect | Trigger | Entry | Row | Key  # what an author's own words would stand for


class Doubt(NamedTuple):
    piece: Piece
    words: str
    reason: str


class Proofreader:
    def __init__(self, table: RulesTable) -> None:
        self.scene = Scene.of(table)

    @cached_property
    def influences(self) -> Influences:
        return Influences(self.scene.table)

    def doubts(self, entry: Entry) -> Iterator[Doubt]:
        scene = self.scene
        match entry:
            case ConditionOrTag():
                yield from self._of_a_condition(entry)
            case Penalty():
                yield from _of_a_part(entry, scene)
            case Rule():
                yield from _tried(entry, scene, lambda it: trigger_items(entry.trigger, it))
            case Treatment():
                bedside = at_bedside(entry, scene)
                yield from _tried(entry, bedside, lambda it: treatment_items(entry, it))
            case RollTable():
                shared, scene = tables.in_common(entry), tables.within(entry, scene)
                for row in {id(row.own): row for row in entry.rows}.values():  # not each range
                    yield from _tried(row, scene, partial(tables.row_items, row, shared))
            case Event():
                yield from _tried(entry, scene, lambda it: terms.event(entry, it, self.influences))
            case Value():
                yield from _tried(entry, scene, lambda it: terms.value(entry, it, self.influences))

    def _of_a_condition(self, entry: ConditionOrTag) -> Iterator[Doubt]:
        it = subject_of(entry, self.scene, self.influences.changed_vars if entry.vars else set())
        lasts = None if "gained" in entry.wording else entry.lasts
        tests: dict[Key, Formula] = {"while": lasts, "ends_when": entry.ends_when}
        for key, test in tests.items():
            if test and key not in entry.wording:
                write = partial(_as_items, partial(clause, test))
                yield from _tried(key, self.scene.about(it), write)
        for number, part in enumerate(parts_of(entry)):
            is_stage = 0 < number <= len(entry.stages)
            subject = stage_subject(it, entry, number) if is_stage else it
            yield from _of_a_part(part, self.scene.about(subject))


def _of_a_part(part: Part | Penalty, scene: Scene) -> Iterator[Doubt]:
    for effect in part.effects:
        yield from _tried(effect, scene, partial(_as_items, partial(effect_phrase, effect)))
    for trigger in part.triggers:
        yield from _tried(trigger, scene, partial(trigger_items, trigger))


def _as_items(write: Callable[[Scene], Words], scene: Scene) -> list[Item]:
    return [Item(words)] if (words := write(scene)) else []


def _tried(piece: Piece, scene: Scene, write: Callable[[Scene], Sequence[Item]]) -> Iterator[Doubt]:
    reasons: list[str] = []
    found = lines("rule", write(scene._replace(doubts=reasons)))
    if len(found) > _MOST_LINES or any(each.depth > _DEEPEST for each in found):
        reasons.append("it has too many steps inside one another")
    if reasons and found:
        yield Doubt(piece, run_on(found), reasons[0])
