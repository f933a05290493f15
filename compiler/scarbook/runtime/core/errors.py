"""Why a step is not done, and the limits that stop a runaway one."""

from collections.abc import Sequence

MAX_DEPTH = 40
MAX_WORK = 2_000_000
MAX_INSTANCES = 5_000


class Refusal(Exception):
    """The step cannot be done. `path` leads to the part of the step at fault, if one is."""

    def __init__(self, reason: str, *path: str | int) -> None:
        super().__init__(reason)
        self.path = path


class NeedsDie(Refusal):
    """The step must be sent again with one more face."""

    def __init__(self, sides: int, purpose: str) -> None:
        super().__init__(f"Roll a d{sides} for {purpose}.")
        self.sides, self.purpose = sides, purpose


class NeedsChoice(Refusal):
    """The step must be sent again with one more answer."""

    def __init__(self, question: str, answers: Sequence[str]) -> None:
        super().__init__(f"{question} Choose {' or '.join(answers)}.")
        self.question, self.answers = question, answers
