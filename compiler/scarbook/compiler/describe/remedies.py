"""What treats a condition: treatments, and whatever else ends or improves it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from heapq import merge
from itertools import groupby
from typing import NamedTuple

from scarbook.compiler.describe import clauses, cures, selectors
from scarbook.compiler.describe.changes import inflicted
from scarbook.compiler.describe.cures import Brief, Deed, Reach
from scarbook.compiler.describe.influences import Way
from scarbook.compiler.describe.items import line
from scarbook.compiler.describe.logic import ONLY_END, all_of, terms, uses
from scarbook.compiler.describe.phrases import ENDS, bracketed, say, separated
from scarbook.compiler.describe.scene import PartNames, Scene, Subject
from scarbook.compiler.describe.timing import alternatives
from scarbook.compiler.describe.triggers import in_one_line, occasion
from scarbook.table.actions import Inflict, Selector
from scarbook.table.conditions import Condition, ConditionOrTag, Tag, Trigger
from scarbook.table.entries import Line, LineKind
from scarbook.table.formulas import Call, Formula, Read
from scarbook.table.nodes import replace
from scarbook.table.procedures import Rule, Treatment
from scarbook.table.queries import eases
from scarbook.table.terms import Event
from scarbook.table.walk import find

MOST_REMEDIES = 12
_LONGEST_QUOTE = 200
_EVERY_CONDITION = ""


class Patient(NamedTuple):
    """As much of a condition as any selector asks about."""

    id: str | None
    tags: tuple[str, ...]
    stages: PartNames
    stage_word: str
    is_instant: bool
    known: tuple[tuple[Read, Formula], ...]
    own_cures: tuple[tuple[tuple[str, ...], Formula], ...]  # the events that end it, and when


# Lines for the whole condition and then for each stage, and whether anything ends or improves it.
Cures = tuple[list[list[Line]], bool]


class Remedies:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.remedies, self.lists = scene.influences.remedies, scene.influences.lists
        chosen = find([remedy.select for remedy in self.remedies], Selector)
        self.ids = {id for selector in chosen for id in selector.ids}
        self.tags = {tag for selector in chosen for tag in selector.tags} | self.lists.keys()
        self.filed: dict[str, list[int]] = {}
        tended = [scene.table.entry(remedy.source) for remedy in self.remedies]
        self.reads = set(find([each for each in tended if isinstance(each, Treatment)], Read))
        self._cures = cache(self._find)
        counts = Counter(tag for entry in scene.table.conditions.values() for tag in entry.tags)
        for place, remedy in enumerate(self.remedies):
            for selector in remedy.select:
                rarest = min(selector.tags, key=counts.__getitem__, default=None)
                keys = ["conditions." + id for id in selector.ids]
                for key in keys or ["tags." + rarest if rarest else _EVERY_CONDITION]:
                    self.filed.setdefault(key, []).append(place)

    def of(self, entry: ConditionOrTag, it: Subject) -> Cures:
        is_tag = isinstance(entry, Tag)
        tags = (entry.id, *entry.tags) if is_tag else entry.tags
        patient = Patient(
            entry.id if entry.id in self.ids and not is_tag else None,
            tuple([tag for tag in tags if tag in self.tags]),
            it.stages,
            it.stage_word,
            entry.duration == 0,
            tuple([pair for pair in it.known.items() if pair[0] in self.reads]),
            tuple([(t.names, t.when) for t in entry.base.triggers if _is_a_broad_cure(t)]),
        )
        return self._cures(patient)

    def _find(self, patient: Patient) -> Cures:
        keys = [_EVERY_CONDITION, f"conditions.{patient.id or ''}"]
        keys += ["tags." + tag for tag in patient.tags]
        numbers = range(1, (len(patient.stages) or 1) + 1)
        is_markable = any(tag in self.lists for tag in patient.tags)
        found: list[dict[int, Reach]] = [{} for _ in range(len(numbers) + 1)]
        count, is_curable = 0, False
        for place, _ in groupby(merge(*(self.filed.get(key, ()) for key in keys))):
            chosen = self.remedies[place].select
            active = [n for n in numbers if _selects(chosen, patient, n, "active")]
            marked = is_markable and _selects(chosen, patient, 1, "marked")
            is_covered = any(_is_covered(self.remedies[place], *cure) for cure in patient.own_cures)
            if is_covered or patient.is_instant:
                active = []
            count += bool(active or marked)
            is_curable |= bool(active) and eases(self.remedies[place].do)
            if count > MOST_REMEDIES:
                break
            if len(active) == len(numbers):
                found[0][place] = "any" if marked else "active"
                continue
            found[0] |= {place: "marked"} if marked else {}
            for number in active:
                found[number][place] = "active"
        treated = [self._worded(some, patient, n) for n, some in enumerate(found)]
        if count > MOST_REMEDIES:
            treated[0].append(line("treatment", "other things treat it too"))
        return treated, is_curable

    def _worded(self, reaches: dict[int, Reach], patient: Patient, stage: int) -> list[Line]:
        ways = {place: self.remedies[place] for place in reaches}
        sources = [way.source for way in ways.values()]
        now = stage or (None if patient.stages else 1)
        it = Subject(stages=patient.stages, stage=now, stage_word=patient.stage_word)
        scene = self.scene.about(it._replace(known=dict(patient.known)))
        treated: dict[Deed, list[Brief]] = {}
        found: list[Line] = []
        for place, way in ways.items():
            is_minor = not eases(way.do) and sources.count(way.source) > 1  # the other says more
            if is_minor or any(_outdoes(other, way) for other in ways.values()):
                continue
            source = scene.table.entry(way.source)
            if isinstance(source, Treatment):
                deed, brief = cures.in_brief(way, source, reaches[place], scene)
                treated.setdefault(deed, []).append(brief)
            else:
                found.append(_by_rule(way, reaches[place], scene))
        for deed, briefs in treated.items():
            found.append(line("treatment", cures.sentence(deed, list(dict.fromkeys(briefs)))))
        return list(dict.fromkeys(found))


def _selects(chosen: Sequence[Selector], patient: Patient, stage: int, state: str) -> bool:
    return any(
        selector.state in ("any", state)
        and (not selector.ids or patient.id in selector.ids)
        and all(tag in patient.tags for tag in selector.tags)
        and (not selector.stages or stage in selector.stages)
        and not _selects(selector.unless, patient, stage, state)
        for selector in chosen
    )


def _is_a_broad_cure(trigger: Trigger) -> bool:
    """Whether it ends its condition on an event that has any word at all in one field."""
    match trigger.on, trigger.role, trigger.when:
        case "event", None, Call("!=", (Read("event"), None)):
            return trigger.do == ONLY_END
    return False


def _is_covered(remedy: Way, names: tuple[str, ...], when: Formula) -> bool:
    """Whether the remedy needs certain words in the field that such a cure asks about."""
    match remedy.trigger:
        case Trigger(on="event", role=None, when=Call("in" | "==", (field, _))) as trigger:
            return trigger.names == names and when == Call("!=", (field, None))
    return False


def _outdoes(one: Way, other: Way) -> bool:
    """Whether it does the same on the same trigger, with only some of the other's tests."""
    return (
        one.trigger is other.trigger
        and len(one.tests) < len(other.tests)
        and (one.source, one.do) == (other.source, other.do)
        and all(test in other.tests for test in one.tests)
    )


