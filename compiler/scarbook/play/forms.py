"""A command is a form, whose blanks a line fills. Reading, help and completion all use it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from scarbook.play import kinds
from scarbook.runtime.names import fold

Step = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Blank:
    key: str
    kind: kinds.Kind
    about: str = ""
    label: str = ""  # what it is called on the line, if not by its key
    required: bool = False
    many: bool = False
    # Whether a word may fill it without its key: always, never, or "ask" when it might.
    bare: bool | str = True
    alone: tuple[Any, ...] = ()  # holds the value that the key has by itself, if it has one
    into: str | None = None  # the object in the step that it goes in
    names: tuple[str, ...] = ()
    quiet: bool = False  # too seldom needed to be offered

    @property
    def name(self) -> str:
        return self.label or self.key


def flag(key: str, about: str = "", **more: Any) -> Blank:
    return Blank(key, kinds.FLAG, about, bare=False, alone=(True,), **more)


@dataclass(frozen=True)
class Form:
    name: str
    about: str
    blanks: list[Blank]
    head: Step = field(default_factory=dict)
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

    @cached_property
    def keys(self) -> dict[str, Blank]:
        """Each blank by its name. Of two with one name, the later is `facts.name` or the like."""
        found: dict[str, Blank] = {}
        for blank in self.blanks:
            found[f"{blank.into}.{blank.key}" if blank.name in found else blank.name] = blank
        return found

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        return kinds.index({key: blank.names for key, blank in self.keys.items()})

    @property
    def usage(self) -> str:
        words = [self.name]
        for blank in self.blanks:
            if blank.required:
                words.append(blank.name.upper())
            elif blank.into or blank.quiet or blank.key in ("dice", "choices"):
                continue
            elif blank.alone:
                words.append(f"[{blank.name}]")
            else:
                words.append(f"[{blank.name.upper()}]" if _plain(blank) else f"[{blank.name}=…]")
        if any(blank.into in ("sheet", "set") for blank in self.blanks):
            words.append("VALUE=…")
        return " ".join(words)


def _plain(blank: Blank) -> bool:
    return blank.bare is True and not blank.kind.free
