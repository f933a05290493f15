"""Penalties: in full as entries, and in brief on the conditions that have them."""

from collections.abc import Iterable, Sequence

from scarbook.compiler.describe import effects
from scarbook.compiler.describe.bonuses import Modifier, targets
from scarbook.compiler.describe.changes import inflicted
from scarbook.compiler.describe.items import line, text_of
from scarbook.compiler.describe.phrases import Words, bracketed, listing, say, separated
from scarbook.compiler.describe.prompts import unmarked
from scarbook.compiler.describe.scene import Scene, wording
from scarbook.table.actions import Inflict
from scarbook.table.conditions import Effect, Penalty
from scarbook.table.entries import LineKind
from scarbook.table.nodes import replace


def in_full(entry: Penalty, scene: Scene) -> Penalty:
    said: list[tuple[LineKind, Words]] = []
    own = []
    for effect in entry.effects:
        words, what = effects.effect_phrase(effect, scene), worst_only([effect], scene)
        limit = words and (use_the_worst(what) if what else effects.stacking(effect, scene))
        own.append(effects.labelled(effect, say(words, bracketed(limit))))
        if entry.effects[1:]:
            said.append(("effect", effects.with_stacking(effect, scene)))
        else:  # on a line of its own, a menu can say it once for all the penalties that share it
            said += [("effect", words), ("stacking", limit)]
    found = tuple(line(kind, words) for kind, words in said + _besides(entry, scene) if words)
    return replace(entry, effects=tuple(own), mechanics=found, text=text_of(found))


def in_brief(entry: Penalty, scene: Scene) -> Modifier:
    """What it does, where that is one effect; otherwise its name, and then what it does."""
    own = [words for effect in entry.effects if (words := _phrase(effect, scene))]
    phrases = own + [words for _, words in _besides(entry, scene)]
    if len(own) == len(phrases) == 1:
        worded = [line("effect", scene.name("penalties", entry.id, phrases[0]))]
        only = None if entry.effects[1:] else entry.effects[0]
        return Modifier(worded, only, entry.id)
    name = scene.name("penalties", entry.id)
    if len(phrases) < 2:
        return Modifier([line("effect", separated(": ", [name, *phrases]))])
    return Modifier([line("effect", say(name, ":")), *(line("effect", it, 1) for it in phrases)])


def _phrase(effect: Effect, scene: Scene) -> Words:
    """That only the worst counts is said once, for the whole condition."""
    write = effects.effect_phrase if _is_worst_only(effect, scene) else effects.with_stacking
    return write(effect, scene)


def _besides(entry: Penalty, scene: Scene) -> list[tuple[LineKind, Words]]:
    """What it has besides effects."""
    found: list[tuple[LineKind, Words]] = []
    for id in entry.inflicts:
        is_permanent = wording(scene.table.conditions[id], "ends") == "never"
        lasts = "This is permanent" if is_permanent else "This stays with you after you recover"
        found.append(("trigger", say(inflicted(Inflict(condition=id), scene).words, ".", lasts)))
    return found + [("note", words) for note in entry.notes if (words := unmarked(note, scene))]


def worst_only(grouped: Iterable[Effect], scene: Scene) -> list[Words]:
    """What these penalties change, where no two penalties to it add up."""
    found: dict[str, Words] = {}
    for effect in grouped:
        for id in effect.affects if _is_worst_only(effect, scene) else ():
            value = scene.table.values.get(id)
            found[id] = effects.owned(value, scene) if value else targets([id], scene)
    return list(found.values())


def _is_worst_only(effect: Effect, scene: Scene) -> bool:
    is_unrivalled = all(len(scene.influences.stackings[id]) == 1 for id in effect.affects)
    return is_unrivalled and bool(effects.stacking(effect, scene))


def use_the_worst(what: Sequence[Words], several: str = "several penalties") -> Words:
    each = "for each" if what[1:] else ""
    return say("if", several, "change", listing(what, "or"), ",", "use only the worst", each)
