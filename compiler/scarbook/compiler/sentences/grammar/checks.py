"""A roll, and what follows from it: `make a DC 13 save or fall prone`."""

from typing import NamedTuple

from scarbook.compiler.sentences.bearer import SOMEONE_ELSES
from scarbook.compiler.sentences.combinators import (
    HERE,
    Grammar,
    always,
    any_of,
    listing,
    maybe,
    meaning,
    noun,
    one_of,
    remembered,
    somewhere,
    words,
)
from scarbook.compiler.sentences.grammar.actions import ACTIONS, RECOVER
from scarbook.compiler.sentences.grammar.events import EVENT
from scarbook.compiler.sentences.grammar.modifiers import YOU
from scarbook.compiler.sentences.grammar.occasions import LATE_OCCASION, OCCASION
from scarbook.compiler.sentences.grammar.qualifications import CONDITIONS
from scarbook.compiler.sentences.grammar.quantities import ONE_DIE, WHOLE
from scarbook.compiler.sentences.grammar.targets import ROLL
from scarbook.compiler.sentences.keys import (
    ActionList,
    ChanceKeys,
    CheckKeys,
    InflictKeys,
    Quantity,
    RaiseKeys,
    TriggerKeys,
)
from scarbook.compiler.sentences.reader import Sentence
from scarbook.table.nodes import replace

MAKE = "[make|succeed|succeed on|succeed at|pass|roll|attempt|repeat]"
JOINT = ",|;|.|and|, and"


class Consequence(NamedTuple):
    result: str  # the key that it goes under
    actions: ActionList | None  # with none, half of what a failure does


def _own_dc(sentence: Sentence, start: int) -> str | None:
    """The condition's variable. `its` has the stem of `your`, which would mean something else."""
    return "self.dc" if sentence.typed(start, start + 1).lower() == "its" else None


DC = "dc" & WHOLE
_ITS_DC = ("against" & HERE & f"its|{SOMEONE_ELSES}" & "dc").in_context(_own_dc)
_LATE_DC: Grammar[Quantity] = one_of(
    "(" & DC & "[at first]" & ")", "[,|at|against|vs|vs .|with a]" & DC, _ITS_DC
)
_ROLL_AND_DC = one_of(
    (DC & ROLL).to(lambda dc, roll: CheckKeys(check=roll, dc=dc)),
    (ROLL & _LATE_DC).to(lambda roll, dc: CheckKeys(check=roll, dc=dc)),
)
CHECK = remembered(words("[a|one|the|your]", "[successful]") & _ROLL_AND_DC)


def _on(result: str, verb: str, adjective: str) -> str:
    rolled = (
        f"on a {adjective} {kind}" for kind in ("save", "check", "saving throw", "roll", "one")
    )
    plain = (f"on a {result}", f"on {result}", f"on each {result}", f"if you {verb}")
    return "|".join(
        (*plain, *rolled, f"if you {verb} the save", f"if {adjective}", f"each time you {verb}")
    )


RESULT = meaning(
    {
        _on("failure", "fail", "failed") + "|on a fail|on fail": "failure",
        _on("success", "succeed", "successful"): "success",
    }
)
_FAILS = "if you fail|if you fail the save|if the save fails|on a failure"
_RESULT = one_of(
    words(_FAILS, "by") & WHOLE.to(lambda margin: f"failure_by_{margin}") & "or more",
    RESULT,
    "on a|on" & noun(lambda sentence: sentence.nouns.degrees),
)
_NAMED_RESULT = meaning(
    {"a failure|failure|each failure": "failure", "a success|success|each success": "success"}
)
_HALF_AS_MUCH = (
    words("[you]", "[take|taking]", "half", "[as much]")
    & any_of(EVENT, or_none=True)
    & any_of("only", "and are not" & CONDITIONS, or_none=True)
)
_FOLLOWS = one_of(ACTIONS, _HALF_AS_MUCH.giving(None))
_ON_A_FAILURE = ACTIONS.to(lambda actions: Consequence("failure", actions))
OUTCOME = one_of(
    (somewhere("on|if|each") & f"[{JOINT}|or|, or]" & _FOLLOWS & _RESULT).to(
        lambda actions, result: Consequence(result, actions)
    ),
    words("[,]", "or|or else") & _ON_A_FAILURE,
    (f"[{JOINT}]" & _RESULT & "[,|:]" & _FOLLOWS).to(Consequence),
    (JOINT & _NAMED_RESULT & "[:|means]" & ACTIONS & "[it]").to(Consequence),
    "to avoid|to avoid being" & _ON_A_FAILURE,
    "to" & RECOVER.giving(Consequence("success", ["end"])),
)


