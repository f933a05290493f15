"""A game: one table, one party, one clock."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from typing import Any, cast

from scarbook.runtime import saves
from scarbook.runtime.errors import Needs, Refusal, SaveError
from scarbook.runtime.parsing import Parser
from scarbook.runtime.replies import Reply
from scarbook.runtime.run import Frame, Run
from scarbook.runtime.state import World
from scarbook.runtime.steps import STEPS, complete, settle_all
from scarbook.runtime.table import DAMAGE, Table


class Game:
    """Runs steps against a table. Give `seed` for repeatable dice, or `state` to resume."""

    def __init__(
        self,
        table: Mapping[str, Any],
        seed: int | None = None,
        state: Mapping[str, Any] | None = None,
    ) -> None:
        self.table = table if isinstance(table, Table) else Table(table)
        if state is None:
            self.world = World(int.from_bytes(os.urandom(6)) if seed is None else seed)
            return
        self.world = saves.restore(state, self.table)
        try:
            for name in self.world.party:
                run = Run(self.table, self.world, {})
                complete(Frame(run, run.edit(name)))
                self._settle_if_possible(name)
        except (Refusal, *DAMAGE) as error:
            raise SaveError(f"The saved game does not fit these rules: {error}") from None

    def _settle_if_possible(self, name: str) -> None:
        """A formula that cannot be worked out refuses steps. It must not lock the game away."""
        run = Run(self.table, self.world, {})
        try:
            settle_all(Frame(run, run.edit(name)))
        except (Refusal, RecursionError):
            run.undo()

    def step(self, step: Any, begin: Callable[[Table, World, dict[str, Any]], Run] = Run) -> Reply:
        """Does one step, or refuses it and changes nothing."""
        run = None
        try:
            verb, parsed = Parser(self.table, self.world.party).parse(step)
            run = begin(self.table, self.world, parsed)
            result = STEPS[verb](run, parsed)
            return _finish(run, verb, result)
        except BaseException as error:
            if run is not None:
                run.undo()
            if not isinstance(error, (Refusal, *DAMAGE)):
                raise
            return _refusal(error)

    def state(self) -> dict[str, Any]:
        """JSON data from which `Game(table, state=...)` resumes, generator included."""
        return saves.dump(self.world, self.table)

    def copy(self) -> Game:
        """An independent game in the same state."""
        twin = Game(self.table, seed=0)
        twin.world = self.world.copy()
        return twin

    def undefined(self) -> list[str]:
        """What a resumed game holds that its table no longer defines. It is kept, and inert."""
        return saves.undefined(self.world, self.table)


def _finish(run: Run, verb: str, result: dict[str, Any] | None) -> Reply:
    if run.faces and run.faces_used < len(run.faces):
        left = ", ".join(map(str, run.faces[run.faces_used :][:20]))
        raise Refusal(f"The step was given more dice than it rolls; left over: {left}.")
    if run.choices_used < len(run.choices):
        raise Refusal(f"The step asks for {run.choices_used} of the choices given.")
    for fact, source in dict.fromkeys(run.unanswered):
        question = run.table["facts"][fact]["name"]
        run.depend(fact, source, f"{run.table.name(source)} depends on whether {question}.")
    reply: dict[str, Any] = {"ok": True, **result} if result else {"ok": True}
    if verb not in ("ask", "show"):
        reply["log"], reply["prompts"] = run.log, run.prompts
    reply["depends"] = run.depends
    return cast(Reply, reply)


def _refusal(error: BaseException) -> Reply:
    if isinstance(error, Needs):
        return {"ok": False, "needs": cast(Any, error.needs)}
    if isinstance(error, Refusal):
        reason = str(error)
    elif isinstance(error, RecursionError):
        reason = "Rules set one another off too deeply. Look for a rule that feeds itself."
    else:
        reason = f"The rules table or the saved game is damaged: {error!r:.200}."
    return {"ok": False, "error": reason}
