"""Worked examples, told from the log of really running them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from scarbook.examples import Played, play
from scarbook.runtime import Table
from scarbook.runtime.replies import LogEntry

Span = str | dict[str, str]
_MOST_LINES = 40
_MODES = {
    "normal": "",
    "advantage": ", with advantage",
    "disadvantage": ", with disadvantage",
    "fail": ", and fails whatever the dice show",
    "succeed": ", and succeeds whatever the dice show",
    "forbid": ", but is not allowed",
}
_MENTIONED = {"condition": "conditions", "treatment": "treatments", "slots": "slots"}
# These follow on from the sentence before. Any other kind of entry starts a line.
_FOLLOWING = ("value", "marked", "gained", "lost", "stage", "cleared", "emptied", "drawn", "roll")


class Scene(NamedTuple):
    """The author's note, and what the rules made of it, up to the next note."""

    note: str
    lines: list[list[Span]]


def story(table: Table, id: str) -> list[Scene] | None:
    """None if the example does not go as it expects."""
    scenes: list[Scene] = []
    for played in play(table, id):
        if played.faults:
            return None
        if played.note or not scenes:
            scenes.append(Scene(played.note, []))
        scenes[-1].lines.extend(_told(table, played))
    return scenes


def _told(table: Table, played: Played) -> Iterator[list[Span]]:
    step, reply = played.step, played.reply
    if not reply["ok"]:
        needs = reply.get("needs")
        yield [f"The game waits on: {needs['for']}" if needs else _refusal(reply["error"])]
    elif "ask" in step:
        yield _answer(table, played)
    elif "show" in step:
        borne = [_mention("conditions", it["id"], it["name"]) for it in reply["conditions"]]
        yield [f"{_person(step['show'])} now has ", *_series(borne or ["no conditions"]), "."]
    else:
        lines = list(_lines(table, _folded(reply["log"])))
        if "add" in step and (sheet := _sheet(table, step.get("sheet") or {})):
            lines[0][0] = f"{_person(step['add'])} has {sheet}."
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES // 2 : -_MOST_LINES // 2] = [["And so it goes on, until:"]]
        yield from lines


def _refusal(error: str) -> str:
    return f"The rules do not allow it. {error.replace('`', '')}"


def _person(name: object) -> str:
    return str(name)[:1].upper() + str(name)[1:]


def _named(table: Table, name: str) -> tuple[str, dict[str, Any]]:
    """The value, roll or fact that a step names."""
    found = ((section, table.find(section, name)) for section in ("values", "rolls", "facts"))
    return next((section, table[section][id]) for section, id in found if id)


def _sheet(table: Table, sheet: dict[str, Any]) -> str:
    parts: list[Span] = []
    for name, item in sheet.items():
        section, entry = _named(table, name)
        if type(item) is int:
            parts.append(f"{entry['name']} {number(item, section == 'rolls')}")
    return "".join(map(str, _series(parts)))


def number(amount: int, signed: bool = False) -> str:
    return format(amount, "+" if signed else "").replace("-", "−")


def _answer(table: Table, played: Played) -> list[Span]:
    step, reply = played.step, played.reply
    section, entry = _named(table, step["ask"])
    value, who = reply["value"], _person(step["who"])
    if type(value) is bool:
        said = f"For {who}, “{entry['name']}” is {'true' if value else 'false'}"
    else:
        given = f" from {step['amount']}" if "amount" in step else ""
        against = f" against {_person(step['target'])}" if step.get("target") else ""
        result = number(value, section == "rolls") + _MODES[reply["mode"]]
        said = f"{who}'s {entry['name']}{against} comes{given} to {result}"
    spans: list[Span] = [said]
    for place, reason in enumerate(it for it in reply["because"] if it["counts"]):
        spans += ["; " if place else ": ", *_linked(table, reason["text"], [reason["source"]])]
    return [*spans, "."]


def _folded(log: list[LogEntry]) -> Iterator[LogEntry | int]:
    """Where the same few things happen over and over, the middle gives way to a count."""
    shapes = [(entry["kind"], entry["who"], entry["source"]) for entry in log]
    start = 0
    while start < len(log):
        for length in range(1, 7):
            cycle, times = shapes[start : start + length], 1
            while shapes[start + times * length : start + (times + 1) * length] == cycle:
                times += 1
            if times > 5:
                yield from log[start : start + length]
                yield times - 2
                start += (times - 1) * length
                break
        yield log[start]
        start += 1


def _lines(table: Table, log: Iterator[LogEntry | int]) -> Iterator[list[Span]]:
    line: list[Span] = []
    after_dice = False
    for entry in log:
        if isinstance(entry, int):
            yield line
            yield [f"So it goes {entry} more times, and at last:"]
            line = []
            continue
        kind, data = entry["kind"], entry["data"]
        if kind == "table" and not table["tables"][data["table"]]["rolled"]:
            continue
        caused = kind == "event" and not (entry["source"] or "events.").startswith("events.")
        if line and not (kind in _FOLLOWING or caused or after_dice):
            yield line
            line = []
        after_dice = kind == "dice"
        sources = [f"{section}.{data[key]}" for key, section in _MENTIONED.items() if key in data]
        line += [" "] * bool(line) + _linked(table, entry["text"], [*sources, entry["source"]])
    if line:
        yield line


def _linked(table: Table, text: str, sources: list[Any]) -> list[Span]:
    """The text, with a mention wherever it names one of these entries."""
    named = {}
    for section, _, id in (source.partition(".") for source in sources if source):
        if section in (*_MENTIONED.values(), "tables") and id in table[section]:
            named[table[section][id]["name"]] = section, id
    if not named:
        return [text]
    names = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    parts = re.split(rf"(?<!\w)({names})(?!\w)", text)
    return [_mention(*named[part], part) if odd % 2 else part for odd, part in enumerate(parts)]


def _mention(section: str, id: str, text: str) -> Span:
    return {"section": section, "id": id, "text": text}


def _series(items: list[Any]) -> list[Span]:
    joints = [*[", "] * (len(items) - 2), " and "][: max(len(items) - 1, 0)]
    return [span for pair in zip(items, [*joints, ""], strict=False) for span in pair]
