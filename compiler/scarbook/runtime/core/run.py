"""One step in progress: its limits, what its formulas can see, and the way back from a refusal."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from scarbook.runtime.core.errors import MAX_DEPTH, MAX_WORK, Refusal
from scarbook.runtime.core.instance import Instance, Stored, StoredItem
from scarbook.runtime.core.narrator import Listener, Narrator
from scarbook.runtime.core.program import Program
from scarbook.runtime.core.state import Character, World
from scarbook.table.actions import Action, Actions
from scarbook.table.conditions import Trigger
from scarbook.table.formulas import Formula
from scarbook.table.limits import MAX_NUMBER
from scarbook.table.operators import Datum, as_number
from scarbook.table.queries import eases

Evaluator = Callable[["Frame"], Datum]
Fields = dict[str, Datum]  # an event's
NO_FIELDS: Mapping[str, Datum] = {}


class Interpreter(NamedTuple):
    program: Program
    perform: Callable[[Action, Frame], None]
    evaluator: Callable[[Formula], Evaluator]
    evaluators: dict[int, Evaluator]  # by the identity of a formula, which the table keeps alive


class Appointment(NamedTuple):
    """A timer, or a dose that will run out. These sort into the order in which they happen."""

    due: int
    ends: bool
    character: int
    number: int  # the instance's, or 0 for a rule
    place: int
    key: str  # empty for a dose
    name: str
    instance: Instance | None


class Run:
    # Most steps use none of these, so each starts as a class default.
    depth = 0
    work = 0
    faces: list[int | str] | None = None  # those of the step's own dice that are left
    choices: Sequence[str] = ()
    chosen = 0  # how many of those have been used
    facts: Mapping[str, Datum] = NO_FIELDS
    rolls_dice = True  # if not, effects with dice in them are left out
    thrown: list[int] | None = None  # while set, dice land here instead of in the log
    purpose = ""  # what those dice are for
    unmodified: tuple[tuple[Character, str], ...] = ()  # values that are read without effects
    cancelled: tuple[Mapping[str, Datum], ...] = ()  # the fields of each such event
    unlinked: tuple[tuple[Character, str], ...] = ()  # conditions whose holds are being looked at
    agenda: list[Appointment] | None = None  # a heap, while time passes
    party_before: dict[str, Character] | None = None
    generator: Callable[[int, str], int] | None = None  # rolls in place of the world's own
    between_timers: Callable[[], None] | None = None

    def __init__(self, interpreter: Interpreter, world: World, log: Narrator) -> None:
        self.interpreter, self.world, self.log = interpreter, world, log
        self.program, self.evaluators = interpreter.program, interpreter.evaluators
        self.table, self.in_force = self.program.table, self.program.in_force
        self.unanswered: list[tuple[str, str | None]] = []  # facts, each with who asked
        self.during: dict[str, list[str]] = {}
        self.cuts: dict[tuple[str, str], int] = {}  # what a maximum has just cut from a value
        self.hearing: list[Sequence[Listener]] = []  # those noted for each event under way
        self.originals: dict[str, Character] = {}
        self.counters = world.rolled, world.clock, world.numbered, world.turn

    def edit(self, name: str) -> Character:
        """The character, about to be changed."""
        who = self.world.party[name]
        if name not in self.originals:
            self.originals[name] = who.copy()
        return who

    def undo(self) -> None:
        world = self.world
        world.rolled, world.clock, world.numbered, world.turn = self.counters
        party = world.party if self.party_before is None else self.party_before
        world.party = {name: self.originals.get(name, who) for name, who in party.items()}

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise Refusal(
                f"This step takes more than {MAX_WORK:,} units of work. "
                "Let time pass in shorter steps, or look for a rule that feeds itself."
            )

    def whole(self, number: Datum) -> int:
        """A number as it is stored: rounded the table's way, and of a sane size."""
        if not isinstance(number, int):
            number = self.program.round(as_number(number))
        if abs(number) > MAX_NUMBER:
            raise Refusal(f"A number grew past {MAX_NUMBER:,}.")
        return number

    def whole_change(self, change: Datum) -> int:
        """A change rounds by its size, so losing 5/2 loses as much as gaining 5/2 gains."""
        if type(change) is int:
            return change
        return -self.whole(-size) if (size := as_number(change)) < 0 else self.whole(size)

    def storable(self, item: Datum) -> Stored:
        return list(map(self._scalar, item)) if isinstance(item, list) else self._scalar(item)

    def _scalar(self, item: Datum) -> StoredItem:
        return item if item is None or isinstance(item, str) else self.whole(item)


