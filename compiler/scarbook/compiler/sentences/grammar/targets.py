"""What an effect affects: `Strength (Athletics) and Stealth checks`, `fire damage you take`."""

from itertools import chain, pairwise
from typing import NamedTuple

from scarbook.compiler.sentences.combinators import (
    HERE,
    Grammar,
    before,
    listing,
    maybe,
    one_of,
    reading,
    remembered,
    somewhere,
    whether,
    words,
)
from scarbook.compiler.sentences.grammar.events import (
    EXCEPT,
    adjectives_at,
    by_field,
    further,
    matching,
)
from scarbook.compiler.sentences.grammar.qualifications import ABOUT_THE_ROLL
from scarbook.compiler.sentences.grammar.quantities import TARGET
from scarbook.compiler.sentences.keys import Test, TriggerKeys, all_of
from scarbook.compiler.sentences.lexicon import Target
from scarbook.compiler.sentences.reader import Result, Sentence, Unclear
from scarbook.compiler.sentences.words import Parsed


class Affected(NamedTuple):
    rolls: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    test: Test | None = None
    against: bool = False


class _Item(NamedTuple):
    start: int
    end: int
    target: Target
    test: Test | None = None


def _bracketed(
    sentence: Sentence, outer: Target, inner: list[Target], kind: Target | None
) -> Target | None:
    """In `Wisdom (Perception)`, the inner rolls must be among the outer one's."""
    among = sentence.nouns.qualified.get((outer.qualifier, ""), ())
    rolls = tuple(id for target in inner for id in target.rolls)
    for id in rolls:
        wider = sentence.nouns.wider[id]
        if set(among).isdisjoint(wider) or (kind and kind.kind not in wider):
            return None
    return Target(rolls, kind=kind.kind if kind else "") if all(t.rolls for t in inner) else None


def _every_roll(sentence: Sentence, index: int) -> Result[Target]:
    """`rolls`, or `d20 rolls` for those that use that die."""
    entries = sentence.nouns.library["rolls"]
    widest = sentence.nouns.widest
    if sentence[index] == "roll" and sentence[index - 1] in ("all", "any") and widest:
        return Parsed(index + 1, Target(tuple(widest)))
    dice = sentence[index], f"1{sentence[index]}"
    if rolls := tuple(id for id in widest if entries[id].node.text("dice") in dice):
        if sentence[index + 1] in ("roll", "test"):
            return Parsed(index + 2, Target(rolls))
        if sentence[index - 2 : index] == ["on", "a"]:
            return Parsed(index + 1, Target(rolls))
    return sentence.failed(index)


def _named(sentence: Sentence, index: int) -> Result[Target]:
    found = sentence.nouns.targets.at(sentence, index)
    if found is None:
        return _every_roll(sentence, index)
    end, target = found
    if sentence[end] == "(" and target.qualifier and not target.kind:
        return _BRACKETED.read(sentence, index)
    return Parsed(sentence.past("roll", end) if target.rolls else end, target)


_BRACKETED = (TARGET & "(" & listing(TARGET) & ")" & maybe(TARGET)).in_context(_bracketed)


def _amount(sentence: Sentence, index: int) -> Result[_Item]:
    """`fire damage taken` or `fire damage you take`."""
    if sentence[index] not in sentence.events.amount_openings and not TARGET.read(sentence, index):
        return sentence.failed(index)
    start, adjectives = adjectives_at(sentence, index)
    end, value = _amount_name(sentence, start)
    if value not in sentence.events.carriers:
        return sentence.failed(start)
    fields = sentence.events.fields[sentence.events.carriers[value]]
    matches = by_field(adjectives, fields)
    if matches is None:
        return sentence.failed(index)
    end, matches = further(sentence, end, fields, matches)
    return Parsed(end, _Item(index, end, Target(value=value), matching(matches)))


