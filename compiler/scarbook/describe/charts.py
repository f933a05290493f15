"""Tables and slot lists."""

from __future__ import annotations

from scarbook.describe import clauses, grammar
from scarbook.describe.actions import steps
from scarbook.describe.amounts import amount, filled
from scarbook.describe.markup import (
    SENTENCES,
    Data,
    Item,
    capital,
    headed,
    inline,
    line,
    lines,
    plain,
    text_of,
    under,
)
from scarbook.describe.scene import Scene


def _label(row: Data, scene: Scene) -> str:
    if type(row["low"]) is list:
        return capital(plain(amount(row["low"], scene)).removeprefix("your ")) + " or more"
    return grammar.span(row["low"], row["high"])


def _finish(entry: Data, items: list[Item], rows: list[str]) -> None:
    entry["mechanics"] = lines("rule", items)
    entry["text"] = "\n".join([text_of(entry["mechanics"]), *rows])


def table(entry: Data, scene: Scene) -> None:
    items = [Item(("roll " if entry["rolled"] else "look up ") + amount(entry["formula"], scene))]
    if entry["cumulative"]:
        items.append(Item("every row up to the result applies"))
    rows = []
    for row in entry["rows"]:
        do, reroll = row["do"], []
        if row["rerolls"]:
            test, do = do[0]["test"], do[0]["otherwise"]
            reroll = (
                [Item(f"roll again {clauses.proviso(test, scene)}".rstrip(" "))] if test else []
            )
        told = [filled(do[0]["text"], scene)] if row["text"] else []
        body = steps(do[len(told) :], scene)
        text = inline(body, SENTENCES)
        row["label"] = _label(row, scene)
        row["mechanics"] = lines("rule", ([Item(text)] if text else body) + reroll)
        said = [line("rule", phrase) for phrase in told]
        rows.append(headed(row["label"], text_of(said + row["mechanics"])))
    _finish(entry, items, rows)


def slots(entry: Data, scene: Scene) -> None:
    texts = [f"holds {scene.kind([entry['tag']], many=True)}, each marked in the lowest blank slot"]
    if entry["when"] is not True:
        proviso = clauses.proviso(entry["when"], scene)
        texts.append("you have this list " + proviso if entry["when"] else "switched off")
    if len(entry["chart"]) > 1:
        texts.append(f"its size and die depend on {amount(entry['formula'], scene)}")
    texts.append("to roll on it, roll its die: whatever is in that slot becomes active")
    if entry["displace"]:
        full = [Item("roll on it at once, and mark the new entry in the slot that this frees")]
    else:
        full = steps(entry["full"], scene) or [Item("nothing is marked")]
    rows = []
    for row in entry["chart"]:
        row["label"] = _label(row, scene)
        size = f"{grammar.counted(row['size'], 'slot')}, d{row['die']}."
        rows.append(headed(row["label"], size) if entry["chart"][1:] else size)
    _finish(entry, [*map(Item, texts), under("if it is already full", full, SENTENCES)], rows)
