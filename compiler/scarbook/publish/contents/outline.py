"""What goes where. The site and the booklet are both laid out from this one outline."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial

from scarbook.publish.contents.calculators import calculator
from scarbook.publish.contents.causes import CauseChart, cause_chart
from scarbook.publish.contents.groups import ConditionGroup, kinds_in
from scarbook.publish.contents.lookups import Lookup, lookups
from scarbook.publish.contents.news import news_in
from scarbook.publish.contents.outline_items import Chapter, OutlineItem, entry_item, opening
from scarbook.publish.contents.passages import passages
from scarbook.publish.contents.penalty_menu import menu
from scarbook.publish.contents.sample import Sample, values_read
from scarbook.publish.links import anchor, file_stem
from scarbook.runtime import Ruleset
from scarbook.table.book import PackDetails
from scarbook.table.conditions import Condition
from scarbook.table.entries import Entry
from scarbook.table.formulas import Read
from scarbook.table.procedures import RollTable, Rule
from scarbook.table.queries import Branch, nested
from scarbook.table.root import SECTIONS
from scarbook.table.terms import Event, Roll, Value
from scarbook.table.walk import find
from scarbook.table.words import capitalised

# A pack's chapter sets these out in full, after its prose.
_IN_CHAPTER = ("rules", "values", "events", "rolls", "facts", "types", "units")
_NEED_PROSE = ("facts", "types", "units")


class Outline:
    def __init__(self, rules: Ruleset, failing_examples: Collection[str]) -> None:
        table = self.table = rules.printable
        self.packs = [pack for pack in table.packs if not pack.vocabulary]
        self.basics = [pack for pack in table.packs if pack.vocabulary]
        self.pack_names = {pack.id: pack.name for pack in table.packs}
        self._owned: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for section in SECTIONS:
            for entry in table.section(section).values():
                if not entry.hidden:
                    self._owned[entry.pack, section].append(entry)
        sample = Sample(table)
        self.lookups, self.calculator = lookups(sample), partial(calculator, sample)
        self.charted = {value.id: chart for chart in self.lookups for value in chart.values}
        self.menu, self.news = menu(table.penalties.values()), news_in(table)
        self.kinds = kinds_in(rules)
        charts = (cause_chart(table, tag) for tag in table.tags.values())
        self.causes = {chart.tag.id: chart for chart in charts if chart}
        self.also_tagged: dict[str, list[Condition]] = defaultdict(list)
        for condition in (condition for kind in self.kinds for condition in kind.members):
            for tag in condition.tags[1:]:
                self.also_tagged[tag].append(condition)
        self.chapters = [
            *(chapter for pack in self.packs for chapter in self._pack(pack, "The Rules")),
            *self._examples(failing_examples),
            *self._conditions(),
            *self._reference(),
            *(chapter for pack in self.basics for chapter in self._pack(pack, "Reference")),
        ]

    def of(self, pack: PackDetails, section: str) -> list[Entry]:
        return self._owned[pack.id, section]

    def rules_in_play(self, pack: PackDetails) -> list[Entry]:
        """What a game master applies, or must know the meaning of, in the middle of a game."""
        entries = (entry for section in _IN_CHAPTER for entry in self.of(pack, section))
        return [entry for entry in entries if _is_in_play(entry, pack)]

    def tag_lines(self, condition: Condition) -> list[Branch]:
        """What the stages of its kind all say."""
        stages = self.table.tags[condition.tags[0]].stages if condition.tags else ()
        return nested(line for stage in stages for line in stage.mechanics)

    def thresholds_of(self, table: RollTable) -> list[Value]:
        """The values that decide which row is reached."""
        return values_read(self.table, table.formula, *(row.low for row in table.rows))

    def charts_of(self, values: list[Value]) -> list[Lookup]:
        charts = (self.charted[value.id] for value in values if value.id in self.charted)
        return list({chart.anchor: chart for chart in charts}.values())

    def fitted_by(self, table: RollTable) -> list[CauseChart]:
        """The charts for the tags from which a table gives the condition whose cause fits."""
        tags = (read.name for read in find(table, Read) if read.op == "fitting")
        return [self.causes[tag] for tag in dict.fromkeys(tags) if tag in self.causes]

    def tables_using(self, chart: CauseChart) -> list[RollTable]:
        return [table for table in self.table.tables.values() if chart in self.fitted_by(table)]

    def _pack(self, pack: PackDetails, group: str) -> Iterator[Chapter]:
        pages = [page for page in self.table.pages.values() if page.pack == pack.id]
        lead = next((it for it in pages if pack.id == it.id or pack.name == it.name), None)
        if lead is None and len(pages) == 1 and pack.vocabulary:
            lead = pages[0]
        items = [OutlineItem("chapter", (pack, lead), pack.name, f"pack-{pack.id}", 1)]
        if lead:
            items += [replace(entry_item("pages", lead, "place"), title=""), *passages(lead)]
        rules = list(self._rules(pack, level=3 if lead else 2))
        if lead and rules:
            items.append(OutlineItem("heading", None, "The Rules in Full", "in-full"))
        items += rules
        if not pack.vocabulary:
            items.append(OutlineItem("holdings", pack))
        yield Chapter(file_stem("rules", pack.id), group, items)
        for page in pages:
            if page is not lead:
                items = [entry_item("pages", page, "lede", 1), *passages(page)]
                yield Chapter(file_stem("page", page.id), group, items)

    def _rules(self, pack: PackDetails, level: int) -> Iterator[OutlineItem]:
        items = [
            entry_item(section, entry, "entry", level)
            for section in _IN_CHAPTER
            for entry in self.of(pack, section)
            if _is_shown(section, entry, pack) or self._is_changed(section, entry)
        ]
        titles = Counter(item.title for item in items)
        for item in items:
            if titles[item.title] > 1 and item.section != "values":
                item = replace(item, title=f"{item.title} ({SECTIONS[item.section]})")
            yield item

    def _is_changed(self, section: str, entry: Entry) -> bool:
        return self.news.statuses.get(anchor(section, entry.id)) == "Changed"

    def _examples(self, failing: Collection[str]) -> Iterator[Chapter]:
        ids = (example.id for pack in self.packs for example in self.of(pack, "examples"))
        told = (self.table.examples[id] for id in ids if id not in failing)
        stories = [entry_item("examples", example, "story") for example in told if example.steps]
        return _chapter("examples", "The Rules", "Worked Examples", stories)

    def _conditions(self) -> Iterator[Chapter]:
        leading = {kind.tag.id for kind in self.kinds if kind.tag}
        overview = [OutlineItem("kind", kind) for kind in self.kinds]
        others = [tag for tag in self.table.tags.values() if tag.id not in leading]
        unused = {tag.id for pack in self.basics for tag in self.of(pack, "tags")}
        unused -= self.also_tagged.keys()
        others = [tag for tag in others if tag.id not in unused]
        if others:
            overview.append(OutlineItem("heading", None, "Other Tags", "tags"))
        for tag in others:
            overview += [entry_item("tags", tag, "tag", 3), *self._causes(tag.id)]
        if len(overview) > 1:
            yield from _chapter("conditions", "Conditions", "Conditions at a Glance", overview)
        yield from map(self._kind, self.kinds)

    def _kind(self, kind: ConditionGroup) -> Chapter:
        items = [entry_item("conditions", it, "condition") for it in kind.members]
        if kind.tag is None:
            return Chapter(kind.anchor, "Conditions", [opening(kind.anchor, kind.name), *items])
        title = replace(entry_item("tags", kind.tag, "tag", 1), title=kind.name)
        items = [title, *self._causes(kind.tag.id), *items]
        return Chapter(file_stem("conditions", kind.tag.id), "Conditions", items)

    def _causes(self, tag: str) -> list[OutlineItem]:
        chart = self.causes.get(tag)
        if chart is None:
            return []
        return [OutlineItem("causes", chart, chart.title, chart.anchor, is_wide=bool(chart.across))]

    def _reference(self) -> Iterator[Chapter]:
        def every(section: str, view: str) -> list[OutlineItem]:
            return [entry_item(section, it, view) for it in self.table.section(section).values()]

        charts = [
            OutlineItem("lookup", it, capitalised(it.title), it.anchor) for it in self.lookups
        ]
        tables = [
            replace(entry_item("tables", it, "table"), is_wide=len(it.columns) > 1)
            for it in self.table.tables.values()
        ]
        tables = [*every("slots", "slots"), *tables, *charts]
        options = []
        for pack in self.table.packs:
            if own := self.of(pack, "options"):
                options.append(OutlineItem("heading", None, pack.name, f"options-{pack.id}"))
                options += [entry_item("options", option, "option", 3) for option in own]
        yield from _chapter("treatments", "Reference", "Treatments", every("treatments", "entry"))
        yield from _chapter("tables", "Reference", "Tables and Charts", tables)
        yield from _chapter("penalties", "Reference", "Penalty Menu", list(self._penalties()))
        yield from _chapter("options", "Reference", "Options", options)

    def _penalties(self) -> Iterator[OutlineItem]:
        plain, explained, footnotes = self.menu
        yield from (entry_item("penalties", it.penalty, "chip", data=it) for it in plain)
        if any(it.penalty.ruling for it in plain):
            yield OutlineItem("chip_rulings", self.menu, is_wide=True)
        yield from (entry_item("penalties", it.penalty, "penalty", data=it) for it in explained)
        if footnotes:
            yield OutlineItem("footnotes", self.menu, is_wide=True)


def _is_in_play(entry: Entry, pack: PackDetails) -> bool:
    match entry:
        case Rule():
            return bool(entry.mechanics or entry.description) and entry.trigger.when is not False
        case Event():
            return bool(entry.do or entry.ruling or (entry.description and not pack.vocabulary))
        case Value() | Roll():
            return bool(entry.mechanics) and not pack.vocabulary
    return False


def _is_shown(section: str, entry: Entry, pack: PackDetails) -> bool:
    if entry.ruling or pack.vocabulary:
        return bool(entry.ruling) or _is_in_play(entry, pack)
    return bool(entry.description or (entry.mechanics and section not in _NEED_PROSE))


def _chapter(stem: str, group: str, title: str, items: list[OutlineItem]) -> Iterator[Chapter]:
    if items:
        yield Chapter(stem, group, [opening(stem, title), *items])
