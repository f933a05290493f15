"""Conditions, stages, marks and fields that the rules cannot bring about as they seem to."""

import math
from collections import defaultdict
from collections.abc import Iterable

from scarbook.compiler.check.bounds import Bound
from scarbook.compiler.check.survey import Findings, Survey
from scarbook.compiler.link.library import Declaration
from scarbook.table.actions import Action, Each, Fill, Inflict, Store
from scarbook.table.conditions import Condition, Effect, Trigger
from scarbook.table.formulas import Formula, Read
from scarbook.table.queries import keys_of
from scarbook.table.walk import actions_under, find


def _unreached_stages(survey: Survey) -> Findings:
    """A condition that no rule gives is the game master's to give, at any stage."""
    reach = _Reach(survey)
    for entry, condition in survey.own_conditions:
        last = len(condition.stages)
        key = "cumulative" if condition.cumulative else "again"
        if last < 2 and (condition.cumulative or condition.again == "worsen") and key in entry.node:
            help = "Give it `stages`, or write `again: separate` to count each dose's effects."
            yield entry, entry.place(key), f"`{entry.id}` has no further stage to go to.", help
        elif last and (highest := reach.highest(entry, condition)) < last:
            stages = entry.node.many("stages")
            place = stages[int(highest)].place if highest < len(stages) else entry.place("stages")
            help = "Add `again: worsen` or a trigger that does `worsen`, or drop the later stages."
            if condition.lasts is not None:
                help = "A `while` gives it only once. Add a trigger that does `worsen`."
            yield entry, place, f"No rule takes `{entry.id}` past stage {highest}.", help


class _Reach:
    """The highest stage at which rules give each condition, and to which others raise it."""

    def __init__(self, survey: Survey) -> None:
        self.survey, table = survey, survey.table
        self.given: dict[str, Bound] = defaultdict(int)  # by its key or a tag's, or by "" for any
        self.raised: dict[str, Bound] = defaultdict(int)  # by its id
        givings = [(it.condition, it.stage or 1) for _, it in survey.all(Inflict)]
        for condition, stage in givings + [(it.condition, 1) for _, it in survey.all(Fill)]:
            key = f"conditions.{condition}" if isinstance(condition, str) else ""
            if isinstance(condition, Read) and condition.op == "fitting":
                key = f"tags.{condition.name}"
            self.given[key] = max(self.given[key], self._top(stage))
        for hold in survey.holds:
            self.raised[hold.condition] = max(self.raised[hold.condition], hold.stages)
        for selected, actions in (
            *((it.select, list(it.do)) for _, it in survey.all(Each)),
            *((it.treats, actions_under(it)) for it in table.treatments.values()),
            *((it.subject, actions_under(it)) for it in table.tables.values()),
        ):
            top = self._raised_to(actions)
            for id in survey.selection.union(selected) if top else ():
                self.raised[id] = max(self.raised[id], top)

    def highest(self, entry: Declaration, condition: Condition) -> Bound:
        given = max(self.given[key] for key in keys_of(condition))
        is_by_while = condition.lasts is not None and not given and not self.raised[entry.id]
        if not is_by_while and (condition.again == "worsen" or not given):
            return math.inf
        own = (self._raised_to(trigger.do) for trigger in self.survey.triggers[entry])
        return max(1, given, self.given[""], self.raised[entry.id], *own)

    def _raised_to(self, actions: Iterable[Action]) -> Bound:
        """How high the actions can take their `self`."""
        highest: Bound = 0
        for action in actions:
            if isinstance(action, Store) and action.kind == "stage":
                top = self._top(action.value)
                highest = max(highest, math.inf if action.relative and top > 0 else top)
            elif not isinstance(action, Each) and (branches := actions_under(action)):
                highest = max(highest, self._raised_to(branches))
        return highest

    def _top(self, formula: Formula) -> Bound:
        high = self.survey.ranges.of(formula, {}).high
        return high if math.isinf(high) else math.ceil(high)


