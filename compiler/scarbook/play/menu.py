"""Every command that a line can start with."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from scarbook.play import kinds
from scarbook.play.commands import STEPS, Commands
from scarbook.play.forms import Blank, Form
from scarbook.play.reading import phrases
from scarbook.play.words import Slip, Word, either, typed
from scarbook.runtime.names import fold


def _own(name: str, about: str, *blanks: Blank) -> Form:
    return Form(name, about, list(blanks), {"own": name})


OWN = {
    form.name: form
    for form in (
        _own("party", "Everyone at a glance."),
        _own("undo", "Takes back the last step, or several.", Blank("count", kinds.WHOLE)),
        _own("history", "The steps that `undo` can take back."),
        _own(
            "dice",
            "With `real`, you are asked for each die. With `auto`, Scarbook rolls.",
            Blank("kind", kinds.one_of(("real", "auto"))),
        ),
        _own(
            "help",
            "Explains a command, a condition or any other entry.",
            Blank("topic", kinds.TEXT),
        ),
        _own("quit", "Ends the sitting. The game is saved already."),
    )
}
_ALIASES = {"quit": ["exit"], "help": ["?"]}


class Menu:
    def __init__(self, commands: Commands) -> None:
        self.commands, table = commands, commands.table
        self.forms: dict[str, Callable[[], Form]] = {n: partial(OWN.__getitem__, n) for n in OWN}
        self.forms |= {name: partial(commands.step, name) for name in STEPS}
        self.glosses = {name: form.about for name, form in OWN.items()} | STEPS
        self.sections: dict[str, list[str]] = {"events": [], "treatments": []}
        names = {name: _ALIASES.get(name, []) for name in self.forms}
        taken = set(map(fold, self.forms))
        for section, build in (("events", commands.event), ("treatments", commands.treatment)):
            for id, entry in table[section].items():
                # `event NAME` reaches any event, even one that is named like another command.
                long = f"{section.removesuffix('s')} {id}"
                name = long if fold(id) in taken else id
                taken.add(fold(name))
                self.forms[name], self.glosses[name] = partial(build, id), entry["name"]
                self.sections[section].append(name)
                names[name] = [long, entry["name"], *entry["aliases"]]
        self._spellings = kinds.index(names)

    def named(self, words: list[Word], shared: bool = True) -> tuple[str, list[Word]] | None:
        """The command that the words start with, and the words after it."""
        for text, end in phrases(words, 0):
            if len(found := self._spellings.get(fold(text), [])) > 1:
                raise Slip(f"`{text}` could be {either(found)}.")
            if found:
                return found[0], words[end:]
        if shared and len(words) > 1 and words[0].is_("meanwhile"):
            later = self.named(words[2:] if words[1].is_(",") else words[1:], False)
            return later and (later[0], [words[0], *later[1]])
        return None

    def knows(self, words: list[Word]) -> bool:
        return self.named(words) is not None

    def find(self, words: list[Word]) -> tuple[Form, list[Word]]:
        if found := self.named(words):
            name, rest = found
            return self.forms["party" if name == "show" and not rest else name](), rest
        for text, end in phrases(words, 0):
            if self.commands.party.meanings(text):
                if end == len(words):
                    return self.forms["show"](), words
                command = (self.named(words[end:]) or ["COMMAND"])[0]
                raise Slip(
                    "Start with the command, and then whom it happens to: "
                    f"`{command} {typed(text)} …`."
                )
        if kinds.WHOLE.meanings(words[0].text):
            raise Slip("No die or choice is being asked for.")
        guess = kinds.suggestion(words[0].text, self.forms) or " `help` lists them."
        raise Slip(f"There is no command `{words[0].text:.40}`.{guess}")
