"""Every command that a line can start with."""

from collections.abc import Callable
from functools import partial

from scarbook.play.commands import word_kinds
from scarbook.play.commands.blanks import Blank, Form
from scarbook.play.commands.event_forms import EventForms
from scarbook.play.commands.step_forms import CHOICES, DICE, REPEATS, STEPS, StepForms
from scarbook.play.commands.tokens import Token, either, phrases, typed
from scarbook.play.commands.vocabulary import Vocabulary
from scarbook.play.commands.word_kinds import TEXT, WHOLE
from scarbook.play.messages import NotDone
from scarbook.runtime import Game
from scarbook.table.names import fold

_COUNT = Blank("times", WHOLE, label="count")
_SCORES = Blank("id", TEXT, "names, each with its number", "scores", bare="never")
_FORGET = Blank("forget", TEXT, "an id that the rules no longer define, or `all`", bare="never")
# The commands that are about the evening, and not steps of the game: their help and their blanks.
OWN: dict[str, tuple[str, list[Blank]]] = {
    "initiative": (
        "Starts a fight: `initiative mira 17, zombies 8`. Whoever has no number rolls.",
        [_SCORES],
    ),
    "next": ("Ends this turn, and starts the next.", [DICE, CHOICES, *REPEATS]),
    "party": ("Everyone at a glance.", []),
    "details": ("Tells the last step in full.", []),
    "undo": ("Takes back the last step, or several.", [_COUNT]),
    "redo": ("Brings back what `undo` took.", [_COUNT]),
    "history": ("The steps that `undo` can take back.", []),
    "apply": ("Applies rules that were edited since the game was saved.", [_FORGET, DICE, CHOICES]),
    "dice": (
        "With `real`, you are asked for each die. With `auto`, Scarbook rolls.",
        [Blank("id", word_kinds.one_of(("real", "auto")), label="kind")],
    ),
    "help": (
        "Explains a command, a condition or any other entry.",
        [Blank("id", TEXT, label="topic")],
    ),
    "quit": ("Ends the sitting. The game is saved already.", []),
}
_ALIASES = {"quit": ["exit"], "help": ["?"], "initiative": ["order"]}


def _own(name: str) -> list[Form]:
    about, blanks = OWN[name]
    return [Form(None, blanks, name, about)]


class Menu:
    def __init__(self, vocabulary: Vocabulary, game: Game, up: str | None = None) -> None:
        self.steps = steps = StepForms(vocabulary, game)
        table, events = vocabulary.table, EventForms(steps, up)
        self.forms: dict[str, Callable[[], list[Form]]] = {n: partial(_own, n) for n in OWN}
        self.forms |= {name: partial(steps.step, name) for name in STEPS}
        self.glosses = {name: about for name, (about, _) in (OWN | STEPS).items()}
        self.sections: dict[str, list[str]] = {"events": [], "treatments": []}
        names = {name: _ALIASES.get(name, []) for name in self.forms}
        taken = set(map(fold, self.forms))
        for section, build in (("events", events.event), ("treatments", steps.treatment)):
            for id, entry in table.section(section).items():
                # `event NAME` reaches any event, even one that is named like another command.
                long = f"{section.removesuffix('s')} {id}"
                name = long if fold(id) in taken else id
                taken.add(fold(name))
                self.forms[name], self.glosses[name] = partial(build, id), entry.name
                self.sections[section].append(name)
                names[name] = [long, entry.name, *entry.aliases]
        taken.update(word_kinds.spellings_of(names))
        for event in table.events.values():
            if (sequel := event.followed_by) and fold(sequel.command) not in taken:
                self.forms[sequel.command] = partial(events.with_sequel, event, sequel)
                self.glosses[sequel.command] = f"{event.name}, then {sequel.event}"
                self.sections["events"].insert(0, sequel.command)
                names[sequel.command] = []
        self._spellings = word_kinds.spellings_of(names)

    def named(
        self, words: list[Token], allows_meanwhile: bool = True
    ) -> tuple[str, list[Token]] | None:
        """The command that the words start with, in full, and the words after it."""
        for text, end in phrases(words, 0):
            if len(found := self._spellings.get(fold(text), [])) > 1:
                raise NotDone(f"`{text}` could be {either(found)}.")
            if found:
                return found[0], words[end:]
        if allows_meanwhile and len(words) > 1 and words[0].is_("meanwhile"):
            later = self.named(words[2:] if words[1].is_(",") else words[1:], False)
            return later and (later[0], [words[0], *later[1]])
        return None

    def shortened(self, words: list[Token]) -> tuple[str, list[Token]] | None:
        """The same, for a first word that is only the start of a command."""
        if not words or words[0].kind != "bare":
            return None
        found = word_kinds.starting_with({fold(name): [name] for name in self.forms}, words[0].text)
        if len(found) > 1:
            raise NotDone(f"`{words[0].text}` could be {either(found)}.")
        return (found[0], words[1:]) if found else None

    def find(self, words: list[Token]) -> tuple[list[Form], list[Token]]:
        people = self.steps.people.one
        found = self.named(words)
        for text, end in () if found else phrases(words, 0):
            if people.meanings(text):
                if end == len(words):
                    return self.forms["show"](), words
                command = (self.named(words[end:]) or ["COMMAND"])[0]
                raise NotDone(
                    "Start with the command, and then whom it happens to: "
                    f"`{command} {typed(text)} …`."
                )
        if found := found or self.shortened(words):
            name, rest = found
            return self.forms["party" if name == "show" and not rest else name](), rest
        if len(words) == 1 and people.shortened(words[0].text):
            return self.forms["show"](), words
        if WHOLE.meanings(words[0].text):
            raise NotDone("No die or choice is being asked for.")
        guess = word_kinds.suggestion(words[0].text, self.forms) or " `help` lists them."
        raise NotDone(f"There is no command `{words[0].text:.40}`.{guess}")
