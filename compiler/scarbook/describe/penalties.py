"""Penalties: in full as entries, and in brief on the conditions that have them."""

from __future__ import annotations

from scarbook.describe.effects import effect_lines, effect_phrase, labelled
from scarbook.describe.markup import Data, line
from scarbook.describe.prose import unmarked
from scarbook.describe.scene import Scene


def in_full(entry: Data, scene: Scene) -> list[Data]:
    found = []
    for effect in entry["effects"]:
        found += labelled(effect, effect_lines(effect, scene))
    return found + [line(kind, phrase) for kind, phrase in _besides_effects(entry, scene)]


def in_brief(entry: Data, scene: Scene) -> list[Data]:
    """What it does, where that is one effect; otherwise its name, and then what it does."""
    effects = [phrase for effect in entry["effects"] if (phrase := effect_phrase(effect, scene))]
    phrases = effects + [phrase for _, phrase in _besides_effects(entry, scene)]
    if len(effects) == len(phrases) == 1:
        return [line("effect", scene.name("penalties", entry["id"], phrases[0]))]
    name = scene.name("penalties", entry["id"])
    if len(phrases) < 2:
        return [line("effect", ": ".join([name, *phrases]))]
    return [line("effect", name + ":"), *(line("effect", phrase, 1) for phrase in phrases)]


def _besides_effects(entry: Data, scene: Scene) -> list[tuple[str, str]]:
    given = [action["condition"] for trigger in entry["triggers"] for action in trigger["do"]]
    found = [
        ("trigger", f"gain {scene.name('conditions', id)}, which outlasts this") for id in given
    ]
    return found + [("note", text) for note in entry["notes"] if (text := unmarked(note, scene))]
