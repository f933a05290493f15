"""What a game needs of its saves, behind one object."""

from __future__ import annotations

from typing import NamedTuple

from scarbook.runtime.core.run import Run
from scarbook.runtime.core.state import World
from scarbook.runtime.ruleset import Ruleset
from scarbook.runtime.saves import State, encoding
from scarbook.runtime.saves.leftovers import forget, leftovers
from scarbook.runtime.saves.opening import Opening
from scarbook.runtime.saves.rules_outline import Outliner, RulesOutline
from scarbook.table.codec import encode


class Keeper(NamedTuple):
    """It never changes, so copies of a game share one, and a refused step leaves it as it was."""

    outliner: Outliner
    outline: RulesOutline  # from the save that the game was resumed from
    waiting: Opening | None  # while edited rules have yet to be applied

    @staticmethod
    def of(rules: Ruleset) -> Keeper:
        return Keeper(Outliner(rules), RulesOutline(), None)

    def resumed(self, state: object) -> tuple[World, Keeper]:
        opening = Opening(encoding.read(state), self.outliner)
        waiting = opening if opening.changes else None
        return opening.world, Keeper(self.outliner, opening.outline, waiting)

    def updated(self, run: Run) -> Keeper:
        if self.waiting:
            self.waiting.update(run)
        return self._replace(waiting=None)

    def forgetting(self, run: Run, wanted: str | bool) -> Keeper:
        return self._replace(outline=forget(run, self.outline, wanted))

    def state(self, world: World) -> State:
        if self.waiting:
            saved = self.waiting.saved
        else:
            outline = self.outliner.outline(world, self.outline)
            saved = encoding.SavedGame.of(world, self.outliner.table, outline)
        state: State = encode(saved)
        return state

    def undefined(self, world: World) -> list[str]:
        found = leftovers(world, self.outliner.table, self.outline)
        return [f"{each.sentence} It is kept." for each in found]
