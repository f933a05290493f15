"""One character at a glance: gauges, a card for each condition, lists, rolls and the sheet."""

from scarbook.play.messages import as_words, with_minus_signs
from scarbook.play.shown import (
    bonus_in_words,
    condition_name,
    gauges,
    reading,
    variables,
    what_applies,
)
from scarbook.runtime import Game, Reply
from scarbook.runtime.replies import ShownCondition, ShownGauge, ShownRoll
from scarbook.table.operators import as_text
from scarbook.table.queries import line_text
from scarbook.table.root import RulesTable
from scarbook.table.terms import Roll
from scarbook.table.words import capitalised, uncapitalised
from scarbook.tracker.shapes import (
    Addresses,
    ConditionCard,
    ListRow,
    Meter,
    Panel,
    SlotGrid,
    do_set,
    form,
)

_WHAT_COMES = ("trigger", "change", "end")


def panel(game: Game, table: RulesTable, links: Addresses, who: str) -> Panel:
    shown = game.step({"show": who, "with": "rolls"})
    if not shown["ok"]:  # the sheet is how to put it right
        values = (value for value in table.values.values() if value.kind == "stored")
        sheet = [ListRow(capitalised(value.name), form("set", who, value.id)) for value in values]
        return Panel(capitalised(who), shown["error"], sheet=sheet)
    return Panel(
        capitalised(who),
        gauges=[_meter(gauge, who) for gauge in gauges(shown)],
        conditions=[_card(each, shown, table, links, who) for each in by_weight(shown, table)],
        lists=[
            SlotGrid(table.slots[id].name, links.get(f"slots.{id}"), _slots(slots, table, who))
            for id, slots in shown["slots"].items()
            if slots
        ],
        due=[due["text"] for due in shown["due"] if due["instance"] is None],
        facts=[
            ListRow(capitalised(fact.name), do_set(who, id, not is_so), on=is_so)
            for id, fact in table.facts.items()
            for is_so in [bool(shown["sheet"].get(id))]
        ],
        rolls=[_roll(table.rolls[id], roll, who) for id, roll in shown["rolls"].items()],
        sheet=[_value(id, shown, table, who) for id in shown["values"]],
    )


def by_weight(shown: Reply, table: RulesTable) -> list[ShownCondition]:
    """First what puts a character out of play, then what holds other conditions in place."""
    conditions = shown.get("conditions", [])
    holders = {name for condition in conditions for name in condition["held_by"]}

    def rank(condition: ShownCondition) -> tuple[bool, bool]:
        entry = table.conditions.get(condition["id"])
        return not (entry and entry.out_of_play), condition["name"] not in holders

    return sorted(conditions, key=rank)


def _meter(gauge: ShownGauge, who: str) -> Meter:
    value, limit = gauge["value"], gauge["limit"]
    share = min(max(value / limit, 0), 1) if limit else None
    alarm = gauge["limit_is"] == "threshold" and share == 1
    request = form("set", who, gauge["id"])
    return Meter(capitalised(gauge["name"]), reading(gauge), share, alarm, request)


def _card(
    condition: ShownCondition, shown: Reply, table: RulesTable, links: Addresses, who: str
) -> ConditionCard:
    now = what_applies(condition)
    coming = [due["text"] for due in shown["due"] if due["instance"] == condition["instance"]]
    if entry := table.conditions.get(condition["id"]):
        stage = entry.stages[condition["stage"] - 1 :][:1]
        lines = (*entry.mechanics, *(line for part in stage for line in part.mechanics))
        coming += [line_text(line) for line in lines if line.kind in _WHAT_COMES]
        now = now or ([as_words(entry.description)] if entry.description else [])
        own = variables(condition)
        now += [
            f"{capitalised(variable.name)}: {with_minus_signs(as_text(own[name]))}."
            for name, variable in entry.vars.items()
            if name in own
        ]
    if (worse := condition["next_stage"]) and worse["effects"]:
        effects = "; ".join(map(uncapitalised, worse["effects"]))
        coming.append(f"If it worsens to {worse['name']}: {effects}.")
    coming += [f"It lasts as long as {holder}." for holder in condition["held_by"]]
    coming += ["It is paused."] if condition["paused"] else []
    url = links.get(f"conditions.{condition['id']}")
    request = form("assign", who, instance=condition["instance"])
    return ConditionCard(condition["name"], url, now, coming, request)


def _slots(slots: list[str | None], table: RulesTable, who: str) -> list[ListRow | None]:
    def marked(id: str) -> ListRow:
        return ListRow(
            condition_name(table, id), {"do": "menu", "menu": "mark", "who": who, "id": id}
        )

    return [marked(id) if id else None for id in slots]


def _roll(entry: Roll, roll: ShownRoll, who: str) -> ListRow:
    text = bonus_in_words(entry, roll["bonus"])
    text += "" if roll["mode"] == "normal" else f", {roll['mode']}"
    reasons = [reason["text"] for reason in roll["because"]]
    return ListRow(capitalised(roll["name"]), form("roll", who, entry.id), text, reasons)


def _value(id: str, shown: Reply, table: RulesTable, who: str) -> ListRow:
    value, own = shown["values"][id], shown["sheet"].get(id)
    reasons = [] if own in (None, value) else [f"{as_text(own)} before effects"]
    name, text = capitalised(table.values[id].name), with_minus_signs(as_text(value))
    return ListRow(name, form("set", who, id), text, reasons)
