"""The forms for the steps that every table has."""

from dataclasses import replace

from scarbook.play.commands import times, word_kinds
from scarbook.play.commands.blanks import Blank, Form, flag
from scarbook.play.commands.people import People, singular
from scarbook.play.commands.vocabulary import Vocabulary, stages_and_variants
from scarbook.play.commands.word_kinds import AMOUNT, TEXT, WHOLE, one_of
from scarbook.play.messages import NotDone
from scarbook.play.shown import show
from scarbook.play.step import Detail, Entered, NamedKey, Step, StepVerb
from scarbook.runtime import Game
from scarbook.table.words import NUMBER_WORDS, capitalised

_FACE = WHOLE.also({"auto": "auto"}, whole=True)
DICE = Blank("dice", _FACE, "real dice, in order", many=True, bare="never", alone=([],))
CHOICES = Blank("choices", TEXT, "answers", many=True, bare="never", names=("choice",))
REPEATS = (
    Blank("times", word_kinds.REPEATS, label="x", quiet=True),
    Blank("times", WHOLE, bare="never", quiet=True),
)
THIS_ONCE = (
    Blank("mode", one_of(("advantage", "disadvantage")), "just this once"),
    Blank("bonus", WHOLE, "added just this once", bare="never"),
)
_RESULTS: dict[Detail, str] = {
    "total": "the player's own result",
    "natural": "what their dice came to",
}
_INSTANCE = Blank("instance", word_kinds.INSTANCE, "which one, of several", bare="never")
_PART = replace(WHOLE, what="a name or a number")
_COUNTS = {word: number for number, word in enumerate(NUMBER_WORDS) if number > 1}
_HOW_MANY = Blank("times", WHOLE.also(_COUNTS, whole=True), label="count", required=True)
_NEW_NAME = Blank("who", TEXT, label="name", required=True, many=True)


