"""What `help` says, all of it from the table."""

from scarbook.play.commands.blanks import Blank, Form
from scarbook.play.commands.menu import OWN, Menu
from scarbook.play.commands.step_forms import STEPS
from scarbook.play.commands.tokens import Token
from scarbook.play.commands.word_kinds import starting_with, suggestion
from scarbook.play.messages import Message, NotDone, as_words
from scarbook.play.step import Step
from scarbook.table.conditions import ConditionOrTag
from scarbook.table.entries import Entry
from scarbook.table.root import SECTIONS, RulesTable
from scarbook.table.words import uncapitalised

_TOPICS = [section for section in SECTIONS if section not in ("pages", "examples")]
_TIPS = (
    "Words after the command go in any order, and may be shortened. Put a name with spaces in "
    "quotes. `x3` does a step three times.",
    "End a line with `dice=3,17` to use real dice, or with `dice` to be asked for them.",
    "`help NAME` explains a command or a condition; `help conditions` lists them.",
)


def about(menu: Menu, words: list[Token]) -> list[Message]:
    if not words:
        return _overview(menu)
    table, topic = menu.steps.table, " ".join(word.text for word in words)
    told: list[Message] = []
    if (found := menu.named(words)) and not found[1]:
        told += _command(menu.forms[found[0]]()[0].given(Step()), table)
    entries = [
        (table.section(section), menu.steps.vocabulary.entries(section, section))
        for section in _TOPICS
        if section not in menu.sections
    ]
    named = [section[str(id)] for section, kind in entries for id in kind.meanings(topic)]
    if topic.casefold() in _TOPICS:
        listed = ", ".join(menu.steps.vocabulary.entries(topic, topic.casefold()).options)
        told.append(Message(listed or f"These rules have no {topic}."))
    if not (told or named):
        named = [section[str(id)] for section, kind in entries for id in kind.shortened(topic)]
        if len(named) != 1 or starting_with({name: [name] for name in menu.forms}, topic):
            known = [*menu.forms, *_TOPICS, *(id for _, kind in entries for id in kind.options)]
            raise NotDone(f"There is no help on `{topic:.40}`.{suggestion(topic, known)}")
    for entry in named:
        told.append(Message(f"{entry.name} ({entry.id})", "strong"))
        told += [Message(as_words(entry.description), "faint")] if entry.description else []
        told += _rules(entry)
    return told


def _overview(menu: Menu) -> list[Message]:
    told = [Message("Events", "strong")]
    told += [_usage(menu, name) for name in menu.sections["events"]]
    told.append(Message("Characters", "strong"))
    told += [_usage(menu, name) for name in STEPS]
    if treatments := menu.sections["treatments"]:
        told += [Message("Treatments", "strong"), Message(", ".join(treatments), label="")]
    told.append(Message("The sitting", "strong"))
    told += [Message(menu.glosses[name], label="  " + name) for name in OWN]
    return told + [Message(tip, "faint") for tip in _TIPS]


def _usage(menu: Menu, name: str) -> Message:
    form = menu.forms[name]()[0].given(Step())
    return Message(form.usage.removeprefix(form.name).strip(), label="  " + name)


def _command(form: Form, table: RulesTable) -> list[Message]:
    told = [Message(form.usage, "strong"), Message(as_words(form.about))]
    if form.verb == "treat" and form.id:
        told += _rules(table.treatments[form.id])
    elif form.verb == "event" and form.id == form.name.removeprefix("event "):
        told += _rules(table.events[form.id])
    offered = [blank for blank in form.blanks if not blank.within and not blank.quiet]
    told += [Message(_blank(blank), label="  " + blank.name) for blank in offered]
    for within, label in (("sheet", "VALUE"), ("set", "VALUE"), ("facts", "facts")):
        if names := [blank.name for blank in form.blanks if blank.within == within]:
            told.append(Message(", ".join(names), label="  " + label))
    return told


def _blank(blank: Blank) -> str:
    what, options = blank.kind.what, ", ".join(blank.kind.options)
    if blank.kind.meanings("1d6"):
        what += " or dice"
    if blank.kind.free and options:
        what += f" (the rules know {options})"
    elif blank.kind.meanings("1") and options and blank.key != "dice":
        what += f" (or {options})"
    if blank.many:
        what += ", once for each part" if blank.part else ", or several with commas"
    about = uncapitalised(as_words(blank.about).removesuffix("."))
    return about if blank.alone == (True,) and about else ": ".join(filter(None, (about, what)))


def _rules(entry: Entry) -> list[Message]:
    """Every part of an entry that the site prints under its description."""
    told = [Message(line) for line in entry.text.splitlines()]
    if isinstance(entry, ConditionOrTag):
        for word, parts in (("Stage", entry.stages), ("Variant", entry.variants)):
            for number, part in enumerate(parts, 1):
                if part.description:
                    name = part.name or f"{word} {number}"
                    told.append(Message(f"{name}: {as_words(part.description)}", "faint"))
    return told + ([Message("Ruling: " + as_words(entry.ruling))] if entry.ruling else [])
