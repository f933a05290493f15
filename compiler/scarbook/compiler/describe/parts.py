"""What a condition does at every stage, at one stage or in one form.

What many conditions have in common is worded once.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import get_args

from scarbook.compiler.describe import clauses, grammar, penalties
from scarbook.compiler.describe.bonuses import Modifier, joined
from scarbook.compiler.describe.effects import effect_clause, labelled, with_stacking
from scarbook.compiler.describe.items import Item, line, lines
from scarbook.compiler.describe.logic import negation, signed, substituted, terms
from scarbook.compiler.describe.phrases import Words, bracketed, capped, listing, say
from scarbook.compiler.describe.prompts import unmarked
from scarbook.compiler.describe.scene import Scene, Subject, is_adjective, possessive
from scarbook.compiler.describe.triggers import in_their_moments, is_ban, kind_of, trigger_items
from scarbook.table.conditions import Effect, Hold, Part, Trigger
from scarbook.table.entries import Line, LineKind
from scarbook.table.formulas import number_in
from scarbook.table.names import split_key
from scarbook.table.nodes import Record, replace
from scarbook.table.queries import stage_word

_TELLS_AN_END = (
    r"^(It (also )?e|E)nds\b|\b(ends|cures|lifts) (it|th(e|is) (condition|curse|disease))\.$"
)
_SCALINGS: dict[object, str] = {0.5: "halving", 2: "doubling"}
_ORDER = {kind: place for place, kind in enumerate(get_args(LineKind))}


Effects = tuple[Effect, ...]  # each with its `text`
Worded = tuple[Effects, Sequence[Line]]


def in_order(found: Iterable[Line]) -> list[Line]:
    return sorted(found, key=lambda each: _ORDER[each.kind])


class Parts:
    def __init__(self, scene: Scene) -> None:
        menu = scene.table.penalties
        self.penalties = {id: penalties.in_brief(entry, scene) for id, entry in menu.items()}
        self._held = cache(lambda holds: lines("effect", map(Item, _holds(holds, scene))))
        self._shared: dict[object, Worded] = {}
        self._contents: dict[int, tuple[str, object]] = {}

    def worded(self, part: Part, scene: Scene) -> tuple[Effects, list[Line], list[Line]]:
        """Its effects, its lines, and the lines for what happens when it ends."""
        effects: Effects = ()
        found = list(self._held(part.holds)) if part.holds else []
        if part.effects or part.penalties:
            pieces = [*part.effects, *filter(is_ban, part.triggers)]
            write = partial(self._joined, part)
            effects, modifiers = self._once(pieces, part.penalties, scene, write)
            found += modifiers
        for hold, test in part.holds_while:
            proviso = clauses.proviso(substituted(test, scene.it.known), scene, "while")
            found.append(line("effect", say(*_holds((hold,), scene), proviso)))
        for words in _wards(part, scene):
            found.append(line("effect", words))
        texts: set[str] = set()  # several triggers may share one
        afterwards: list[Line] = []
        for trigger, kind in in_their_moments(part.triggers):
            write = partial(_trigger_lines, trigger, kind)
            _, worded = self._once([trigger], kind, scene, write)
            if worded and not (trigger.text and trigger.text in texts):
                texts.add(trigger.text)
                (afterwards if trigger.on == "lost" else found).extend(worded)
        for note in part.notes:
            if words := unmarked(note, scene):
                found.append(line("end" if re.search(_TELLS_AN_END, note) else "note", words))
        return effects, found, afterwards

    def _joined(self, part: Part, scene: Scene) -> Worded:
        effects, modifiers = [], []
        for before, effect in zip([None, *part.effects], part.effects, strict=False):
            words = with_stacking(effect, scene)
            effects.append(labelled(effect, words))
            if before and _is_the_other_case(before, effect):
                words = say("otherwise,", effect_clause(replace(effect, when=True), scene))
            if words and not effect.hidden and not _is_banned(effect, part.triggers):
                modifiers.append(Modifier([line("effect", words)], effect))
        modifiers += [self.penalties[id] for id in part.penalties]
        order = [line("effect", words) for words in _order(part.effects, scene)]
        return tuple(effects), joined(modifiers, scene) + order

    def _once(
        self, pieces: Sequence[Record], more: object, scene: Scene, write: Callable[[Scene], Worded]
    ) -> Worded:
        """Words are shared between conditions, unless they use the name of this one."""
        if pieces and scene.it.owner == possessive(scene.it.name):
            return write(scene)
        key = (*map(self._content, pieces), more, scene.it.setting() if pieces else ())
        if (worded := self._shared.get(key)) is None:
            namings: list[str] = []
            worded = write(scene._replace(namings=namings))
            if not namings:
                self._shared[key] = worded
        return worded

    def _content(self, node: Record) -> str:
        # What a tag passes on is one object. Keeping the node keeps its id its own.
        if id(node) not in self._contents:
            self._contents[id(node)] = repr([*vars(node).values()]), node
        return self._contents[id(node)][0]


def _trigger_lines(trigger: Trigger, kind: LineKind | None, scene: Scene) -> Worded:
    return (), lines(kind or kind_of(trigger), trigger_items(trigger, scene))


def _is_the_other_case(before: Effect, effect: Effect) -> bool:
    is_alike = (before.affects, before.against) == (effect.affects, effect.against)
    is_plain = not (before.text or effect.text or effect.group or isinstance(effect.when, bool))
    return is_alike and is_plain and effect.when == negation(before.when)


def _order(effects: Sequence[Effect], scene: Scene) -> Iterator[Words]:
    """For a value that is both added to and multiplied."""
    flat = {id: it.amount for it in effects if it.op == "add" for id in it.affects}
    scaled = {id: it.amount for it in effects if it.op == "multiply" for id in it.affects}
    for id, factor in scaled.items():
        if factor and id in flat and id in scene.table.values:
            first, then = signed(flat[id], "increase", "reduction")[0], number_in(factor)
            yield f"the flat {first} comes before any {_SCALINGS.get(then, 'multiplying')}"


def _wards(part: Part, scene: Scene) -> Iterator[Words]:
    if part.immune and set(part.immune) == set(part.pauses) == set(part.suspends):
        kinds = listing([say("to", _keys([key], "being", "", scene)) for key in part.immune])
        suspended = "Any of these already affecting you is suspended, not cured"
        yield say("you are immune", kinds, ".", suspended)
        return
    if part.immune:
        yield say("you are immune to", _keys(part.immune, "being", "", scene))
    if part.pauses:
        yield say("time stands still for", _keys(part.pauses, "the", "condition", scene))
    if part.suspends:
        yield say("you ignore the effects of", _keys(part.suspends, "being", "", scene))


def _is_banned(effect: Effect, triggers: Sequence[Trigger]) -> bool:
    """Whether a trigger forbids as events all that the effect forbids as rolls, and says so."""
    return effect.amount == "forbid" and any(
        is_ban(trigger)
        and bool(trigger.role) != effect.against
        and set(effect.affects) <= set(trigger.names)
        and terms(trigger.when) == terms(effect.when)
        for trigger in triggers
    )


def _holds(holds: Sequence[Hold], scene: Scene) -> list[Words]:
    """Those that are plain states share a sentence."""
    entries = [scene.table.conditions[hold.condition] for hold in holds]
    states = [entry.id for entry in entries if is_adjective(entry) and not entry.stages]
    names = listing([scene.condition(id)[0] for id in states])
    others = [_held(hold, scene) for hold in holds if hold.condition not in states]
    return [say("you are", names), *others] if states else others


def _held(hold: Hold, scene: Scene) -> Words:
    held = scene.table.conditions[hold.condition]
    if held.stages and held.again == "worsen":
        extra = grammar.counted(hold.stages, "additional " + stage_word(held))
        return say("you have", extra, "of", scene.name("conditions", held.id))
    name, is_a_state = scene.condition(held.id)
    stage = Subject.of(held).stage_name(hold.stages) or f"stage {hold.stages}"
    return say(
        "you are" if is_a_state else "you have", name, bracketed(stage) if held.stages else ""
    )


def _keys(keys: Sequence[str], before: str, after: str, scene: Scene) -> Words:
    """Conditions and tags as nouns. `before` and `after` make one of an adjective."""
    names, follows_one = [], False
    for section, id in map(split_key, keys):
        name, is_one = (scene.kind([id], True), False) if section == "tags" else scene.condition(id)
        # One `being` does for a run of adjectives.
        lead = "" if follows_one and not after else before
        names.append(say(lead, name, after) if is_one else name)
        follows_one = is_one
    return capped(names)
