"""Opens a saved game. What edited rules would change is worked out on a copy, and then waits."""

from __future__ import annotations

from dataclasses import replace

from scarbook.runtime.core import conditions, doses, timers
from scarbook.runtime.core.doses import dose_for, length_of
from scarbook.runtime.core.errors import NeedsChoice, NeedsDie, Refusal
from scarbook.runtime.core.instance import Instance
from scarbook.runtime.core.narrator import Narrator
from scarbook.runtime.core.party import complete, settle_all
from scarbook.runtime.core.run import Frame, Run
from scarbook.runtime.log import Log
from scarbook.runtime.saves import SaveError
from scarbook.runtime.saves.carrying import Carrier
from scarbook.runtime.saves.encoding import SavedGame
from scarbook.runtime.saves.renumbering import renumber
from scarbook.runtime.saves.rescaling import rescale, scale_of
from scarbook.runtime.saves.rules_outline import Outliner, StoppedTimer
from scarbook.table.queries import time_in_words


class Opening:
    """A saved game in the terms of today's table.

    `changes` says what `update` would do to it. With none, `world` is ready to play. Otherwise
    `world` is only to be looked at, and play goes on from `update`, run on a copy of `carried`.
    """

    def __init__(self, saved: SavedGame, outliner: Outliner) -> None:
        self.saved, self.rules = saved, outliner.rules
        self.carried, outline = saved.world(), saved.outline
        if (scale := scale_of(saved.units, self.rules)) != 1:
            outline = rescale(self.carried, outline, scale)
        outline = renumber(self.carried, outline, outliner)
        self._not_carried: dict[str, list[str]] = {}
        self._newly_timed: set[int] = set()
        stopped: list[StoppedTimer] = []
        for name, who in self.carried.party.items():
            carrier = Carrier(who, self.carried, outline, outliner)
            carrier.carry()
            self._not_carried[name] = carrier.changes
            self._newly_timed.update(carrier.newly_timed)
            stopped += carrier.stopped
        self.outline = replace(outline, stopped=tuple(stopped))
        self._faulty: set[str] = set()
        self.world = self.carried.copy()
        self.changes = self._rehearse()
        if self.changes:
            self.world = self.carried.copy()
            self._fill_in_for_looking()

    def update(self, run: Run) -> None:
        """Brings the party into line with the rules, as part of a step."""
        frames = [Frame(run, run.edit(name)) for name in run.world.party]
        for frame in frames:
            self._fill_in(frame)
        for frame in frames:
            if frame.who.name not in self._faulty:
                settle_all(frame)

    def _fill_in(self, frame: Frame) -> None:
        who, table, clock = frame.who, frame.run.table, frame.run.world.clock
        for change in self._not_carried[who.name]:
            frame.run.log.say(frame, "updated", change)
        running = {(timer.key, timer.instance) for timer in timers.pending(who)}
        complete(frame)
        for timer in timers.pending(who):
            if (timer.key, timer.instance) not in running:
                source = timer.instance.source if timer.instance else timer.key
                name, wait = frame.run.program.name(source), time_in_words(table, timer.due - clock)
                text = f"{who.title}'s {name} has a new timer, due in {wait}."
                frame.run.log.say(frame, "updated", text)
        for instance in who.conditions.copy():
            if instance.number in self._newly_timed and instance.doses:
                _start_duration(frame.within(instance), instance)

    def _rehearse(self) -> list[str]:
        """Updates `world` with no dice and no choices. Where one is needed, it says so."""
        changes = []
        for work in (self._fill_in, settle_all):
            for name in self.world.party:
                log = Log(self.rules.interpreter.program)
                run = Run(self.rules.interpreter, self.world, log)
                run.faces = []
                frame = Frame(run, run.edit(name))
                try:
                    work(frame)
                except (NeedsDie, NeedsChoice) as needs:
                    changes += [*(entry["text"] for entry in log.entries), _awaited(needs)]
                    run.undo()
                    self._fill_in_for_looking()
                except (Refusal, RecursionError) as error:
                    # A formula that cannot be worked out must not lock the game away.
                    changes.append(f"The rules cannot be applied to {frame.who.title}: {error}")
                    self._faulty.add(name)
                    run.undo()
                else:
                    changes += [entry["text"] for entry in log.entries]
        return list(dict.fromkeys(changes))

    def _fill_in_for_looking(self) -> None:
        """New values and variables need something to show. This world's dice are never kept."""
        run = Run(self.rules.interpreter, self.world, Narrator())
        try:
            for name in self.world.party:
                complete(Frame(run, run.edit(name)))
        except Refusal as error:
            raise SaveError(f"The saved game does not fit these rules: {error}") from None


def _start_duration(frame: Frame, instance: Instance) -> None:
    """The dose that had no end gets the condition's new duration, counted from now."""
    condition = frame.run.table.conditions[instance.id]
    length = length_of(frame, condition.duration)
    if length is None:
        return
    endless, *timed = instance.doses
    if length.time > 0:
        wait = time_in_words(frame.run.table, length.time)
        text = f"{frame.who.title}'s {condition.name} now has a duration, and ends in {wait}."
        frame.run.log.say(frame, "updated", text)
        dose = dose_for(frame, instance, endless.stages, length)
        timed = doses.with_another(condition, timed, dose, restarts=False)
    conditions.set_doses(frame, instance, timed)


def _awaited(needs: NeedsDie | NeedsChoice) -> str:
    if isinstance(needs, NeedsDie):
        return f"A d{needs.sides} is rolled for {needs.purpose}, and more may follow."
    return f"A player is asked “{needs.question}”, and more may follow."
