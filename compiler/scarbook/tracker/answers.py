"""Answers the page's requests."""

import json
import re

from scarbook.play import history
from scarbook.play.commands.vocabulary import Vocabulary
from scarbook.play.messages import Message, NotDone
from scarbook.play.session import PacksLeftOut, Session
from scarbook.play.step import Face, Step
from scarbook.runtime import SaveError, Table
from scarbook.table.numerals import read_number
from scarbook.table.words import capitalised
from scarbook.tracker import dialogs
from scarbook.tracker.forms import Forms
from scarbook.tracker.screens import Screens
from scarbook.tracker.shapes import Addresses, Button, Dialog, Kept, Request

# Any of `screen`, `dialog`, `refusal`, and `stored`: what must be kept before the rest is shown.
Response = dict[str, object]
_TO_TYPE = re.compile(r"`([^`]*)`")


class Tracker:
    """Takes and gives JSON text, which is all that crosses between the page and Python."""

    def __init__(self, rules: str, links: str) -> None:
        self.rules = Table(json.loads(rules))
        self.links: Addresses = json.loads(links)
        self.vocabulary = Vocabulary(self.rules.typed)
        self.screens = Screens(self.rules.typed, self.links)
        self.session, self.kept = Session(self.rules), Kept()
        self.party: list[str] = []  # as it was last shown
        self.unopened: Dialog | None = None  # while the stored game cannot be opened

    def answer(self, request: str) -> str:
        try:
            answer = self._answer(_decoded(request))
        except NotDone as refusal:
            answer = _refusal(str(refusal), "/".join(map(str, refusal.field)))
        return json.dumps(answer, default=vars)

    def _answer(self, request: Request) -> Response:
        if request["do"] in ("open", "replace"):
            return self._open(request)
        if self.unopened:
            return {"dialog": self.unopened}
        if request.get("who") and request["who"] not in self.session.game.party:
            raise NotDone("That character has left the game.")
        session = self.session
        match request["do"]:
            case "show":
                self.kept.who = request.get("who", self.kept.who)
                return self._shown()
            case "menu":
                return {"dialog": dialogs.menu(session, request, self.links)}
            case "details":
                return {"dialog": Dialog("In full", lines=self._in_words(session.details))}
            case "form":
                return self._form(request)
            case "cancel":
                session.question = None
                return self._shown()
            case "acknowledge":
                self.kept.prompts = []
                return self._changed()
            case "real dice":
                session.use_real_dice(request["real"])
                return self._changed()
            case "undo" | "redo":
                told = session.undo() if request["do"] == "undo" else session.redo()
                self.kept.latest = self._in_words([each for each in told if each.style != "prompt"])
                return self._changed() | self._edits()
        return self._told(self._move(request))

    def _move(self, request: Request) -> list[Message]:
        match request["do"]:
            case "step":
                return self.session.do(request["step"])
            case "next turn":
                return self.session.next_turn()
            case "apply edits":
                return self.session.apply_edits()
            case "choose":
                return self.session.answer_choice(request["choice"])
            case "face":
                return self.session.answer_dice([_face_in(request)])
        raise NotDone("This page is out of date. Reload it.")

    def _form(self, request: Request) -> Response:
        form = Forms(self.vocabulary, self.session, request).build()
        if (typed := request.get("typed")) is None:
            return {"dialog": dialogs.of_form(form, request, self.links)}
        try:
            step = form.filled(typed)
            if request["form"] == "initiative":
                given = step.named["scores"].items()
                scores = {name: it if isinstance(it, int) else None for name, it in given}
                return self._told(self.session.roll_initiative(scores))
            return self._told(self.session.do(step))
        except NotDone as refusal:
            return _refusal(str(refusal), form.box_at_fault(refusal.field))

    def _told(self, told: list[Message]) -> Response:
        """After a move, which may be waiting for a die or a choice."""
        session, kept = self.session, self.kept
        if session.question:
            return {"dialog": dialogs.of_question(session.question)}
        kept.latest = self._in_words([message for message in told if message.style != "faint"])
        kept.prompts += self._in_words([message for message in told if message.style == "prompt"])
        newcomers = [name for name in session.game.party if name not in self.party]
        kept.who = newcomers[-1] if newcomers else kept.who
        return self._changed()

    def _in_words(self, told: list[Message]) -> list[str]:
        """Where `play` names a word to type, the tracker names what to tap."""
        table = self.rules.typed
        labels = {id: f"“{event.name}”" for id, event in table.events.items()}
        labels |= dict.fromkeys(table.facts, "its switch is under “Situation”")
        labels |= {"initiative": "“Order of turns”", "details": "“Details”"}

        def label(match: re.Match[str]) -> str:
            return labels.get(match[1]) or f"“{match[1].removesuffix('.')}”"

        return [_TO_TYPE.sub(label, message.on_one_line) for message in told]

    def _open(self, request: Request) -> Response:
        """`open` resumes the stored game. `replace` starts another, from a file or afresh."""
        is_stored = request["do"] == "open"
        try:
            saved = history.read(json.loads(request["save"])) if "save" in request else None
            self.session = Session(self.rules, saved, change_packs="change_packs" in request)
        except PacksLeftOut as error:
            anyway = Button("Carry on with this site's rules", request | {"change_packs": True})
            return self._unopened(is_stored, str(error), anyway)
        except SaveError as error:
            return self._unopened(is_stored, str(error))
        except (json.JSONDecodeError, RecursionError):
            return self._unopened(is_stored, "It is not a saved game: it is not JSON.")
        who = self.kept.who
        self.unopened, self.kept = None, request.get("kept", Kept())
        if is_stored and who in self.session.game.party:  # another tab may be showing someone else
            self.kept.who = who
        return (self._shown() if is_stored else self._changed()) | self._edits()

    def _unopened(self, is_stored: bool, reason: str, *choices: Button) -> Response:
        if not is_stored:
            return {"dialog": Dialog("That game was not opened", None, [reason], [], [*choices])}
        self.unopened = Dialog("The stored game was not opened", lines=[reason], insists=True)
        self.unopened.choices = [
            *choices,
            Button("Export it", {"do": "export"}),
            Button("Start a new game", {"do": "replace"}, "This one is set aside, not lost."),
        ]
        return self._shown() | {"dialog": self.unopened}

    def _edits(self) -> Response:
        dialog = None if self.kept.prompts else dialogs.of_edits(self.session)
        return {"dialog": dialog} if dialog else {}

    def _shown(self) -> Response:
        kept, self.party = self.kept, self.session.game.party
        if kept.who not in self.party:
            kept.who = next(iter(self.party), None)
        answer: Response = {"screen": self.screens.screen(self.session, kept.who, kept.latest)}
        return answer | ({"dialog": dialogs.of_prompts(kept.prompts)} if kept.prompts else {})

    def _changed(self) -> Response:
        return self._shown() | {"stored": {"save": self.session.file.as_text(), "kept": self.kept}}


def _decoded(text: str) -> Request:
    sent, records = json.loads(text), {"step": Step, "kept": Kept}
    request: Request = sent | {key: records[key](**sent[key]) for key in records if key in sent}
    return request


def _face_in(request: Request) -> Face:
    face: Face | None = request.get("face")
    if face is not None:
        return face
    typed = read_number("".join((request["typed"] or {})["dice"]).strip())
    if not isinstance(typed, int):
        raise NotDone("This needs the number on the die.", ["dice"])
    return typed


def _refusal(text: str, key: str | None) -> Response:
    return {"refusal": {"text": capitalised(text.replace("`", "")), "field": key}}
