"""A game: one table, one party, one clock."""

from __future__ import annotations

import os
from collections.abc import Mapping
from copy import copy
from typing import TYPE_CHECKING

from scarbook.runtime.cautions import Cautions
from scarbook.runtime.core.dice import AUTO, generate
from scarbook.runtime.core.errors import NeedsChoice, NeedsDie, Refusal
from scarbook.runtime.core.narrator import Narrator
from scarbook.runtime.core.run import Frame, Run
from scarbook.runtime.core.state import World
from scarbook.runtime.log import Log, log_entry
from scarbook.runtime.luck import Luck, Moment
from scarbook.runtime.omissions import Omission
from scarbook.runtime.parsing import Parser
from scarbook.runtime.replies import Reply
from scarbook.runtime.ruleset import Ruleset, Table
from scarbook.runtime.saves import State
from scarbook.runtime.step_keys import LOOKING, ParsedStep
from scarbook.runtime.steps import STEPS
from scarbook.table.formulas import Formula
from scarbook.table.operators import Datum

if TYPE_CHECKING:
    from scarbook.runtime.saves.keeper import Keeper

_SILENCE = Narrator()


class Game:
    """Runs steps against a table. Give `seed` for repeatable dice, or `state` to resume."""

    mentions_cures = False  # whether to caution when a word that an event lacks would have cured

    def __init__(
        self,
        table: Ruleset | Mapping[str, object],
        seed: int | None = None,
        state: Mapping[str, object] | None = None,
    ) -> None:
        self.table = table if isinstance(table, Ruleset) else Table(table)
        self._interpreter = self.table.interpreter
        self._keeper: Keeper | None = None
        if state is None:
            self.world = World(int.from_bytes(os.urandom(6)) if seed is None else seed)
        else:
            self.world, self._keeper = self._saves().resumed(state)

    def _saves(self) -> Keeper:
        """Most games are never saved or resumed, and need not load the code for it."""
        if self._keeper is None:
            from scarbook.runtime.saves.keeper import Keeper

            self._keeper = Keeper.of(self.table)
        return self._keeper

    @property
    def party(self) -> list[str]:
        return list(self.world.party)

    @property
    def clock(self) -> int:
        return self.world.clock

    @property
    def turn(self) -> str | None:
        return self.world.turn

    @property
    def seed(self) -> int:
        return self.world.seed

    def step(self, step: object, luck: Luck | None = None) -> Reply:
        """Does one step, or refuses it and changes nothing."""
        try:
            verb, parsed = Parser(self.table.glossary, self.world.party).parse(step)
            is_tried = verb == "event" and not luck
            if is_tried and (omissions := self.table.omissions.of(parsed, self.mentions_cures)):
                return self._run_and_compare(parsed, omissions)
            return self._run(verb, parsed, luck)
        except NeedsDie as needs:
            return {"ok": False, "needs": {"die": needs.sides, "for": needs.purpose}}
        except NeedsChoice as needs:
            return {"ok": False, "needs": {"choice": list(needs.answers), "for": needs.question}}
        except Refusal as refusal:
            if refusal.path:
                return {"ok": False, "error": str(refusal), "field": list(refusal.path)}
            return {"ok": False, "error": str(refusal)}
        except RecursionError:
            reason = "Rules set one another off too deeply. Look for a rule that feeds itself."
            return {"ok": False, "error": reason}

    def _run_and_compare(self, step: ParsedStep, omissions: list[Omission]) -> Reply:
        """Tries each word on a copy, and mentions the first that makes a difference."""
        before = self.copy()
        reply = self._run("event", step, None)
        for omission in omissions:
            trial = before.copy()
            trial.mentions_cures = False
            if text := omission.caution(reply, trial.step({**step, omission.field: omission.word})):
                reply["cautions"] = [*reply.get("cautions", ()), text]
                reply["log"].append(log_entry("caution", text))
                break
        return reply

    def _run(self, verb: str, step: ParsedStep, luck: Luck | None) -> Reply:
        keeper = self._keeper
        waiting = keeper.waiting if keeper and verb not in LOOKING else None
        log = Log(self._interpreter.program)
        narrator = Cautions(log.program) if luck and not luck.wants_log else log
        run = Run(self._interpreter, waiting.carried.copy() if waiting else self.world, narrator)
        if "dice" in step:
            run.faces = step["dice"].copy()
        if "choices" in step:
            run.choices = step["choices"]
        if "facts" in step:
            run.facts = step["facts"]
        if luck:
            run.generator, run.between_timers = luck.roll, Moment(run, luck).arrive
        try:
            if waiting:
                keeper = self._saves().updated(run)
            if verb == "apply_edits":
                keeper = (keeper or self._saves()).forgetting(run, step.get("forget", False))
            for _ in range(self._times(verb, step) - 1 if "times" in step else 0):
                STEPS[verb](run, step)
                run.spend(3)
                run.cuts.clear()
            reply = STEPS[verb](run, step) or {"ok": True}
            if run.faces or run.choices:
                _refuse_unused_answers(run)
            if self.table.lasting_facts:
                self.table.lasting_facts.caution(run, step.get("who"), log.entries)
        except BaseException:
            run.undo()
            raise
        finally:
            if luck:
                luck.work += run.work
        if verb in LOOKING:
            run.world.rolled, *_ = run.counters  # looking must not change the dice that follow
        else:
            self.world, self._keeper = run.world, keeper
            reply["log"], reply["prompts"] = log.entries, log.prompts
        if narrator.cautions:
            reply["cautions"] = list(narrator.cautions)
            log.entries += [log_entry("caution", text) for text in narrator.cautions]
        for fact, source in run.unanswered:
            log.depends(fact, source)
        reply["depends"] = log.dependences
        return reply

    def _times(self, verb: str, step: ParsedStep) -> int:
        is_field = verb == "event" and "times" in self.table.typed.events[step["event"]].fields
        return 1 if is_field else step["times"]

    def roll(self, sides: int) -> int:
        """One die from the generator, which moves on."""
        return generate(self.world, sides)

    def evaluate(self, formula: Formula, who: str) -> Datum:
        """What a formula with no dice comes to for a character. Raises `Refusal` if nothing."""
        frame = Frame(Run(self._interpreter, self.world, _SILENCE), self.world.party[who])
        return self._interpreter.evaluator(formula)(frame)

    def key(self) -> str:
        """Equal for games that are in the same state."""
        return repr(self.world)

    def size(self) -> int:
        """What it costs to copy the game or to make its key, in units of work."""
        party = self.world.party.values()
        return sum(5 + len(who.conditions) + sum(map(len, who.slots.values())) for who in party)

    def state(self) -> State:
        """JSON data from which `Game(table, state=...)` resumes, generator included."""
        return self._saves().state(self.world)

    def copy(self) -> Game:
        """An independent game in the same state."""
        twin = copy(self)
        twin.world = self.world.copy()
        return twin

    def changes(self) -> list[str]:
        """What rules that were edited since the game was saved will do, with its next step."""
        waiting = self._saves().waiting
        return list(waiting.changes) if waiting else []

    def undefined(self) -> list[str]:
        """What a resumed game holds that its table no longer defines. It is kept, and inert."""
        return self._saves().undefined(self.world)


def _refuse_unused_answers(run: Run) -> None:
    if left := [str(face) for face in run.faces or () if face != AUTO]:
        listed = ", ".join(left[:20])
        raise Refusal(f"The step was given more dice than it rolls; left over: {listed}.", "dice")
    if run.chosen < len(run.choices):
        raise Refusal(f"The step asks for {run.chosen} of the choices given.", "choices")
