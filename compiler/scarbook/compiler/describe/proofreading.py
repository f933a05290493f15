"""Words one piece of a pack, to learn whether it would read like a program."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from scarbook.compiler.describe import tables, terms
from scarbook.compiler.describe.clauses import clause
from scarbook.compiler.describe.conditions import stage_subject, subject_of
from scarbook.compiler.describe.effects import effect_phrase
from scarbook.compiler.describe.items import Item, lines, run_on
from scarbook.compiler.describe.phrases import Words
from scarbook.compiler.describe.scene import Scene
from scarbook.compiler.describe.treatments import at_bedside, treatment_items
from scarbook.compiler.describe.triggers import trigger_items
from scarbook.table.conditions import ConditionOrTag, Effect, Part, Penalty, Trigger
from scarbook.table.entries import Entry
from scarbook.table.formulas import Formula
from scarbook.table.procedures import RollTable, Row, Treatment
from scarbook.table.queries import parts_of
from scarbook.table.root import RulesTable

_DEEPEST, _MOST_LINES = 1, 7
Key = Literal["while", "ends_when"]
Piece = Effect | Trigger | Entry | Row | Key  # what an author's own words would stand for


class Doubt(NamedTuple):
    piece: Piece
    words: str
    reason: str


def proofreader(table: RulesTable) -> Callable[[Entry], Iterator[Doubt]]:
    return partial(_doubts, Scene.of(table))


def _doubts(scene: Scene, entry: Entry) -> Iterator[Doubt]:
    match entry:
        case ConditionOrTag():
            yield from _of_a_condition(entry, scene)
        case Penalty():
            yield from _of_a_part(entry, scene)
        case Treatment():
            yield from _tried(entry, at_bedside(entry, scene), partial(treatment_items, entry))
        case RollTable():
            shared, scene = tables.in_common(entry), tables.within(entry, scene)
            for row in {id(row.own): row for row in entry.rows}.values():  # not each range
                yield from _tried(row, scene, partial(tables.row_items, row, shared))
        case _:
            yield from _tried(entry, scene, partial(terms.items_of, entry))


def _of_a_condition(entry: ConditionOrTag, scene: Scene) -> Iterator[Doubt]:
    it = subject_of(entry, scene)
    lasts = None if "gained" in entry.wording else entry.lasts
    tests: dict[Key, Formula] = {"while": lasts, "ends_when": entry.ends_when}
    for key, test in tests.items():
        if test and key not in entry.wording:
            yield from _tried(key, scene.about(it), partial(clause, test))
    for number, part in enumerate(parts_of(entry)):
        subject = stage_subject(it, entry, number) if 0 < number <= len(entry.stages) else it
        yield from _of_a_part(part, scene.about(subject))


def _of_a_part(part: Part | Penalty, scene: Scene) -> Iterator[Doubt]:
    for effect in part.effects:
        yield from _tried(effect, scene, partial(effect_phrase, effect))
    for trigger in part.triggers:
        yield from _tried(trigger, scene, partial(trigger_items, trigger))


def _tried(
    piece: Piece, scene: Scene, write: Callable[[Scene], Words | list[Item]]
) -> Iterator[Doubt]:
    reasons: list[str] = []
    said = write(scene._replace(doubts=reasons))
    found = lines("rule", said if isinstance(said, list) else [Item(said)])
    if len(found) > _MOST_LINES or any(each.depth > _DEEPEST for each in found):
        reasons.append("it has too many steps inside one another")
    if reasons and said:
        yield Doubt(piece, run_on(found), reasons[0])
