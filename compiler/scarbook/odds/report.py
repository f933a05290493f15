"""Odds as a chart in the terminal, and as JSON for programs."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from scarbook.odds.example import Odds, Result
from scarbook.odds.explore import CONFIDENCE, Sampling
from scarbook.table.operators import as_text
from scarbook.table.queries import stage_name, time_in_words
from scarbook.table.root import RulesTable

if TYPE_CHECKING:
    from scarbook.odds.course import Course, Prognosis

_BAR = 40
_MOST_TIMES = 5
_SHARES = {"Half are over it in": Fraction(1, 2), "Nine in ten are over it in": Fraction(9, 10)}


class Figure(NamedTuple):
    text: str
    chance: Fraction | None = None


class Report(NamedTuple):
    """What the terminal and the page both show. Each group is a heading and its labelled rows."""

    title: str
    columns: list[str]
    groups: dict[str, dict[str, list[Figure]]]
    remarks: list[str]


def example_report(odds: Odds, title: str) -> Report:
    numbers = [value for value in odds.outcomes if type(value) in (int, Fraction)]
    is_numeric = len(numbers) == len(odds.outcomes) > 1
    chances, places = odds.outcomes.values(), 2 if odds.sample is None else 1
    figures = [chances, accumulate(chances)] if is_numeric else [chances]
    rows = {
        _outcome_text(value): [_figure(chance, places) for chance in row]
        for value, *row in zip(odds.outcomes, *figures, strict=True)
    }
    terms = (v * chance for v, chance in odds.outcomes.items() if isinstance(v, int | Fraction))
    mean = f"Mean {float(sum(terms)):,.2f}. " if is_numeric else ""
    notes = [f"{_figure(p, places).text} of the time: {text}" for text, p in odds.notes.items()]
    columns = ["chance", "at most"] if is_numeric else ["chance"]
    return Report(title, columns, {"value": rows}, [mean + _method(odds.sample), *notes])


def condition_report(prognosis: Prognosis, table: RulesTable) -> Report:
    condition, courses = prognosis.condition, list(prognosis.courses.values())

    def row(chances: Iterable[Fraction]) -> list[Figure]:
        return [_figure(chance, places=1) for chance in chances]

    lasts = {
        label: [_time(course.time_for(share), table) for course in courses]
        for label, share in _SHARES.items()
        if any(course.time_for(share) is not None for course in courses)
    }
    for time in _times_worth_showing(courses):
        label = f"Over within {time_in_words(table, time)}" if time else "Over at once"
        lasts[label] = row(course.over_within(time) for course in courses)
    if any(course.stays for course in courses):
        lasts["Still has it at the end"] = row(course.stays for course in courses)
    happens = {label: [each.happens[label] for each in courses] for label in courses[0].happens}
    gets = {label: row(chances) for label, chances in happens.items() if any(chances)}
    groups = {"How long it lasts": lasts, "How bad it gets": gets}
    if prognosis.trial.fatal is not None:
        groups["How often it kills"] = {"Dies": row(course.dies for course in courses)}
    start = f", from {stage_name(condition, prognosis.stage)}" if condition.stages else ""
    paces = [
        f"the {p.name}" if p.times == 1 else f"up to {p.times} {p.name}" for p in prognosis.paces
    ]
    remarks = [f"Followed for {'; '.join(paces)}."] if paces else []
    if not gets:
        remarks.append("It never gets worse, or brings on anything else.")
    samples = (course.sample for course in courses if course.sample)
    remarks += [*prognosis.notes, _method(max(samples, key=lambda it: it.margin, default=None))]
    title = f"{condition.name}{start}, untreated"
    return Report(title, list(prognosis.courses), {k: v for k, v in groups.items() if v}, remarks)


def _times_worth_showing(courses: list[Course]) -> list[int]:
    """The first, and those by which each further quarter or so of all who recover have done so."""
    times = sorted({time for course in courses for time in course.ends})
    totals = list(accumulate(sum(c.ends.get(time, 0) for c in courses) for time in times))
    if len(times) <= _MOST_TIMES:
        return times
    shares = (Fraction(n, 20) for n in (0, 5, 10, 15, 19))
    return sorted({times[bisect_left(totals, share * totals[-1])] for share in shares})


def _time(time: int | None, table: RulesTable) -> Figure:
    return Figure("–" if time is None else time_in_words(table, time))


def _outcome_text(value: Result) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_outcome_text, value))
    return "none" if value is None else as_text(value)


def _method(sample: Sampling | None) -> str:
    if sample is None:
        return "Exact."
    within = f"±{max(100 * sample.margin, 0.1):.1f} points, {CONFIDENCE:.0%} of the time"
    runs = f"{sample.runs:,} runs" if sample.runs > 1 else "1 run"
    return f"Sampled from {runs}: each chance is within {within}."


def _figure(chance: Fraction, places: int) -> Figure:
    """Rounding never makes the unlikely look impossible, or the likely certain."""
    least = Fraction(1, 100 * 10**places)
    if 0 < chance < least:
        return Figure(f"<{float(least):.{places}%}", chance)
    if 1 - least < chance < 1:
        return Figure(f">{float(1 - least):.{places}%}", chance)
    return Figure(f"{float(chance):.{places}%}" if chance else "0%", chance)


def as_lines(report: Report) -> list[str]:
    """A single group is of outcomes, and has a bar for each."""
    has_bars = len(report.groups) == 1 and report.columns[0] == "chance"
    cells: list[list[str]] = []
    for heading, rows in report.groups.items():
        cells += [[], [heading, *(report.columns if not cells else ())]]
        tallest = max(figures[0].chance or 0 for figures in rows.values())
        for label, figures in rows.items():
            cells.append([label if has_bars else f"  {label}", *(each.text for each in figures)])
            if has_bars:
                cells[-1].append("█" * round(_BAR * (figures[0].chance or 0) / tallest))
    full = [row for row in cells if len(row) > 1]
    widths = [max(len(row[n]) for row in full) for n in range(1 + len(report.columns))]
    lines = []
    for row in cells:
        aligned = [cell.rjust(width) for cell, width in zip(row, widths, strict=False)]
        if row and not has_bars:
            aligned[0] = row[0].ljust(widths[0])
        lines.append("  ".join([*aligned, *row[len(widths) :]]).rstrip())
    return [report.title, *lines, "", *report.remarks]


def example_json(odds: Odds) -> dict[str, object]:
    outcomes = [{"value": _plain(v), "probability": float(p)} for v, p in odds.outcomes.items()]
    data = {"exact": odds.sample is None, "outcomes": outcomes} | (
        odds.sample._asdict() if odds.sample else {}
    )
    if odds.notes:
        data["notes"] = [{"text": text, "probability": float(p)} for text, p in odds.notes.items()]
    return data


def condition_json(prognosis: Prognosis) -> dict[str, object]:
    characters = {
        name: {
            "exact": course.sample is None,
            "ends": [{"time": time, "probability": float(p)} for time, p in course.ends.items()],
            "stays": float(course.stays),
            "dies": None if prognosis.trial.fatal is None else float(course.dies),
            "happens": {label: float(chance) for label, chance in course.happens.items()},
        }
        | (course.sample._asdict() if course.sample else {})
        for name, course in prognosis.courses.items()
    }
    return {"condition": prognosis.condition.id, "characters": characters, "notes": prognosis.notes}


def _plain(value: Result) -> object:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return float(value) if isinstance(value, Fraction) else value