def _by_rule(way: Way, reach: Reach, scene: Scene) -> Line:
    source, (change, is_sure) = scene.table.entry(way.source), cures.change_by(way, scene)
    happens = ENDS if change.verb == "end" else change.happens
    is_sure = is_sure and way.certain and way.check is None
    if isinstance(source, Condition) and way.is_at_once(source) and is_sure:
        gain = inflicted(Inflict(condition=source.id), scene)
        return line("end", say(happens, "when", gain.words))
    if not isinstance(source, Rule | Event) or way.trigger is None:
        return line("treatment", say(scene.source(way.source), cures.to_it(change, "can", reach)))
    # Tests of what the character has only choose between cures, so the rule can tell those.
    tests = terms(all_of(way.tests))
    kept = [test for test in tests if not uses(test, "stage", "let", "self", "var")]
    whens, test, heard = occasion(way.trigger, all_of(kept), scene)
    is_sure = is_sure and (way.pick == "worst" or (kept == tests and not way.is_rung))
    kind: LineKind = "treatment" if reach == "marked" else "end"
    if not is_sure:
        quote = in_one_line(way.trigger, scene.afresh(Subject()))
        if isinstance(source, Rule) and 0 < len(str(quote)) <= _LONGEST_QUOTE:
            return line(kind, quote)
        how = "ends" if change.verb == "end" else "improves"
        return line(kind, say(f"for how it {how}, see", scene.source(way.source)))
    lead = "its mark is erased" if reach == "marked" and change.verb == "end" else happens
    also = "which also erases its mark" if reach == "any" and change.verb == "end" else ""
    words = separated(", ", [say(lead, alternatives(whens)), clauses.proviso(test, heard), also])
    section, _, id = way.source.partition(".")
    see = say("see", scene.source(way.source)) if section == "rules" else ""
    if way.pick == "worst":
        one = selectors.nouns([replace(way.select[0], stages=())], False, scene)
        see = scene.name(section, id, say("one", one, "each time, worst first"))
    return line(kind, say(words, bracketed(see)))
