"""A roll that is repeated until it ends a condition: `DC 13 save every day, three in a row`."""

from scarbook.compiler.sentences.combinators import (
    HERE,
    Grammar,
    any_of,
    listing,
    maybe,
    meaning,
    one_of,
    whether,
    words,
)
from scarbook.compiler.sentences.grammar import cures
from scarbook.compiler.sentences.grammar.actions import ACTIONS, RECOVER
from scarbook.compiler.sentences.grammar.checks import (
    CHECK,
    JOINT,
    MAKE,
    OUTCOME,
    RESULT,
    Consequence,
    by_result,
)
from scarbook.compiler.sentences.grammar.occasions import LATE_OCCASION, OCCASION
from scarbook.compiler.sentences.grammar.quantities import AMOUNT, WHOLE, signed
from scarbook.compiler.sentences.keys import (
    CheckKeys,
    Quantity,
    RecoveryKeys,
    TriggerKeys,
    combined,
)
from scarbook.compiler.sentences.meanings import Ending
from scarbook.compiler.sentences.reader import END, Sentence, Unclear
from scarbook.table.nodes import replace

_CONSECUTIVE = whether("consecutive|straight")
_IN_A_ROW = whether("in a row")


def _successes(count: int, *in_a_row: bool) -> RecoveryKeys:
    return RecoveryKeys(successes=count, in_a_row=any(in_a_row))


def _dc_moved(result: str, by: Quantity) -> RecoveryKeys:
    if result == "try":
        return RecoveryKeys(dc_change=by)
    return RecoveryKeys(dc_on_success=by) if result == "success" else RecoveryKeys(dc_on_failure=by)


_SO_MANY = (WHOLE & _CONSECUTIVE & "[successful|successes on]").to(_successes)
_ROLLS_MADE = "successes|successful saves|successful saving throws|successful checks|times"
_SUCCESSES = (WHOLE & _CONSECUTIVE & _ROLLS_MADE & _IN_A_ROW).to(_successes)
_NEEDED = "[needs|need|you need|needing|requires|requiring|after|with|until you have|it takes]"
_SUFFICE = any_of("needed|required|are needed|are required", "[to|,]" & RECOVER, or_none=True)
_FAILURES = "[after|on|with]" & WHOLE & "failures|failed saves|failed checks"
_RISES = meaning({"increases|rises|goes up": "+", "decreases|drops|falls|goes down": "-"})
_DC_MOVES = ("the dc" & _RISES & "by" & AMOUNT).to(signed)
_MOVES_THE_DC = (meaning({"raises": "+", "lowers": "-"}) & "the dc by" & AMOUNT).to(signed)
_EACH = meaning({result: result for result in ("try", "success", "failure")})
_DETAIL: Grammar[RecoveryKeys | Consequence] = one_of(
    "[,|;|.|(|:]" & any_of(RECOVER, or_none=True) & _NEEDED & _SUCCESSES & _SUFFICE & "[)]",
    words("[,|;|(]", "twice") & _IN_A_ROW.to(lambda in_a_row: _successes(2, in_a_row)) & "[)]",
    "[,|;|(]" & WHOLE.to(lambda count: _successes(count, True)) & "in a row" & "[)]",
    (JOINT & _FAILURES & "[,|:|and]" & ACTIONS).to(
        lambda count, actions: RecoveryKeys(failures=count, after_failures=actions)
    ),
    (words(JOINT, "each") & _EACH & _MOVES_THE_DC).to(_dc_moved),
    JOINT & _DC_MOVES.to(lambda by: _dc_moved("try", by)) & "each time|after each roll",
    (JOINT & _DC_MOVES & RESULT).to(lambda by, result: _dc_moved(result, by)),
    (JOINT & RESULT & "[,]" & _DC_MOVES).to(_dc_moved),
    OUTCOME,
    meaning({"in a row": RecoveryKeys(in_a_row=True)}),
    RECOVER.giving(RecoveryKeys()),
)


def _suits_a_roll(occasion: TriggerKeys) -> bool:
    is_unfit = occasion.after or occasion.roll or occasion.drops or occasion.rises
    return not is_unfit and occasion.tally is None and occasion.event not in ("gained", "lost")


def _recovery(
    sentence: Sentence,
    early: TriggerKeys | None,
    count: RecoveryKeys,
    start: int,
    check: CheckKeys,
    end: int,
    between: RecoveryKeys | Consequence,
    late: TriggerKeys | None,
    after: list[RecoveryKeys | Consequence],
) -> Ending | None:
    details = [between, *after]
    keys = combined(count, *(it for it in details if isinstance(it, RecoveryKeys)))
    outcomes = by_result([it for it in details if isinstance(it, Consequence)])
    if keys is None or outcomes is None or (early and late):
        return None
    if keys.in_a_row and keys.successes is None and keys.failures is None:
        return None
    if outcomes.get("success") == ["end"]:
        del outcomes["success"]
    if occasion := early or late:
        keys = replace(keys, occasion=occasion, check=replace(check, named=outcomes))
        return Ending(recoveries=(keys,)) if _suits_a_roll(occasion) else None
    if sentence[end] not in (END, ".", "or", ",", ";"):
        return None
    if keys == RecoveryKeys() and not outcomes and sentence.nouns.can_treat(str(check.check)):
        return cures.by_a_check(check)
    typed = sentence.typed(start, end)
    help = f"Say when, as in `{typed} every day`, or write `treated with {typed}`."
    raise Unclear(start, end, "Nothing says when this is rolled.", help, f"{typed} every day")


REPEATED_ROLL = (
    maybe(OCCASION)
    & words("[,|:]", "[you|you can|you may|you must]", MAKE)
    & maybe(_SO_MANY, RecoveryKeys())
    & HERE
    & CHECK
    & HERE
    & maybe(_DETAIL, RecoveryKeys())
    & "[,|, one|, made|made|, repeated|repeated]"
    & maybe(LATE_OCCASION)
    & maybe(listing(_DETAIL, joint=""), [])
).in_context(_recovery)
