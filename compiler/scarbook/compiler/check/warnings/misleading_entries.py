"""Entries that work, but most likely not as their author meant."""

import re

from scarbook.compiler.check.dependencies import values_read
from scarbook.compiler.check.survey import Findings, Survey
from scarbook.compiler.link.library import Declaration
from scarbook.compiler.read.nodes import Node
from scarbook.table.actions import As, Check, Raise, Store, Tell
from scarbook.table.formulas import Call, Formula, Read
from scarbook.table.walk import actions_in, find

_LISTS = ("effects", "triggers", "tags", "holds", "immune", "stages", "rows", "do")
_TOPIC_KEYS = ("affects", "event", "range", "name", "id", "change", "set", "inflict")
_SAYS_NOTHING = frozenset(("you", "and", "the", "are", "hav", "tak", "dis", "adv"))


def _noted_in_lowering(survey: Survey) -> Findings:
    yield from survey.context.doubts


def _cures_that_do_not(survey: Survey) -> Findings:
    table = survey.table
    cures = [
        (entry, entry.node, treatment.success, survey.selection.union(treatment.treats))
        for entry, treatment in survey.own("treatments", table.treatments)
    ]
    for entry, trigger in survey.own_triggers:
        if trigger.recovery and entry.section == "conditions" and type(trigger.do[0]) is Check:
            node = survey.context.origins[id(trigger)]
            cures.append((entry, node, trigger.do[0].success, {entry.id}))
    for entry, node, success, ids in cures:
        if "success" not in node or not all(isinstance(it, Tell | Raise) for it in success):
            continue
        # What is raised may end one that goes by a formula.
        if not any(table.conditions[id].lasts or table.conditions[id].ends_when for id in ids):
            message = "`success` takes the place of ending the condition, so this does not end it."
            yield entry, node["success"].place, message, "Add `end` to the list under `success`."


def _defaults_that_do_not_follow(survey: Survey) -> Findings:
    for entry, value in survey.own("values", survey.table.values):
        operators = {each.op for each in find(value.formula, Call)}
        is_a_sum = operators and operators.isdisjoint(("dice", "if")) and find(value.formula, Read)
        is_kept_still = not (value.max or entry.pack.bundled or survey.stores[value.id])
        if value.kind == "stored" and is_a_sum and is_kept_still:
            message = "A `default` is worked out once, and does not follow what it reads."
            yield entry, entry.place("default"), message, "Write `formula`."


def _marks_that_can_be_jumped(survey: Survey) -> Findings:
    """`x == 5`, where `x` moves by more than 1 at a time and does not stop there."""
    for entry, trigger in survey.own_triggers:
        if message := _jump(trigger.when, entry, survey):
            yield entry, survey.at(entry, trigger, "when"), message, "Use `<=` or `>=`."
    for entry, condition in survey.own_conditions:
        for key, test in (("while", condition.lasts), ("ends_when", condition.ends_when)):
            if test and (message := _jump(test, entry, survey)):
                yield entry, entry.place(key), message, "Use `<=` or `>=`."


def _jump(test: Formula, entry: Declaration, survey: Survey) -> str | None:
    match test:
        case Call("==", (Read("value" | "var") as read, int(mark))):
            possible, stores = survey.ranges.of(read, {}), survey.stores[read.name]
            if read.op == "var":
                own = find(survey.triggers.get(entry), Store)
                stores = [it for it in own if it.name == read.name]
            jumps = any(it.relative and it.value not in (1, -1) for it in stores)
            if jumps and possible.low < mark < possible.high:
                return f"`{read.name}` can jump past {mark}."
    return None


def _patients_values(survey: Survey) -> Findings:
    """What goes into the healer's roll, or is used up by trying, is most likely the healer's."""
    for entry, treatment in survey.own("treatments", survey.table.treatments):
        acts = [it for it in actions_in(treatment) if it not in actions_in(find(treatment, As))]
        bonuses = (survey.table.rolls[id].bonus for id in treatment.checks)
        skills = {name for bonus in bonuses for name in values_read(bonus)}
        amounts = (each for it in acts if isinstance(it, Raise) for each in it.fields.values())
        names = [name for amount in amounts for name in values_read(amount) if name in skills]
        used = (it.name for it in acts if isinstance(it, Store) and it.relative)
        for name in (*names, *filter(values_read(treatment.requires).__contains__, used)):
            help = f"For the healer's, write `other.{name}`, or act on it under `as: other`."
            yield entry, entry.place(), f"In a treatment, `{name}` is the patient's.", help


def _rows_that_only_name(survey: Survey) -> Findings:
    for entry, table in survey.own("tables", survey.table.tables):
        for row in () if any(row.own for row in table.rows) else table.rows:
            named = survey.library.find(("conditions",), row.name or row.text.rstrip("."))
            if named and survey.is_own(named):
                message = f"A row names `{named.id}`, but no row of this table does anything."
                help = f"To give it, add `do: {{inflict: {named.id}}}` to that row."
                yield entry, entry.place("rows"), message, help
                break


def _lists_replaced(survey: Survey) -> Findings:
    """Under `changes`, a list with nothing in common with the old one seems meant to add to it."""
    library = survey.library
    packs = [pack for pack in library.packs if not pack.bundled]
    for section, patches in (pair for pack in packs for pair in pack.sections.get("changes", ())):
        for name, patch in patches.pairs().items():
            entry = library.find((section,), name)
            if entry is None or (was := library.originals.get(entry)) is None:
                continue
            for key in _LISTS:
                old, new = _topics(was.many(key)), _topics(patch.many(key))
                if old and new and type(patch[key].value) is not int and old.isdisjoint(new):
                    message = f"This replaces the whole of `{key}` in `{entry.id}`."
                    help = f"To add to it, copy in what is at {was[key].place}."
                    yield entry, patch[key].key.place, message, help


def _topics(items: list[Node]) -> set[str]:
    """The starts of the words that say what the items are about, in keys or in a sentence."""
    words = []
    for item in items:
        named = [each.raw for key in _TOPIC_KEYS for each in item.many(key)]
        words += named or [item.raw, *list(item.pairs())[:1]]
    starts = {word[:3] for word in re.findall(r"[^\W_]{2,}|\d", " ".join(words).lower())}
    return starts - _SAYS_NOTHING


CHECKS = (
    _noted_in_lowering, _cures_that_do_not, _defaults_that_do_not_follow,
    _marks_that_can_be_jumped, _patients_values, _rows_that_only_name, _lists_replaced,
)  # fmt: skip
