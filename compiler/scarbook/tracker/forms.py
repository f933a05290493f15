"""A form for each thing that can be done, made from the table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from scarbook.play.commands.people import People
from scarbook.play.commands.times import total_duration
from scarbook.play.commands.vocabulary import Vocabulary, stages_and_variants
from scarbook.play.commands.word_kinds import AMOUNT, NEW_OR_CHANGE, WHOLE
from scarbook.play.fights import able, unplaced
from scarbook.play.messages import NotDone, as_words
from scarbook.play.session import Session
from scarbook.play.shown import show
from scarbook.play.step import NamedKey, Step, StepPart
from scarbook.runtime.inputs import GIVEN_MODES
from scarbook.runtime.replies import ShownCondition
from scarbook.table.actions import Store
from scarbook.table.conditions import Condition
from scarbook.table.operators import as_text
from scarbook.table.terms import ENTRY_TYPES, Event, Holder
from scarbook.table.walk import find
from scarbook.table.words import capitalised
from scarbook.tracker.boxes import Input, StepForm, join_parts, number_newcomers
from scarbook.tracker.shapes import Button, Control, Request, do, do_set
from scarbook.tracker.treatments import possible_treatments

_NUMBERS = ("number", "decimal")


class Forms:
    """Builds the form that a request names, for the game as it now stands."""

    def __init__(self, vocabulary: Vocabulary, session: Session, request: Request) -> None:
        self.vocabulary, self.session, self.request = vocabulary, session, request
        self.table, self.people = vocabulary.table, People(session.game)
        self.everyone = [(name, capitalised(name)) for name in self.people.party]
        self.is_alone = len(self.everyone) == 1
        self.who: str = request.get("who", "")
        self.id: str = request.get("id", "")

    def build(self) -> StepForm:
        builders = {
            "add": self._add,
            "event": self._event,
            "treat": self._treat,
            "inflict": self._inflict,
            "assign": self._assign,
            "set": self._set,
            "roll": self._roll,
            "initiative": self._initiative,
        }
        return builders[self.request["form"]]()

    def _add(self) -> StepForm:
        count = Input("count", "How many, each numbered", "number", placeholder="1", reader=WHOLE)
        inputs = [Input("add", "Name", "text"), replace(count, rare=True)]
        written = {store.name for store in find(self.table, Store) if store.kind == "value"}
        for value in self.table.values.values():
            if value.kind == "stored" and not value.hidden:
                each = self._sheet_input("sheet", value.id, value.name)
                has_plain_default = isinstance(value.formula, int)
                each.placeholder = str(value.formula) if has_plain_default else ""
                each.value = ["yes"] if value.formula is True else []
                # What the rules keep up by themselves is seldom given.
                is_chosen = has_plain_default and value.formula != 0
                each.rare = not is_chosen if value.gauge else value.id in written
                inputs.append(each)
        rolls = (roll for roll in self.table.rolls.values() if roll.dice is not None)
        bonuses = (self._sheet_input("sheet", roll.id, f"{roll.name} bonus") for roll in rolls)
        inputs += [replace(each, rare=True) for each in bonuses]
        about = "Whatever you leave blank starts at its default."
        finish = partial(number_newcomers, self.people)
        return StepForm("Add a character", Step("add"), inputs, about, finish=finish)

    def _sheet_input(self, within: StepPart, id: str, label: str) -> Input:
        value, key = self.table.values.get(id), NamedKey(within, id)
        if value and value.type == "flag":
            return Input(key, capitalised(label), "flag", is_change=True)
        # A phone's number pad may have no minus sign.
        control: Control = "number" if value and within == "sheet" else "text"
        reader = NEW_OR_CHANGE if within == "set" else AMOUNT
        return Input(key, capitalised(label), control, reader=reader)

    def _set(self) -> StepForm:
        section = "values" if self.id in self.table.values else "rolls"
        entry = self.table.section(section)[self.id]
        shown = show(self.session.game, self.who)
        own = shown.get("sheet", {}).get(self.id, shown.get("values", {}).get(self.id))
        each = self._sheet_input("set", self.id, entry.name)
        if each.kind == "flag":
            each.value = ["yes"] if own else []
        else:
            each.placeholder = as_text(own)
            each.hint = "A new value, before any effects, or a change such as +2 or −1."
        step = Step("set", who=[self.who])
        reset = Button("Back to its default", do_set(self.who, self.id, None))
        title = f"{capitalised(self.who)}: {entry.name}"
        return StepForm(title, step, [each], "", f"{section}.{self.id}", [reset])

    def _event(self) -> StepForm:
        event, inputs = self.table.events[self.id], []
        usual, up = _usual_fields(event), self.session.up
        for name, holder in event.fields.items():
            each = replace(self._held(NamedKey("fields", name), holder), rare=name not in usual)
            if holder.type == "flag":
                each.value, each.is_change = ["yes"] if holder.default else [], holder.optional
            elif holder.type == "character":
                each.rare = holder.optional and self.is_alone
                each.value = [up] if up and up != self.who else []
            elif holder.default is not None:
                each.placeholder = as_text(holder.default)
            inputs.append(each)
        for name in event.parts:
            second = self._held(NamedKey("second part", name), event.fields[name])
            inputs.append(replace(second, label=f"{second.label}, of a second part", rare=True))
        inputs += self._sequel(event)
        inputs += _this_once(rare=True) if event.roll else []
        if not self.is_alone:
            ticked = [self.who] if event.needs_who else self.people.party
            is_rare = event.needs_who or bool(inputs)
            inputs.append(Input("who", "Happens to", "many", self.everyone, ticked, rare=is_rare))
        title = f"{event.name}: {capitalised(self.who)}" if event.needs_who else event.name
        step = Step("event", self.id, [self.who] if self.is_alone else [])
        finish = partial(join_parts, event.parts)
        return StepForm(title, step, inputs, source=f"events.{self.id}", finish=finish)

    def _sequel(self, event: Event) -> Iterator[Input]:
        """The fields of the event that follows, but for those that the two share."""
        if event.followed_by is None:
            return
        later = self.table.events[event.followed_by.event]
        for name, holder in later.fields.items():
            if name not in event.fields:
                each = self._held(NamedKey("then", name), holder)
                each.rare = holder.optional and name not in later.parts
                if not holder.optional:
                    each.hint = f"For a {event.followed_by.command}. It can be left out."
                yield each

    def _held(self, key: NamedKey, holder: Holder) -> Input:
        """For an event's field or a condition's variable. It takes what `play`'s blank does."""
        kind = self.vocabulary.field(key, holder, self.people.one).kind
        each = Input(key, capitalised(holder.name), "many" if holder.many else "one")
        each.hint = as_words(holder.description).replace("`", "")
        if holder.type in _NUMBERS:
            each.kind = "number" if holder.min is not None and holder.min >= 0 else "text"
            each.reader = kind
        elif holder.type in ("flag", "text"):
            each.kind = "flag" if holder.type == "flag" else "text"
        elif holder.type == "character":
            each.options = self.everyone
        elif holder.type in ENTRY_TYPES:
            entries = self.table.section(ENTRY_TYPES[holder.type])
            each.options = [(id, entries[id].name) for id in kind.options]
        else:
            each.options = [(word, word.replace("-", " ")) for word in kind.options]
        return each

    def _treat(self) -> StepForm:
        offers = possible_treatments(self.session.game, self.who)
        wanted = (offer for offer in offers if offer.key == (self.id, self.request["instance"]))
        if (offer := next(wanted, None)) is None:
            raise NotDone("That treatment is no longer possible.")
        treatment = self.table.treatments[self.id]
        healers = [(name, capitalised(name)) for name in offer.healers]
        inputs = [Input("by", "Healer", "one", healers, offer.healers[:1], rare=self.is_alone)]
        for fact in offer.facts:
            label = capitalised(self.table.facts[fact].name)
            inputs.append(Input(NamedKey("facts", fact), label, "flag", value=["yes"]))
        inputs.append(Input("meanwhile", "In time that has just passed", "flag", rare=True))
        inputs += _this_once(rare=True) if treatment.checks else []
        about = f"{offer.detail(self.table)} {as_words(treatment.materials)}"
        title = f"{treatment.name}: {capitalised(self.who)}"
        return StepForm(title, offer.step(self.who), inputs, about, f"treatments.{self.id}")

    def _inflict(self) -> StepForm:
        condition = self.table.conditions[self.id]
        giver = Input("by", "Given by", "one", self.everyone, rare=self.is_alone)
        title = f"{condition.name}: {capitalised(self.who)}"
        step = Step("inflict", self.id, [self.who])
        inputs = [*self._details(condition, None), giver]
        return StepForm(title, step, inputs, source=f"conditions.{self.id}", finish=total_duration)

    def _assign(self) -> StepForm:
        conditions = show(self.session.game, self.who).get("conditions", [])
        shown = next((c for c in conditions if c["instance"] == self.request["instance"]), None)
        if shown is None:
            raise NotDone("That condition has ended.")
        step = Step("assign", shown["id"], [self.who], {"instance": shown["instance"]})
        condition = self.table.conditions.get(shown["id"])
        choices = [Button("End it", do(replace(step, verb="remove")))]
        inputs = list(self._details(condition, shown)) if condition else []
        source = f"conditions.{shown['id']}"
        return StepForm(shown["name"], step, inputs, "", source, choices, total_duration)

    def _details(self, condition: Condition, shown: ShownCondition | None) -> Iterator[Input]:
        """Its stage and so on: blank for a new instance, and as they are for one that is shown."""
        for key, parts in stages_and_variants(condition).items():
            options = [(str(n), part.name or str(n)) for n, part in enumerate(parts, 1)]
            number = shown and shown["stage" if key == "stage" else "variant"]
            now = [str(number)] if number else []
            yield Input(key, key.title(), "one", options, now, reader=WHOLE, is_change=True)
        if self.table.units:
            hint, reader = "A number and a unit of time.", self.vocabulary.times.duration
            yield Input("duration", "Lasts, from now", "text", hint=hint, reader=reader)
        if menu := [(id, it.name) for id, it in self.table.penalties.items() if not it.hidden]:
            label = "Penalties, in place of its own"
            now = [id for id, _ in menu if shown and id in shown["penalties"]]
            yield Input("penalties", label, "many", menu, now, rare=True, is_change=True)
        for name, variable in condition.vars.items():
            each = self._held(NamedKey("vars", name), variable)
            item = shown and shown["vars"].get(name)
            yield replace(each, value=_as_typed(item), rare=True, is_change=True)

    def _roll(self) -> StepForm:
        inputs = [Input("dc", "The number to meet", "number", reader=WHOLE), *_this_once(False)]
        if not self.is_alone:
            inputs.append(Input("target", "Against", "one", self.everyone, rare=True))
        override = Button("Override the bonus", self.request | {"form": "set", "typed": None})
        title = f"{capitalised(self.who)}: {self.table.rolls[self.id].name}"
        step = Step("roll", self.id, [self.who])
        return StepForm(title, step, inputs, "", f"rolls.{self.id}", [override])

    def _initiative(self) -> StepForm:
        game = self.session.game
        inputs = [
            Input(NamedKey("scores", n), capitalised(n), "number", reader=WHOLE) for n in able(game)
        ]
        rolling = dict.fromkeys(unplaced(game, self.session.file.turns))
        about = "The highest goes first. Whoever has no number and no place yet rolls."
        return StepForm("Order of turns", Step(named={"scores": {**rolling}}), inputs, about)


def _usual_fields(event: Event) -> set[str]:
    """What must be given, and what takes one tap. With nothing required, the numbers too."""
    required = {name for name, f in event.fields.items() if f.is_required}
    open_ended = ("text", "flag", *ENTRY_TYPES, *(_NUMBERS if required else ()))
    return required | {name for name, f in event.fields.items() if f.type not in open_ended}


def _this_once(rare: bool) -> list[Input]:
    modes = [(mode, mode) for mode in GIVEN_MODES]
    return [
        Input("mode", "Just this once", "one", modes, rare=rare),
        Input("bonus", "A further bonus, just this once", "text", rare=True, reader=WHOLE),
    ]


def _as_typed(item: object) -> list[str]:
    if isinstance(item, list):
        return list(map(as_text, item))
    return [] if item is None or item is False else [as_text(item)]
