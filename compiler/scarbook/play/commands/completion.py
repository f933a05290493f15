"""What could come next on a line that is being typed."""

from collections.abc import Iterator

from scarbook.play.commands import reading, word_kinds
from scarbook.play.commands.blanks import Form
from scarbook.play.commands.filling import Filler
from scarbook.play.commands.menu import Menu
from scarbook.play.commands.tokens import Token, split, typed
from scarbook.play.messages import NotDone
from scarbook.table.names import fold

Suggestion = tuple[str, str]  # a word, and a gloss


def complete(menu: Menu, line: str) -> tuple[int, list[Suggestion]]:
    """Where the word being typed starts, and the words that it could become."""
    try:
        # A letter is added so that the last word is there even before it has been started.
        words = split(line + "x", unfinished=True)
        if not words or not _reaches_the_end(line + "x", words[-1]):
            return len(line), []
        *before, last = words
        start = fold(last.text[:-1])
        offers = {word: gloss for word, gloss in _offers(menu, before) if _starts(word, start)}
    except NotDone:
        return len(line), []
    return last.start, sorted(offers.items(), key=lambda o: not fold(o[0]).startswith(start))


def hint(menu: Menu, line: str) -> str:
    """How the command that the line starts with is written."""
    try:
        words = split(line, unfinished=True)
        found = menu.named(words) or menu.shortened(words)
    except NotDone:
        return ""
    return _form(menu, *found).usage if found else ""


def _reaches_the_end(line: str, word: Token) -> bool:
    opening_quote = 1 if word.kind == "quoted" else 0
    return len(line) - word.start <= len(word.text) + opening_quote


def _starts(word: str, start: str) -> bool:
    return any(
        fold(part).startswith(start) for part in (word.strip("\"'"), word.rpartition(".")[2])
    )


def _form(menu: Menu, name: str, words: list[Token]) -> Form:
    return reading.completed(menu.forms[name]()[0], words)


def _offers(menu: Menu, words: list[Token]) -> Iterator[Suggestion]:
    found = menu.named(words) or menu.shortened(words)
    if not words or (found and found[0] == "help"):
        yield from menu.glosses.items()
        if words:
            yield from menu.steps.condition.options.items()
    if not found or found[0] == "help":
        return
    form, rest = _form(menu, *found), found[1]
    filler = reading.partly_filled(form, rest)
    key = rest[-2:-1] if rest and rest[-1].is_("=") else rest[-1:]
    keyed = form.keyed(key[0].text) if key else []
    if rest and rest[-1].is_(",") and filler.last and filler.last.many:
        blanks, keys = [filler.last], False
    elif keyed and (rest[-1].is_("=") or not (keyed[0].alone or _is_value(filler, rest[-1]))):
        blanks, keys = keyed, False
    elif rest and word_kinds.DECIMAL.meanings(rest[-1].text) and _counts_time(menu, form, filler):
        yield from ((unit.plural, "") for unit in menu.steps.table.units.values())
        return
    elif missing := filler.missing():
        blanks, keys = missing[:1], False
    else:
        blanks, keys = [blank for blank in filler.open() if blank.bare == "always"], True
    for blank in blanks:
        yield from (
            (typed(word), gloss or blank.name) for word, gloss in blank.kind.options.items()
        )
    for name, blank in form.keys.items() if keys else ():
        if blank not in filler.filled and not blank.quiet:
            yield name if blank.alone == (True,) else name + "=", blank.about


def _counts_time(menu: Menu, form: Form, filler: Filler) -> bool:
    """Whether the last word is a number that only a unit can give a place to."""
    timed = any(
        blank.kind.meanings("1 " + unit) for blank in form.blanks for unit in menu.steps.table.units
    )
    return timed and not _is_value(filler, filler.words[-1])


def _is_value(filler: Filler, word: Token) -> bool:
    return bool(filler.last and filler.last.kind.meanings(word.text))
