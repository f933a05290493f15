"""The forms for a table's events."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from scarbook.play.acts import doer_field
from scarbook.play.commands import times
from scarbook.play.commands.blanks import Blank, Form
from scarbook.play.commands.step_forms import THIS_ONCE, StepForms
from scarbook.play.messages import NotDone
from scarbook.play.step import NamedKey, Step, StepPart
from scarbook.table.terms import Event, Sequel

_TOTAL = "total"  # the field of an event that is a roll


class EventForms:
    """Builds forms for a game as it now stands, in which it is the turn of `up`."""

    def __init__(self, steps: StepForms, up: str | None) -> None:
        self.steps, self.table, self.up = steps, steps.table, up
        self.times = steps.vocabulary.times

    def event(self, id: str) -> list[Form]:
        event = self.table.events[id]
        fields = self._fields(event)
        finish: Callable[[Step], None] = partial(_join_parts, event, "fields")
        if (units := self.times.fields_of(event)) and "time" not in event.fields:
            finish = partial(self._spread_time, event)
            fields = [
                replace(b, required=False, bare="always" if len(units) == 1 else "ask", quiet=True)
                if b.name in units
                else b
                for b in fields
            ]
            fields.insert(0, Blank("duration", self.times.kind, label="time", many=True))
        forms = [self._form(id, event, fields, finish)]
        if event.followed_by:
            forms += self._together(event, event.followed_by, id, skips=False)
        if event.roll:
            optional = [replace(b, required=False) if b.name == _TOTAL else b for b in fields]
            keyed = [blank if blank.required else _by_word_only(blank) for blank in optional]
            forms.append(self._form(id, event, keyed, finish))
        return forms

    def with_sequel(self, event: Event, sequel: Sequel) -> list[Form]:
        return self._together(event, sequel, sequel.command, skips=True)

    def _fields(self, event: Event) -> list[Blank]:
        blanks = []
        for name, field in event.fields.items():
            blank = self.steps.vocabulary.field(
                NamedKey("fields", name), field, self.steps.people.one
            )
            if event.roll and name == _TOTAL:  # so that a bare number is the total
                blank = replace(blank, required=True)
            blanks.append(replace(blank, many=True, part=True) if name in event.parts else blank)
        return [*blanks, *THIS_ONCE] if event.roll else blanks

    def _form(
        self, name: str, event: Event, fields: list[Blank], finish: Callable[[Step], None]
    ) -> Form:
        about = "" if event.needs_who else "everyone, if left out"
        who = replace(self.steps.who, about=about, required=event.needs_who)
        blanks = sorted([who, *fields], key=lambda blank: not blank.required)
        about = event.description or event.name
        return Form("event", [*blanks, *self.steps.common], name, about, event.id, finish=finish)

    def _together(self, event: Event, sequel: Sequel, name: str, skips: bool) -> list[Form]:
        """Both events on one line: with the first one's number, or else without.

        Without, one that `skips` is only the sequel. Any other is worked out, and then the sequel's
        number needs its key.
        """
        later = self.table.events[sequel.event]
        finish = partial(self._finish_together, event, later, skips)
        own = self._fields(event)
        number = next((blank for blank in own if blank.kind.meanings("1")), None)
        others = [_by_word_only(blank) for blank in own if blank is not number]
        theirs = [b for b in self._fields(later) if b.name not in event.fields]
        theirs = [replace(b, key=NamedKey("then", b.name)) for b in theirs]
        about = f"`{event.id}`, and then `{later.id}` if that comes out as `{sequel.when}`."
        if number is None:
            return [replace(self._form(name, event, [*theirs, *others], finish), about=about)]
        about += f" With no {number.name.upper()}, only `{later.id}`."
        whole = self._form(name, event, [replace(number, required=True), *theirs, *others], finish)
        theirs = [replace(b, bare="never") if b.required and not skips else b for b in theirs]
        others.append(replace(number, required=False, bare="never"))
        return [replace(whole, about=about), self._form(name, event, [*theirs, *others], finish)]

    def _finish_together(self, event: Event, later: Event, skips: bool, step: Step) -> None:
        _join_parts(later, "then", step)
        numbers = [name for name, f in event.fields.items() if f.type in ("number", "decimal")]
        if skips and numbers and step.fields.keys().isdisjoint(numbers) and not step.details:
            for name in event.fields.keys() - later.fields.keys():
                step.fields.pop(name, None)
            step.id = later.id
            step.fields.update(step.named.pop("then"))
            if (doer := doer_field(later)) and self.up and self.up not in (step.who or ()):
                step.fields.setdefault(doer, self.up)

    def _spread_time(self, event: Event, step: Step) -> None:
        _join_parts(event, "fields", step)
        terms = times.terms_in(step.details.pop("duration", None))
        for name, count in times.totals(self.times.as_fields(event, terms)).items():
            if name in step.fields:
                raise NotDone(f"`{name}` is given twice.")
            step.fields[name] = count
        units = self.times.fields_of(event)
        is_only_time = units.keys() == event.fields.keys()
        has_default = any(field.default is not None for field in event.fields.values())
        if is_only_time and not has_default and not units.keys() & step.fields.keys():
            raise NotDone(f"`{event.id}` needs a time, such as `2 {[*units][-1]}`.")


def _by_word_only(blank: Blank) -> Blank:
    """A number with no key would be taken for the sequel's, but a word for one is still plain."""
    if not blank.kind.meanings("1"):
        return blank
    return replace(blank, bare="words" if blank.kind.options else "never")


def _join_parts(event: Event, within: StepPart, step: Step) -> None:
    """One part is given plainly. Several must each have all that any has."""
    fields = step.named.setdefault(within, {})
    given = {name: it for name in event.parts if isinstance(it := fields.get(name), list)}
    counts = {len(items) for items in given.values()}
    if len(counts) > 1 or (len(given) == 1 and counts != {1}):
        amount, *others = (event.fields[name].name for name in event.parts)
        raise NotDone(f"For {amount} in parts, give each number with its {' and '.join(others)}.")
    fields.update({name: items[0] for name, items in given.items() if len(items) == 1})