class Frame:
    """What a formula or an action can see.

    `source` is the entry whose rule is running. `instance` is the condition that `self` means.
    """

    __slots__ = ("bearer", "event", "instance", "lets", "lost", "other", "run", "source", "who")

    def __init__(
        self,
        run: Run,
        who: Character,
        source: str | None = None,
        instance: Instance | None = None,
        event: Mapping[str, Datum] = NO_FIELDS,
        other: str | None = None,
    ) -> None:
        self.run, self.who, self.source = run, who, source
        self.instance, self.event, self.other = instance, event, other
        self.bearer = who  # whoever has `instance`, which inside `as` is someone else
        self.lets: dict[str, Datum] = {}
        self.lost = 0  # in a `lost` trigger, the stage that was lost

    @property
    def self(self) -> Instance:
        assert self.instance, "the compiler allows `self` only where there is one"
        return self.instance

    def inside(self, source: str | None, instance: Instance | None = None) -> Frame:
        """The same moment, as another entry sees it."""
        return Frame(self.run, self.who, source, instance, self.event, self.other)

    def within(self, instance: Instance) -> Frame:
        return Frame(self.run, self.who, instance.source, instance, self.event, self.other)

    def turned_to(self, who: Character) -> Frame:
        """The same moment, as another character sees it."""
        other = self.other if who is self.who else self.who.name
        frame = Frame(self.run, who, self.source, self.instance, self.event, other)
        frame.bearer, frame.lets, frame.lost = self.bearer, self.lets, self.lost
        return frame

    def evaluate(self, formula: Formula) -> Datum:
        """What one of the table's formulas comes to."""
        try:
            evaluator = self.run.evaluators[id(formula)]
        except KeyError:
            evaluator = self.run.evaluators[id(formula)] = self.run.interpreter.evaluator(formula)
        return evaluator(self)

    def would_hold(self, test: Formula, facts: Mapping[str, Datum]) -> bool:
        """Whether the test would hold, had the step come with these facts."""
        run = self.run
        given, run.facts = run.facts, facts
        holds = bool(self.evaluate(test))
        run.facts = given
        return holds

    def whole(self, formula: Formula) -> int:
        return formula if type(formula) is int else self.run.whole(self.evaluate(formula))

    def whole_or_none(self, formula: Formula) -> int | None:
        if formula is None or type(formula) is int:
            return formula
        found = self.evaluate(formula)
        return None if found is None else self.run.whole(found)

    def perform(self, actions: Actions) -> None:
        run = self.run
        run.work += len(actions) + 1
        run.depth += 1
        if run.work > MAX_WORK or run.depth > MAX_DEPTH:
            self.check_limits()
        for action in actions:
            run.interpreter.perform(action, self)
        run.depth -= 1

    def check_limits(self) -> None:
        self.run.spend(0)
        if self.run.depth > MAX_DEPTH:
            raise Refusal(
                f"Rules set one another off more than {MAX_DEPTH} deep, "
                f"at {self.run.program.name(self.source)}. Look for a rule that feeds itself."
            )

    def react(self, trigger: Trigger) -> None:
        self.run.work += 1
        is_idle = self.instance and self.instance in self.run.in_force(self.bearer).suspended
        if is_idle and not eases(trigger.do):
            self.run.log.skipped(self.bearer, self.self, trigger)
        elif trigger.when is True or self.evaluate(trigger.when):
            self.perform(trigger.do)