class StepForms:
    """Builds forms for a game as it now stands."""

    def __init__(self, vocabulary: Vocabulary, game: Game) -> None:
        self.vocabulary, self.table, self.game = vocabulary, vocabulary.table, game
        self.people = People(game)
        self.who = Blank("who", self.people.several(), required=True, many=True)
        self.anyone = replace(self.who, kind=self.people.several(with_the_dead=True))
        self.condition = vocabulary.entries("a condition", "conditions")
        self.sheet = [*vocabulary.sheet, DICE, CHOICES]
        self.common = [DICE, CHOICES, *REPEATS, *vocabulary.facts]

    def step(self, name: str) -> list[Form]:
        about, builders = STEPS[name]
        return [replace(build(self), name=name, about=about) for build in builders]

    def treatment(self, id: str) -> list[Form]:
        blanks = [blank for blank in self._treat().blanks if blank.key != "id"]
        treatment = self.table.treatments[id]
        return [Form("treat", blanks, id, treatment.description or treatment.name, id)]

    def _add(self) -> Form:
        return Form("add", [_NEW_NAME, *self.sheet, *REPEATS], finish=self._number)

    def _add_counted(self) -> Form:
        def finish(step: Step) -> None:
            step.who = [singular(name) for name in step.who or ()]
            self._number(step)

        return Form("add", [_HOW_MANY, _NEW_NAME, *self.sheet], finish=finish)

    def _number(self, step: Step) -> None:
        count, step.times = step.times, None
        if count is not None:
            step.who = [it for name in step.who or () for it in self.people.numbered(name, count)]

    def _set(self) -> Form:
        def finish(step: Step) -> None:
            if not step.named.get("set"):
                raise NotDone("`set` needs something to set. Write `set WHO VALUE=…`.")
            for id, item in step.named["set"].items():
                least = self.table.values[id].min if id in self.table.values else None
                if isinstance(item, int) and isinstance(least, int) and item < 0 <= least:
                    raise NotDone(
                        f"`{id}` cannot be {item}. To take that off, write `{id} {item}`."
                    )

        blanks = [self.who, *self.vocabulary.changes, DICE, CHOICES]
        return Form("set", blanks, finish=finish)

    def _dismiss(self) -> Form:
        return Form("dismiss", [self.anyone, *self.common])

    def _show(self) -> Form:
        return Form("show", [self.anyone, *self.vocabulary.facts])

    def _treat(self) -> Form:
        treatment = self.vocabulary.entries("a treatment", "treatments")
        blanks = [
            Blank("id", treatment, label="treatment", required=True),
            Blank("condition", self.condition, "the worst that it can treat, if left out"),
            Blank("by", self.people.one, "the healer; the patient, if left out", bare="ask"),
            _INSTANCE,
            flag("meanwhile", "it shares time that has just passed"),
        ]
        return Form("treat", [self.who, *blanks, *THIS_ONCE, *self.common])

    def _about_condition(self, verb: StepVerb, last: Blank) -> Form:
        def finish(step: Step) -> None:
            times.total_duration(step)
            if step.details.get("penalties") == [None]:
                step.details["penalties"] = None

        words: dict[str, Entered] = {"none": None} if verb == "assign" else {}
        lengths = self.vocabulary.times.duration.also(words, whole=True)
        menu = self.vocabulary.entries("a penalty", "penalties")
        penalties = menu.also({"none": [], "default": None}, whole=True)
        blanks = [
            self.who,
            Blank("id", self.condition, label="condition", required=True),
            Blank("penalties", penalties, "in place of its own", many=True, names=("penalty",)),
            Blank("duration", lengths, "how long it lasts from now", many=True),
            last,
            *self.common,
        ]
        return Form(verb, blanks, more=lambda step: self._parts_of(step.id), finish=finish)

    def _parts_of(self, id: str) -> list[Blank]:
        """Stages, variants and variables. With no condition named yet, they are only for help."""
        if not id:
            return [Blank("stage", _PART), Blank("variant", _PART)]
        condition = self.table.conditions[id]
        blanks = [
            Blank(key, _PART.also({p.name: n for n, p in enumerate(parts, 1) if p.name}))
            for key, parts in stages_and_variants(condition).items()
        ]
        for name, var in condition.vars.items():
            blank = self.vocabulary.field(NamedKey("vars", name), var, self.people.one)
            blanks.append(replace(blank, bare="never", quiet=":" in name))
        return blanks

    def _inflict(self) -> Form:
        by = Blank("by", self.people.one, "its source; in a fight, whoever is up", bare="ask")
        return self._about_condition("inflict", by)

    def _assign(self) -> Form:
        return self._about_condition("assign", _INSTANCE)

    def _remove(self) -> Form:
        shown = {name: show(self.game, name) for name in self.people.party}

        def finish(step: Step) -> None:
            id, every = step.id, step.details.pop("all", False)
            active = {
                name: [c for c in shown[name].get("conditions", ()) if c["id"] == id]
                for name in step.who or ()
            }
            if not any(active.values()):
                lists = {name: shown[name].get("slots", {}).values() for name in active}
                if marked := [name for name in active if any(id in each for each in lists[name])]:
                    step.who, step.details["marked"] = marked, step.details.get("marked", True)
            elif not step.details.get("marked"):
                step.who = [name for name, found in active.items() if found]
                for name, found in active.items():
                    if len(found) > 1 and not every and step.details.get("instance") is None:
                        listed = ", ".join(f"`#{c['instance']}` for {c['name']}" for c in found)
                        raise NotDone(f"{capitalised(name)} has several. Add {listed}, or `all`.")

        # A resumed game may hold conditions that the table no longer defines.
        held = {c["id"]: c["id"] for each in shown.values() for c in each.get("conditions", ())}
        condition = self.condition.also(held, whole=True)
        blanks = [
            self.anyone,
            Blank("id", condition, label="condition", required=True),
            _INSTANCE,
            flag("all", "every one, of several"),
            flag("marked", "the one in a slot, when another is active"),
        ]
        return Form("remove", [*blanks, *self.common], finish=finish)

    def _target(self) -> Blank:
        about, names = "whom it is against", ("target",)
        return Blank("target", self.people.one, about, "against", bare="ask", names=names)

    def _ask(self) -> Form:
        subject = self.vocabulary.entries("a value or a roll", "values", "rolls")
        what = Blank("id", subject, label="what", required=True)
        blanks = [self.who, what, self._target(), DICE, CHOICES, *self.vocabulary.facts]
        return Form("ask", blanks, more=self._circumstances)

    def _circumstances(self, step: Step) -> list[Blank]:
        """An amount takes the fields of the events that carry it, since effects may test them."""
        id, blanks = step.id, {}
        if id in self.table.values and self.table.values[id].kind == "amount":
            blanks["amount"] = Blank("amount", WHOLE, required=True)
        taken = {"amount", "target", "against", "what", *(_RESULTS if step.verb == "roll" else ())}
        for event in self.table.events.values() if id else ():
            carries = any(amount.value == id for amount in event.amounts)
            for name, field in event.fields.items():
                if name in taken:
                    continue
                blank = self.vocabulary.field(NamedKey("fields", name), field, self.people.one)
                blank = replace(blank, required=False)
                if carries or name not in blanks:
                    blanks[name] = blank if carries else replace(blank, bare="never", quiet=True)
        return list(blanks.values())

    def _roll(self) -> Form:
        roll = Blank("id", self.vocabulary.entries("a roll", "rolls"), label="roll", required=True)
        # A lone number might be the difficulty, the result or the die.
        dc = Blank("dc", WHOLE, "the number to meet", bare="ask")
        dice = replace(DICE, bare="ask")
        results = [Blank(key, WHOLE, about, bare="ask") for key, about in _RESULTS.items()]
        blanks = [self.who, roll, dc, *results, self._target(), *THIS_ONCE, dice, *self.common[1:]]
        return Form("roll", blanks, more=self._circumstances)

    def _table(self) -> Form:
        table = Blank(
            "id", self.vocabulary.entries("a table", "tables"), label="table", required=True
        )
        number = Blank("with", AMOUNT, "the number to look up, in place of its own", bare="ask")
        plus = Blank("plus", AMOUNT, "added to the number", bare="never", names=("bonus",))
        return Form("table", [self.who, table, number, plus, *self.common])


# Each command's help, and its forms in the order in which they are tried.
STEPS = {
    "add": (
        "Brings in a character, or several: `add 6 zombies`. Values start at their defaults.",
        [StepForms._add, StepForms._add_counted],
    ),
    "dismiss": ("Takes characters out of the game. `dead` is all of those.", [StepForms._dismiss]),
    "set": (
        "Overrides values, bonuses or lasting facts. `+2` and `-2` change one, and `default` "
        "takes an override back.",
        [StepForms._set],
    ),
    "inflict": ("Gives a condition.", [StepForms._inflict]),
    "remove": ("Ends a condition, or clears one that is marked.", [StepForms._remove]),
    "assign": (
        "Changes a condition's stage, variant, penalties, duration or variables.",
        [StepForms._assign],
    ),
    "treat": ("Tries a treatment.", [StepForms._treat]),
    "ask": ("Explains a value, or the bonus to a roll. Changes nothing.", [StepForms._ask]),
    "roll": ("Makes a roll.", [StepForms._roll, StepForms._table]),
    "table": ("Rolls on a table, and does what its row says.", [StepForms._table]),
    "show": ("Everything about a character.", [StepForms._show]),
}
