"""Cuts the outline into the site's pages, so that none is long and the menu stays short."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from scarbook.publish.outline import Item, Part

ITEMS_ON_A_PAGE = 100
# Every page carries the whole menu, so a long one would make the site's size quadratic.
# The home page lists every part.
LINKS_IN_A_GROUP = 24


class Page(NamedTuple):
    stem: str
    part: Part
    number: int  # from 0
    total: int
    items: list[Item]

    def neighbour(self, step: int) -> str | None:
        number = self.number + step
        return f"{_stem(self.part, number)}.html" if 0 <= number < self.total else None


def paginate(parts: list[Part]) -> Iterator[Page]:
    for part in parts:
        opening, *items = part.items
        starts = range(0, max(len(items), 1), ITEMS_ON_A_PAGE)
        for number, start in enumerate(starts):
            if number:
                opening = Item("heading", None, f"{part.title}, part {number + 1}", "continued", 1)
            own = [opening, *items[start : start + ITEMS_ON_A_PAGE]]
            yield Page(_stem(part, number), part, number, len(starts), own)


def _stem(part: Part, number: int) -> str:
    return f"{part.stem}_{number + 1}" if number else part.stem


def grouped(parts: list[Part]) -> dict[str, list[Part]]:
    groups: dict[str, list[Part]] = {}
    for part in parts:
        groups.setdefault(part.group, []).append(part)
    return groups
