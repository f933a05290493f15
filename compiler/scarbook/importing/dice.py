"""The die that a heading names, or that a table's numbers imply."""

import re
from typing import NamedTuple

from scarbook.importing.text import plain
from scarbook.table.dice import DICE_SUM, ONE_DIE

USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)
_DICE = re.compile(
    rf"(?i)(?<![\w.])(?P<dice>1?d6 ?(?:;|\* ?10 ?\+) ?1?d6|{DICE_SUM})(?!\w)"
    r"(?P<added> ?[+−] ?[^\W\d].*| ?[-+] ?[@#].*)?"
)
_IN_TITLE = re.compile(
    rf"(?i) *[(\[](?:roll )?(?:{ONE_DIE}|[-+0-9 ])+[)\]]| [-–—] [0-9]*{ONE_DIE}$"
)
_AROUND = re.compile(r"(?i)\b(?:roll|rolled|result|dice|die|an?|on)\b|\W")


class Die(NamedTuple):
    formula: str
    added: str  # what a character adds to it, in the source's words


def die_in(markdown: str, alone: bool = False) -> Die | None:
    """With `alone`, only if the text says nothing else."""
    text = re.sub(r"(d([0-9]+))x(?:\2)?\b", r"\1!", plain(markdown[:200]))  # how Foundry explodes
    match = _DICE.search(text)
    if not match or (alone and _AROUND.sub("", text[: match.start()] + text[match.end() :])):
        return None
    formula = match["dice"].lower().translate(str.maketrans("w−–", "d--", " "))
    formula = re.sub(r"d(?:%|00)", "d100", "d66" if re.search("[;*]", formula) else formula)
    return Die(re.sub("[-+]", r" \g<0> ", formula), (match["added"] or "").strip(" )"))


def without_die(title: str) -> str:
    return _IN_TITLE.sub("", title) if die_in(title) else title


def even_die(low: int, high: int) -> str:
    """A roll that gives each of these numbers alike."""
    sides = high - low + 1
    die = "dice(1, 66)" if sides == 66 else f"d{sides}"  # `d66` is two dice, read as digits
    return die if low == 1 else f"{die} {'+' if low > 1 else '-'} {abs(low - 1)}"


def implied_die(ends: list[int]) -> str:
    """From the numbers at which the rows start and end."""
    low, high = min(ends), max(ends)
    if (low, high) == (11, 66) and all(1 <= end % 10 <= 6 for end in ends):
        return "d66"
    if 2 <= low <= 4 and high % low == 0 and high // low in USUAL_SIDES[2:]:
        return f"{low}d{high // low}"
    return even_die(low, high)
