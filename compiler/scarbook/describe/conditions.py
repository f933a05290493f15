"""Conditions, and the tags and penalties that they are made from."""

from __future__ import annotations

from collections.abc import Callable


from scarbook.check.walk import eases
from scarbook.describe import clauses, grammar
from scarbook.describe.amounts import amount, variable
from scarbook.describe.causes import causes
from scarbook.describe.effects import effect_phrase, stacking
from scarbook.describe.links import Links
from scarbook.describe.markup import Data, capital, headed, line, lines, plain, text_of
from scarbook.describe.prose import unmarked
from scarbook.describe.remedies import Remedies
from scarbook.describe.scene import Scene
from scarbook.describe.triggers import trigger_items
from scarbook.lower.triggers import RECOVERY_COUNT

_ORDER = {
    kind: n for n, kind in enumerate(("effect", "trigger", "note", "cause", "end", "treatment"))
}
_AGAIN = {
    "separate": "each time you gain it counts separately",
    "worsen": "gaining it again worsens it by 1 stage",
    "ignore": "gaining it again does nothing",
}


class Conditions:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.links = scene, Links(scene.table)
        self.remedies = Remedies(self.links.remedies, scene)
        self._shared: dict[object, list[Data]] = {}
        self._penalties: dict[str, list[Data]] = {}

    def penalty(self, entry: Data) -> list[Data]:
        scene, id = self.scene, entry["id"]
        found = [each for effect in entry["effects"] for each in self._effect(effect, scene)]
        phrases = [effect_phrase(effect, scene) for effect in entry["effects"]]
        phrases += [unmarked(note, scene) for note in entry["notes"]]
        found += [line("note", unmarked(note, scene)) for note in entry["notes"]]
        for action in (action for trigger in entry["triggers"] for action in trigger["do"]):
            phrases.append(
                f"gain {scene.name('conditions', action['condition'])}, which outlasts this"
            )
            found.append(line("trigger", phrases[-1]))
        phrases = list(filter(None, phrases))
        if len(phrases) == 1 and entry["effects"]:
            brief = [line("effect", scene.name("penalties", id, phrases[0]))]
        else:
            name = scene.name("penalties", id)
            brief = [line("effect", f"{name}: {phrase}") for phrase in phrases] or [
                line("effect", name)
            ]
        self._penalties[id] = brief
        return found

    def condition(self, entry: Data) -> None:
        """Fills in a condition or a tag."""
        is_tag, scene = "cause" not in entry, self.scene.about(entry)
        tags = [self.scene.table["tags"][id] for id in entry["tags"]]
        if not is_tag and entry["vars"]:
            scene = scene._replace(known=self._settings(entry, tags))
        names = [entry["id"], *entry["tags"]] if is_tag else entry["tags"]
        whole, *staged = self.remedies.of(None if is_tag else entry["id"], names, scene.stages)
        found = self._part(entry["base"], scene) + whole
        found += [line("note", text) for text in _notes(entry, [] if is_tag else tags, scene)]
        found += [line("cause", text) for text in causes(entry, self.links, scene)]
        found += [line("end", text) for text in _endings(entry, scene)]
        texts = [_finish(entry, found)]
        for number, stage in enumerate(entry["stages"], 1):
            found = self._part(stage, scene._replace(stage=number)) + staged[number - 1]
            heading = scene.stages[number - 1] or f"Stage {number}"
            texts.append(headed(heading, _finish(stage, found)))
        for number, variant in enumerate(entry["variants"], 1):
            name = scene.variants[number - 1]
            heading = f"{number} ({name})" if name else str(number)
            texts.append(headed(heading, _finish(variant, self._part(variant, scene))))
        entry["text"] = "\n".join(filter(None, texts))

    def _settings(self, entry: Data, tags: list[Data]) -> dict[str, bool]:
        """A tag's yes/no that nothing changes only lets each of its conditions opt in or out."""
        return {
            name: var["default"]
            for name, var in entry["vars"].items()
            if type(var["default"]) is bool
            and name not in self.links.changed_vars
            and any(name in tag["vars"] for tag in tags)
        }

    def _part(self, part: Data, scene: Scene) -> list[Data]:
        found = []
        for hold in part["holds"]:
            found.append(line("effect", _held(hold, scene)))
        context = scene.stages, scene.stage, scene.variants, *scene.known.items()
        for effect in part["effects"]:
            found += self._once(self._effect, effect, context, scene)
        for id in part["penalties"]:
            found += self._penalties[id]
        if part["immune"]:
            found.append(line("effect", f"you cannot gain {_keys(part['immune'], 'or', scene)}"))
        if part["pauses"]:
            found.append(
                line("effect", f"time stands still for {_keys(part['pauses'], 'and', scene)}")
            )
        for trigger in part["triggers"]:
            found += self._once(_trigger, trigger, context, scene)
        for note in part["notes"]:
            if note not in self._shared:
                self._shared[note] = [line("note", unmarked(note, scene))] if note else []
            found += self._shared[note]
        return found

    def _once(
        self, write: Callable[[Data, Scene], list[Data]], data: Data, context: object, scene: Scene
    ) -> list[Data]:
        """What conditions inherit from a tag is one object, and is worded once."""
        key = id(data), context
        if key not in self._shared:
            self._shared[key] = write(data, scene)
        return self._shared[key]

    def _effect(self, effect: Data, scene: Scene) -> list[Data]:
        phrase = effect_phrase(effect, scene)
        effect["text"] = effect["text"] or plain(capital(phrase)) or "Switched off"
        return [line("effect", phrase + stacking(effect))] if phrase else []


