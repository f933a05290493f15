"""When a trigger goes off: `after a long rest`, `every hour`, `when you take fire damage`."""

from __future__ import annotations

import re
from typing import NamedTuple

from scarbook.describe import clauses, grammar
from scarbook.describe.amounts import amount, is_notation
from scarbook.describe.markup import Data, clean, mention
from scarbook.describe.scene import Scene, character, wording
from scarbook.lower.kinds import Tree


class Occasion(NamedTuple):
    text: str
    test: Tree  # what of the trigger's `when` the text leaves unsaid
    scene: Scene


def occasion(trigger: Data, test: Tree, scene: Scene) -> Occasion:
    time = trigger["time"]
    match trigger["on"]:
        case "event":
            return _heard(trigger, test, scene)
        case "roll":
            text = "when you make " + grammar.a(scene.rolls(trigger["names"], "or", many=False))
            outcomes = {"pass": ["let", "roll.success"], "fail": ["not", ["let", "roll.success"]]}
            terms = clauses.terms(test)
            for verb, outcome in outcomes.items():
                if outcome in terms:
                    text = text.replace("make", verb, 1)
                    test = clauses.all_of([term for term in terms if term != outcome])
        case "gained":
            text = "when you gain it" if scene.stage is None else "on reaching this stage"
        case "lost":
            text = "when it ends" if scene.stage is None else "on leaving this stage"
        case "after":
            text = "after " + amount(time, scene)
        case "every":
            text = every(time, scene)
        case _:
            text = f"{every(time, scene)} at {_time_of_day(trigger, scene)}"
    return Occasion(text, test, scene)


def every(time: Tree, scene: Scene) -> str:
    if time[0] == "time" and time[1] == 1:
        return "every " + amount(time, scene).removeprefix("1 ")
    return (
        "every " if time[0] != "time" or is_notation(time[1]) else "each time you pass "
    ) + amount(time, scene)


def _time_of_day(trigger: Data, scene: Scene) -> str:
    day = scene.table["units"][trigger["time"][2]]["length"]
    hour, minute = divmod(-(-trigger["offset"] * 24 * 60 // day), 60)
    clock = f"{hour}:{minute:02}"
    return {"0:00": "midnight", "12:00": "noon"}.get(clock, clock)


def when(event: Data, role: str | None = None) -> str:
    """The event's happening, to you or, with a `role`, through you."""
    name = mention("events", event["id"], event["name"])
    field = event["fields"].get(role)
    if phrase := wording(field or event, "when"):
        named = clauses.naming(event, phrase)
        return named if named != phrase else _mentioned(event, phrase)
    if field:
        part = character(field["name"]).replace("other character", "source")
        return f"when you are {part} of {name}"
    return "on " + name


def _mentioned(event: Data, phrase: str) -> str:
    """Leaves the opening words outside the mention, so that other events can share them."""
    start = re.match("(when you (are )?|when |after |at |on )?", phrase)
    assert start
    return start[0] + mention("events", event["id"], phrase[start.end() :])


def _heard(trigger: Data, test: Tree, scene: Scene) -> Occasion:
    events = [scene.table["events"][id] for id in trigger["names"]]
    scene = scene.hearing(events[0], trigger["role"])
    text = grammar.alternatives([when(event, trigger["role"]) for event in events])
    if len(events) > 1:
        return Occasion(text, test, scene)
    matches: dict[str, list[Tree]] = {}
    unsaid = []
    for term in clauses.terms(test):
        name, words = _match(term)
        field = events[0]["fields"].get(name, {})
        if wording(field, "matching") and (words or wording(field, "any")) and name not in matches:
            matches[name] = words
        else:
            unsaid.append(term)
    noun = mention("events", events[0]["id"], grammar.lowered(events[0]["name"]))
    narrowed = matching(events[0], matches, noun, scene)
    if noun in text:
        text = text.replace(noun, narrowed, 1)
    elif narrowed.startswith(noun):
        text += narrowed.removeprefix(noun)
    else:
        return Occasion(text, test, scene)
    return Occasion(text, clauses.all_of(unsaid), scene)


def _match(test: Tree) -> tuple[str, list[Tree]]:
    """The field that a test is about, and the words that it may be. No words means any."""
    match test:
        case ["==", ["event", name] | ["fold", ["event", name]], str(word)]:
            return name, [word]
        case ["in", ["event", name] | ["fold", ["event", name]], ["list", *words]]:
            return name, words
        case ["!=", ["event", name], None]:
            return name, []
    return "", []


def matching(event: Data, matches: dict[str, list[Tree]], noun: str, scene: Scene) -> str:
    """`noun`, narrowed to events whose fields match: `slashing damage to the head`."""
    scene, tests = scene._replace(event=event), []
    for name, field in event["fields"].items():
        if name not in matches:
            continue
        words = matches[name]
        if pattern := wording(field, "matching"):
            choices = grammar.capped([clauses.typed(field, word, scene) for word in words], "or")
            pattern = (
                pattern.replace(f" a {{{name}}}", " " + grammar.a(choices)) if words else pattern
            )
            noun = pattern.replace(f"{{{name}}}", choices or wording(field, "any")).replace(
                "{event}", noun
            )
        elif len(words) == 1:
            tests.append(["==", ["event", name], words[0]])
        else:
            tests.append(["in", ["event", name], ["list", *words]])
    return f"{noun} {clauses.proviso(clauses.all_of(tests), scene, 'when')}" if tests else noun
