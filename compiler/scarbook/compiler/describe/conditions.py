"""Conditions and tags. Each says what it does, then how it changes, then how it ends."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeVar

from scarbook.compiler.describe import causes, changes, course, variables
from scarbook.compiler.describe.causes import CauseWriter
from scarbook.compiler.describe.items import headed, indented, line, text_of
from scarbook.compiler.describe.parts import Parts, in_order
from scarbook.compiler.describe.penalties import worst_only
from scarbook.compiler.describe.phrases import ENDS, Words, say
from scarbook.compiler.describe.remedies import Remedies
from scarbook.compiler.describe.scene import Scene, Subject, wording
from scarbook.compiler.describe.triggers import acts_outward
from scarbook.table.actions import Each, Store
from scarbook.table.conditions import Condition, ConditionOrTag, Effect, Part, Trigger
from scarbook.table.entries import Line, LineKind, Mention
from scarbook.table.formulas import Read
from scarbook.table.nodes import replace
from scarbook.table.queries import parts_of
from scarbook.table.walk import find

Described = TypeVar("Described", bound=ConditionOrTag)
_DEAD, _OUT_OF_PLAY = "you are dead and out of play", "you are out of play, and can do nothing"
WHAT_IT_DOES = ("effect", "note", "trigger")


def subject_of(entry: ConditionOrTag, scene: Scene) -> Subject:
    it = Subject.of(entry, is_named=True)
    for part in (entry.base, *entry.variants):
        if entry.id in [effect.group for effect in part.effects]:
            it = it._replace(own_group=entry.id)
    if entry.vars:
        it = variables.with_variables(it, entry, scene)
    if entry.base.holds_while and entry.again != "separate":
        own_stage = {Read("stage", "conditions." + entry.id): Read("self", "stage")}
        it = it._replace(known={**it.known, **own_stage})
    return it


def stage_subject(it: Subject, entry: ConditionOrTag, number: int) -> Subject:
    if entry.cumulative:  # the stage is still in force at those after it
        return it._replace(stage=None, lost=f"on dropping below this {it.stage_word}")
    triggers = entry.stages[number - 1].triggers
    recurs = any(trigger.on == "gained" for trigger in triggers) and _goes_back(entry)
    return it._replace(stage=number, recurs=recurs, lost=f"on leaving this {it.stage_word}")


def _goes_back(entry: ConditionOrTag) -> bool:
    moves = [store for store in find(entry, Store) if store.kind == "stage"]
    back = [it for it in moves if it.value != (1 if it.relative else len(entry.stages))]
    others = set(map(id, find(find(entry, Each), Store))) if back else ()
    return any(id(move) not in others for move in back)


def _is_in_its_own_words(cure: Line, entry: ConditionOrTag) -> bool:
    """Whether it is ended by another condition, which its `wording.ends` already names."""
    if cure.kind != "end" or "ends" not in entry.wording:
        return False
    named = [span for span in cure.spans if isinstance(span, Mention)]
    is_by_condition = [it.section for it in named] == ["conditions"]
    return is_by_condition and named[0].text in wording(entry, "ends").replace(",", "").split()


class ConditionWriter:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.influences, self.parts = scene, scene.influences, Parts(scene)
        self.remedies, self.causes = Remedies(scene), CauseWriter(scene)
        self._line, menu = cache(line), scene.table.penalties
        self._worst = cache(lambda ids: worst_only(find([menu[id] for id in ids], Effect), scene))

    def describe(self, entry: Described) -> Described:
        if entry.hidden:
            return entry
        it = subject_of(entry, self.scene)
        scene = self.scene.afresh(it)
        treated, is_curable = self.remedies.of(entry, it)
        stages = tuple(
            self._described(stage, scene.afresh(stage_subject(it, entry, number)), treated[number])
            for number, stage in enumerate(entry.stages, 1)
        )
        variants = tuple([self._described(variant, scene, ()) for variant in entry.variants])
        effects, own, afterwards = self.parts.worded(entry.base, scene)
        ends_early = bool(entry.lasts) and (is_curable or course.can_end_itself(entry))
        opening = self._said("cause", causes.standing(entry, scene, ends_early))
        opening += self._said("change", course.introduction(entry, stages, scene))
        out = entry.out_of_play and (_DEAD if changes.is_death(entry) else _OUT_OF_PLAY)
        found = self._said("effect", out or "")
        lasting = self._said("end", course.duration(entry, scene))
        # What it does may be part of how it ends, and must still come first.
        found += lasting + own if own and own[0].kind in WHAT_IT_DOES else own + lasting
        for kind, words in self._whole(entry, stages, scene, ends_early):
            if words:
                found.append(self._line(kind, words))
        found += [each for each in treated[0] if not _is_in_its_own_words(each, entry)]
        if isinstance(entry, Condition):
            found += self._lacking(entry, found + afterwards, (*stages, *variants), is_curable)
        ordered = in_order(found + afterwards)
        return replace(
            entry,
            base=replace(entry.base, effects=effects) if effects else entry.base,
            stages=stages,
            variants=variants,
            mechanics=(*opening, *ordered),
            text=self._text(entry, (*variants, *stages), opening, ordered),
        )

    def _described(self, part: Part, scene: Scene, treated: Sequence[Line]) -> Part:
        effects, own, afterwards = self.parts.worded(part, scene)
        mechanics = tuple(in_order([*own, *treated, *afterwards]))
        return replace(part, effects=effects, mechanics=mechanics, text=text_of(mechanics))

    def _whole(
        self, entry: ConditionOrTag, stages: Sequence[Part], scene: Scene, ends_early: bool
    ) -> Iterator[tuple[LineKind, Words]]:
        if entry.cumulative and len(stages) > 1:
            yield "change", f"each {scene.it.stage_word} keeps the effects of those before it"
        if isinstance(entry, Condition):
            for words in self.causes.elsewhere(entry):
                yield "trigger", words
            for words in self.causes.of(entry):
                yield "cause", words
        if entry.variants:
            yield "trigger", course.picking_a_form(entry)
        if entry.vars:
            yield from variables.starts(entry, self.remedies.reads, scene)
        if isinstance(entry, Condition) or entry.again != "refresh":
            ids = tuple([id for part in parts_of(entry) for id in part.penalties])
            for words in course.second_dose(entry, stages, self._worst(ids), scene):
                yield "stacking", words
        for words in course.endings(entry, scene, ends_early):
            yield "end", say(ENDS, words)

    def _said(self, kind: LineKind, words: Words) -> list[Line]:
        return [self._line(kind, words)] if words else []

    def _lacking(
        self, entry: Condition, found: list[Line], parts: Sequence[Part], is_curable: bool
    ) -> Iterator[Line]:
        """Says so if it does nothing or never ends, lest that seem to have been left out."""
        kinds = {each.kind for some in (found, *[p.mechanics for p in parts]) for each in some}
        if kinds.isdisjoint(WHAT_IT_DOES) and not any(map(acts_outward, find(entry, Trigger))):
            is_bare = not (parts or entry.base.triggers or entry.description)
            none = "it has no effect of its own" if is_bare else ""
            dead = "you are dead" if changes.is_death(entry) else ""
            yield from self._said("note", dead or self.causes.what_it_is_for(entry) or none)
        is_endless = "end" not in kinds or wording(entry, "ends") == "never"
        if is_endless and not (entry.lasts or changes.is_death(entry)):
            yield from self._said("end", self._until(entry, is_curable))

    def _until(self, entry: Condition, is_curable: bool) -> str:
        """That the game master ends what only the game master gives goes without saying."""
        if wording(entry, "ends") == "never":
            return "it is permanent" + (" unless cured" if is_curable else "")
        if entry.id in self.influences.lent:
            return "its cause says how long it lasts"
        given = self.influences.givers_of(entry)
        if "hold" in given:
            return "it lasts as long as its cause"
        if is_curable:
            return "it lasts until cured"
        return "the game master decides when it ends" if given or entry.cause else ""

    def _text(
        self, entry: ConditionOrTag, parts: Sequence[Part], opening: list[Line], found: list[Line]
    ) -> str:
        named = zip(course.part_names(entry), parts, strict=True) if parts else ()
        within = {headed(name, part.text): None for name, part in named if part.text}
        first = [each for each in found if each.kind in WHAT_IT_DOES]
        # A second dose follows the ending that it may put off, unless it is about stages.
        is_late = entry.duration or not (entry.stages and (first or within))
        order = ["end", "treatment", "stacking"] if is_late else ["stacking", "end", "treatment"]
        # How it is marked on a list must come before what erases the mark.
        is_listed = not self.influences.lists.keys().isdisjoint(entry.tags)
        order = ["change", "cause", *order] if is_listed else ["change", *order, "cause"]
        later = sorted(found[len(first) :], key=lambda each: order.index(each.kind))
        return "\n".join([*map(indented, (*opening, *first)), *within, *map(indented, later)])
