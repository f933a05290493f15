"""Selectors, as noun phrases."""

from __future__ import annotations

from scarbook.describe import grammar
from scarbook.describe.markup import Data
from scarbook.describe.scene import Scene
from scarbook.read.limits import STAGES


def selected(selectors: list[Data], pick: str, scene: Scene) -> str:
    many = pick == "all"
    nouns = [_noun(selector, scene, many) for selector in selectors]
    text = grammar.listing(nouns, "and" if many else "or") or "nothing"
    if not selectors or (by_name(selectors) and (many or is_single(selectors, scene))):
        return text
    return "all " + scene.owned(text) if many else scene.owned("worst " + text)


def by_name(selectors: list[Data]) -> bool:
    return all(selector["ids"] for selector in selectors)


def is_single(selectors: list[Data], scene: Scene) -> bool:
    """Whether a character can have only one instance that matches."""
    ids = [id for selector in selectors for id in selector["ids"]]
    if not by_name(selectors) or len(ids) != 1 or selectors[0]["state"] != "active":
        return False
    return bool(scene.table["conditions"][ids[0]]["again"] != "separate")


def within(selectors: list[Data], scene: Scene) -> Scene:
    """The scene in which `it` is a selected condition."""
    if not selectors:
        return scene.about(None)
    first, *rest = selectors
    inner = scene.about(_model(first, scene))
    if rest or len(first["ids"]) > 1:
        return inner._replace(stages=(), variants=())
    return inner._replace(stage=first["stages"][0] if len(first["stages"]) == 1 else None)


def _model(selector: Data, scene: Scene) -> Data | None:
    """The condition or tag whose stages and variables the selected ones have."""
    entries: list[Data] = [scene.table["conditions"][id] for id in selector["ids"][:1]]
    entries += [scene.table["tags"][id] for id in selector["tags"]]
    return next((entry for entry in entries if entry["stages"] or entry["vars"]), None)


def _noun(selector: Data, scene: Scene, many: bool, is_exception: bool = False) -> str:
    names = [scene.name("conditions", id) for id in selector["ids"]]
    text = grammar.capped(names, "and" if many else "or") or scene.kind(selector["tags"], many)
    if stages := selector["stages"]:
        inner = within([selector], scene)
        stages = [n for n in stages if n <= len(inner.stages)] or stages
        labels = [name for n in stages if (name := inner.stage_name(n))]
        if len(labels) == len(stages) and not names:
            text = f"{grammar.listing(labels, 'or')} {text}"
        else:
            text += " at " + (
                grammar.listing(labels, "or") if len(labels) == len(stages) else _numbers(stages)
            )
    state = selector["state"]
    if state == "marked" or (state == "active" and is_exception):
        text = f"{state} {text}"
    elif state == "any" and not is_exception and scene.table["slots"]:
        text += ", marked or active"
    if exceptions := [_noun(other, scene, True, True) for other in selector["unless"]]:
        text += f" (except {grammar.listing(exceptions)})"
    return text


def _numbers(stages: list[int]) -> str:
    if len(stages) > 2 and stages[-1] - stages[0] == len(stages) - 1:
        return "stage " + grammar.span(stages[0], None if stages[-1] == STAGES else stages[-1])
    return "stage " + grammar.listing([str(stage) for stage in stages], "or")
