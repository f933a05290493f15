"""Tells what happened in a move: in full, or for a long stretch of time in a few lines."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce

from scarbook.play.messages import Message, with_minus_signs
from scarbook.play.shown import bonus_in_words
from scarbook.play.summary import VERBS, came_and_went, how_often, is_bookkeeping, summary
from scarbook.runtime import Reply
from scarbook.runtime.replies import LogEntry
from scarbook.table.operators import as_text
from scarbook.table.root import RulesTable
from scarbook.table.words import capitalised, in_a_list

Transcript = Sequence[Reply | Message]
Origin = tuple[str | None, str | None]  # whom a prompt is for, and the entry that gave it
_LONGEST_IN_FULL = 10
_MOST_ALIKE = 5  # in a summary: rolled amounts, and prompts from one rule for one character
_STRONG = ("gained", "lost", "stage", "drawn", "roll")
_RUNS_ON = {("dice", "event"), ("dice", "value"), ("dice", "table"), ("event", "value")}
_RUNS_ON |= {(kind, kind) for kind in VERBS}
_MODES = {
    "advantage": ", with advantage",
    "disadvantage": ", with disadvantage",
    "fail": ", and it fails",
    "succeed": ", and it succeeds",
    "forbid": ", but it cannot be made",
}


def in_full(table: RulesTable, happened: Transcript, remarks: list[Message]) -> list[Message]:
    """What happened, remarks, what hangs on an unanswered fact, and last what must be handled."""
    replies = [item for item in happened if not isinstance(item, Message)]
    return [*_events(table, happened), *remarks, *_asides(replies), *_prompts(replies)]


def in_brief(table: RulesTable, happened: Transcript, remarks: list[Message]) -> list[Message]:
    """The same, unless it is long and either takes time or says one thing over and over."""
    replies = [item for item in happened if not isinstance(item, Message)]
    log = [entry for reply in replies for entry in reply.get("log", ())]
    length = len(_events(table, happened))
    kinds = Counter((entry["who"], entry["source"], entry["kind"]) for entry in log)
    is_stretch = any(kind == "time" or n > _LONGEST_IN_FULL for (*_, kind), n in kinds.items())
    if length <= _LONGEST_IN_FULL or not is_stretch:
        return in_full(table, happened, remarks)
    own = [item for item in happened if isinstance(item, Message)][:_MOST_ALIKE]
    more = Message(f"`details` tells it in full, in {length:,} lines.", "faint")
    told = [*own, *summary(table, log), more, *dict.fromkeys(remarks)]
    return [*told, *_asides(replies), *_prompts(replies, _most_prompts(log))]


def explained(table: RulesTable, id: str, asked: list[tuple[str, Reply]]) -> list[Message]:
    """Each character's answer to an `ask` step."""
    told = []
    for who, reply in asked:
        roll = table.rolls.get(id)
        shown = bonus_in_words(roll, reply["value"]) if roll else as_text(reply["value"])
        name = roll.name if roll else table.values[id].name
        text = f"{capitalised(who)}'s {name}: {with_minus_signs(shown)}"
        text += _MODES.get(reply["mode"], "")
        reasons = "; ".join(reason["text"] for reason in reply["because"])
        told.append(Message(f"{text} ({reasons})." if reasons else text + ".", "strong"))
    return told + _asides([reply for _, reply in asked])


def _events(table: RulesTable, happened: Transcript) -> list[Message]:
    told: list[Message] = []
    for item in happened:
        told += [item] if isinstance(item, Message) else _sentences(table, item.get("log", []))
    return told


def _sentences(table: RulesTable, log: list[LogEntry]) -> list[Message]:
    """A roll and what it does share a line, as do conditions that come or go together."""
    lines: list[list[LogEntry]] = []
    for entry in _straight_to_death(table, log):
        last = lines[-1][-1] if lines else None
        if entry["kind"] in ("prompt", "caution") or _goes_without_saying(table, entry, last):
            continue
        if last and last["who"] == entry["who"] and (last["kind"], entry["kind"]) in _RUNS_ON:
            lines[-1].append(entry)
        else:
            lines.append([entry])
    return list(map(_line, lines))


def _line(entries: list[LogEntry]) -> Message:
    first, *others = entries
    text, who = first["text"], first["who"] or ""
    if others and first["kind"] in VERBS:
        titles = in_a_list([entry["data"]["title"] for entry in entries])
        text = f"{capitalised(who)} {VERBS[first['kind']]} {titles}."
    else:
        text = reduce(_run_on, others, text)
    return Message(text, "strong" if first["kind"] in _STRONG else "plain", who=who)


def _straight_to_death(table: RulesTable, log: list[LogEntry]) -> list[LogEntry]:
    """Leaves out what came and went in the very moment that someone was put out of play."""
    gains = (entry for entry in log if entry["kind"] == "gained")
    dead = {e["who"] for e in gains if table.conditions[e["data"]["condition"] or ""].out_of_play}
    if not dead or any(entry["kind"] == "time" for entry in log):
        return log
    gone = came_and_went([entry for entry in log if entry["who"] in dead])
    return [entry for entry in log if entry["data"].get("instance") not in gone]


def _goes_without_saying(table: RulesTable, entry: LogEntry, before: LogEntry | None) -> bool:
    """Bookkeeping, a look-up, or the total of a table's dice when they have just been shown."""
    if entry["kind"] != "table":
        return is_bookkeeping(table, entry)
    shown = before["data"]["faces"] if before and before["kind"] == "dice" else None
    return not table.tables[entry["data"]["table"]].rolled or shown == [entry["data"]["number"]]


def _run_on(text: str, entry: LogEntry) -> str:
    if entry["kind"] != "value":
        return f"{text} {entry['text']}"
    data = entry["data"]
    change = with_minus_signs(f"{as_text(data['before'])} → {as_text(data['after'])}")
    return f"{text.removesuffix('.')}; {data['value']} {change}."


def _asides(replies: list[Reply]) -> list[Message]:
    found = [caution for reply in replies for caution in reply.get("cautions", ())]
    found += [f"{d['text']} (If so: `{d['fact']}`)" for reply in replies for d in reply["depends"]]
    return [Message(text, "aside") for text in dict.fromkeys(found)]


def _most_prompts(log: list[LogEntry]) -> Callable[[Origin], int]:
    """From a condition that has ended, only the last is still of use."""
    ended = {(e["who"], f"conditions.{e['data']['condition']}") for e in log if e["kind"] == "lost"}
    return lambda origin: 1 if origin in ended else _MOST_ALIKE


def _prompts(replies: list[Reply], most: Callable[[Origin], int] | None = None) -> list[Message]:
    """Each is at the place where it last came."""
    prompts = [prompt for reply in replies for prompt in reply.get("prompts", ())]
    times = Counter(prompt["text"] for prompt in prompts)
    origins = {prompt["text"]: (prompt["who"], prompt["source"]) for prompt in reversed(prompts)}
    later, told = Counter[Origin](), list[Message]()
    for text, origin in origins.items():
        if most is None or later[origin] < most(origin):
            told.append(Message(text + how_often(times[text]), "prompt", who=origin[0] or ""))
        later[origin] += 1
    told.reverse()
    if left_out := len(times) - len(told):
        told.append(Message(f"`details` has {left_out:,} more like these.", "prompt"))
    return told
