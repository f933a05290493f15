"""Warns where the printed rules would read like a program.

To word every entry would double the time that a check takes. So a look at the shape of each
formula and action picks out the few that might read badly, and only those are worded.
"""

from collections.abc import Iterator

from scarbook.compiler.check.survey import Survey
from scarbook.compiler.link.library import Declaration
from scarbook.table.actions import Check, Choose, Each, If, Inflict, Raise, Repeat, Store
from scarbook.table.conditions import ConditionOrTag, Trigger
from scarbook.table.formulas import Call, Read, number_in
from scarbook.table.procedures import Row, Treatment
from scarbook.table.root import RulesTable
from scarbook.table.terms import Event, Value
from scarbook.table.walk import find

_SECTIONS = ("conditions", "tags", "penalties", "rules", "events", "treatments", "tables", "values")
_LONGEST_QUOTE = 240
_MANY_ACTIONS, _MANY_BRANCHES = 9, 3
_BRANCHING = frozenset((If, Check, Choose, Each, Repeat))
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in")
# For an operator: those that read well as its operands, as long as their own operands do.
_READS_WELL_INSIDE = {
    "and": ("and", "not", *_COMPARISONS),
    "or": ("or", "not", *_COMPARISONS),
    "not": _COMPARISONS,
    "in": ("list",),
    "join": ("name",),
    "sum": ("dice", "highest", "lowest"),
    "highest": ("dice",),
    "lowest": ("dice",),
    **dict.fromkeys(("+", "-", "time"), ("sum", "+")),
}


def warn_of_what_is_hard_to_read(survey: Survey) -> None:
    suspects = list(_suspects(survey))
    if not suspects:
        return
    from scarbook.compiler.describe.proofreading import proofreader

    doubts, origins = proofreader(survey.table), survey.context.origins
    for entry in suspects:
        lowered = survey.lowered(entry)
        own = set(map(id, survey.context.placed.get(entry, ())))  # not what it inherits
        for piece, words, reason in doubts(lowered):
            match piece:
                case str() if piece in entry.node:
                    place, where = entry.node[piece].place, f"`wording: {{{piece}: …}}`"
                case Row(own=[first, *_]) if id(first) in own:
                    place, where = origins[id(first)].place, "`do_text:`, beside the row's `do`"
                case _ if piece is lowered:
                    place, where = entry.place(), f"`text:`, under `{entry.id}`"
                # A sentence has nowhere to put `text`, and needs none.
                case _ if id(piece) in own and not (node := origins[id(piece)]).is_scalar:
                    place, where = node.place, f"`text:`, beside `{next(iter(node.pairs()))}`"
                case _:
                    continue
            quote = words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + "…"
            message = f"This will be hard to read in print, as {reason}: “{quote}”"
            help = f"Say the rule in your own words with {where}. It will play the same."
            survey.warn("hard-to-read", entry, place, message, help)


def _suspects(survey: Survey) -> Iterator[Declaration]:
    for section in _SECTIONS:
        for lowered in survey.table.section(section).values():
            entry = None if lowered.hidden else survey.library[section][lowered.id]
            if entry is None or not survey.is_own(entry):
                continue
            pieces = survey.context.placed.get(entry, [])
            if isinstance(lowered, Event):
                pieces = [*pieces, lowered, *lowered.derived.values()]
            elif isinstance(lowered, Treatment | Value) or (
                isinstance(lowered, ConditionOrTag) and (lowered.lasts or lowered.ends_when)
            ):
                pieces = [*pieces, lowered]
            if _is_long(pieces) or any(_is_doubtful(piece, survey.table) for piece in pieces):
                yield entry


def _is_long(pieces: list[object]) -> bool:
    if len(pieces) < _MANY_BRANCHES:
        return False
    branches = [piece for piece in pieces if type(piece) in _BRANCHING]
    stores = [piece for piece in pieces if type(piece) is Store]
    lets = [Read("let", it.name or "") for it in stores if it.kind == "let"]
    stages = [it for it in stores if it.kind == "stage"]
    if len(pieces) >= _MANY_ACTIONS or len(branches) >= _MANY_BRANCHES:
        return True
    if lets:  # one that is read once is printed where it is used
        deeds = [piece for piece in pieces if type(piece) is not Trigger]
        return bool(branches or lets[1:]) or find(deeds, Read).count(lets[0]) > 1
    return any(not it.relative for it in stages[1:])


def _is_doubtful(piece: object, table: RulesTable) -> bool:
    match piece:
        case Store() if piece.kind == "var":
            return True
        case Inflict() if piece.vars:
            return True
        case Raise(event=id, fields=given) if given.keys() - {"ongoing"}:
            return "do" not in table.events[id].wording or _has_a_tangle(piece)
    return _has_a_tangle(piece)


def _has_a_tangle(piece: object) -> bool:
    for item in filter(None, vars(piece).values()):
        if type(item) is Call and _is_tangled(item):
            return True
        if type(item) is dict and any(type(it) is Call and _is_tangled(it) for it in item.values()):
            return True
    return False


def _is_simple(formula: Call) -> bool:
    return bool(formula.meaning) or (formula.op == "/" and number_in(formula) is not None)


def _is_tangled(formula: Call) -> bool:
    if _is_simple(formula):
        return False
    if formula.op == "%" or (formula.op == "dice" and not isinstance(formula.operands[1], int)):
        return True
    if formula.op == "join":
        blanks = [it for it in formula.operands if not isinstance(it, str)]
        return not all(isinstance(it, Call) and it.op == "name" for it in blanks)
    allowed = _READS_WELL_INSIDE.get(formula.op, ())
    for it in formula.operands:
        if type(it) is Call and (_is_tangled(it) if it.op in allowed else not _is_simple(it)):
            return True
    return False
