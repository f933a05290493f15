"""Lets a program decide a step's dice, and so follow every way that they can fall."""

from abc import ABC, abstractmethod
from dataclasses import fields
from typing import NamedTuple

from scarbook.runtime.core import clock
from scarbook.runtime.core.run import Appointment, Run
from scarbook.runtime.core.state import Character, World


class Snapshot(NamedTuple):
    """A step at a moment between two timers."""

    key: str  # equal for two snapshots of one step, if they go on alike given the same earlier dice
    clock: int
    passing: int
    world: World  # the rest is only for `skip_to`
    work: int
    chosen: int


class Moment:
    """Time is passing in a step, and no rule is under way."""

    def __init__(self, run: Run, luck: "Luck") -> None:
        self._run, self._luck = run, luck
        self._agenda: list[Appointment] | None = None
        self.passing = 0  # how often time has begun to pass in this step
        self.is_first = False  # whether it has only just begun to

    def arrive(self) -> None:
        self.is_first = self._agenda is not self._run.agenda
        if self.is_first:
            self._agenda = self._run.agenda
            self.passing += 1
        self._luck.between_timers(self)

    @property
    def clock(self) -> int:
        return self._run.world.clock

    def snapshot(self) -> Snapshot:
        run, world = self._run, self._run.world.copy()
        key = repr((self.passing, run.chosen, world))
        return Snapshot(key, world.clock, self.passing, world, run.work, run.chosen)

    def skip_to(self, snapshot: Snapshot) -> None:
        """Goes on from a later moment of the same passing, in another try at an `event` step."""
        run, later = self._run, snapshot.world.copy()
        assert run.agenda is not None
        for name, who in later.party.items():
            _overwrite(run.edit(name), who)  # in place, since the event holds its characters
        later.party = run.world.party
        _overwrite(run.world, later)
        run.agenda[:] = clock.agenda_of(run)
        run.chosen = snapshot.chosen
        self._luck.work -= snapshot.work - run.work
        run.work = snapshot.work


class Luck(ABC):
    """Give one to `Game.step`. Whatever its methods raise leaves the game as it was."""

    work = 0  # the units of work that its steps have taken, refused ones included
    wants_log = False  # if not, replies have no log or prompts, which is quicker

    @abstractmethod
    def roll(self, sides: int, who: str) -> int:
        """The face of a die that the generator would otherwise roll."""

    def between_timers(self, moment: Moment) -> None:  # noqa: B027
        """Called as time passes, before each timer and after the last."""


def _overwrite(target: Character | World, source: Character | World) -> None:
    for field in fields(source):
        setattr(target, field.name, getattr(source, field.name))
