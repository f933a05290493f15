"""Whom a table's rules fall on, where it speaks both of `you` and of `the target`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from scarbook.importing.cues import reads_like_a_rule
from scarbook.importing.text import sentences

_FOE = "(?:target|victim|opponent|enemy|foe|defender)"
_YOU = re.compile(r"(?i)\byour?\b")
_LINKS = ("against", "until", "when", "whenever", "while", "unless")
# In `Stunned until you stand`, it may be someone else who is stunned.
_NOT_IN_PASSING = "".join(f"(?<! {it} )" for it in _LINKS)
_YOU_AS_SUBJECT = re.compile(rf"(?i){_NOT_IN_PASSING}\byour?\b(?! (?:next )?turns?\b)")
_THE_FOE = re.compile(rf"(?i)\b(?:the|your|^)\s*{_FOE}\b")
_THIRD_PERSON = re.compile(rf"{_THE_FOE.pattern}|\b(?:the|a) (?:creature|character)\b")
_PRONOUN = r"^(?:it|its|they|their|he|his|she|her|(?:the|that) creature)\b"
_PERSON = r"""allies | friendly\ fire | wrong\ target | (?:some|any|every)(?:one|body) | whoever
    | others | people | creatures | characters
    | (?:ally|friend|companion|comrade|teammate|party\ member|bystander|person|n?pc
      |hireling|familiar|mount|steed|pet)s?
    | (?:an?|another|one|each|every|nearest|closest)\ (?:\w+\ ){0,2}(?:creature|character|player)"""
# No list has everyone, so whatever is struck counts as someone unless it is plainly not.
_NOBODY = """head|skull|temple|face|eye|ear|nose|jaw|neck|throat|chest|rib|gut|back|spine|shoulder
    |arm|elbow|wrist|hand|finger|thumb|leg|knee|shin|ankle|foot|toe|bone|nerve|artery
    |weapon|blade|shield|armou?r|helm(?:et)?|ground|floor|wall|ceiling|rock|tree"""
_STRUCK = rf"""(?<!\ba\ )(?<!\bthe\ )(?<!\bcritical\ )
    (?:hit|strike|struck|attack|stab|shoot|slash|clip|trip|knock|hurt|injure|catch|splash|blast)
    (?:e?s)?\ (?:an?|the|your|another|one)\ (?!own\b|(?:\w+\ )?(?:{_NOBODY}|{_FOE})s?\b)\w+"""
FRIEND = re.compile(rf"\b(?:{_PERSON}|{_STRUCK})\b", re.IGNORECASE | re.VERBOSE)
_FRIEND_OR_FOE = re.compile(
    rf"{FRIEND.pattern}|\b(?:enemies|(?:{_FOE}|attacker|monster)s?)\b", FRIEND.flags
)


class Bearer(NamedTuple):
    """Each pattern finds the sentences that do as it says."""

    is_named: re.Pattern[str]
    brings_in_another: re.Pattern[str]
    is_about_another: re.Pattern[str] | None = None


ANYONE = Bearer(_YOU_AS_SUBJECT, _FRIEND_OR_FOE)
YOU = Bearer(_YOU_AS_SUBJECT, _FRIEND_OR_FOE, re.compile(f"{_THE_FOE.pattern}|{_PRONOUN}"))
THE_TARGET = Bearer(_THE_FOE, FRIEND, re.compile(rf"(?i)\byour?\b(?! {_FOE}\b)"))


def bearer_of(paragraphs: Iterable[str]) -> Bearer:
    """The one whom more of the rules are about."""
    yours, theirs = [], []
    for sentence in (each for paragraph in paragraphs for each in sentences(paragraph)):
        if _THIRD_PERSON.search(sentence) and not sentence.startswith("You "):
            theirs.append(sentence)
        elif _YOU.search(sentence):
            yours.append(sentence)
    if _weight(yours) > _weight(theirs):
        return YOU
    return THE_TARGET if any(map(_THE_FOE.search, theirs)) else ANYONE


def _weight(said: list[str]) -> tuple[int, int]:
    return sum(map(reads_like_a_rule, said)), len(said)


def of_the_target(words: str) -> str:
    """A pack's rules are said of their bearer, who is `the target` and never `your target`."""
    return re.sub(rf"^Your {_FOE}\b", "The target", words)
