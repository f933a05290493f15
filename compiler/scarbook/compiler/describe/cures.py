"""A treatment in brief, for the conditions that it treats."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from scarbook.compiler.describe import clauses, grammar, treatments
from scarbook.compiler.describe.actions import steps
from scarbook.compiler.describe.changes import StageChange, restaged
from scarbook.compiler.describe.influences import Way
from scarbook.compiler.describe.items import inline
from scarbook.compiler.describe.logic import all_of, signed, substituted, terms, uses
from scarbook.compiler.describe.phrases import Words, bracketed, listing, say, separated
from scarbook.compiler.describe.scene import YOU, Scene
from scarbook.table.actions import As, End, If, Inflict, Store
from scarbook.table.formulas import Read
from scarbook.table.idioms import Counted
from scarbook.table.procedures import Treatment
from scarbook.table.queries import eases
from scarbook.table.walk import find

Reach = Literal["active", "marked", "any"]


class Deed(NamedTuple):
    """The words on each side of a treatment's name. Those that do the same share a sentence."""

    before: Words = ""
    after: Words = ""
    is_sure_cure: bool = False  # whether it says just that it ends the condition


class Brief(NamedTuple):
    name: Words
    takes: Words
    proviso: Words
    has_unsaid_roll: bool
    after: Words  # those of its deed, agreeing with its name


def sentence(deed: Deed, briefs: Sequence[Brief]) -> Words:
    """`Surgery (1 hour) ends it`."""
    first, *rest = briefs
    is_shared = all(it.proviso == first.proviso for it in rest)
    is_plain = not any(it.proviso or it.has_unsaid_roll for it in briefs)
    if rest and deed.is_sure_cure and not is_plain:
        deed = Deed("it can be cured by")
    else:
        deed = deed._replace(after=briefs[-1].after)
    names = [
        say(
            "a success at" if it.has_unsaid_roll and not deed.before else "",
            it.name,
            bracketed(separated(", ", [it.takes, "" if is_shared else it.proviso])),
        )
        for it in briefs
    ]
    whole = say(deed.before, listing(names, "or"), deed.after)
    return separated(", ", [whole, first.proviso if is_shared else ""])


def in_brief(way: Way, source: Treatment, reach: Reach, scene: Scene) -> tuple[Deed, Brief]:
    treatment = substituted(source, scene.it.known)
    scene = treatments.at_bedside(source, scene, YOU).about(scene.it)
    deed, label = _deed(way, source, reach, "does", scene), ""
    has_unsaid_roll = bool(source.checks) and not treatments.has_a_brief_roll(source)
    is_plural = grammar.is_plural(source.name) and not has_unsaid_roll
    if source.name.startswith("Treat "):  # it is named after what it treats
        label = "treatment" if any(deed) else "treated"
    # That the healer must be fit to act is left to the treatment's own entry.
    needs = [it for it in terms(treatment.requires) if not (uses(it, "of") and uses(it, "has"))]
    if not any(deed):  # this only points to that entry, which has the rest
        needs = []
        deed = Deed("it can be" if label else "it can be treated with")
    return deed, Brief(
        scene.name("treatments", source.id, label),
        treatments.terms(treatment, scene),
        clauses.proviso(all_of(needs), scene),
        has_unsaid_roll,
        _deed(way, source, reach, "do", scene).after if is_plural else deed.after,
    )


def _deed(way: Way, source: Treatment, reach: Reach, mood: str, scene: Scene) -> Deed:
    """It has no words if what the treatment does is too long to give in passing."""
    is_direct, nth = way.select is source.treats, ""
    match way.do:
        case [If(meaning=Counted(tally=int(count), by=1, limit=None, reset=None) as idiom)]:
            nth = f"on the {grammar.ordinal(count)} {'success' if source.checks else 'treatment'}"
            way, is_direct = way._replace(do=idiom.do), is_direct and not idiom.in_a_row
    change, is_sure = change_by(way, scene._replace(has_succeeded=True))
    match way.do:
        case [Inflict(condition=str(id)) as only] if only == Inflict(condition=id) and is_direct:
            what, is_adjective = scene.condition(id)
            verb = "you become" if is_adjective else "you gain"
            return Deed(say(verb, what, nth or "when a healer treats you", ":", "see"))
        case _ if change.onward and is_sure and is_direct and reach == "active":
            when = nth or "once a healer has treated it"
            return Deed(say("it counts as", change.onward, when, ":", "see"))
        case _ if not is_sure and not eases(way.do):
            done = None if find(way.do, Read) else inline(steps(way.do, scene))
            words = say("treats it:", done, nth) if done else _adds_to(way, scene)
            return Deed(after=words if is_direct else "")
    mood = mood if is_sure and is_direct else "can"
    is_sure_cure = (change.verb, mood, reach, nth) == ("end", "does", "active", "")
    return Deed("", say(to_it(change, mood, reach), nth), is_sure_cure)


def _adds_to(way: Way, scene: Scene) -> Words:
    """For a treatment that only raises one value, such as a count of progress."""
    stores = [it for it in find(way.do, Store) if it.kind != "let"]
    rises = all(it.relative and signed(it.value, "+", "")[0] for it in stores)
    match list({(it.kind, it.name) for it in stores}):
        case [("value", str(id))] if rises and not find(way.do, As):
            return say("adds to", scene.owned(scene.name("values", id)))
    return ""


def change_by(way: Way, scene: Scene) -> tuple[StageChange, bool]:
    """What it does to the condition, and whether that is all that it can do."""
    match way.do:
        case [End()]:
            return StageChange("end"), True
        case [Store(kind="stage", value=value) as action] if not uses(value, "event", "var", "of"):
            return restaged(action, scene), True
    return StageChange("end" if find(way.do, End) else "improve"), False


def to_it(change: StageChange, mood: str, reach: Reach) -> Words:
    """`become Minor`, as `makes it Minor`."""

    def does(verb: str) -> str:
        return {"can": "can " + verb, "do": verb}.get(mood) or grammar.third_person(verb)

    if change.verb != "end" or reach == "active":
        verb = {"become": "make", "go": "take", "move": "take"}.get(change.verb, change.verb)
        only = "while it is only marked" if reach == "marked" else ""
        return say(does(verb), "it", change.rest, only)
    if reach == "marked":
        return say(does("erase"), "its mark, if it has not yet taken effect")
    return say(does("end"), "it or", does("erase"), "its mark")
