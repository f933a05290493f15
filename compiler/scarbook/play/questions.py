"""A step that waits for a real die or a player's choice."""

from __future__ import annotations

from dataclasses import dataclass

from scarbook.play import kinds
from scarbook.play.forms import Step
from scarbook.play.words import Word, either
from scarbook.runtime import Game
from scarbook.runtime.names import fold
from scarbook.runtime.replies import Needed
from scarbook.runtime.run import Run


@dataclass(frozen=True)
class Question:
    line: str
    step: Step
    needs: Needed

    @property
    def text(self) -> str:
        if "die" in self.needs:
            return f"Roll a d{self.needs['die']} for {self.needs['for']}."
        answers = (f"{n}: {answer}" for n, answer in enumerate(self.needs["choice"], 1))
        return f"{self.needs['for']} ({', '.join(answers)})"

    @property
    def wants(self) -> str:
        if "die" in self.needs:
            return f"a d{self.needs['die']} for {self.needs['for']}"
        return f"an answer to “{self.needs['for']}”"

    @property
    def options(self) -> list[str]:
        return [*self.needs.get("choice", ("auto", "auto all")), "cancel"]

    def answered(self, words: list[Word], game: Game) -> Step | None:
        """The step with the words added to it, if they are an answer."""
        text = fold(" ".join(word.text for word in words))
        if "choice" in self.needs:
            answers = self.needs["choice"]
            known = {str(n): a for n, a in enumerate(answers, 1)} | {fold(a): a for a in answers}
            return self._with("choices", [known[text]]) if text in known else None
        if text == "auto":
            return self._with("dice", [Run(game.table, game.world, {}).generate(self.needs["die"])])
        if text == "auto-all":
            return self._with("dice", ["auto"])
        faces = [kinds.WHOLE.meanings(word.text) for word in words if not word.is_(",")]
        return self._with("dice", [face for (face,) in faces]) if faces and all(faces) else None

    def _with(self, key: str, more: list[int] | list[str]) -> Step:
        return self.step | {key: [*self.step.get(key, ()), *more]}

    def expected(self, words: list[Word]) -> str:
        if "die" in self.needs:
            return f"Type a number from 1 to {self.needs['die']}, {either(self.options)}."
        return f"Type {either(self.options)}.{kinds.suggestion(words[0].text, self.options)}"
