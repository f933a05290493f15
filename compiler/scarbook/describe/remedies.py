"""What treats a condition: treatments, and whatever else ends or improves it."""

from __future__ import annotations

from heapq import merge
from itertools import groupby

from scarbook.check.walk import Selection, eases
from scarbook.describe import actions, clauses, grammar, treatments
from scarbook.describe.links import Remedy
from scarbook.describe.markup import Data, line
from scarbook.describe.occasions import occasion
from scarbook.describe.scene import Scene
from scarbook.lower.kinds import subtrees

_ANY = ""
# The lines for the whole condition, and then for each stage.
Treated = list[list[Data]]


class Remedies:
    def __init__(self, remedies: list[Remedy], scene: Scene) -> None:
        self.remedies, self.scene = remedies, scene
        self.markable = {slots["tag"] for slots in scene.table["slots"].values()}
        self.filed: dict[str, list[int]] = {}
        self.named: set[str] = set()
        self.tags: set[str] = set(self.markable)
        self._found: dict[object, Treated] = {}
        tagged = Selection(scene.table["conditions"]).tagged
        for place, remedy in enumerate(remedies):
            for selector in remedy.select:
                self._note(selector)
                rarest = min(selector["tags"], key=lambda id: len(tagged.get(id, ())), default=None)
                keys = ["conditions." + id for id in selector["ids"]]
                for key in keys or ["tags." + rarest if rarest else _ANY]:
                    self.filed.setdefault(key, []).append(place)

    def _note(self, selector: Data) -> None:
        self.named.update(selector["ids"])
        self.tags.update(selector["tags"])
        for exception in selector["unless"]:
            self._note(exception)

    def of(self, id: str | None, tags: list[str], stages: tuple[str | None, ...]) -> Treated:
        """Conditions that no selector can tell apart share their lines."""
        key = id if id in self.named else None, tuple([t for t in tags if t in self.tags]), stages
        if key not in self._found:
            self._found[key] = self._find(*key)
        return self._found[key]

    def _find(
        self, id: str | None, tags: tuple[str, ...], stages: tuple[str | None, ...]
    ) -> Treated:
        keys = [_ANY, f"conditions.{id or ''}", *("tags." + tag for tag in tags)]
        places = groupby(merge(*(self.filed.get(key, ()) for key in keys)))
        numbers = range(1, (len(stages) or 1) + 1)
        is_markable = not self.markable.isdisjoint(tags)
        found: list[list[tuple[Remedy, str]]] = [[] for _ in range(len(numbers) + 1)]
        count = 0
        for place, _ in places:
            remedy = self.remedies[place]
            active = [n for n in numbers if _selects(remedy.select, id, tags, n, "active")]
            marked = is_markable and _selects(remedy.select, id, tags, 1, "marked")
            count += bool(active or marked)
            if count > 2 * grammar.MOST_NAMED:
                break
            if len(active) == len(numbers):
                found[0].append(
                    (remedy, ", marked or active" if marked else " once active" * is_markable)
                )
                continue
            found[0] += [(remedy, " while it is only marked")] * marked
            for number in active:
                found[number].append((remedy, ""))
        treated = []
        for number, some in enumerate(found):
            scene = self.scene._replace(stages=stages, stage=number or (None if stages else 1))
            phrases = (
                _phrase(remedy, state, scene)
                for remedy, state in some
                if not _needless(remedy, some)
            )
            treated.append([line("treatment", phrase) for phrase in dict.fromkeys(phrases)])
        if count > 2 * grammar.MOST_NAMED:
            treated[0].append(line("treatment", "other things treat it too"))
        return treated


def _selects(
    selectors: list[Data], id: str | None, tags: tuple[str, ...], stage: int, state: str
) -> bool:
    return any(
        selector["state"] in ("any", state)
        and (not selector["ids"] or id in selector["ids"])
        and all(tag in tags for tag in selector["tags"])
        and (not selector["stages"] or stage in selector["stages"])
        and not _selects(selector["unless"], id, tags, stage, state)
        for selector in selectors
    )


def _needless(remedy: Remedy, among: list[tuple[Remedy, str]]) -> bool:
    """Whether the same trigger does the same with fewer tests."""
    return any(
        other.trigger is remedy.trigger
        and (other.source, other.do) == (remedy.source, remedy.do)
        and len(other.tests) < len(remedy.tests)
        and all(test in remedy.tests for test in other.tests)
        for other, _ in among
    )


def _phrase(remedy: Remedy, state: str, scene: Scene) -> str:
    name, do = scene.source(remedy.source), remedy.do
    change = "ends" if do == [actions.END] else None
    if len(do) == 1 and do[0].get("kind") == "stage" and type(do[0]["value"]) is int:
        change = actions.restaged(do[0], scene)
    section, _, id = remedy.source.partition(".")
    if section == "treatments" and remedy.select is scene.table[section][id]["treats"]:
        terms = treatments.terms(scene.table[section][id], scene)
        return f"{name} {_transitive(change, do)}{state}{f' ({terms})' if terms else ''}"
    if section != "rules" or remedy.trigger is None:
        verb, _, rest = _transitive(change or "eases", do).partition(" ")
        return f"{name} can {verb.removesuffix('s')} {rest}{state}"
    # Tests of what the character has only choose between cures, so the rule can tell those.
    tests = clauses.terms(clauses.all_of(list(remedy.tests)))
    kept = [
        t for t in tests if not any(n[0] in ("stage", "let", "self", "var") for n in subtrees(t))
    ]
    text, test, scene = occasion(remedy.trigger, clauses.all_of(kept), scene)
    if not (change and remedy.certain and kept == tests):
        verb, space, rest = (change or "improves").partition(" ")
        change = f"can {'go' if verb == 'goes' else verb.removesuffix('s')}{space}{rest}"
    proviso = clauses.proviso(test, scene)
    return (
        f"{change}{state}{',' * (',' in state)} {text}{', ' * bool(proviso)}{proviso} (see {name})"
    )


def _transitive(change: str | None, do: list[Data]) -> str:
    if change is None:
        return "helps to end it" if eases(do) else "treats it"
    verb, space, rest = change.partition(" ")
    return f"{ {'becomes': 'makes', 'goes': 'takes'}.get(verb, verb) } it{space}{rest}"
