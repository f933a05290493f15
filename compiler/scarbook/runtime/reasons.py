"""Says why a number is what it is."""

from fractions import Fraction
from typing import cast

from scarbook.runtime.core.narrator import Modifier, RollResult
from scarbook.runtime.core.program import Program
from scarbook.runtime.replies import Plain, Reason
from scarbook.table.operators import Datum, Number, as_number, as_text

_MODES = {"fail": "automatic failure", "succeed": "automatic success", "forbid": "forbidden"}
_LIMITS = {"set": "set to", "at_least": "at least", "at_most": "at most"}


def reasons(program: Program, modifiers: list[Modifier]) -> list[Reason]:
    found: list[Reason] = []
    for effect, amount, instance, counts in modifiers:
        name, op = program.profile(instance).title, effect.op
        if amount is None:
            text = f"{name}: {program.wording.effect_text(instance.id, effect)}"
        elif isinstance(amount, str):
            text = f"{_MODES.get(amount, amount)} from {name}"
        elif op == "add":
            text = f"{signed(as_number(amount))} from {name}"
        elif op == "multiply":
            text = f"×{amount} from {name}"
        else:
            text = f"{_LIMITS[op]} {as_text(amount)} by {name}"
        found.append(
            {
                "source": instance.source,
                "effect": op,
                "amount": json_datum(amount),
                "counts": counts,
                "text": text if counts else text + " (does not stack)",
            }
        )
    return found


def reasons_for_roll(program: Program, outcome: RollResult) -> list[Reason]:
    found = reasons(program, outcome.modifiers)
    if outcome.given.bonus:
        found.append(_from_the_step("add", outcome.given.bonus, signed(outcome.given.bonus)))
    if outcome.given.mode:
        found.append(_from_the_step("roll", outcome.given.mode, outcome.given.mode))
    return found


def _from_the_step(effect: str, amount: int | str, words: str) -> Reason:
    text = f"{words} just this once"
    return {"source": "step", "effect": effect, "amount": amount, "counts": True, "text": text}


def signed(number: Number) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def in_brackets(because: list[Reason], first: str = "") -> str:
    if not because and not first:
        return ""
    return f" ({'; '.join(filter(None, [first, *(reason['text'] for reason in because)]))})"


def json_datum(item: Datum) -> Plain:
    """A formula's result as JSON data."""
    if type(item) is int:
        return item
    if type(item) is Fraction:
        return item.numerator if item.denominator == 1 else float(item)
    return cast(Plain, item)
