"""Turns what was typed and ticked in a form into a step. Words are read as `play` reads them."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields

from scarbook.play.commands.people import People
from scarbook.play.commands.word_kinds import WordKind
from scarbook.play.messages import NotDone
from scarbook.play.step import Entered, NamedKey, Step, StepKey
from scarbook.tracker.shapes import Box, Button

BoxTexts = dict[str, list[str]]


@dataclass
class Input(Box[StepKey]):
    """A box, and how to read it."""

    reader: WordKind | None = None  # with none, what is typed or picked goes in as it is
    is_change: bool = False  # whether it stays out of the step unless it is changed

    @property
    def path(self) -> list[str]:
        """Where it goes in the step that the game is sent."""
        if isinstance(self.key, NamedKey):
            return [self.key.name] if self.key.within == "fields" else [*self.key]
        return [self.key]

    def as_box(self) -> Box[str]:
        shared = {each.name: getattr(self, each.name) for each in fields(Box)}
        shared["key"] = "/".join(self.path)
        return Box(**shared)

    def read(self, typed: list[str]) -> Entered:
        items = [self._meaning(text) for text in typed]
        if self.kind == "flag":
            return bool(items)
        return items if self.kind == "many" else next(iter(items), None)

    def _meaning(self, text: str) -> Entered:
        if self.reader is None:
            return text
        if meanings := self.reader.meanings(text):
            return meanings[0]
        wanted = self.reader.what.replace("`", "")
        raise NotDone(f"This needs {wanted}.", self.path)


@dataclass
class StepForm:
    title: str
    step: Step
    inputs: list[Input]
    about: str = ""
    source: str = ""  # the entry whose rule it is
    choices: list[Button] = field(default_factory=list)
    finish: Callable[[Step], None] | None = None  # for boxes that are not just keys of the step

    def filled(self, typed: BoxTexts) -> Step:
        step = self.step
        for each in self.inputs:
            texts = [text.strip() for text in typed.get("/".join(each.path), []) if text.strip()]
            if texts != each.value if each.is_change else texts:
                step.put(each.key, each.read(texts))
        if self.finish:
            self.finish(step)
        return step

    def box_at_fault(self, path: list[str | int]) -> str | None:
        said = list(map(str, path))
        known = [each.path for each in self.inputs]
        places = (it for it in (said[:2], said[:1], ["then", *said[:1]]) if it in known)
        return next(map("/".join, places), None)


def join_parts(names: tuple[str, ...], step: Step) -> None:
    first, second = step.fields, step.named.pop("second part", {})
    for name in names if second else ():
        if name not in first or name not in second:
            raise NotDone(
                "Each part needs this.", ["second part", name] if name in first else [name]
            )
        first[name] = [first[name], second[name]]


def number_newcomers(people: People, step: Step) -> None:
    name, count = step.details.pop("add", None), step.details.pop("count", 1)
    if not isinstance(name, str):
        raise NotDone("A character needs a name.", ["add"])
    step.who = people.numbered(name, count) if isinstance(count, int) and count != 1 else [name]
