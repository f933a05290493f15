"""Lowers every section, in the order in which they build on one another."""

from collections.abc import Callable
from typing import TypeVar

from scarbook.compiler.link.library import Library
from scarbook.compiler.lower import options, pages, prose, slots, terms, triggers
from scarbook.compiler.lower.bookkeeping import add_bookkeeping
from scarbook.compiler.lower.conditions import ConditionLowering
from scarbook.compiler.lower.entries import About, about_entry
from scarbook.compiler.lower.events import Events
from scarbook.compiler.lower.parts import penalty
from scarbook.compiler.lower.roll_tables import roll_table
from scarbook.compiler.lower.scope import Context, Scope
from scarbook.compiler.lower.treatments import treatment
from scarbook.compiler.read.nodes import Broken
from scarbook.table.book import Example
from scarbook.table.entries import Entry
from scarbook.table.nodes import replace
from scarbook.table.root import RulesTable

E = TypeVar("E", bound=Entry)
_WITH_OWN_WORDS = ("events", "treatments", "values", "rolls")  # a rule's is its trigger's


def lower(library: Library) -> Context:
    """The table is `context.table`. Where there were errors, it is only fit for further checks."""
    context = Context(library)
    options.declare_options(context)
    terms.declare_units(context)
    terms.declare_types(context)
    values = _section(context, "values", terms.value)
    context.rolls = _section(context, "rolls", terms.roll)
    events = Events(context)
    conditions = ConditionLowering(context)
    context.table = RulesTable(
        rounding="up" if context.rounds_up else "down",
        options=_section(context, "options", options.option),
        units=_section(context, "units", terms.unit),
        types=_section(context, "types", terms.word_type),
        facts=_section(context, "facts", terms.fact),
        values=values,
        rolls=context.rolls,
        events=_section(context, "events", events.lower),
        tags=_section(context, "tags", conditions.tag),
        penalties=_section(context, "penalties", penalty),
        conditions=_section(context, "conditions", conditions.condition),
        rules=_section(context, "rules", triggers.rule),
        tables=_section(context, "tables", roll_table),
        slots=_section(context, "slots", slots.slot_list),
        treatments=_section(context, "treatments", treatment),
        pages=_section(context, "pages", pages.page),
        examples=_section(context, "examples", lambda scope, about: Example(**about)),
        packs=tuple(pages.pack_details(pack, context) for pack in library.packs),
    )
    add_bookkeeping(context)
    return context


def _section(context: Context, name: str, lower_entry: Callable[[Scope, About], E]) -> dict[str, E]:
    """The section's entries, but for those that are too faulty to lower."""
    lowered = {}
    for id, entry in context.library[name].items():
        scope = Scope(context, entry)
        try:
            lowered[id] = lower_entry(scope, about_entry(scope))
        except Broken:
            continue
        except RecursionError:
            help = "Write it more simply."
            scope.error("too-big", entry.place(), "This is too deeply nested.", help)
            continue
        if name in _WITH_OWN_WORDS and (text := prose.own_words(entry.node, scope)):
            lowered[id] = replace(lowered[id], text=prose.markdown(text, scope))
            context.own_words.append((entry, text, None))
        if used := context.options_used.get(entry):
            lowered[id] = replace(lowered[id], options=tuple(used))
    return lowered
