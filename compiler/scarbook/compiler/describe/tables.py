"""Tables and slot lists."""

from collections.abc import Iterator
from typing import NamedTuple

from scarbook.compiler.describe import changes, clauses, grammar, prompts, selectors
from scarbook.compiler.describe.actions import steps
from scarbook.compiler.describe.amounts import amount
from scarbook.compiler.describe.conditions import WHAT_IT_DOES
from scarbook.compiler.describe.items import (
    Item,
    Weight,
    capital,
    ended,
    headed,
    inline,
    line,
    lines,
    run_on,
    text_of,
    under,
)
from scarbook.compiler.describe.logic import bare
from scarbook.compiler.describe.phrases import Phrase, Words, capped, listing, quoted, say
from scarbook.compiler.describe.prompts import filled, unmarked
from scarbook.compiler.describe.scene import Scene
from scarbook.table.actions import Inflict
from scarbook.table.conditions import Condition, Part
from scarbook.table.formulas import Call, Formula, Read, call
from scarbook.table.nodes import replace
from scarbook.table.procedures import Cell, RollTable, Row, SlotList

_MOST_EFFECTS = 4
_MARKED = "an entry takes effect only when you roll the number of its slot"


class InCommon(NamedTuple):
    """What all of a table's rows share, and so is said once, above them."""

    pack: str
    penalties: Formula  # those from the event, if each row gives a condition with them
    rerolls: bool  # whether a condition that you already have is rolled again


def in_common(entry: RollTable) -> InCommon:
    given = [it.penalties for row in entry.rows for it in row.own if isinstance(it, Inflict)]
    is_shared = (
        given[1:] and len(set(given)) == 1 and isinstance(given[0], Read) and given[0].op == "event"
    )
    rows = [row for row in entry.rows if row.reroll_when or _repeat(row)]
    rerolls = bool(rows) and all(row.reroll_when == _repeat(row) for row in rows)
    return InCommon(entry.pack, given[0] if is_shared else None, rerolls)


def _heading(formula: Formula, scene: Scene) -> str:
    return str(amount(formula, scene._replace(is_heading=True)))


def table(entry: RollTable, scene: Scene) -> RollTable:
    scene, shared = within(entry, scene), in_common(entry)
    heading = _heading(entry.formula, scene)
    found = lines("rule", map(Item, _use(entry, shared, scene)))
    rows = [_row(row, entry.columns, shared, scene) for row in entry.rows]
    # The heading of its first column may say all that there is to say.
    is_plain = not entry.rolled and isinstance(bare(entry.formula), Read) and not _thresholds(entry)
    by = f"By {heading}:" if is_plain else ""
    return replace(
        entry,
        mechanics=found,
        text="\n".join(filter(None, [text_of(found), by, *(text for _, text in rows)])),
        rows=tuple(row for row, _ in rows),
        formula_text=heading,
    )


def within(entry: RollTable, scene: Scene) -> Scene:
    if not entry.subject:
        return scene
    noun = str(say("your", selectors.nouns(entry.subject, False, scene)))
    it = selectors.subject(entry.subject, scene)
    return scene.about(it._replace(noun=noun, owner=noun + "'s"))


def _thresholds(entry: RollTable) -> list[Formula]:
    lows = [row.low for row in entry.rows if isinstance(row.low, Call | Read)]
    return [] if entry.cumulative else [*lows]


def _use(entry: RollTable, shared: InCommon, scene: Scene) -> Iterator[Words]:
    number, own = amount(entry.formula, scene), "tables." + entry.id
    consults = [pair for pair in scene.influences.consults.get(entry.id, ()) if pair[0] != own]
    sources = capped([quoted(scene.source(key)) for key in dict(consults)], "or")
    match bare(entry.formula):
        case _ if entry.rolled and sources and all(it.value is not None for _, it in consults):
            yield say("read the row for the", number, "that you have just rolled under", sources)
        case _ if entry.rolled and sources and all(it.add for _, it in consults):
            yield say("roll", number, "with the modifier given under", sources)
        case _ if entry.rolled:
            yield say("roll", number)
        case Call("-", (Read() as whole, part)) if isinstance(bare(part), Read):
            taken = say("subtract", amount(part, scene), "from", amount(whole, scene))
            yield say(taken, ",", "and look up the result")
        case Call():
            yield say("look up", number)
    if entry.across is not None:
        columns = listing(entry.columns, "or")
        yield say("read the column for", amount(entry.across, scene), ":", columns)
    if _thresholds(entry):
        compare = say("compare", number, "with the thresholds below")
        yield say(compare, ",", "and apply only the greatest that it reaches")
    if shared.penalties:
        yield say(changes.assigned(shared.penalties, scene), "replace the usual ones")
    if entry.cumulative:
        yield "apply every row that the result reaches"
    if shared.rerolls:
        yield "roll again if you already have the result"


def _threshold(low: Formula, scene: Scene) -> Words:
    """A derived value is spelled out, so that nobody need turn the page."""
    value = scene.table.values[low.name] if isinstance(low, Read) and low.op == "value" else None
    if value is None or value.kind != "derived":
        return say(_heading(low, scene), "or more")
    formula = value.formula if value.min is None else call("max", value.min, value.formula)
    formula = formula if value.max is None else call("min", value.max, formula)
    return say("at least", amount(formula, scene))


