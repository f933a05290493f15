"""A command has forms, whose blanks a line fills. Reading, help and completion all use them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from scarbook.play.commands import word_kinds
from scarbook.play.step import Entered, NamedKey, Step, StepKey, StepPart, StepVerb
from scarbook.table.names import fold

# Whether a blank may be filled without its key. With "ask", a word that might do so is queried.
Bare = Literal["always", "never", "ask", "words"]


@dataclass(frozen=True, eq=False)
class Blank:
    key: StepKey
    kind: word_kinds.WordKind
    about: str = ""
    label: str = ""  # what it is called on the line, if not by its key
    required: bool = False
    many: bool = False
    part: bool = False  # given once for each part of a whole, as in `7 slashing 4 fire`
    bare: Bare = "always"
    alone: tuple[Entered, ...] = ()  # holds the value that the key has by itself, if it has one
    names: tuple[str, ...] = ()
    quiet: bool = False  # too seldom needed to be offered

    @property
    def name(self) -> str:
        return self.label or (self.key.name if isinstance(self.key, NamedKey) else self.key)

    @property
    def within(self) -> StepPart | None:
        """Nothing for the step's own keys, nor for the fields that stand beside them."""
        within = self.key.within if isinstance(self.key, NamedKey) else None
        return None if within in ("fields", "then") else within


def flag(key: StepKey, about: str = "", names: tuple[str, ...] = ()) -> Blank:
    return Blank(key, word_kinds.FLAG, about, bare="never", alone=(True,), names=names)


@dataclass(frozen=True)
class Form:
    verb: StepVerb | None
    blanks: list[Blank]
    name: str = ""
    about: str = ""
    id: str = ""  # of the event or treatment that it is for
    # Further blanks, which depend on what an earlier one names.
    more: Callable[[Step], list[Blank]] | None = None
    finish: Callable[[Step], None] | None = None

    def given(self, step: Step) -> Form:
        more = self.more(step) if self.more else []
        required = [blank for blank in self.blanks if blank.required]
        return replace(self, blanks=[*required, *more, *self.blanks[len(required) :]], more=None)

    def keyed(self, text: str) -> list[Blank]:
        """The blanks that some words could be the key of."""
        return [self.keys[key] for key in self._spellings.get(fold(text), ())]

    def keyed_short(self, text: str) -> list[Blank]:
        """The blanks whose key some letters could be the start of."""
        found = word_kinds.starting_with(self._spellings, text) if len(text) > 2 else []
        return [self.keys[key] for key in found]

    @cached_property
    def keys(self) -> dict[str, Blank]:
        """Each blank by its name. Of two with one name, the later is `facts.name` or the like."""
        found: dict[str, Blank] = {}
        for blank in self.blanks:
            found[f"{blank.within}.{blank.name}" if blank.name in found else blank.name] = blank
        return found

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        return word_kinds.spellings_of({key: blank.names for key, blank in self.keys.items()})

    @property
    def usage(self) -> str:
        words = [self.name]
        for blank in self.blanks:
            if blank.required:
                words.append(blank.name.upper())
            elif blank.within or blank.quiet or blank.key in ("dice", "choices"):
                continue
            elif blank.bare == "words":
                words.append(f"[{'|'.join(blank.kind.options)}]")
            elif blank.alone:
                words.append(f"[{blank.name}]")
            elif blank.bare == "always" and not blank.kind.free:
                words.append(f"[{blank.name.upper()}]")
            else:
                words.append(f"[{blank.name}=…]")
        if any(blank.within in ("sheet", "set") for blank in self.blanks):
            words.append("VALUE=…")
        return " ".join(words)
