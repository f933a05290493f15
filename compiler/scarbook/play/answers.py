"""Puts a step's reply into lines."""

from __future__ import annotations

from collections import Counter

from scarbook.play.forms import Form, Step
from scarbook.play.lines import Line
from scarbook.runtime import Game, Reply
from scarbook.runtime.modifiers import show
from scarbook.runtime.names import closest
from scarbook.runtime.replies import LogEntry

_STRONG = ("gained", "lost", "stage", "drawn", "roll")
_RUNS_ON = {("dice", "event"), ("dice", "value"), ("dice", "table"), ("event", "value")}
_MODES = {
    "advantage": ", with advantage",
    "disadvantage": ", with disadvantage",
    "fail": ", and it fails",
    "succeed": ", and it succeeds",
    "forbid": ", but it cannot be made",
}


def answer(game: Game, step: Step, reply: Reply) -> list[Line]:
    """What happened, what hangs on an unanswered fact, and last what must be handled."""
    lines = _story(reply["log"]) if "log" in reply else [_explained(game, step, reply)]
    if not lines:
        lines.append(Line("Nothing happens."))
    lines += [Line(f"{d['text']} (If so: `{d['fact']}`)", "aside") for d in reply["depends"]]
    for text, times in Counter(prompt["text"] for prompt in reply.get("prompts", ())).items():
        lines.append(Line(text if times == 1 else f"{text} ({times} times)", "prompt"))
    return lines


def near_misses(form: Form, step: Step) -> list[Line]:
    """Free text may be anything, but one letter can keep a rule from knowing it."""
    return [
        Line(f"No rule knows the {blank.name} `{text}`. For `{guess}`, `undo` and retype.", "aside")
        for blank in form.blanks
        if blank.kind.free
        and type(text := step.get(blank.key)) is str
        and not blank.kind.meanings(text)
        and (guess := closest(text, blank.kind.options))
    ]


def refusal(game: Game, error: str) -> str:
    """The reason, and the word that answers any fact that it mentions."""
    facts = [id for id, fact in game.table["facts"].items() if fact["name"] in error]
    return error + "".join(f" (If so: `{id}`)" for id in facts)


def _story(log: list[LogEntry]) -> list[Line]:
    """A roll, what it does and the values that change share a line."""
    lines: list[Line] = []
    before = None
    for entry in log:
        kind = entry["kind"]
        if kind == "prompt":
            continue
        same = before is not None and before["who"] == entry["who"]
        if before and same and (before["kind"], kind) in _RUNS_ON:
            lines[-1] = lines[-1]._replace(text=_run_on(lines[-1].text, entry))
        else:
            lines.append(Line(entry["text"], "strong" if kind in _STRONG else "plain"))
        before = entry
    return lines


def _run_on(text: str, entry: LogEntry) -> str:
    if entry["kind"] != "value":
        return f"{text} {entry['text']}"
    data = entry["data"]
    change = f"{show(data['before'])} → {show(data['after'])}".replace("-", "−")
    return f"{text.removesuffix('.')}; {data['value']} {change}."


def _explained(game: Game, step: Step, reply: Reply) -> Line:
    id, value = step["ask"], reply["value"]
    if id in game.table["rolls"]:
        roll = game.table["rolls"][id]
        name, shown = roll["name"], f"{value:+}" if roll["adds"] and not roll["under"] else value
    else:
        name, shown = game.table["values"][id]["name"], show(value)
    text = f"{game.world.party[step['who']].title}'s {name}: {str(shown).replace('-', '−')}"
    text += _MODES.get(reply["mode"], "")
    reasons = "; ".join(reason["text"] for reason in reply["because"])
    return Line(f"{text} ({reasons})." if reasons else text + ".", "strong")
