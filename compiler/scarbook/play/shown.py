"""The parts of a `show` reply, in the words that every front end uses."""

from scarbook.play.messages import as_words, with_minus_signs
from scarbook.runtime import Game, Reply
from scarbook.runtime.replies import ShownCondition, ShownGauge
from scarbook.table.operators import as_text
from scarbook.table.root import RulesTable
from scarbook.table.terms import Roll
from scarbook.table.words import capitalised


def show(game: Game, who: str | None) -> Reply:
    return game.step({"show": who})


def gauges(shown: Reply) -> list[ShownGauge]:
    """One that is at nothing, and has nothing to be measured against, is not worth the room."""
    return [each for each in shown["gauges"] if each["value"] or each["limit"] is not None]


def reading(gauge: ShownGauge) -> str:
    limit = "" if gauge["limit"] is None else f"/{gauge['limit']}"
    return with_minus_signs(as_text(gauge["value"]) + limit)


def condition_name(table: RulesTable, id: str) -> str:
    """A resumed game may hold one that the table no longer defines."""
    return table.conditions[id].name if id in table.conditions else id


def what_applies(condition: ShownCondition) -> list[str]:
    texts = dict.fromkeys([*condition["effects"], *map(as_words, condition["notes"])])
    return [capitalised(text) + ("" if text.endswith((".", "!", "?")) else ".") for text in texts]


def variables(condition: ShownCondition) -> dict[str, object]:
    """Those worth showing. The compiler marks a count that is only for its own use with `:_`."""
    return {name: item for name, item in condition["vars"].items() if item and ":_" not in name}


def bonus_in_words(roll: Roll, bonus: int) -> str:
    """A number to roll under, or of dice to roll, has no plus sign."""
    return with_minus_signs(f"{bonus:+}" if roll.adds and not roll.under else str(bonus))
