"""Conditions that nothing ends or treats, and treatments that treat nothing."""

from functools import cache

from scarbook.compiler.check.survey import Findings, Survey
from scarbook.compiler.link.library import Declaration
from scarbook.table.actions import Each, Inflict
from scarbook.table.queries import eases
from scarbook.table.walk import actions_under, find


def endless(survey: Survey) -> Findings:
    ended = _ended_by_others(survey)
    given = survey.timed - {it.condition for _, it in survey.all(Inflict) if it.duration is None}
    for entry, _ in survey.own_conditions:
        if entry.id not in ended and entry.id not in given and not _ends_itself(survey, entry):
            help = "Give it a `duration`, `until`, `recovery` or `ends_when`, or a treatment."
            yield entry, entry.place(), f"Nothing ends `{entry.id}`.", help


def left_behind(survey: Survey) -> Findings:
    """A condition that passes gives, with no time, a bundled one that has no end of its own."""
    ended = cache(lambda: _ended_by_others(survey))
    for entry, inflict in survey.all(Inflict):
        name, node = inflict.condition, survey.context.origins.get(id(inflict))
        is_for_good = entry.section == "conditions" and inflict.duration is None
        if not is_for_good or not isinstance(name, str):
            continue
        given, giver = survey.library["conditions"][name], survey.table.conditions[entry.id]
        if not node or survey.is_own(given) or _ends_itself(survey, given) or giver.duration == 0:
            continue
        triggers = (it for it in survey.triggers[entry] if inflict in find(it.do, Inflict))
        is_its_outcome = any(it.on == "lost" or eases(it.do) for it in triggers)
        is_final = survey.table.conditions[name].out_of_play or name in ended()
        if not is_its_outcome and not is_final:
            message = f"Nothing ends this `{name}`, not even the end of `{entry.id}`."
            help = "Say how long it lasts, or have a stage of this condition hold it."
            yield entry, node.place, message, help


def _ended_by_others(survey: Survey) -> set[str]:
    table = survey.table
    selections = [each.treats for each in table.treatments.values() if eases(each.success)]
    selections += [each.subject for each in table.tables.values() if eases(actions_under(each))]
    selections += [each.select for _, each in survey.all(Each) if eases(each.do)]
    return survey.selection.union(it for each in selections for it in each if it.state != "marked")


def _ends_itself(survey: Survey, entry: Declaration) -> bool:
    condition = survey.table.conditions[entry.id]
    by_keys = (condition.duration, condition.lasts, condition.ends_when) != (None, None, None)
    return by_keys or any(eases(trigger.do) for trigger in survey.triggers[entry])


def idle_treatments(survey: Survey) -> Findings:
    for entry, treatment in survey.own("treatments", survey.table.treatments):
        if not any(map(survey.selection.matching, treatment.treats)):
            message = f"No condition matches what `{entry.id}` treats."
            yield entry, entry.place("treats"), message, "Check its tags and stages."


def untreated(survey: Survey) -> Findings:
    table = survey.table
    treated = survey.selection.union(one for t in table.treatments.values() for one in t.treats)
    listed = {slots.tag for slots in table.slots.values()}
    for entry, condition in survey.own_conditions:
        if entry.id not in treated and not listed.isdisjoint(condition.tags):
            message = f"`{entry.id}` can be marked in a list, but no treatment reaches it."
            help = "Give it a tag that a treatment treats, or add a treatment."
            yield entry, entry.place(), message, help
