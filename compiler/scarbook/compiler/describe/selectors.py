"""Selectors, as noun phrases."""

from collections.abc import Sequence

from scarbook.compiler.describe import grammar
from scarbook.compiler.describe.phrases import Words, bracketed, capped, listing, say
from scarbook.compiler.describe.scene import Scene, Subject
from scarbook.compiler.read.limits import STAGES
from scarbook.table.actions import Selector
from scarbook.table.conditions import ConditionOrTag


def selected(selectors: Sequence[Selector], pick: str, scene: Scene, every: str = "all") -> Words:
    """What an action works on: `your Bog Rot`, `all your curses` or `your worst curse`."""
    if is_single(selectors, scene):
        return scene.owned(nouns(selectors, False, scene))
    if pick == "all":
        return say(every, scene.owned(nouns(selectors, True, scene)))
    return scene.owned("worst", nouns(selectors, False, scene))


def nouns(selectors: Sequence[Selector], many: bool, scene: Scene) -> Words:
    return capped([_noun(selector, scene, many) for selector in selectors], "and" if many else "or")


def is_single(selectors: Sequence[Selector], scene: Scene) -> bool:
    """Whether a character can have only one instance that matches."""
    match selectors:
        case [Selector(ids=[id], state="active")]:
            return scene.table.conditions[id].again != "separate"
    return False


def subject(selectors: Sequence[Selector], scene: Scene) -> Subject:
    """What is sure of every condition that is selected."""
    if not selectors:
        return Subject()
    first, *rest = selectors
    entries: list[ConditionOrTag] = [scene.table.conditions[id] for id in first.ids[:1]]
    entries += [scene.table.tags[id] for id in first.tags]
    it = next((Subject.of(e) for e in entries if e.stages or e.vars or first.ids), Subject())
    if rest or len(first.ids) > 1:
        return Subject(vars=it.vars)
    return it._replace(stage=first.stages[0]) if len(first.stages) == 1 else it


def _noun(selector: Selector, scene: Scene, many: bool, is_exception: bool = False) -> Words:
    keys = ["conditions." + id for id in selector.ids]
    names = [scene.countable(key, many) if many else scene.source(key) for key in keys]
    words = capped(names, "and" if many else "or") or scene.kind(selector.tags, many)
    if selector.stages:
        it = subject([selector], scene)
        stages = [stage for stage in selector.stages if stage <= len(it.stages)] or selector.stages
        labels = [name for stage in stages if (name := it.stage_name(stage))]
        if len(labels) < len(stages):
            words = say(words, "at stage", _numbers(stages))
        else:
            words = say(listing(labels, "or"), words)
    if selector.state == "marked" or (selector.state == "active" and is_exception):
        words = say(selector.state, words)
    elif selector.state == "any" and not is_exception and scene.table.slots:
        words = say(words, ",", "marked or active")
    if exceptions := [_noun(other, scene, True, True) for other in selector.unless]:
        words = say(words, bracketed(say("except", capped(exceptions))))
    return words


def _numbers(stages: Sequence[int]) -> Words:
    if len(stages) > 2 and stages[-1] - stages[0] == len(stages) - 1:
        return say(grammar.span(stages[0], None if stages[-1] == STAGES else stages[-1]))
    return listing([str(stage) for stage in stages], "or")
