"""A long log in a few lines: for each character, what happened and then how it has left them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import groupby
from typing import TypeVar

from scarbook.play.messages import Message, with_minus_signs
from scarbook.runtime.replies import LogEntry
from scarbook.table.operators import as_text
from scarbook.table.queries import time_in_words
from scarbook.table.root import RulesTable
from scarbook.table.words import capitalised, in_a_list, uncapitalised

K = TypeVar("K", bound=Hashable)
VERBS = {"gained": "gains", "lost": "loses"}
_COUNTED = ("event", "roll", "drawn")
_LEFT_OUT = ("dice", "table", "prompt", "caution", "again", "out", "time", "emptied")


def summary(table: RulesTable, log: list[LogEntry]) -> list[Message]:
    passed = sum(after - before for before, after in (_span(e) for e in log if e["kind"] == "time"))
    party = dict.fromkeys(entry["who"] for entry in log if entry["who"])
    log = [e for e in log if e["kind"] not in _LEFT_OUT and not is_bookkeeping(table, e)]
    opening = [f"Time passes: {time_in_words(table, passed)}."] if passed else []
    opening += _occasions(table, [entry for entry in log if _is_occasion(table, entry)])
    told = [Message(" ".join(opening))] if opening else []
    for who in party:
        own = [entry for entry in log if entry["who"] == who and not _is_occasion(table, entry)]
        counted = _grouped((entry for entry in own if entry["kind"] in _COUNTED), _subject)
        told += [Message(_counted(table, group), who=who) for group in counted.values()]
        told += [Message(text, "strong", who=who) for text in _outcome(capitalised(who), own)]
    return told


def is_bookkeeping(table: RulesTable, entry: LogEntry) -> bool:
    """Whether it is a change to a value that only the rules have a use for."""
    value = table.values.get(entry["data"]["value"]) if entry["kind"] == "value" else None
    return value is not None and (value.gauge, value.min, value.max) == (None, None, None)


def _grouped(entries: Iterable[LogEntry], key: Callable[[LogEntry], K]) -> dict[K, list[LogEntry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return groups


def how_often(count: int) -> str:
    return f" ({count:,} times)" if count > 1 else ""


def _is_occasion(table: RulesTable, entry: LogEntry) -> bool:
    """Whether it is an event that comes round for everyone."""
    return entry["kind"] == "event" and not table.events[entry["data"]["event"]].needs_who


def _occasions(table: RulesTable, log: list[LogEntry]) -> list[str]:
    by_times, single = defaultdict(list), []
    for id, group in _grouped(log, lambda entry: entry["data"]["event"]).items():
        if len(group) == 1:
            single.append(group[0]["text"])
        else:
            times = max(Counter(entry["who"] for entry in group).values())
            by_times[times].append(uncapitalised(table.events[id].name))
    counted = (
        capitalised(", ".join(names)) + (f": {times:,} times." if times > 1 else ".")
        for times, names in by_times.items()
    )
    return [*counted, *single]


def _subject(entry: LogEntry) -> Hashable:
    data = entry["data"]
    return entry["source"], data.get("event"), data.get("roll"), data.get("condition")


def _counted(table: RulesTable, group: list[LogEntry]) -> str:
    last, times = group[-1], f"{len(group):,} times"
    if len(group) == 1:
        return last["text"]
    data, source = last["data"], table.entry(last["source"] or "")
    whose = f"{capitalised(last['who'] or '')}'s"
    if last["kind"] == "drawn":
        struck = table.conditions.get(data["condition"] or "")
        outcome = f"{struck.name} strikes" if struck else "spared"
        return f"{whose} {table.slots[data['slots']].name}: {outcome} {times}."
    if last["kind"] == "roll":
        passed = sum(entry["data"]["success"] is True for entry in group)
        outcome = f", {passed:,} with success" if data["success"] is not None else ""
        cause = f" for {source.name}" if source and source.id != data["roll"] else ""
        return f"{whose} {table.rolls[data['roll']].name}{cause}: {times}{outcome}."
    event = table.events[data["event"]]
    cause = f" from {source.name}" if source and source.id != event.id else ""
    # An event may be named with a verb, but the number that it carries is named with a noun.
    field = event.amounts[0].field if event.amounts else None
    if field is None or event.fields[field].name == field:
        noun = f"“{event.name}”"
    else:
        noun = event.fields[field].name
    amounts = (entry["data"]["fields"].get(field or "") for entry in group)
    total = sum(amount for amount in amounts if isinstance(amount, int))
    return f"{whose} {noun}{cause}: {times}" + (f", {total:,} in all." if field else ".")


def _outcome(name: str, log: list[LogEntry]) -> Iterator[str]:
    """What came and went, then what has lasted in the order of its last change, then values."""
    changes = [entry for entry in log if entry["kind"] not in (*_COUNTED, "value")]
    gone = came_and_went(changes)
    if gone:
        gains = (e for e in changes if e["kind"] == "gained" and e["data"]["instance"] in gone)
        spells = Counter(entry["data"]["title"] for entry in gains)
        listed = in_a_list([title + how_often(count) for title, count in spells.items()])
        yield f"{name} gains and then loses {listed}."
    lasting = [entry for entry in changes if entry["data"].get("instance") not in gone]
    times = Counter(entry["text"] for entry in lasting)
    latest = reversed({entry["text"]: entry for entry in reversed(lasting)}.values())
    for verb, run in groupby(latest, lambda entry: VERBS.get(entry["kind"])):
        if verb:
            titles = [entry["data"]["title"] + how_often(times[entry["text"]]) for entry in run]
            yield f"{name} {verb} {in_a_list(titles)}."
        else:
            yield from (f"{e['text'].removesuffix('.')}{how_often(times[e['text']])}." for e in run)
    values = _grouped((e for e in log if e["kind"] == "value"), lambda e: e["data"]["value"])
    if values:
        yield with_minus_signs(f"{name}: {', '.join(map(_net_change, values.values()))}.")


def came_and_went(log: list[LogEntry]) -> set[int]:
    """The numbers of the instances that were both gained and lost."""
    gained = {entry["data"]["instance"] for entry in log if entry["kind"] == "gained"}
    return gained & {entry["data"]["instance"] for entry in log if entry["kind"] == "lost"}


def _span(entry: LogEntry) -> tuple[int, int]:
    return entry["data"]["before"] or 0, entry["data"]["after"] or 0


def _net_change(log: list[LogEntry]) -> str:
    """From first to last, and the worst on the way if that lies outside the two."""
    course = [_span(log[0])[0], *(_span(entry)[1] for entry in log)]
    ends = course[0], course[-1]
    notes = [f"down to {min(course)}"] if min(course) < min(ends) else []
    notes += [f"up to {max(course)}"] if max(course) > max(ends) else []
    on_the_way = f" ({' and '.join(notes)} on the way)" if notes else ""
    return f"{log[0]['data']['value']} {as_text(ends[0])} → {as_text(ends[1])}{on_the_way}"
