"""The forms for a table's events and treatments, and for the steps that every table has."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from scarbook.play import kinds, times
from scarbook.play.forms import Blank, Form, Step, flag
from scarbook.play.vocabulary import Vocabulary
from scarbook.play.words import Slip
from scarbook.runtime import Game
from scarbook.runtime.inputs import EDGES

STEPS = {
    "add": "Brings in a character. Values left out start at their defaults.",
    "dismiss": "Takes a character out of the game.",
    "set": "Overrides values, bonuses or lasting facts. `default` takes an override back.",
    "inflict": "Gives a condition.",
    "remove": "Ends a condition, or clears one that is marked.",
    "assign": "Changes a condition's stage, variant, penalties, duration or variables.",
    "treat": "Tries a treatment.",
    "ask": "Explains a value, or the bonus to a roll. Changes nothing.",
    "roll": "Makes a roll.",
    "show": "Everything about one character.",
}
_FACE = kinds.also(kinds.WHOLE, {"auto": "auto"})
DICE = Blank("dice", _FACE, "real dice, in order", many=True, bare=False, alone=([],))
_CHOICES = Blank("choices", kinds.TEXT, "answers", many=True, bare=False, names=("choice",))
_INSTANCE = Blank("instance", kinds.INSTANCE, "which one, of several", bare=False)
_TIME = "time"


class Commands:
    """Builds forms for a game as it now stands."""

    def __init__(self, vocabulary: Vocabulary, game: Game) -> None:
        self.words, self.table, self.game = vocabulary, vocabulary.table, game
        self.party = kinds.one_of(game.world.party, "a character who has been added")
        self.who = Blank("who", self.party, required=True)
        self.condition = vocabulary.entries("a condition", "conditions")
        self.common = [DICE, _CHOICES, *vocabulary.facts]

    def step(self, name: str) -> Form:
        build: Callable[[], Form] = getattr(self, "_" + name)
        return replace(build(), name=name, about=STEPS[name])

    def event(self, id: str) -> Form:
        entry, everyone = self.table["events"][id], list(self.game.world.party)
        group = dict.fromkeys(("all", "everyone"), everyone) if everyone else {}
        about = "" if entry["needs_who"] else "everyone, if left out"
        who = Blank("who", kinds.also(self.party, group), about, "", entry["needs_who"], True)
        fields = [self.words.field(name, f, self.party) for name, f in entry["fields"].items()]
        finish = None
        if (units := times.fields_of(self.table, entry)) and _TIME not in entry["fields"]:
            finish = partial(self._spread_time, entry)
            fields = [
                replace(blank, required=False, bare=len(units) == 1 or "ask", quiet=True)
                if blank.key in units
                else blank
                for blank in fields
            ]
            fields.insert(0, Blank(_TIME, self.words.time, many=True))
        blanks = sorted([who, *fields], key=lambda blank: not blank.required)
        about = entry["description"] or entry["text"] or entry["name"]
        return Form(id, about, [*blanks, *self.common], {"event": id}, finish=finish)

    def treatment(self, id: str) -> Form:
        form, entry = self._treat(), self.table["treatments"][id]
        blanks = [blank for blank in form.blanks if blank.key != "treat"]
        return Form(id, entry["description"] or entry["name"], blanks, {"treat": id})

    def _spread_time(self, event: Any, step: Step) -> None:
        for name, count in times.as_fields(self.table, event, step.pop(_TIME, [])).items():
            step[name] = step.get(name, 0) + count
        units = times.fields_of(self.table, event)
        if units.keys() == event["fields"].keys() and not units.keys() & step.keys():
            defaults = (field["default"] for field in event["fields"].values())
            if all(default is None for default in defaults):
                raise Slip(f"`{event['id']}` needs a time, such as `2 {[*units][-1]}`.")

    def _form(self, *blanks: Blank, **more: Any) -> Form:
        return Form("", "", [*blanks, *self.common], **more)

    def _add(self) -> Form:
        name = Blank("add", kinds.TEXT, label="name", required=True)
        return Form("", "", [name, *self.words.sheet("sheet"), DICE, _CHOICES])

    def _set(self) -> Form:
        def finish(step: Step) -> None:
            if "set" not in step:
                raise Slip("`set` needs something to set. Write `set WHO VALUE=…`.")

        return Form("", "", [self.who, *self.words.sheet("set"), DICE, _CHOICES], finish=finish)

    def _dismiss(self) -> Form:
        return self._form(replace(self.who, key="dismiss", label="who"))

    def _show(self) -> Form:
        return Form("", "", [replace(self.who, key="show", label="who"), *self.words.facts])

    def _treat(self) -> Form:
        treatment = self.words.entries("a treatment", "treatments")
        return self._form(
            self.who,
            Blank("treat", treatment, label="treatment", required=True),
            Blank("condition", self.condition, "the worst that it can treat, if left out"),
            Blank("by", self.party, "the healer; the patient, if left out", bare="ask"),
            _INSTANCE,
            flag("meanwhile", "it shares time that has just passed"),
            *_THIS_ONCE,
        )

    def _about_condition(self, verb: str, *blanks: Blank) -> Form:
        def finish(step: Step) -> None:
            if terms := step.get("duration"):
                step["duration"] = None if None in terms else times.totals(terms)
            if step.get("penalties") == [None]:
                step["penalties"] = None

        lengths = kinds.also(self.words.time, {"none": None} if verb == "assign" else {})
        menu = self.words.entries("a penalty", "penalties")
        penalties = kinds.also(menu, {"none": [], "default": None})
        return self._form(
            self.who,
            Blank(verb, self.condition, label="condition", required=True),
            Blank("penalties", penalties, "in place of its own", many=True, names=("penalty",)),
            Blank("duration", lengths, "how long it lasts from now", many=True),
            *blanks,
            more=lambda step: self._parts_of(step.get(verb)),
            finish=finish,
        )

    def _parts_of(self, id: str | None) -> list[Blank]:
        """Stages, variants and variables. With no condition named yet, they are only for help."""
        if id is None:
            return [Blank(key, _PART) for key in ("stage", "variant")]
        entry = self.table["conditions"][id]
        blanks = [
            Blank(key, kinds.also(_PART, {p["name"]: n for n, p in parts if p["name"]}))
            for key in ("stage", "variant")
            if entry[key + "s"] and (parts := list(enumerate(entry[key + "s"], 1)))
        ]
        variables = (self.words.field(name, var, self.party) for name, var in entry["vars"].items())
        return blanks + [replace(blank, bare=False, into="vars") for blank in variables]

    def _inflict(self) -> Form:
        return self._about_condition("inflict", Blank("by", self.party, "its source", bare="ask"))

    def _assign(self) -> Form:
        return self._about_condition("assign", _INSTANCE)

    def _remove(self) -> Form:
        party = self.game.world.party

        def marked(name: str) -> list[str]:
            return [entry.id for entry in party[name].marked()]

        def finish(step: Step) -> None:
            id, every = step["remove"], step.pop("all", False)
            active = [i for i in party[step["who"]].conditions if i.id == id]
            if not active and id in marked(step["who"]):
                step.setdefault("marked", True)
            if len(active) > 1 and not (every or step.get("marked") or "instance" in step):
                listed = ", ".join(f"`#{i.number}` for {self.table.title(i)}" for i in active)
                raise Slip(f"There are several. Add {listed}, or `all`.")

        # A resumed game may hold conditions that the table no longer defines.
        borne = {instance.id: instance.id for who in party.values() for instance in who.conditions}
        condition = kinds.also(self.condition, borne)
        return self._form(
            self.who,
            Blank("remove", condition, label="condition", required=True),
            _INSTANCE,
            flag("all", "every one, of several"),
            flag("marked", "the one in a slot, when another is active"),
            finish=finish,
        )

    def _target(self) -> Blank:
        return Blank(
            "target", self.party, "whom it is against", "against", bare="ask", names=("target",)
        )

    def _ask(self) -> Form:
        subject = self.words.entries("a value or a roll", "values", "rolls")
        what = Blank("ask", subject, label="what", required=True)
        return self._form(self.who, what, self._target(), more=self._circumstances)

    def _circumstances(self, step: Step) -> list[Blank]:
        """An amount takes the fields of the events that carry it, since effects may test them."""
        id, blanks = step.get("ask") or step.get("roll"), {}
        if id in self.table["values"] and self.table["values"][id]["kind"] == "amount":
            blanks["amount"] = Blank("amount", kinds.WHOLE, required=True)
        for event in self.table["events"].values() if id else ():
            carries = any(amount["value"] == id for amount in event["amounts"])
            for name, spec in event["fields"].items():
                if name not in ("amount", "target", "against", "what"):
                    blank = self.words.field(name, spec | {"optional": True}, self.party)
                    if carries or name not in blanks:
                        blanks[name] = blank if carries else replace(blank, bare=False, quiet=True)
        return list(blanks.values())

    def _roll(self) -> Form:
        roll = Blank("roll", self.words.entries("a roll", "rolls"), required=True)
        # A lone number might be the difficulty or the die.
        dc, dice = (
            Blank("dc", kinds.WHOLE, "the number to meet", bare="ask"),
            replace(DICE, bare="ask"),
        )
        return Form(
            "",
            "",
            [self.who, roll, dc, self._target(), *_THIS_ONCE, dice, *self.common[1:]],
            more=self._circumstances,
        )


_THIS_ONCE = (
    Blank("mode", kinds.one_of(EDGES), "just this once"),
    Blank("bonus", kinds.WHOLE, "added just this once", bare=False),
)
_PART = replace(kinds.WHOLE, what="a name or a number")
