"""One thing that is asked for, which may take several steps. It is done whole, or not at all.

A move is made on a copy of the game. If it lacks a die or a choice it is given up, and made again
from the start once that has been answered.
"""

from collections import deque
from collections.abc import Iterable

from scarbook.play.dice import Dice
from scarbook.play.messages import Message, NotDone, with_minus_signs
from scarbook.play.step import ROLL_ONE, ROLL_THE_REST, Face, Step
from scarbook.play.turns import Turns
from scarbook.runtime import Game, Reply
from scarbook.runtime.replies import Needed


class Unanswered(Exception):
    def __init__(self, needs: Needed) -> None:
        self.needs = needs


class Move:
    def __init__(self, game: Game, turns: Turns, faces: Iterable[Face], choices: Iterable[str]):
        self.game, self.turns = game.copy(), turns
        self.game.mentions_cures = True
        self.table = game.table.typed
        self.faces, self.choices = deque(faces), deque(choices)
        self.happened: list[Reply | Message] = []  # in order
        self.remarks: list[Message] = []  # what is said afterwards

    @property
    def rolls_by_itself(self) -> bool:
        return bool(self.faces) and self.faces[0] == ROLL_THE_REST

    def step(self, step: Step) -> Reply:
        """Does a step, handing it dice and choices as it asks for them."""
        faces: list[Face] = []
        choices: list[str] = []
        while True:
            dice = [*faces, ROLL_THE_REST] if self.rolls_by_itself else faces
            reply = self.game.step(step.sent(None if dice == [ROLL_THE_REST] else dice, choices))
            if reply["ok"]:
                self.happened.append(reply)
                return reply
            if "needs" not in reply:
                raise NotDone(self._with_facts(reply["error"]), reply.get("field", ()))
            if "die" in reply["needs"]:
                faces.append(self._face(reply["needs"]))
            elif self.choices:
                choices.append(self.choices.popleft())
            else:
                raise Unanswered(reply["needs"])

    def _with_facts(self, reason: str) -> str:
        """The reason, and the word that answers any fact that it mentions."""
        facts = self.table.facts.values()
        return reason + "".join(f" (If so: `{fact.id}`)" for fact in facts if fact.name in reason)

    def _face(self, needs: Needed) -> int:
        if not self.faces:
            raise Unanswered(needs)
        face = ROLL_ONE if self.rolls_by_itself else self.faces.popleft()
        if not isinstance(face, int):
            return self.game.roll(needs["die"])
        if not 1 <= face <= needs["die"]:
            raise NotDone(f"A d{needs['die']}, for {needs['for']}, cannot show {face}.", ["dice"])
        return face

    def throw(self, dice: Dice, purpose: str) -> tuple[int, list[int]]:
        total, faces = dice.bonus, []
        for number, sides in dice.pools:
            shown = [self._face({"die": sides, "for": purpose}) for _ in range(abs(number))]
            total += sum(shown) if number > 0 else -sum(shown)
            faces += shown
        return total, faces

    def roll(self, dice: Dice, purpose: str) -> int:
        """Rolls an amount, which is never less than 0, and tells of it."""
        total, faces = self.throw(dice, purpose)
        total = max(total, 0)
        detail = f" (rolled {', '.join(map(str, faces))})" if faces != [total] else ""
        self.happened.append(Message(with_minus_signs(f"{dice} for {purpose}: {total}{detail}.")))
        return total

    def finish(self) -> None:
        if left := [str(face) for face in self.faces if isinstance(face, int)]:
            listed = ", ".join(left[:20])
            raise NotDone(f"It was given more dice than it rolls; left over: {listed}.", ["dice"])
        if self.choices:
            raise NotDone(f"It asks for no such choice as `{self.choices[0]}`.", ["choices"])
