"""The treatments that someone in the party could give now."""

from dataclasses import dataclass, field

from scarbook.play.step import Detail, Entered, Step
from scarbook.runtime import Game
from scarbook.runtime.replies import ShownTreatment
from scarbook.table.queries import time_in_words
from scarbook.table.root import RulesTable


@dataclass
class Offer:
    shown: ShownTreatment
    facts: list[str]  # it is possible only if these are so
    healers: list[str] = field(default_factory=list)

    @property
    def key(self) -> tuple[str, int | None]:
        return self.shown["id"], self.shown["instance"]

    def step(self, who: str) -> Step:
        shown = self.shown
        target: dict[Detail, Entered]
        target = {"condition": shown["condition"], "instance": shown["instance"]}
        return Step("treat", shown["id"], [who], target if shown["condition"] else {})

    def detail(self, table: RulesTable) -> str:
        shown = self.shown
        parts = [shown["title"] + (" (marked)" if shown["marked"] else "")]
        if shown["check"]:
            against = "" if shown["dc"] is None else f" against {shown['dc']}"
            parts.append(table.rolls[shown["check"]].name + against)
        if shown["time"]:
            parts.append(time_in_words(table, shown["time"]))
        parts += [f"if {table.facts[fact].name}" for fact in self.facts]
        return " · ".join(parts) + "."


def possible_treatments(game: Game, who: str) -> list[Offer]:
    """Others come before the patient among the healers."""
    offers: dict[tuple[str, int | None], Offer] = {}
    for healer in sorted(game.party, key=lambda name: name == who):
        ask = Step("show", who=[who], details={"with": "treatments", "by": healer}).sent()
        as_things_are = game.step(ask).get("treatments", [])
        facts = {fact: True for shown in as_things_are for fact in shown["depends"]}
        if_so = game.step(ask | {"facts": facts}).get("treatments", []) if facts else as_things_are
        for shown, hoped in zip(as_things_are, if_so, strict=False):
            if shown["possible"] or hoped["possible"]:
                offer = Offer(shown, [] if shown["possible"] else shown["depends"])
                offers.setdefault(offer.key, offer).healers.append(healer)
    return list(offers.values())
