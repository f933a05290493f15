"""How long something lasts, where that is said in a heading or in passing and not in a column."""

import re
from collections.abc import Iterable

from scarbook.importing.text import paragraphs, plain, sentences
from scarbook.table.words import NUMBER_WORDS

_AMOUNT = rf"[0-9]*d?[0-9]+(?: ?[-+x×*] ?[0-9]+)?|an?|{'|'.join(NUMBER_WORDS[1:])}"
_LENGTH = rf"(?:{_AMOUNT}) (?:turn|round|minute|hour|day|week|month|year)s?\b"
_TIME = (
    rf"(?:(?:lasts? for|lasts?|for)(?: the next)? (?P<length>{_LENGTH})|(?P<until>until [^.;)]+))"
)
_ANYWHERE = re.compile(rf"(?i)\b{_TIME}")
_LAST = re.compile(rf"(?i)\b{_TIME}[.)]*$")
_IN_HEADING = re.compile(
    rf"""(?i)\((?:duration:? )?((?:lasts?|for|until) [^()]*|{_LENGTH})\)|\b(lasts? .*)"""
)
_OF_THE_ROWS = re.compile(
    r"(?i)\b(?:effects?|results?)\b|^(?:each|both|all|these|they|it|this)\b.* lasts? "
)
# In a sentence with one of these, the time may be that of something else, or hold only sometimes.
_QUALIFIED = re.compile(
    r"(?i)\b(?:if|when\w*|unless|otherwise|or|after|before|again|some|most|immune|not"
    r"|rest(?:s|ed|ing)? for|spend\w*|heal\w*|cure\w*|treat\w*|fail\w*|succe\w+)\b"
)


def in_heading(heading: str) -> str:
    """From `Effect (lasts 1d10 minutes)`, `Effect, lasts a day` or `Madness (1d4 hours)`."""
    match = _IN_HEADING.search(plain(heading[:200]))
    return (match[1] or match[2]).strip() if match else ""


def mentioned_in(prose: str) -> list[str]:
    """The sentences that say how long something lasts."""
    found = (each for paragraph in paragraphs(prose) for each in sentences(paragraph))
    return [each for each in found if _ANYWHERE.search(each)]


def is_of_the_rows(sentence: str, title: str = "") -> bool:
    """As in `Each effect lasts a minute` or, over a table of madness, `The madness lasts a day`."""
    names_table = title and re.search(rf"(?i)\b{re.escape(title)} (?:for|lasts?|until) ", sentence)
    return bool(names_table or _OF_THE_ROWS.search(sentence))


def shared_by(said: Iterable[str]) -> str:
    """The time that every one of these sentences ends in, with no ifs or buts."""
    times = set()
    for sentence in said:
        match = _LAST.search(sentence)
        if not match or _QUALIFIED.search(sentence) or len(_ANYWHERE.findall(sentence)) > 1:
            return ""
        times.add(match["length"] or match["until"])
    return times.pop() if len(times) == 1 else ""