def _worsening_to_give(survey: Survey) -> Findings:
    """For a condition that piles up, `worsen` is often written where `inflict` is meant."""
    for entry, each in survey.all(Each):
        match each:
            case Each(select=(chosen,), do=(Store(kind="stage", relative=True, value=by),)):
                is_gain = by > 0 if isinstance(by, int) else isinstance(by, Read)
                if is_gain and len(chosen.ids) == 1 and not chosen.stages:
                    target = survey.table.conditions[chosen.ids[0]]
                    if target.again == "worsen" and not _is_sure_to_have(survey, entry, target):
                        who = f"a character who does not have `{target.id}` yet"
                        help = f"To give it, or one more stage of it, write `inflict: {target.id}`."
                        yield entry, survey.at(entry, each), f"This does nothing to {who}.", help


def _is_sure_to_have(survey: Survey, entry: Declaration, target: Condition) -> bool:
    lowered = survey.lowered(entry)
    given = {entry.id, *(each.condition for each in find(lowered, Inflict))}
    if entry.section == "treatments":
        given |= survey.selection.union(survey.table.treatments[entry.id].treats)
    return target.id in given or any(read.name in keys_of(target) for read in find(lowered, Read))


def _unseen_facts(survey: Survey) -> Findings:
    """A fact that comes with one step is gone before a `while` is looked at."""
    for watch in survey.table.watches:
        entry = survey.library[watch.section][watch.id]
        for fact in watch.reads if watch.section == "conditions" else ():
            if fact in survey.table.facts and _comes_with_steps(survey, fact, entry):
                message = f"A `while` does not see `{fact}` when it comes with one step."
                help = "Test it in each effect's `when`. "
                help += "A `while` sees a fact only once it is `set`."
                yield entry, entry.place("while"), message, help


def _comes_with_steps(survey: Survey, fact: str, entry: Declaration) -> bool:
    """Nothing sets it, and it was not declared for the sake of a `while` alone."""
    steps = (item.step for example in survey.table.examples.values() for item in example.steps)
    if survey.stores[fact] or any(fact in (it.get("sheet") or it.get("set", ())) for it in steps):
        return False
    tests = [effect.when for effect in find(survey.table, Effect)]
    tests += [trigger.when for trigger in find(survey.table, Trigger)]
    is_asked = Read("fact", fact) in find(tests, Read)
    return is_asked or survey.library["facts"][fact].pack is not entry.pack


def _unmarked_lists(survey: Survey) -> Findings:
    for entry, slots in survey.own("slots", survey.table.slots):
        if all(fill.slots != slots.id for _, fill in survey.all(Fill)):
            help = f"Add a rule that does `fill: {slots.id}`."
            yield entry, entry.place(), "Nothing marks this list.", help


def _unread_fields(survey: Survey) -> Findings:
    """A number that comes with an event that acts is surely meant to count."""
    reads: set[Read] = set()
    for entry, event in survey.own("events", survey.table.events):
        for name, node in entry.node.pairs("fields").items() if event.do else ():
            field = event.fields.get(name)
            if field and field.type == "number" and not survey.library.author(node).bundled:
                reads = reads or set(find(survey.table, Read))
                if Read("event", name) not in reads:
                    help = f"Use `event.{name}` in what the event does, or leave the field out."
                    yield entry, node.key.place, f"Nothing reads `{name}`.", help


def _unused_lets(survey: Survey) -> Findings:
    for entry, store in survey.all(Store):
        node = survey.context.origins.get(id(store)) if store.kind == "let" else None
        name = store.name or ""
        if node and "let" in node and Read("let", name) not in find(survey.lowered(entry), Read):
            help = "`let` only names a result for the actions after it. To store one, use `set`."
            yield entry, node["let"].place, f"Nothing uses `{name}`.", help


CHECKS = (
    _unreached_stages, _worsening_to_give, _unseen_facts, _unmarked_lists, _unread_fields,
    _unused_lets,
)  # fmt: skip