def _amount_name(sentence: Sentence, index: int) -> Parsed[str]:
    you = next((n for n in range(index + 1, len(sentence) - 1)[:4] if sentence[n] == "you"), 0)
    if you and (verb := sentence.events.amounts.at(sentence, you + 1)):
        name = sentence[index : you - 1 if sentence[you - 1] == "that" else you]
        found = verb.value.at(name, 0)
        if found and found.end == len(name) and len(found.value) == 1:
            return Parsed(verb.end, found.value[0].value)
    end, target = sentence.nouns.targets.at(sentence, index) or (index, Target())
    return Parsed(end, target.value)


def _item(sentence: Sentence, index: int) -> Result[_Item]:
    if named := _named(sentence, index):
        end, target = named
        if target.value not in sentence.events.carriers or target.test:
            return Parsed(end, _Item(index, end, target, target.test))
    return _amount(sentence, index)


_ITEM = remembered(words("[all|all of|any|each]", "[your own|your|the|a]") & reading(_item))
# In `-2 to attacks and your speed is halved`, the list stops before `and`.
_STARTS_A_CLAUSE = (
    "is|becomes|drops|falls|decreases|increases|has|halved|doubled|reduced|cannot|+|-"
)


def _resolved(sentence: Sentence, items: list[_Item]) -> list[Affected] | None:
    """Shares a kind leftwards, in `Strength and Dexterity saves`, and a qualifier rightwards."""
    qualified, kind = sentence.nouns.qualified, ""
    found: list[_Item] = []
    for item in reversed(items):
        target = item.target
        if target.qualifier and not target.kind and (target.qualifier, kind) in qualified and kind:
            rolls = qualified[target.qualifier, kind]
            target = Target(rolls, "", target.qualifier, kind, sort=target.qualifier)
            item = item._replace(test=found[-1].test)
        elif not target.rolls and not target.value:
            return None
        kind = target.kind if target.qualifier or target.rolls != (target.kind,) else ""
        found.append(item._replace(target=target))
    found.reverse()
    for index, (roll, item) in enumerate(pairwise(found), 1):
        # In `melee attack and damage rolls`, the damage is that of melee attacks.
        test = sentence.nouns.origins.get((item.target.value, roll.target.rolls, roll.test))
        if test and roll.target.sort and not item.test:
            if index > 1 and found[index - 2].target.sort:
                return None
            found[index] = item._replace(test=test)
    return [
        Affected(rolls, (item.target.value,) if item.target.value else (), item.test)
        for item, rolls in zip(found, _sharing_qualifiers(sentence, found), strict=True)
    ]


def _is_bare(item: _Item) -> bool:
    return item.target.rolls == (item.target.kind,) and not item.target.qualifier


def _sharing_qualifiers(sentence: Sentence, items: list[_Item]) -> list[tuple[str, ...]]:
    """`Strength checks and saves` are both Strength's. In a longer list, nobody could tell."""
    nouns, rolls = sentence.nouns, [item.target.rolls for item in items]
    for index, item in enumerate(items):
        earlier, kind = items[:index], item.target.kind
        lender = next((other for other in reversed(earlier) if not _is_bare(other)), None)
        if not lender or not _is_bare(item) or sentence[item.start - 1] in ("all", "any", "each"):
            continue
        if not lender.target.kind or (lender.target.qualifier, kind) not in nouns.qualified:
            continue
        shared = [nouns.qualified.get((other.target.qualifier, kind), ()) for other in earlier]
        is_a_pair = item is items[-1] and len({other.target.kind for other in earlier}) == 1
        # `ability checks` and `skills` already say which rolls they are.
        ends_in_a_name = item.end - item.start > 1 and nouns.targets.at(sentence, item.end - 1)
        if not is_a_pair or not all(shared) or ends_in_a_name or nouns.wider[kind]:
            typed = sentence.typed(item.start, item.end)
            qualifier = sentence.typed(lender.start, lender.start + len(lender.target.qualifier))
            message = f"`{typed}` could mean all of them, or only {qualifier} ones."
            help = f"Write `all {typed}` or `{qualifier} {typed}`."
            raise Unclear(item.start, item.end, message, help)
        rolls[index] = tuple(id for ids in shared for id in ids)
    return rolls


