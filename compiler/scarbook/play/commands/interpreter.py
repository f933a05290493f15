"""Carries out typed lines in a session."""

from scarbook.play import fights
from scarbook.play.commands import help, overview, questions
from scarbook.play.commands.blanks import Form
from scarbook.play.commands.menu import OWN, Menu
from scarbook.play.commands.reading import read
from scarbook.play.commands.tokens import Token, split
from scarbook.play.commands.vocabulary import Vocabulary
from scarbook.play.messages import Message, NotDone, Style
from scarbook.play.session import Session
from scarbook.play.step import Step
from scarbook.table.names import closest

_LOOKING = ("help", "party", "history", "details", "show", "ask")  # these leave a question open
_FREE_FORM = ("help", "initiative")  # these read their own words
_DICE_MODES = {
    True: "You are asked for each die. With `dice auto`, Scarbook rolls them.",
    False: "Scarbook rolls the dice. With `dice real`, you are asked for each.",
}


class Commands:
    def __init__(self, session: Session) -> None:
        self.session, self.vocabulary = session, Vocabulary(session.table)
        self.over = False

    def menu(self) -> Menu:
        return Menu(self.vocabulary, self.session.game, self.session.up)

    def enter(self, line: str) -> list[Message]:
        """Carries out a line, which may be the answer to the session's question."""
        said: list[Message] = []
        try:
            words = split(line)
            if not words:
                return []
            if (answered := self._answer(words)) is not None:
                return answered
            forms, rest = self.menu().find(words)
            name = "" if forms[0].id else forms[0].name  # an event may be called anything
            step = Step() if name in _FREE_FORM else read(forms, rest)
            said += [] if name in _LOOKING else self.drop("error")
            if name in (*OWN, *_LOOKING):
                return said + self._own(name, line.strip(), step, rest)
            return said + self.session.do(step, line.strip()) + _near_misses(forms[0], step)
        except NotDone as fault:
            return [*said, Message(str(fault), "error")]

    def _own(self, name: str, line: str, step: Step, words: list[Token]) -> list[Message]:
        """A command that is not one step of the game."""
        session = self.session
        match name:
            case "show":
                return overview.characters(session, step)
            case "ask":
                return session.ask(step)
            case "party":
                return overview.party(session)
            case "help":
                return help.about(self.menu(), words)
            case "initiative":
                scores, turns = self.menu().steps.people.scores_in(words), session.file.turns
                if turns.order and not scores and not fights.unplaced(session.game, turns):
                    return overview.order(session)
                return session.roll_initiative(scores, line)
            case "next":
                return session.next_turn(line, step)
            case "apply":
                return session.apply_edits(line, step)
            case "undo" | "redo":
                go = session.undo if name == "undo" else session.redo
                return go(1 if step.times is None else step.times)
            case "history":
                undo = session.file.undo
                told = [Message(past.line, label=str(len(undo) - n)) for n, past in enumerate(undo)]
                return told or [Message("There is nothing to undo.")]
            case "details":
                return session.details or [Message("No step has been done just now.")]
            case "dice":
                if step.id:
                    session.use_real_dice(step.id == "real")
                return [Message(_DICE_MODES[session.file.real_dice])]
        self.over = name == "quit"
        return []

    def _answer(self, words: list[Token]) -> list[Message] | None:
        """What the words bring about as an answer, or None if they are a command."""
        question = self.session.question
        if question is None:
            return None
        if "choice" in question.needs:
            if choice := questions.choice_in(words, question.needs["choice"]):
                return self.session.answer_choice(choice)
        elif faces := questions.faces_in(words):
            return self.session.answer_dice(faces)
        if words[0].is_("cancel", "undo"):
            return self.drop("faint")
        if not self.menu().named(words):
            raise NotDone(questions.expected(question, words))
        return None

    def drop(self, style: Style) -> list[Message]:
        """Gives up the step that is waiting for an answer, if one is."""
        question, self.session.question = self.session.question, None
        return [Message(questions.dropped(question), style)] if question else []


def _near_misses(form: Form, step: Step) -> list[Message]:
    """Free text may be anything, but one letter can keep a rule from knowing it."""
    told, fields = [], step.fields | step.named.get("then", {})
    for blank in form.blanks:
        text = None if blank.within else fields.get(blank.name)
        is_unknown = blank.kind.free and isinstance(text, str) and not blank.kind.meanings(text)
        if is_unknown and (guess := closest(str(text), blank.kind.options)):
            advice = f"No rule knows the {blank.name} `{text}`. For `{guess}`, `undo` and retype."
            told.append(Message(advice, "aside"))
    return told