def by_result(outcomes: list[Consequence]) -> dict[str, ActionList] | None:
    """Nothing, if a result is given twice, or there is no one amount to take half of."""
    found = {result: actions for result, actions in outcomes if actions}
    match found.get("failure"):
        case [RaiseKeys() as deed] | [RaiseKeys() as deed, InflictKeys()]:
            amount = deed.named[deed.event]
            half = amount // 2 if isinstance(amount, int) else f"({amount}) / 2"
            if Consequence("success", None) in outcomes:
                found["success"] = [RaiseKeys(named={**deed.named, deed.event: half})]
    return found if len(found) == len(outcomes) else None


Faces = tuple[int, int | None]  # the lowest and the highest, or `None` for the die's own

_FACES: Grammar[Faces] = one_of(
    WHOLE.to(lambda low: (low, None)) & "or higher|or more|or above",
    WHOLE.to(lambda high: (1, high)) & "or lower|or less|or below",
    (WHOLE & "or|or a" & WHOLE).to(lambda low, high: (low, high) if high == low + 1 else None),
    (WHOLE & "-|to" & WHOLE).to(lambda low, high: (low, high)),
    WHOLE.to(lambda face: (face, face)),
)
_ON_FACES = "on a|on a roll of|on|if you roll a" & _FACES


def _on_faces(sides: int, faces: Faces, branches: ChanceKeys) -> ActionList | None:
    low, high = faces[0], faces[1] or sides
    if not 1 <= low <= high <= sides:
        return None
    if low == high:
        test = f"== {low}"
    elif low == 1:
        test = f"<= {high}"
    elif high == sides:
        test = f">= {low}"
    else:
        return None
    return [replace(branches, if_=f"1d{sides} {test}")]


_PERCENT = (WHOLE & "%|percent" & "chance").to(lambda percent: (1, percent) if percent else None)
_BRANCHES = (ACTIONS & maybe(words(",|;|.", "otherwise", "[,]") & ACTIONS, ())).to(
    lambda then, otherwise: ChanceKeys(then=then, else_=otherwise)
)
_ROLL_A_DIE = words(YOU, "roll|roll a") & ONE_DIE & f"{JOINT}|:"
# What is left to a plain die.
_CHANCE = one_of(
    (_ROLL_A_DIE & _ON_FACES & "[,|:]" & _BRANCHES).to(_on_faces),
    (always(100) & "there is a|you have a" & _PERCENT & "[that|to|of]" & _BRANCHES).to(_on_faces),
)


class TimedCheck(NamedTuple):
    check: CheckKeys
    occasion: TriggerKeys | None  # as in `make a save every day or …`


def _timed(
    check: CheckKeys, occasion: TriggerKeys | None, outcomes: list[Consequence]
) -> TimedCheck | None:
    named = by_result(outcomes)
    return TimedCheck(replace(check, named=named), occasion) if named else None


_UNLESS_YOU_PASS = words("unless you|, unless you", "make|succeed on|succeed at|pass")
ROLLED = one_of(
    (words(YOU, MAKE) & CHECK & maybe(LATE_OCCASION) & listing(OUTCOME, joint="")).to(_timed),
    (somewhere("unless") & _ON_A_FAILURE & maybe(OCCASION) & _UNLESS_YOU_PASS & CHECK).to(
        lambda failure, occasion, check: _timed(check, occasion, [failure])
    ),
)
_UNTIMED_ROLL: Grammar[ActionList] = ROLLED.to(lambda it: None if it.occasion else [it.check])
_THEN_A_ROLL = maybe("and|, and|, then|and then|. then" & _UNTIMED_ROLL, ())
CONSEQUENCES: Grammar[ActionList] = one_of(
    _UNTIMED_ROLL, _CHANCE, (ACTIONS & _THEN_A_ROLL).to(lambda first, then: [*first, *then])
)