def _all_but(sentence: Sentence, item: _Item, left_out: list[Affected]) -> list[_Item] | None:
    """`saves except death saves` are the other saves, which works only for a kind and its parts."""
    wider, kind = sentence.nouns.wider, item.target.kind
    if not _is_bare(item) or wider[kind] or any(a.test or a.values for a in left_out):
        return None
    parts = [id for id in wider if wider[id] == [kind]]
    unwanted = {id for affected in left_out for id in affected.rolls}
    shared = {it for id in wider if unwanted & {id, *wider[id]} for it in (id, *wider[id])}
    others = tuple(id for id in parts if id not in shared)
    is_split = unwanted <= set(parts) and len(others) > 1
    return [item._replace(target=Target(others))] if is_split else None


def _qualified(
    sentence: Sentence, start: int, items: list[_Item], end: int, against: bool, test: Test | None
) -> list[Affected] | None:
    found = _resolved(sentence, items)
    if found is None or not (against or test):
        return found
    if any(affected.values for affected in found):
        return None
    kinds = [item.target.kind for item in items if item.target.kind]
    if len(kinds) > 1 and not against:
        message = "What follows could be about all of these rolls, or only the last."
        help = "Give each roll a sentence of its own."
        raise Unclear(start, end, message, help)
    return [a._replace(test=all_of(a.test, test), against=against) for a in found]


def _run(items: Grammar[list[_Item]]) -> Grammar[list[Affected]]:
    against = whether("[made]", "against you")
    run = HERE & items & HERE & "[you make|that you make]" & against & maybe(ABOUT_THE_ROLL)
    return run.in_context(_qualified)


_ITEMS = listing(_ITEM)
# For `reduce your speed by 10`, where no second clause can follow.
OBJECTS = _ITEMS.in_context(_resolved)
_VERB = words("[made|you make|that you make]", "[against you]") & before(_STARTS_A_CLAUSE)
_NOT_A_SUBJECT = (_ITEM & maybe(_VERB.giving(True))).to(lambda item, verb: None if verb else item)
SUBJECTS = remembered(_run(_ITEMS))
_AS_WELL = ",|and|, and|and on|, and on|, on|and to|, and to|as well as|, as well as|as well as on"
_ALL_BUT = somewhere("except|other") & _ITEM & EXCEPT & OBJECTS & before("and|,", wanted=False)
_RUN = one_of(_run(_ALL_BUT.in_context(_all_but)), _run(listing(_NOT_A_SUBJECT)))
TARGETS = remembered(listing(_RUN, _AS_WELL).to(lambda runs: list(chain(*runs))))


def _rolls(affected: list[Affected]) -> TriggerKeys | None:
    if any(a.values or a.against or a.test != affected[0].test for a in affected):
        return None
    return TriggerKeys(roll=[id for a in affected for id in a.rolls], when=affected[0].test)


def _plain_ids(affected: list[Affected]) -> list[str] | None:
    ids = [id for a in affected for id in (*a.rolls, *a.values)]
    return None if any(a.test for a in affected) else ids


def _one_roll(sentence: Sentence, item: _Item) -> str | None:
    found = _resolved(sentence, [item])
    return found[0].rolls[0] if found and len(found[0].rolls) == 1 and not found[0].test else None


ROLLS = OBJECTS.to(_rolls)
SOME_ROLLS = SUBJECTS.to(_rolls)  # which may be only those `against fear`
PLAIN_IDS = OBJECTS.to(_plain_ids)
ROLL = _ITEM.in_context(_one_roll)
VALUE = _ITEM.to(lambda item: item.target.value or None)
