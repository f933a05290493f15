"""An author's `text` that has a number that the rule it stands for does not."""

import re
from collections.abc import Iterator
from fractions import Fraction

from scarbook.compiler.check.survey import Findings, Survey
from scarbook.compiler.link.library import Declaration
from scarbook.compiler.read.nodes import Node
from scarbook.table.actions import Check, Store
from scarbook.table.conditions import ConditionOrTag, Trigger
from scarbook.table.formulas import Call, Read, number_in
from scarbook.table.nodes import Record
from scarbook.table.procedures import Treatment
from scarbook.table.root import RulesTable
from scarbook.table.walk import find
from scarbook.table.words import NUMBER_WORDS

_ORDINALS = "second third fourth fifth sixth seventh eighth ninth tenth"
# `one`, `first` and `second` so often count nothing that they are left alone.
_SPELLED = {
    word: str(number)
    for words in (NUMBER_WORDS[2:], _ORDINALS.split())
    for number, word in enumerate(words, 2)
    if word != "second"
}
_NUMBER = (
    rf"(?i)\{{[^{{}}]*\}}|\[\[[^\]|]*|\]\([^)]*\)"  # what is filled in or linked to is not read
    rf"|\b(?P<number>\d*d\d+|\d+(?:,\d{{3}})*(?:\.\d+)?|(?:{'|'.join(_SPELLED)})\b)"
)
_PROSE = ("id", "pack", "description", "ruling", "text", "aliases")


def stray_numbers(survey: Survey) -> Findings:
    # One text may stand for several triggers.
    sharing: dict[tuple[Declaration, str], list[tuple[Node, object]]] = {}
    for entry, node, piece in survey.context.own_words:
        if survey.is_own(entry) and _written(node.raw):
            sharing.setdefault((entry, node.raw), []).append((node, piece))
    for (entry, text), uses in sharing.items():
        lowered = survey.table.section(entry.section).get(entry.id)
        rules = [piece or lowered for _, piece in uses]
        known = {"0", *_numbers(rules, survey.table)}
        if isinstance(lowered, ConditionOrTag) and _uses_variables(rules):
            known.update(_numbers((lowered.vars, lowered.ends_when), survey.table))
        if stray := next((it for it in _written(text) if _normal(it) not in known), None):
            message = f"This says {stray}, but the rule that it stands for has no such number."
            help = "Change the words or the rule. `{option.x}` in the words follows an option."
            yield entry, uses[0][0].find(stray), message, help


def _written(text: str) -> list[str]:
    return [found["number"] for found in re.finditer(_NUMBER, text) if found["number"]]


def _normal(written: str) -> str:
    written = written.lower().replace(",", "")
    return _SPELLED.get(written) or ("1" + written if written.startswith("d") else written)


def _uses_variables(rule: object) -> bool:
    is_read = any(read.op == "var" for read in find(rule, Read))
    return is_read or any(store.kind == "var" for store in find(rule, Store))


def _numbers(item: object, table: RulesTable) -> Iterator[str]:
    """Every way in which a number of the rule might be written."""
    match item:
        case bool() | None:
            pass
        case int():
            yield str(abs(item))
        case str():
            yield from map(_normal, _written(item))
        case Read("fact" | "value" as op, id):
            yield from _numbers(table.section(op + "s")[id].name, table)
        case Call():
            yield from _of_a_formula(item, table)
        case tuple() | list():
            for each in item:
                yield from _numbers(each, table)
        case dict():
            yield from _numbers(list(item.values()), table)
        case Record():
            yield from _numbers([it for key, it in vars(item).items() if key not in _PROSE], table)
            yield from _implied(item, table)


def _of_a_formula(formula: Call, table: RulesTable) -> Iterator[str]:
    if (share := number_in(formula)) is not None:
        sizes = (abs(Fraction(share)), 100 * abs(Fraction(share)), 100 * abs(Fraction(share) - 1))
        yield from (f"{float(size):g}" for size in sizes)
    match formula:
        case Call("dice", (count, int(sides), _)):
            yield f"{count if isinstance(count, int) else 1}d{sides}"
            if isinstance(count, int):  # `1d6` is no excuse for a 6
                return
        case Call("/", (_, int(parts))) if parts:
            yield f"{100 / parts:g}"
        case Call("<" | ">", (_, int(bound))):
            yield from _numbers((bound - 1, bound + 1), table)
        case Call("time", (int(count), str(unit))):
            length = count * table.units[unit].length
            yield from (f"{length / each.length:g}" for each in table.units.values())
    yield from _numbers(formula.operands, table)


def _implied(node: Record, table: RulesTable) -> Iterator[str]:
    """The numbers of the rolls that it makes, and of its time of day."""
    match node:
        case Check(roll=id):
            yield from _numbers(table.rolls[id], table)
        case Treatment(checks=ids):
            yield from _numbers([table.rolls[id] for id in ids], table)
        case Trigger(on="at"):
            hour, minute = divmod(node.offset * 24 * 60 // table.units["day"].length, 60)
            yield from (str(hour), str(hour % 12 or 12), f"{minute:02}")
