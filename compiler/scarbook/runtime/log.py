"""The sentences of a step's log."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import chain, repeat
from typing import Unpack, cast

from scarbook.runtime.cautions import Cautions
from scarbook.runtime.core.doses import own_stage
from scarbook.runtime.core.instance import Dose, Instance, Stored
from scarbook.runtime.core.narrator import Modifier, RollResult, Setting, Share
from scarbook.runtime.core.program import Program
from scarbook.runtime.core.state import Character
from scarbook.runtime.reasons import in_brackets, json_datum, reasons, reasons_for_roll
from scarbook.runtime.replies import Dependence, LogData, LogEntry, Plain, Prompt, Reason
from scarbook.table.conditions import Effect
from scarbook.table.operators import Datum, as_text
from scarbook.table.procedures import RollTable, SlotList, Treatment
from scarbook.table.queries import stage_name, time_in_words
from scarbook.table.terms import Event, Value


class Log(Cautions):
    def __init__(self, program: Program) -> None:
        self.program = program
        self.entries: list[LogEntry] = []
        self.prompts: list[Prompt] = []
        self.dependences: list[Dependence] = []

    def say(self, at: Setting, kind: str, text: str, **data: object) -> None:
        self._say(at, kind, text, **cast(LogData, data))

    def _say(self, at: Setting, kind: str, text: str, **data: Unpack[LogData]) -> None:
        self.entries.append(
            {"kind": kind, "who": at.who.name, "source": at.source, "text": text, "data": data}
        )

    def _name(self, instance: Instance) -> str:
        return self.program.conditions[instance.id].name

    def added(self, at: Setting) -> None:
        self._say(at, "added", f"{at.who.title} joins.")

    def dismissed(self, at: Setting) -> None:
        self._say(at, "dismissed", f"{at.who.title} leaves.")

    def value_set(self, at: Setting, id: str, before: int | None, after: int | None) -> None:
        table = self.program.table
        entry = table.values.get(id) or table.rolls.get(id) or table.facts[id]
        change = "is back to its default" if after is None else f"is set to {as_text(after)}"
        text = f"For {at.who.title}, “{entry.name}” {change}."
        self._say(at, "set", text, value=id, before=before, after=after)

    def value_changed(self, at: Setting, value: Value, before: int, after: int) -> None:
        if value.hidden:
            return
        text = f"{at.who.title}'s {value.name}: {as_text(before)} → {as_text(after)}."
        self._say(at, "value", text, value=value.id, before=before, after=after)

    def immune(self, at: Setting, instance: Instance) -> None:
        text = f"{at.who.title} is immune to {self._name(instance)}."
        self._say(at, "immune", text, condition=instance.id)

    def ignored(self, at: Setting, instance: Instance) -> None:
        text = f"{at.who.title} already has {self.program.title(instance)}, so this does nothing."
        self._say(at, "again", text, condition=instance.id)

    def gained_again(
        self,
        at: Setting,
        old: Instance,
        variant: int | None,
        doses: list[Dose],
        vars: Mapping[str, Stored],
    ) -> None:
        condition = self.program.conditions[old.id]
        if not vars and not variant and own_stage(condition, doses) > old.stage:
            return  # its new stage says it all
        clauses = [f"{at.who.title} already has {condition.name}"]
        # The counts that the compiler adds have a colon in their names.
        shown = {name: item for name, item in vars.items() if ":" not in name}
        clauses += [f"its {name} is now {as_text(item)}" for name, item in shown.items()]
        if variant:
            name = condition.variants[variant - 1].name
            clauses.append(f"it is now {name or f'variant {variant}'}")
        if (old.doses and doses != old.doses) or len(shown) < len(vars):
            clauses.append("it now lasts longer")
        self._say(at, "again", "; ".join(clauses) + ".", condition=old.id)

    def restaged(self, at: Setting, instance: Instance, before: int, old_title: str) -> None:
        who, stage, condition = at.who.title, instance.stage, self.program.conditions[instance.id]
        title = self.program.title(instance) if stage else old_title
        if not stage:
            kind, text = "lost", f"{who} loses {title}."
            others = at.who.conditions if condition.again == "separate" else ()
            if any(each.id == instance.id and self.program.title(each) == title for each in others):
                text = f"One {title} ends for {who}, who still has another."
        elif not before:
            kind, text = "gained", f"{who} gains {title}."
        else:
            kind, text = "stage", f"{who}'s {old_title} is now {stage_name(condition, stage)}."
        number = instance.number
        self._say(at, kind, text, condition=instance.id, instance=number, stage=stage, title=title)

    def still_held(self, at: Setting, instance: Instance, reason: str) -> None:
        self._say(at, "again", reason + ".", condition=instance.id)

    def time_passes(self, before: int, after: int) -> None:
        text = f"Time passes: {time_in_words(self.program.table, after - before)}."
        self.entries.append(log_entry("time", text, before=before, after=after))

    def event(
        self, at: Setting, event: Event, says: str, why: list[Modifier], parts: Sequence[Share]
    ) -> None:
        because = reasons(self.program, why) if why else []
        text = says.removesuffix(".") + in_brackets(because, _listed(parts) if parts else "") + "."
        self._say(at, "event", text, event=event.id, fields=json_fields(at.event), because=because)

    def left_out(self, party: list[Character]) -> None:
        for who in party:
            if out := self.program.in_force(who).out:
                text = f"{who.title} takes no part, because of {self._name(out)}."
                if not self.entries or self.entries[-1]["text"] != text:
                    self.entries.append(
                        log_entry("out", text, who.name, out.source, condition=out.id)
                    )

    def cancelled(self, at: Setting, event: Event) -> None:
        text = f"{event.name} does not happen for {at.who.title}."
        self._say(at, "event", text, event=event.id, fields={}, because=[])

    def event_stopped(self, at: Setting, event: Event, why: list[Modifier]) -> None:
        if why or not at.event["ongoing"]:
            self.event(at, event, f"{event.name} does nothing to {at.who.title}", why, ())

    def dice(self, at: Setting, count: int, sides: int, faces: list[int]) -> None:
        purpose, shown = self.program.name(at.source), ", ".join(map(str, faces))
        text = f"{at.who.title} rolls {count}d{sides} for {purpose}: {shown}."
        self._say(at, "dice", text, die=sides, faces=faces)

    def rolled(self, at: Setting, outcome: RollResult, judged: bool = True) -> None:
        because = reasons_for_roll(self.program, outcome)
        if outcome.mode == "forbid":
            source = next(reason["source"] for reason in because if reason["amount"] == "forbid")
            cause = self.program.name(source)
            text = f"{at.who.title} cannot make that {outcome.roll.name}, because of {cause}."
        elif outcome.given.total is not None and not because and not judged:
            return
        else:
            text = (
                f"{at.who.title}'s {outcome.roll.name}: {_worked(outcome, because, self.program)}"
            )
            text += _verdict(outcome) if judged else "."
        self._say(
            at,
            "roll",
            text,
            roll=outcome.roll.id,
            dc=outcome.dc,
            because=because,
            total=outcome.total,
            natural=outcome.natural,
            success=outcome.success,
            mode=outcome.mode,
        )

    def consulted(self, at: Setting, table: RollTable, number: int) -> None:
        verb = "rolled" if table.rolled else "looked up"
        text = f"{number} is {verb} on {table.name} for {at.who.title}."
        self._say(at, "table", text, table=table.id, number=number)

    def chose(self, at: Setting, question: str, answer: str) -> None:
        self._say(at, "choice", f"{question} {at.who.title} chooses: {answer}.", answer=answer)

    def prompt(self, at: Setting, text: str) -> None:
        self._say(at, "prompt", text)
        self.prompts.append({"who": at.who.name, "source": at.source, "text": text})

    def nothing_fits(self, at: Setting, tag: str) -> None:
        name = self.program.table.tags[tag].name
        self._say(at, "unfit", f"No condition tagged {name} fits this.")

    def marked(self, at: Setting, slots: SlotList, slot: int, entry: Instance) -> None:
        text = f"{self._name(entry)} is marked in {at.who.title}'s slot {slot}."
        self._say(at, "marked", text, slots=slots.id, slot=slot, condition=entry.id)

    def cleared(self, at: Setting, slots: str, slot: int, entry: Instance) -> None:
        text = f"{self._name(entry)} is cleared from {at.who.title}'s slot {slot}."
        self._say(at, "cleared", text, slots=slots, slot=slot, condition=entry.id)

    def full(self, at: Setting, slots: SlotList) -> None:
        self._say(at, "full", f"{at.who.title}'s {slots.name} is full.", slots=slots.id)

    def drawn(self, at: Setting, slots: SlotList, slot: int, entry: Instance | None) -> None:
        result = f"{self._name(entry)} strikes" if entry else "spared"
        die = at.who.dice[slots.id]
        text = f"{at.who.title} rolls a d{die} on the {slots.name}: {slot}, {result}."
        self._say(
            at, "drawn", text, slots=slots.id, slot=slot, condition=entry.id if entry else None
        )

    def emptied(self, at: Setting, slots: SlotList) -> None:
        self._say(at, "emptied", f"{at.who.title}'s {slots.name} is emptied.", slots=slots.id)

    def nothing_to_treat(self, at: Setting, treatment: Treatment) -> None:
        self._say(at, "treatment", "There is nothing left to treat.", treatment=treatment.id)

    def depends(self, fact: str, source: str | None, effect: Effect | None = None) -> None:
        name = self.program.name(source)
        if effect:
            id = str(source).partition(".")[2]
            text = f"{name}: {self.program.wording.effect_text(id, effect)}"
        else:
            text = f"{name} depends on whether {self.program.table.facts[fact].name}."
        dependence: Dependence = {"fact": fact, "source": source, "text": text}
        if dependence not in self.dependences:
            self.dependences.append(dependence)


def log_entry(
    kind: str, text: str, who: str | None = None, source: str | None = None, **data: Unpack[LogData]
) -> LogEntry:
    return {"kind": kind, "who": who, "source": source, "text": text, "data": data}


def json_fields(fields: Mapping[str, Datum]) -> dict[str, Plain]:
    if Fraction not in map(type, fields.values()):
        return cast("dict[str, Plain]", {**fields})
    return {name: json_datum(item) for name, item in fields.items()}


def _listed(parts: Sequence[Share]) -> str:
    """`7 slashing and 2 fire`."""
    words = ([str(part.size), *map(as_text, part.fields.values())] for part in parts)
    return " and ".join(" ".join(filter(None, each)) for each in words)


def _worked(outcome: RollResult, because: list[Reason], program: Program) -> str:
    if outcome.given.total is None:
        return _sum(outcome, because, program)
    reminders = " and ".join(reason["text"] for reason in because)
    return f"{outcome.total} (it should include {reminders})" if because else str(outcome.total)


def _sum(outcome: RollResult, because: list[Reason], program: Program) -> str:
    """`9 + 1 − 1 (Dazed) = 9`, and then any reasons that are not terms of the sum."""
    text = str(outcome.natural)
    if outcome.faces and outcome.throws and outcome.throws != [[outcome.natural]]:
        throws = (", ".join(map(str, faces)) for faces in outcome.throws)
        text += f" (rolled {' and '.join(throws)})"
    if not outcome.roll.adds or outcome.roll.under:
        return text + in_brackets(because)
    terms, rest = [], []
    is_a_sum = all(reason["effect"] in ("add", "roll") for reason in because)
    names = [program.conditions[each.instance.id].name for each in outcome.modifiers]
    for reason, name in zip(because, chain(names, repeat("just this once")), strict=False):
        size = reason["amount"]
        if is_a_sum and reason["effect"] == "add" and reason["counts"] and type(size) is int:
            terms.append((size, f" ({name})"))
        else:
            rest.append(reason)
    own = outcome.bonus - sum(size for size, _ in terms)
    for size, why in [(own, ""), *terms] if own else terms:
        text += f" {'−' if size < 0 else '+'} {abs(size)}{why}"
    return text + (f" = {outcome.total}" if own or terms else "") + in_brackets(rest)


def _verdict(outcome: RollResult) -> str:
    if outcome.dc is None:
        target = ""
    elif outcome.roll.succeeds is not None:
        target = f" against {outcome.dc}"
    elif outcome.roll.under:
        target = f", needing {outcome.dc} or under"
    else:
        target = f" against DC {outcome.dc}"
    if outcome.success is None:
        return target + "."
    return target + (": a success." if outcome.success else ": a failure.")
