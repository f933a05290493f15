"""What `help` says, all of it from the table."""

from __future__ import annotations

from typing import Any

from scarbook.play import kinds
from scarbook.play.commands import STEPS
from scarbook.play.forms import Blank, Form
from scarbook.play.lines import Line, as_words
from scarbook.play.menu import OWN, Menu
from scarbook.play.words import Slip, Word
from scarbook.runtime import Table
from scarbook.runtime.entries import SHAPES

_TIPS = (
    "Words after the command go in any order. Put a name with spaces in quotes.",
    "End a line with `dice=3,17` to use real dice, or with `dice` to be asked for them.",
    "`help NAME` explains a command or a condition; `help conditions` lists them.",
)


def about(menu: Menu, words: list[Word]) -> list[Line]:
    table = menu.commands.table
    if not words:
        return _overview(menu)
    topic, lines = " ".join(word.text for word in words), []
    if (found := menu.named(words)) and not found[1]:
        form = menu.forms[found[0]]()
        lines += _command(form.given({}), table)
    for section in SHAPES:
        if section not in menu.sections:
            kind = menu.commands.words.entries(section, section)
            lines += [line for id in kind.meanings(topic) for line in _entry(table[section][id])]
    if topic.casefold() in SHAPES:
        listed = table[topic.casefold()]
        lines.append(Line(", ".join(listed) or f"These rules have no {topic}."))
    if not lines:
        known = [*menu.forms, *SHAPES, *(id for section in SHAPES for id in table[section])]
        raise Slip(f"There is no help on `{topic:.40}`.{kinds.suggestion(topic, known)}")
    return lines


def _overview(menu: Menu) -> list[Line]:
    lines = [Line("Events", "strong")]
    lines += [_usage(name, menu.forms[name]()) for name in menu.sections["events"]]
    lines.append(Line("Characters", "strong"))
    lines += [_usage(name, menu.forms[name]().given({})) for name in STEPS]
    if treatments := menu.sections["treatments"]:
        lines += [Line("Treatments", "strong"), Line(", ".join(treatments), label="")]
    lines.append(Line("The sitting", "strong"))
    lines += [Line(form.about, label="  " + name) for name, form in OWN.items()]
    return lines + [Line(tip, "faint") for tip in _TIPS]


def _usage(name: str, form: Form) -> Line:
    return Line(form.usage.removeprefix(form.name).strip(), label="  " + name)


def _command(form: Form, table: Table) -> list[Line]:
    lines = [Line(form.usage, "strong"), Line(as_words(form.about))]
    if "treat" in form.head:
        lines += map(Line, table["treatments"][form.head["treat"]]["text"].splitlines())
    lines += [Line(_blank(b), label="  " + b.name) for b in form.blanks if not (b.into or b.quiet)]
    for into, label in (("sheet", "VALUE"), ("set", "VALUE"), ("facts", "facts")):
        if names := [blank.name for blank in form.blanks if blank.into == into]:
            lines.append(Line(", ".join(names), label="  " + label))
    return lines


def _blank(blank: Blank) -> str:
    what = blank.kind.what + ", or several with commas" * blank.many
    if blank.kind.free and blank.kind.options:
        what += f" (the rules know {', '.join(blank.kind.options)})"
    about = as_words(blank.about).removesuffix(".")
    about = about[:1].lower() + about[1:]
    return about if blank.alone == (True,) and about else ": ".join(filter(None, (about, what)))


def _entry(entry: dict[str, Any]) -> list[Line]:
    lines = [Line(f"{entry['name']} ({entry['id']})", "strong")]
    lines += [Line(as_words(entry["description"]), "faint")] if entry["description"] else []
    lines += map(Line, entry["text"].splitlines())
    return lines + ([Line("Ruling: " + as_words(entry["ruling"]))] if entry["ruling"] else [])
