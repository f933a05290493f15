"""Runs a table's examples, and holds each reply against what is expected of it."""

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scarbook.runtime import Game, Reply, Ruleset
from scarbook.runtime.replies import Needed
from scarbook.table.nodes import Json
from scarbook.table.steps import SentStep

# These describe the character afterwards, so any step may expect them.
_SHOWN = ("has", "lacks", "values", "conditions", "slots", "due", "clock", "sheet", "gauges", "out")
_SENTENCES = ("prompts", "log", "because", "depends", "cautions")


class Played(NamedTuple):
    """One step of an example. `faults` is empty if the reply was as expected."""

    step: SentStep
    note: str
    reply: Reply
    faults: list[str]


def play(rules: Ruleset, id: str) -> Iterator[Played]:
    """The example's steps in turn, up to and including the first that goes wrong."""
    example = rules.typed.examples[id]
    game = Game(rules, seed=example.seed)
    for item in example.steps:
        step, expect = item.sent, {"ok": True} | item.expect
        reply = game.step(step)
        if reply["ok"] != expect["ok"]:
            needs = reply.get("needs")
            reason = _lacking(needs) if needs else reply.get("error")
            faults = [f"it was refused: {reason}" if reason else "it was not refused"]
        else:
            faults = list(_faults(expect, _observed(game, step, reply, expect)))
        yield Played(step, item.note, reply, faults)
        if faults:
            return


def _lacking(needs: Needed) -> str:
    if "die" in needs:
        return f"Add a face to `dice`: a d{needs['die']} for {needs['for']}."
    return f"Add {' or '.join(needs['choice'])} to `choices`, for “{needs['for']}”"


def passes(rules: Ruleset, id: str) -> bool:
    return not any(played.faults for played in play(rules, id))


def _observed(
    game: Game, step: SentStep, reply: Reply, expect: Mapping[str, object]
) -> dict[str, object]:
    if "show" in step or step.get("party") is True or expect.keys().isdisjoint(_SHOWN):
        return dict(reply)
    party = game.party
    who = step.get("who", step.get("add", party[0] if len(party) == 1 else None))
    return {**game.step({"show": who}), **reply}


def _faults(expect: dict[str, Json], reply: dict[str, Json]) -> Iterator[str]:
    for key, wanted in expect.items():
        if key in _SHOWN and "conditions" not in reply:
            yield f"`{key}` needs a step about one character, such as `show`"
        elif key in ("has", "lacks"):
            present = [condition["id"] for condition in reply["conditions"]]
            for id in wanted:
                if (id in present) != (key == "has"):
                    expected = f"`{id}`" if key == "has" else f"no `{id}`"
                    yield f"expected {expected}, got {json.dumps(present)}"
        elif key == "error" or (key in _SENTENCES and wanted and _all_text(wanted)):
            items = [reply.get(key, "")] if key == "error" else reply.get(key, ())
            said = [item if isinstance(item, str) else item["text"] for item in items]
            said += [item["fact"] for item in items if key == "depends"]
            for words in wanted if type(wanted) is list else [wanted]:
                if not any(str(words).casefold() in text.casefold() for text in said):
                    yield f"{key}: expected the words “{words}”, got “{' '.join(said)}”"
        else:
            yield from _differences(key, wanted, reply.get(key, [] if key == "cautions" else None))


def _all_text(wanted: object) -> bool:
    return all(type(item) is str for item in (wanted if type(wanted) is list else [wanted]))


def _differences(path: str, wanted: object, got: object) -> Iterator[str]:
    """An object may leave keys out; a list must match item for item."""
    if type(wanted) is dict and type(got) is dict:
        for key, item in wanted.items():
            if key in got or item is None:
                yield from _differences(f"{path}.{key}", item, got.get(key))
            else:
                yield f"{path} has no `{key}`"
    elif type(wanted) is list and type(got) is list and len(wanted) == len(got):
        for place, pair in enumerate(zip(wanted, got, strict=True)):
            yield from _differences(f"{path}[{place + 1}]", *pair)
    elif wanted != got or (type(wanted) is bool) != (type(got) is bool):
        yield f"{path}: expected {json.dumps(wanted)}, got {json.dumps(got, ensure_ascii=False)}"
