"""The party at a glance, and one character in full."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from scarbook.play import fights
from scarbook.play.crowds import in_runs
from scarbook.play.messages import Message, NotDone
from scarbook.play.session import Session
from scarbook.play.shown import condition_name, gauges, reading, show, variables, what_applies
from scarbook.play.step import Step
from scarbook.runtime import Reply
from scarbook.runtime.replies import ShownCondition
from scarbook.table.operators import as_text
from scarbook.table.queries import time_in_words
from scarbook.table.root import RulesTable
from scarbook.table.words import capitalised


def party(session: Session) -> list[Message]:
    game, table = session.game, session.table
    if not game.party:
        return [Message("Nobody is here yet. Start with `add NAME`.")]
    played = Message(f"Time played: {time_in_words(table, game.clock)}.", "faint")
    told = [played] if game.clock else []
    dead = []
    for name in game.party:
        shown = show(game, name)
        if shown.get("out"):
            dead.append(capitalised(name))
        else:
            state, *rest = _summary(table, shown)
            told += [Message(state, label=capitalised(name)), *(Message(t, label="") for t in rest)]
    told += [Message(f"Dead: {in_runs(dead)}.", "faint")] if dead else []
    return told + order(session)


def order(session: Session) -> list[Message]:
    turns = session.file.turns
    if not turns.order:
        return []
    return [Message(f"{fights.order_in_words(session.game, turns)} {fights.who_is_up(turns)}")]


def briefs(session: Session) -> Iterator[tuple[str, str]]:
    """A line for each of the living. In a fight they are in order, from whoever is up."""
    turns = session.file.turns
    placed = [place.name for place in turns.order]
    start = placed.index(turns.up) if turns.up in placed else 0
    for name in dict.fromkeys([*placed[start:], *placed[:start], *session.game.party]):
        if name not in session.game.party:
            continue
        shown = show(session.game, name)
        if not shown["ok"]:
            yield name, shown["error"]
        elif not shown.get("out"):
            shown["gauges"] = [g for g in shown["gauges"] if g["value"] or g["limit_is"] == "max"]
            lists = [f"[{_marked(session.table, s)}]" for s in shown["slots"].values() if any(s)]
            yield name, "  ".join([_state(shown), *lists, *(d["text"] for d in shown["due"][:1])])


def _summary(table: RulesTable, shown: Reply) -> list[str]:
    """Values and conditions; then lists, and what is due, if there are any."""
    if not shown["ok"]:
        return [shown["error"]]
    lists = [f"{label}: {text}" for label, text in _lists(table, shown)]
    due = "; ".join([*(due["text"] for due in shown["due"][:1]), *_awaiting(table, shown)])
    return [_state(shown), *lists, *([f"Next: {due}"] if due else [])]


def _state(shown: Reply) -> str:
    parts = [*_gauges(shown), ", ".join(_titles(shown["conditions"]))]
    return "  ".join(filter(None, parts)) or "no conditions"


def characters(session: Session, step: Step) -> list[Message]:
    told = []
    for name in step.who or ():
        shown = session.game.step(replace(step, who=[name]).sent())
        if not shown["ok"]:
            raise NotDone(shown["error"])
        told += _character(session.table, name, shown)
    return told


def _character(table: RulesTable, name: str, shown: Reply) -> list[Message]:
    told = [Message("  ".join(_gauges(shown)), "strong", capitalised(name))]
    pairs: dict[str, list[str]] = {"Sheet": [], "Derived": []}
    others = {id: item for id, item in shown["sheet"].items() if id not in shown["values"]}
    for id, item in (shown["values"] | others).items():
        own = shown["sheet"].get(id, item)
        is_derived = id in table.values and table.values[id].kind == "derived"
        changed = f" (from {as_text(own)})" if own != item else ""
        pairs["Derived" if is_derived else "Sheet"].append(f"{id}={as_text(item)}{changed}")
    told += [Message("  ".join(texts), label=label) for label, texts in pairs.items() if texts]
    for condition in shown["conditions"]:
        told.append(Message(_details(condition), "strong", f"#{condition['instance']}"))
        told += [Message(text, label="") for text in what_applies(condition)]
    told += [Message(text, label=label) for label, text in _lists(table, shown)]
    due = [*(due["text"] for due in shown["due"]), *_awaiting(table, shown)]
    return told + [Message(text, label="" if n else "Next") for n, text in enumerate(due)]


def _gauges(shown: Reply) -> list[str]:
    return [g["id"] if g["value"] is True else f"{g['id']} {reading(g)}" for g in gauges(shown)]


def _lists(table: RulesTable, shown: Reply) -> Iterator[tuple[str, str]]:
    for id, slots in shown["slots"].items():
        if slots:
            filled = f"{len(slots) - slots.count(None)} of {len(slots)} filled"
            yield table.slots[id].name, f"{_marked(table, slots) or 'empty'} ({filled})"


def _marked(table: RulesTable, slots: list[str | None]) -> str:
    return ", ".join(f"{n} {condition_name(table, id)}" for n, id in enumerate(slots, 1) if id)


def _awaiting(table: RulesTable, shown: Reply) -> list[str]:
    """The conditions that will do something at an event that comes round for everyone."""
    by_event: dict[str, list[str]] = {}
    for condition in shown["conditions"]:
        for id in condition["awaits"]:
            if not table.events[id].needs_who:
                by_event.setdefault(id, []).append(condition_name(table, condition["id"]))
    by_names: dict[str, list[str]] = {}
    for id, names in by_event.items():
        by_names.setdefault(", ".join(dict.fromkeys(names)), []).append(id)
    return [f"{names} at {' or '.join(ids)}" for names, ids in by_names.items()]


def _details(condition: ShownCondition) -> str:
    details = [f"by {condition['by']}"] if condition["by"] else []
    details += [f"held by {' and '.join(condition['held_by'])}"] if condition["held_by"] else []
    details += ["paused"] if condition["paused"] else []
    details += [
        f"{name.rpartition(':')[2]}={as_text(item)}" for name, item in variables(condition).items()
    ]
    return "; ".join([condition["name"], *details])


def _titles(conditions: list[ShownCondition]) -> list[str]:
    """Names, with the instance number where one condition is there more than once."""
    counts = Counter(condition["id"] for condition in conditions)
    return [
        f"{c['name']} #{c['instance']}" if counts[c["id"]] > 1 else c["name"] for c in conditions
    ]
