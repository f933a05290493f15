"""Says why a word does not fit a form, and what might."""

from collections.abc import Mapping

from scarbook.play.commands.blanks import Blank, Form
from scarbook.play.commands.tokens import either, typed
from scarbook.play.commands.word_kinds import suggestion
from scarbook.play.dice import Dice
from scarbook.play.step import Entered

Filled = Mapping[Blank, list[Entered]]


def missing(form: Form, blank: Blank) -> str:
    options = list(blank.kind.options)
    what = either(options) if 0 < len(options) <= 12 and not blank.kind.free else blank.kind.what
    return f"{blank.name.upper()} is missing: {what}. Write `{form.usage}`."


def unknown_key(form: Form, text: str) -> str:
    guess = suggestion(text, form.keys) or f" See `help {form.name}`."
    return f"`{form.name}` has no `{text:.40}`.{guess}"


def unfit(blank: Blank, text: str | None) -> str:
    needs = f"`{blank.name}` takes {blank.kind.what}"
    if text is None:
        return needs + "."
    return f"{needs}, not `{text:.40}`.{suggestion(text, blank.kind.options)}"


def ambiguous(filled: Filled, text: str, meanings: list[tuple[Blank, Entered]]) -> str:
    if len(meanings) > 1 and len({blank for blank, _ in meanings}) == 1:
        return f"`{text}` could be {either([str(item) for _, item in meanings])}."
    ways = [f"{blank.name}={'yes' if item is True else typed(text)}" for blank, item in meanings]
    return f"Say what `{text}` is: {either(ways)}.{_several(filled, text)}"


def too_short(text: str, meanings: list[tuple[Blank, Entered]]) -> str:
    words = [item if isinstance(item, str) else blank.name for blank, item in meanings]
    if len(set(words)) < len(words):
        words = [f"{blank.name}={item}" for blank, item in meanings]
    return f"`{text}` could be {either(words)}."


def misplaced(form: Form, filled: Filled, text: str) -> str:
    if Dice.parse(text):
        return f"Dice have no place here. Roll `{text}` yourself, and type the result."
    likely = [blank for blank in form.blanks if blank.bare != "never" and blank not in filled]
    needed = next((blank for blank in likely if blank.required), None)
    problem = f"`{text:.40}` " + (f"is not {needed.kind.what}." if needed else "has no place here.")
    if several := _several(filled, text):
        return problem + several
    for blank, items in filled.items():
        if blank.bare != "never" and blank.kind.options and blank.kind.meanings(text):
            return f"{problem} `{blank.name}` is `{items[0]}` already."
    known = [option for blank in likely for option in blank.kind.options]
    advice = suggestion(text, [*known, *form.keys])
    if not advice and filled and [*filled][-1].kind.free:
        advice = " Put words that belong together in quotes."
    free = [f"{b.name}={typed(text[:40])}" for b in likely if b.kind.free and not b.required]
    if free and not needed:
        advice += f" For a word of your own, write {either(free)}."
    return problem + (advice or f" Write `{form.usage}`.")


def _several(filled: Filled, text: str) -> str:
    fits = any(b.many and b.required and not b.part and b.kind.meanings(text) for b in filled)
    return " To name several at once, join them with commas." if fits else ""
