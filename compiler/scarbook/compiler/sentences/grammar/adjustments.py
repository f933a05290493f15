"""What is done to a roll or a value: `a -2 penalty`, `disadvantage`, `is reduced by 10 feet`."""

from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from scarbook.compiler.sentences.combinators import (
    HERE,
    Grammar,
    always,
    any_of,
    before,
    maybe,
    meaning,
    noun,
    one_of,
    remembered,
    words,
)
from scarbook.compiler.sentences.grammar.quantities import (
    AMOUNT,
    FACTOR,
    OWN_VALUE,
    PER_STAGE,
    SHARE,
    SIGN,
    WHOLE,
    scaled,
    signed,
)
from scarbook.compiler.sentences.keys import EffectVerb, Quantity
from scarbook.compiler.sentences.reader import Sentence

Measured = Collection[str] | None  # the values that a unit, such as feet, suits


class Adjustment(NamedTuple):
    how: EffectVerb
    amount: Quantity
    measured: Measured = None


def times(factor: Fraction | int) -> Adjustment:
    return Adjustment("multiply", str(factor))


def _by_a_share(sign: str, share: Fraction) -> Adjustment | None:
    factor = 1 + share if sign == "+" else 1 - share
    return times(factor) if factor >= 0 else None


def _added(
    sign: str, amount: Quantity, measured: Measured = None, per_stage: bool = False
) -> Adjustment | None:
    size = scaled(amount, per_stage)
    return None if size is None else Adjustment("add", signed(sign, size), measured)


def _edge(
    named: str, sign: str, amount: Quantity, measured: Measured, late: str, per_stage: bool
) -> Adjustment | None:
    """`named` or `late` is the sign that `penalty` or `bonus` gives."""
    is_twice, named = named and late, named or late
    is_clear = (sign or named) and not is_twice and (sign, named) != ("+", "-")
    return _added(sign or named, amount, measured, per_stage) if is_clear else None


def _abbreviated(sentence: Sentence, index: int) -> bool | None:
    """In `10 ft. until cured`, no sentence ends at the full stop."""
    return True if sentence[index] and sentence.typed(index, index + 1).islower() else None


_STOP = any_of(("." & HERE).in_context(_abbreviated), or_none=True)
_MEASURE = "[points]" & maybe(noun(lambda sentence: sentence.nouns.measures).to(dict) & _STOP)
_NAMED_SIGN = meaning({"penalty": "-", "bonus": "+"})

_SIZE = one_of(AMOUNT, OWN_VALUE)
_SIZE_OF = "[a]" & maybe(_NAMED_SIGN & "of|equal to", "")
_MODE = meaning({mode: Adjustment("roll", mode) for mode in ("advantage", "disadvantage")})
_SIZED = _SIZE_OF & maybe(SIGN, "") & _SIZE & _MEASURE & maybe(_NAMED_SIGN, "") & PER_STAGE
EDGE = remembered(one_of((SIGN & SHARE).to(_by_a_share), "[a]" & _MODE, _SIZED.to(_edge)))
SURELY = "[automatically|always|auto]" & meaning(
    {"fail": Adjustment("roll", "fail"), "succeed|succeed on|pass": Adjustment("roll", "succeed")}
)
HALVED = meaning(
    {
        "halved|cut in half": times(Fraction(1, 2)),
        "quartered": times(Fraction(1, 4)),
        "doubled": times(2),
        "tripled": times(3),
    }
)


def _step(sign: str) -> Grammar[Adjustment]:
    """What follows `by`: a number, or a share of the whole."""
    return one_of(
        (always(sign) & SHARE).to(_by_a_share),
        (always(sign) & "[an amount equal to]" & _SIZE & _MEASURE & PER_STAGE).to(_added),
    )


def _bound(how: EffectVerb) -> Grammar[Adjustment]:
    return (WHOLE & _MEASURE).to(lambda number, measured: Adjustment(how, number, measured))


STEP_DOWN, STEP_UP = _step("-"), _step("+")
AT_LEAST, _AT_MOST, _EXACTLY = _bound("at_least"), _bound("at_most"), _bound("set")
_SHARE_OF_IT = FACTOR.to(times) & "[normal|of normal|your normal value]"
# What is `reduced to 5` stays lower if it already is.
LOWERED = one_of(
    "by" & STEP_DOWN, "to" & one_of(_SHARE_OF_IT, before("0|zero") & _EXACTLY, _AT_MOST)
)
RAISED = one_of("by" & STEP_UP, "to" & AT_LEAST)
LESSENED = one_of(HALVED, "reduced|decreased|lowered|cut|decreases|drops|falls|goes down" & LOWERED)

_LOWER = meaning({"lower|less|slower": "-", "higher|greater|faster": "+"})
_MADE_WITH = (
    "[have|gain|get|take|suffer|are at|are made at|are made with|are rolled with"
    "|are rolled at|made with|made at|at|with|:]"
)
_CAPPED = "is at most|cannot exceed|cannot be more than|cannot go above|is capped at|is limited to"
# What follows the rolls or values, where they are the subject.
PREDICATE = one_of(
    "[is]" & LESSENED,
    words("[is]", "increased|raised|increases|rises|goes up") & RAISED,
    _MADE_WITH & EDGE & "[to hit]",
    SURELY & "[automatically]",
    meaning({"are impossible": Adjustment("roll", "forbid")}),
    _CAPPED & _AT_MOST,
    "is at least|cannot be less than|cannot go below|cannot drop below" & AT_LEAST,
    "is multiplied by" & one_of(FACTOR.to(times), WHOLE.to(times)),
    ("is" & AMOUNT & _MEASURE & _LOWER).to(lambda amount, unit, sign: _added(sign, amount, unit)),
    "[is|becomes|is now|is set to]" & one_of(_SHARE_OF_IT, _EXACTLY),
)

# What stands before an amount, as in `take half damage` and `deal 2 less damage`.
_MORE_OR_LESS = meaning({"more|extra|additional": "+", "less|fewer": "-"})
_AS_MUCH = (
    "[as much|as many|the|the normal|the normal number of|the normal amount of"
    "|the usual|of all|of the]"
)
HOW_MUCH = one_of(
    (SHARE & _MORE_OR_LESS).to(lambda share, sign: _by_a_share(sign, share)),
    "[only]" & FACTOR.to(times) & _AS_MUCH,
    meaning({"no": Adjustment("set", 0)}),
)
HOW_MANY_MORE = one_of(
    ("[a]" & meaning({"extra|additional": "+"}) & AMOUNT & "[points of]").to(_added),
    (AMOUNT & _MORE_OR_LESS).to(lambda amount, sign: _added(sign, amount)),
    (SIGN & AMOUNT).to(_added),
)
