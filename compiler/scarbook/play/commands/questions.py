"""A question as it is put on a line, and the words that answer it."""

from scarbook.play.commands import word_kinds
from scarbook.play.commands.tokens import Token, either
from scarbook.play.session import Question
from scarbook.play.step import ROLL_ONE, ROLL_THE_REST, Face
from scarbook.table.names import fold
from scarbook.table.numerals import read_number


def worded(question: Question) -> str:
    numbered = [f"{n}: {answer}" for n, answer in enumerate(question.needs.get("choice", ()), 1)]
    return f"{question.text} ({', '.join(numbered)})" if numbered else question.text


def dropped(question: Question) -> str:
    die, purpose = question.needs.get("die"), question.needs["for"]
    needed = f"a d{die} for {purpose}" if die else f"an answer to “{purpose}”"
    return f"`{question.line}` is not done: it still needed {needed}."


def options(question: Question) -> list[str]:
    return [*question.needs.get("choice", ("auto", "auto all")), "cancel"]


def expected(question: Question, words: list[Token]) -> str:
    offered = options(question)
    if "die" in question.needs:
        return f"Type a number from 1 to {question.needs['die']}, {either(offered)}."
    return f"Type {either(offered)}.{word_kinds.suggestion(words[0].text, offered)}"


def choice_in(words: list[Token], answers: list[str]) -> str | None:
    known = {str(n): answer for n, answer in enumerate(answers, 1)} | {fold(a): a for a in answers}
    return known.get(_folded(words))


def faces_in(words: list[Token]) -> list[Face]:
    if (text := _folded(words)) in ("auto", "auto-all"):
        return [ROLL_ONE if text == "auto" else ROLL_THE_REST]
    numbers = [read_number(word.text) for word in words if not word.is_(",")]
    faces: list[Face] = [number for number in numbers if isinstance(number, int)]
    return faces if len(faces) == len(numbers) else []


def _folded(words: list[Token]) -> str:
    return fold(" ".join(word.text for word in words))