def _repeat(row: Row) -> Formula:
    """The test that you already have the one condition that a row gives."""
    match row.own:
        case [Inflict(condition=str(id))]:
            return Read("has", "conditions." + id)
    return False


def row_items(row: Row, shared: InCommon, scene: Scene) -> list[Item]:
    own = row.own
    if shared.penalties:
        own = tuple(replace(it, penalties=None) if isinstance(it, Inflict) else it for it in own)
    body = [Item(unmarked(row.do_text, scene))] if row.do_text else steps(own, scene)
    if words := inline(body):
        body = [Item(words)]
    if row.reroll_when and row.reroll_when != _repeat(row):
        again = Item(say("roll again", clauses.proviso(row.reroll_when, scene)))
        return [again, under("otherwise", body, Weight.SENTENCES)] if body else [again]
    if not row.do_text and (effects := _what_it_gives(row, shared.pack, scene)):
        body = [body[0].plus(".", *effects)]
    if row.reroll_when and not shared.rerolls:
        body.append(Item("roll again if you already have it"))
    return body


def _row(row: Row, columns: tuple[str, ...], shared: InCommon, scene: Scene) -> tuple[Row, str]:
    """The row with its lines, and its part of the table's `text`."""
    told = [prompts.told(row.prompt, scene).words] if row.prompt else []
    said = tuple(line("note", unmarked(str(words), scene)) for words in told)
    if row.low is None or isinstance(row.low, int):
        label = grammar.span(row.low, row.high)
    else:
        label = str(capital(_threshold(row.low, scene)))
    rules = lines("rule", row_items(row, shared, scene))
    cells = [_cell(*pair, scene) for pair in zip(row.cells, row.own_cells, strict=True)]
    # The author's text is shown as it is, unless it has formulas to put into words.
    mechanics = said + rules if isinstance(row.prompt, Call) else rules
    own_words = str(ended(row.text)) if row.text and rules else row.text
    whole = tuple(f"{words} {done}".strip() for words, done in cells)
    described = replace(row, text=own_words, label=label, mechanics=mechanics, cells=whole)
    further = [
        line("note", say(heading, ":", unmarked(words, scene), done))
        for heading, (words, done) in zip(columns, cells, strict=True)
        if words or done
    ]
    found = (*([line("note", row.name)] if row.name else []), *said, *rules, *further)
    is_flat = not further[1:] and not any(each.depth for each in rules)
    return described, headed(label, run_on(found) if is_flat else text_of(found))


def _what_it_gives(row: Row, pack: str, scene: Scene) -> list[Words]:
    """The effects of a condition from the table's own pack, so that nobody need turn the page."""
    match row.own:
        case [Inflict(condition=str(id), stage=None | int() as stage, penalties=None) as action]:
            given = scene.table.conditions[id]
        case _:
            return []
    is_part = given.variants or given.cumulative or given.again == "worsen" or action.vars
    if is_part or changes.fate(given) or given.pack != pack:
        return []
    parts: list[Condition | Part] = [given, *given.stages[: stage or 1][-1:]]
    effects = [each for part in parts for each in part.mechanics if each.kind in WHAT_IT_DOES]
    is_short = len(effects) <= _MOST_EFFECTS and not any(each.depth for each in effects)
    return [Phrase(each.spans) for each in effects] if is_short else []


def _cell(markdown: str, cell: Cell, scene: Scene) -> tuple[str, str]:
    """The author's words, with any formulas put into words, and then what the cell does."""
    words = str(filled(cell.prompt, scene)) if isinstance(cell.prompt, Call) else markdown
    return words, run_on(lines("rule", steps(cell.own, scene)))


def slots(entry: SlotList, scene: Scene) -> SlotList:
    held = scene.kind([entry.tag], many=True)
    kept = say("you keep a numbered list of", held, clauses.proviso(entry.when, scene))
    texts = [
        kept if entry.when else "nobody has this list",
        "mark each new one in the lowest-numbered blank slot",
    ]
    if entry.displace:
        words = "roll at once: the entry rolled takes effect, and the new one takes its slot"
        if any(row.die > row.size for row in entry.chart):
            words += " (if the die shows no slot, the new entry is lost)"
        full = [Item(words)]
    else:
        full = steps(entry.full, scene) or [Item("nothing is marked")]
    when_full = under("if you must mark a new entry and no slot is blank", full, Weight.SENTENCES)
    items = [*map(Item, texts), Item(_MARKED), Item("rolling a blank slot does nothing"), when_full]
    if len(entry.chart) > 1:
        items.append(Item(say(amount(entry.formula, scene), "sets the list's size and die:")))
    found = lines("rule", items)
    chart = tuple(replace(row, label=grammar.span(row.low, row.high)) for row in entry.chart)
    sizes = [(row.label, f"{grammar.counted(row.size, 'slot')}, d{row.die}.") for row in chart]
    rows = [headed(label, size) if chart[1:] else size for label, size in sizes]
    return replace(
        entry,
        mechanics=found,
        text="\n".join([text_of(found), *rows]),
        chart=chart,
        formula_text=_heading(entry.formula, scene),
    )
