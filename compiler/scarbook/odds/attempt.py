"""One try at a step, with its dice fed in from outside."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import partial
from random import Random
from typing import Any

from scarbook.runtime import Game, Table
from scarbook.runtime.names import fold
from scarbook.runtime.run import Run
from scarbook.runtime.state import World

Step = dict[str, Any]


class Fork(Exception):
    """The step has come to a die that is still open."""

    def __init__(self, sides: int) -> None:
        self.sides = sides


class Lull(Exception):
    """Time stands between two timers. Attempts with the same `key` go on alike from here."""

    def __init__(self, key: Hashable, clock: int) -> None:
        self.key, self.clock = key, clock


def key_of(world: World) -> str:
    """Equal for equal states. A copy has no caches, which would differ."""
    return repr(world.copy())


class Attempt:
    """Feeds a step its own faces, then `faces`, and then either forks or rolls with `random`.

    Earlier luck can leave a step with other dice or choices than it was written for, so its own
    are used only for as long as they fit. `remarks` says where that, or a refusal, came up.
    """

    def __init__(
        self, step: Step, faces: Sequence[int] = (), lulled: int = 0, random: Random | None = None
    ) -> None:
        self.step, self.faces, self.random = step, list(faces), random
        self.lulled = lulled  # how many of `faces` had been used at the last lull
        self.remarks: list[str] = []
        self.runs: list[_Fed] = []

    def play(self, game: Game) -> None:
        given = self.step.get("choices") or []
        choices: list[str] = []
        while True:
            step = self.step | {"dice": None, "choices": choices}
            reply = game.step(step, partial(_Fed, self))
            if "needs" not in reply:
                break
            answers, answer = reply["needs"]["choice"], given[len(choices) :][:1]
            if not answer or fold(answer[0]) not in map(fold, answers):
                answer = answers[:1]
                self.remarks.append(f"asks “{reply['needs']['for']}” and is told “{answers[0]}”.")
            choices += answer
        if "error" in reply:
            self.remarks.append(f"is refused, and changes nothing: {reply['error']}")
        elif self.runs[-1].given:
            self.remarks.append("has no use for some of the faces that it gives.")


class _Fed(Run):
    def __init__(self, attempt: Attempt, table: Table, world: World, step: Step) -> None:
        super().__init__(table, world, step)
        attempt.runs.append(self)
        self.attempt = attempt
        self.given = (attempt.step.get("dice") or [])[::-1]
        self.used = 0
        self.passing: list[Any] | None = None
        self.used_before_passing = 0

    def generate(self, sides: int) -> int:
        if self.given and not self.used and 1 <= self.given[-1] <= sides:
            return int(self.given.pop())
        faces, random = self.attempt.faces, self.attempt.random
        if self.used == len(faces):
            if random is None:
                raise Fork(sides)
            faces.append(random.randrange(sides) + 1)
        self.used += 1
        return faces[self.used - 1]

    def between_timers(self) -> None:
        attempt = self.attempt
        if self.passing is not self.agenda:
            self.passing, self.used_before_passing = self.agenda, self.used
        if attempt.random is None and attempt.lulled < self.used == len(attempt.faces):
            # No rule is under way, so dice rolled since time began to pass live on only in the
            # world. Earlier ones may still be in the hands of whatever is letting it pass.
            earlier = tuple(attempt.faces[: self.used_before_passing])
            fed = earlier, len(self.given), self.choices_used, tuple(attempt.remarks)
            raise Lull((fed, key_of(self.world)), self.world.clock)