def _finish(part: Data, found: list[Data]) -> str:
    part["mechanics"] = sorted(found, key=lambda each: _ORDER[each["kind"]])
    text = part["text"] = text_of(part["mechanics"])
    return text


def _trigger(trigger: Data, scene: Scene) -> list[Data]:
    return lines("end" if eases(trigger["do"]) else "trigger", trigger_items(trigger, scene))


def _held(hold: Data, scene: Scene) -> str:
    held, count = scene.table["conditions"][hold["condition"]], hold["stages"]
    name = scene.name("conditions", held["id"])
    if not held["stages"]:
        return "you " + scene.having("conditions." + held["id"], "also ")
    if held["again"] == "worsen":
        return f"you have {grammar.counted(count, 'extra stage')} of {name}"
    stage = scene.about(held).stage_name(count) or f"stage {count}"
    return f"you also have {name} ({stage})"


def _keys(keys: list[str], word: str, scene: Scene) -> str:
    names = [scene.kind([k[5:]], True) if k.startswith("tags.") else scene.source(k) for k in keys]
    return grammar.capped(names, word)


def _notes(entry: Data, tags: list[Data], scene: Scene) -> list[str]:
    found = []
    if entry["variants"]:
        found.append(f"when you gain it, roll a d{len(entry['variants'])} for its form")
    for name, var in entry["vars"].items():
        start = var["default"]
        if name == RECOVERY_COUNT or not start or name in scene.known:
            continue
        if var["type"] == "flag":
            found.append(
                f"at first, {clauses.clause(['var', name], scene)} {clauses.proviso(start, scene)}".rstrip(
                    " "
                )
            )
        else:
            noun = variable(name, scene)
            verb = clauses.verb(["var", name], noun, scene)
            found.append(f"when you gain it, {noun} {verb} {clauses.typed(var, start, scene)}")
    if entry["cumulative"] and len(entry["stages"]) > 1:
        found.append("each stage keeps the effects of those before it")
    if entry["again"] in _AGAIN and all(tag["again"] != entry["again"] for tag in tags):
        found.append(_AGAIN[entry["again"]])
    return found


def _endings(entry: Data, scene: Scene) -> list[str]:
    found = []
    if entry["duration"] is not None:
        found.append(
            "lasts " + amount(entry["duration"], scene) if entry["duration"] else "ends at once"
        )
    if type(entry["lasts"]) is list:
        found.append("ends when " + clauses.clause(entry["lasts"], scene, False))
    if test := clauses.settled(entry["ends_when"], scene):
        found.append("ends at once" if test is True else "ends when " + clauses.clause(test, scene))
    return found
