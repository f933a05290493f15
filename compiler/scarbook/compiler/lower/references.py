"""What a name in a formula refers to: a value, a fact, a character or a member of a group."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.hints import formula_cure
from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower.kinds import ANY, CHARACTER, FAULTY, FLAG, NONE, NUMBER, Kind, Typed
from scarbook.compiler.lower.members import CHANGE, GROUPS, SELF, has_character
from scarbook.compiler.lower.scope import Context, LocalNames, Scope
from scarbook.compiler.read import limits, spelling
from scarbook.table.formulas import Read, call
from scarbook.table.names import fold

if TYPE_CHECKING:
    from scarbook.compiler.lower.formulas import Checker

_WORDS = {word: Typed(word in spelling.YES, FLAG) for word in (*spelling.YES, *spelling.NO)}
_WORDS["none"] = Typed(None, NONE, True)
_OWN = ("values", "facts", "rolls")


def dotted(syntax: ast.expr | None) -> list[str]:
    """The words of a name such as `event.by.level`, or none for any other formula."""
    if isinstance(syntax, ast.Name):
        return [syntax.id.removesuffix(spelling.KEYWORD_MARK)]
    if not isinstance(syntax, ast.Attribute) or spelling.DICE.fullmatch(syntax.attr):
        return []
    owner = dotted(syntax.value)
    return owner and [*owner, syntax.attr.removesuffix(spelling.KEYWORD_MARK)]


def written(syntax: ast.expr | None) -> str | None:
    if isinstance(syntax, ast.Constant):
        return str(syntax.value)
    return ".".join(dotted(syntax)) or None


def unquoted(checker: Checker, syntax: ast.expr, kind: Kind) -> Typed | None:
    """Catches `event.type == fire`, where the quotes were left out."""
    word = written(syntax) if isinstance(syntax, ast.Name) else None
    if word and fold(word) in kind.words and word not in checker.scope.lets:
        help = fixes.replace(checker.place(word), word, f"'{word}'")
        return checker.fail("unknown-name", word, f"The word `{word}` needs quotes.", help)
    return None


def look_up(checker: Checker, path: list[str]) -> Typed:
    head, scope = path[0], checker.scope
    if len(path) == 1 and head in _WORDS:
        return _WORDS[head]
    if head == "change" and head not in scope.lets and ".".join(path) in CHANGE:
        typed, rest = _change(checker, ".".join(path)), path[2:]
    elif head in ("who", "other") or head in scope.lets:
        typed, rest = _alone(checker, head), path[1:]
    elif head in GROUPS and len(path) > 1:
        typed, rest = GROUPS[head](checker, path[1]), path[2:]
    else:
        return _own(checker, ".".join(path))
    if rest:
        typed = belonging_to(checker, typed, _own(checker, ".".join(rest)), rest[0])
    checker.local_names.append((path, typed))
    return typed


def mean_the_same(names: LocalNames, checker: Checker) -> bool:
    return all(look_up(checker, path) == meant for path, meant in names)


def belonging_to(checker: Checker, owner: Typed, inner: Typed, word: str) -> Typed:
    """`inner`, worked out for another character. It is absent when that character is."""
    if ANY in (owner.kind, inner.kind):
        return FAULTY
    if owner.kind != CHARACTER:
        message = f"Only a character has `{word}`, and this is {owner.kind}."
        help = "Take it from `who`, `other` or `self.by`."
        return checker.fail("wrong-type", word, message, help)
    return Typed(call("of", owner.formula, inner.formula), inner.kind, True)


def _alone(checker: Checker, name: str) -> Typed:
    if name == "who":
        return Typed(Read("who"), CHARACTER) if has_character(checker, name) else FAULTY
    if name != "other":
        return checker.scope.lets[name]
    if checker.scope.other:
        return Typed(Read("other"), CHARACTER, True)
    help = (
        "It is known in events, rolls and treatments. A condition remembers its giver as `self.by`."
    )
    return checker.fail("not-known-here", name, "There is no `other` character here.", help)


def _report_unknown(checker: Checker, name: str) -> None:
    scope, library = checker.scope, checker.scope.library
    if library.was_dropped(_OWN, name):
        library.entry(_OWN, checker.node, name)
        return
    known = [id for section in _OWN for id in library[section]] + list(scope.lets)
    known += [] if scope.vars is None else [f"self.{var}" for var in (*SELF, *scope.vars)]
    known += [f"event.{field}" for field in scope.fields or ()]
    known += [f"option.{option}" for option in library["options"]]
    place, cure = checker.place(name), formula_cure(checker.node)
    if not cure and (condition := library.find(("conditions", "tags"), name)):
        test = f"has('{condition.id}')"
        cure = fixes.replace(place, name, test, f"To test for that, write `{test}`.")
    message = f"There is no value or fact called `{name}`."
    help = "Declare it under `values:` or `facts:`. A word that is only a word goes in quotes."
    library.unknown(place, name, message, [] if cure else known, cure or help, sections=_OWN)


def _own(checker: Checker, name: str) -> Typed:
    scope = checker.scope
    entry = scope.library.find(_OWN, name)
    if entry is None:
        _report_unknown(checker, name)
    if entry is None or not has_character(checker, name):
        return FAULTY
    if entry.section == "facts":
        return Typed(Read("fact", entry.id), FLAG)
    if entry.section == "rolls":
        return Typed(Read("bonus", entry.id), NUMBER)
    if is_amount(entry):
        message = f"`{name}` is an amount that events pass through, so it has no number of its own."
        return checker.fail("not-known-here", name, message, "Read the event's field instead.")
    return Typed(Read("value", entry.id), value_of(scope.context, entry, type(checker)).kind)


def is_amount(value: Declaration) -> bool:
    return value.node.flag("amount")


def is_stored(value: Declaration) -> bool:
    return "formula" not in value.node and not is_amount(value)


def value_of(context: Context, entry: Declaration, checker_for: type[Checker]) -> Typed:
    """A value's formula or default, which also gives its type."""
    if entry.id in context.values or context.open_values > limits.DERIVED_DEPTH:
        # A circle, or too long a chain. The check for those reports it.
        return context.values.get(entry.id) or FAULTY
    context.values[entry.id] = None
    context.open_values += 1
    typed = Typed(0, NUMBER)
    if node := entry.node.get("formula") or entry.node.get("default"):
        checker = checker_for(node, Scope(context, entry, dice="formula" not in entry.node))
        syntax = checker.parse(None)
        typed = FAULTY if syntax is None else checker.check(syntax)
        kind = typed.kind if typed.kind in (FLAG, ANY) else NUMBER
        typed = Typed(checker.convert(typed, kind, syntax), kind)
    elif entry.node.damaged:
        typed = FAULTY
    context.open_values -= 1
    context.values[entry.id] = typed
    return typed


def _change(checker: Checker, name: str) -> Typed:
    help = "It is known in a trigger with `rises` or `drops`."
    found = checker.scope.lets.get(name)
    return found or checker.fail("not-known-here", name, "Nothing has changed here.", help)
