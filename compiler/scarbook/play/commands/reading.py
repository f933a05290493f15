"""Finds the one step that a line's words stand for. Where they could mean two things, it asks."""

from scarbook.play.commands.blanks import Form
from scarbook.play.commands.filling import Ambiguous, Filler
from scarbook.play.commands.tokens import Token, either
from scarbook.play.messages import NotDone
from scarbook.play.step import Step


def read(forms: list[Form], words: list[Token]) -> Step:
    """By the first form that fits. With none, the fault is that of the one that got furthest."""
    unfit: list[tuple[int, NotDone]] = []
    for form in (completed(form, words) for form in forms):
        readings, faults = [], []
        # Names may have spaces, so `goblin 2 5` can be split in two ways. Both are tried.
        for filler in (Filler(form, words, longest=True), Filler(form, words, longest=False)):
            try:
                readings.append((filler.finished(), filler.spelled_out()))
            except NotDone as fault:
                faults.append((filler.at, fault))
        if readings and readings[0][0] != readings[-1][0]:
            both = either([spelled for _, spelled in readings])
            raise Ambiguous(f"That could mean {both}. Put the name in quotes.")
        if readings:
            return readings[0][0]
        if isinstance(faults[0][1], Ambiguous):
            raise faults[0][1]
        unfit.append(faults[0])
    raise max(unfit, key=lambda each: each[0])[1]


def completed(form: Form, words: list[Token]) -> Form:
    """With the further blanks for whatever the words name."""
    return form.given(partly_filled(form, words).step()) if form.more else form


def partly_filled(form: Form, words: list[Token]) -> Filler:
    """What can be made of a line, passing over words that make no sense yet."""
    filler = Filler(form, words, longest=True)
    while (start := filler.at) < len(words):
        try:
            filler.advance()
        except NotDone:
            filler.at = start + 1
    return filler
