"""Numbers, dice, shares and lengths of time."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from scarbook.compiler.read import spelling
from scarbook.compiler.sentences.combinators import (
    Grammar,
    any_of,
    listing,
    maybe,
    meaning,
    noun,
    one_of,
    reading,
    whether,
)
from scarbook.compiler.sentences.keys import Quantity
from scarbook.compiler.sentences.reader import Result, Sentence
from scarbook.compiler.sentences.words import Parsed
from scarbook.table.words import NUMBER_WORDS

T = TypeVar("T")
_DIE = re.compile("[0-9]{0,4}d([0-9]{1,4}|%)")
_NUMBERS = {word: str(number) for number, word in enumerate(NUMBER_WORDS)}


def _shaped(pattern: str, kind: Callable[[str], T]) -> Grammar[T]:
    shape = re.compile(pattern)

    def read(sentence: Sentence, index: int) -> Result[T]:
        word = _NUMBERS.get(sentence[index], sentence[index])
        return Parsed(index + 1, kind(word)) if shape.fullmatch(word) else sentence.failed(index)

    return reading(read)


WHOLE = _shaped("[0-9]{1,9}", int)
COUNT = one_of(WHOLE, meaning({"a": 1}))
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
ORDINAL = meaning({word: number for number, word in enumerate(_ORDINALS.split(), 1)})
SIGN = meaning({"+": "+", "-": "-"})
_POOL = _shaped(_DIE.pattern, str)
_EXTRA = (SIGN & WHOLE).to(lambda sign, number: f" {sign} {number}")
_DICE = (_POOL & maybe(_EXTRA, "")).to(lambda dice, extra: dice + extra)
ONE_DIE = _shaped("1?d[0-9]{1,4}", lambda die: int(die.partition("d")[2]))  # its sides
# In `5 (1d10)`, the number is only the average of the dice.
AMOUNT: Grammar[Quantity] = one_of(
    (WHOLE & maybe("(" & _DICE & ")")).to(lambda number, dice: dice or number), _DICE
)

TARGET = noun(lambda sentence: sentence.nouns.targets)
VALUE_NAME = TARGET.to(lambda target: target.value or None)
OWN_VALUE = one_of(
    "your" & VALUE_NAME,
    "half your" & VALUE_NAME.to(lambda value: f"{value} // 2"),
    "twice your" & VALUE_NAME.to(lambda value: f"2 * {value}"),
)


def has_dice(amount: Quantity | None) -> bool:
    return isinstance(amount, str) and _DIE.match(amount.lstrip("-(")) is not None


PER_STAGE = whether("per stage|for each stage")


def scaled(amount: Quantity, per_stage: bool) -> Quantity | None:
    """Nothing for dice, which could be rolled once or for each stage."""
    if not per_stage:
        return amount
    return None if has_dice(amount) else "self.stage" if amount == 1 else f"{amount} * self.stage"


def signed(sign: str, amount: Quantity) -> Quantity:
    if sign == "+":
        return amount
    if isinstance(amount, int):
        return -amount
    return f"-({amount})" if " + " in amount or " - " in amount or "//" in amount else f"-{amount}"


SHARE = one_of(
    meaning(
        {
            "half|a half|one half": Fraction(1, 2),
            "a third|one third|1/3": Fraction(1, 3),
            "quarter|a quarter|one quarter": Fraction(1, 4),
            "two thirds|2/3": Fraction(2, 3),
            "three quarters|3/4": Fraction(3, 4),
        }
    ),
    (WHOLE & "%|percent").to(lambda number: Fraction(number, 100)),
)
FACTOR = one_of(SHARE, meaning({"double|twice": Fraction(2), "triple|three times": Fraction(3)}))

UNIT = noun(lambda sentence: sentence.nouns.units)
_TIME_COUNT = one_of(
    (_POOL & any_of(_shaped("[x×*]", str)) & WHOLE).to(lambda dice, by: f"{dice} * {by}"),
    AMOUNT.to(str) & "[full|more]",
    _shaped(r"[0-9]{1,9}\.[0-9]{1,3}", str),
    meaning({"a|a full": "1", "half a": "1/2"}),
)
_TERMS = listing((_TIME_COUNT & UNIT).to(lambda count, unit: f"{count} {unit}"), "[and]")
TIME: Grammar[str | list[str]] = _TERMS.to(lambda terms: terms if terms[1:] else terms[0])


def _clock(sentence: Sentence, index: int) -> Result[str]:
    if sentence[index] not in ("noon", "midnight") and not sentence[index][:1].isdigit():
        return sentence.failed(index)
    for end in (index + 2, index + 1):
        text = " ".join(sentence[index:end])
        if end < len(sentence) and spelling.time_of_day(text):
            return Parsed(end, text)
    return sentence.failed(index)


TIME_OF_DAY = one_of(
    meaning({"dawn|sunrise|daybreak": "dawn", "dusk|sunset|nightfall": "dusk"}), reading(_clock)
)
