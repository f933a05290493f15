"""Inflects an author's names and phrases. Packs override its guesses with `wording`."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from scarbook.compiler.describe.phrases import Words, clean, say
from scarbook.table.words import NUMBER_WORDS, a_or_an


def words_in(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_LONGEST_WORD = 40
_remembered = lru_cache(maxsize=4096)

_ADJECTIVE = (
    r"(?i)(\w+ly )?[\w-]*(\w[^e]ed|ous|[ai]ble|[koz]en|less|[aeiouy]\w*ing|ful|sleep|zzy)"
    r"|dead|down|blind|deaf|sick|ill|weak|numb|drunk|prone|lame|mute|hungry|thirsty|sleepy|weary"
    r"|queasy|shaky|woozy|groggy|sore|hurt|afraid|ablaze|insane|mad|sluggish|feverish|unwell"
    r"|fallen|feral|critical|berserk|slow|clumsy|tipsy"
    r"|(off|on|out|taken|knocked|worn)[ -].+"
)
PERFECT = r"(?:had|been|\w+e[dn])\b"  # what makes an auxiliary of the `has` before it
_AUXILIARY = rf"\b(is|are|was|were|can|will|(?:has|have)(?= (?:not )?{PERFECT}))\b( not\b)?"
_THIRD_PERSON = {
    "are": "is",
    "have": "has",
    "do": "does",
    "go": "goes",
    "undergo": "undergoes",
    "were": "was",
}
_SECOND_PERSON = {third: second for second, third in _THIRD_PERSON.items()}
UNINFLECTED = frozenset(("can", "cannot", "may", "must", "will", "would", "had"))
# Verbs that prompts and the names of events often start with, and that are seldom nouns there.
VERBS = words_in(
    """act add awake become begin bleed breathe cast catch choose collapse cough crawl cry decide
    die drink drop eat enter faint fall feel flee forget freeze gain get give go grow have hear
    inhale keep kneel laugh leave lie lose make move must pass pick put recover regain rise roll run
    scream see shake shout sit speak spend stagger stand start stay stop stumble suffer swallow take
    think throw touch treat try turn use vomit wake walk wear weep"""
)
_NOUN = (
    r"(?i)(.* )?(\w+(tion|sion|ment|[ae]nce|ness|ury|ism|ady|osis)"
    r"|aura|burden|curse|disease|fever|flaw|poison|scar|setback|trauma|venom)"
)
_IRREGULAR = {"dice": "die", "feet": "foot", "lives": "life", "dies": "die"}
_HEAD = (
    r"(.*?)(\w+)((?: \w+ed| taken| left| lost| spent)?"
    r"(?: (?:of|to|in|on|at|by|from|that|for|since|over) .*)?)"
)
_PLACES = words_in(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
)
_FRACTIONS = {Fraction(1, 2): "½", Fraction(1, 4): "¼", Fraction(3, 4): "¾"}


def elided(names: Sequence[str]) -> list[str]:
    """For `red and green apples`: each name, less a last word that the next one shares."""
    if len(names) < 2:
        return list(names)
    parts = [name.rpartition(" ") for name in names]
    ends = {end if start not in ("", "a", "an", "all") else None for start, _, end in parts}
    are_alike = len(ends) == 1 and None not in ends
    shortened = []
    for (start, space, end), (next_start, _, next_end) in pairwise(parts):
        are_proper = start[:1].isupper() and next_start[:1].isupper() and end == next_end
        shortened.append(start if are_alike or are_proper else start + space + end)
    return [*shortened, names[-1]]


def a(noun: Words) -> Words:
    return say(a_or_an(str(noun)), noun)


@_remembered
def article(name: str) -> str:
    """`the`, unless the name brings its own."""
    return "" if re.match("(?i)(the|an?|your|its|how|what|who) ", name) else "the"


def with_s(word: str) -> str:
    """A noun's plural, or a verb's third person."""
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _around_head(noun: str) -> tuple[str, str, str]:
    """The word that carries the plural, as `days` in `long days rested`, and what is round it."""
    found = re.fullmatch(_HEAD, noun)
    return (found[1], found[2], found[3]) if found else ("", noun, "")


@_remembered
def is_plural(noun: str) -> bool:
    head = _around_head(noun)[1].lower()
    return head in _IRREGULAR or bool(re.search(r"[a-z][^sui'’]s$", head))


@_remembered
def singular(noun: str) -> str:
    before, head, after = _around_head(noun)
    if not is_plural(head):
        return noun
    one = _IRREGULAR.get(head.lower()) or _without_s(head)
    return before + head[0] + one[1:] + after


def _without_s(word: str) -> str:
    word = re.sub("(ss|x|zz|ch|sh)es$", r"\1s", word)
    return re.sub(r"(?<=\w\w)ies$", "ys", word).removesuffix("s")


@_remembered
def plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    if re.fullmatch("[A-Z].* [a-z]+", rest):  # a proper name before the noun: `Rite of Ash roll`
        return head + of + plural(rest)
    return noun if is_plural(noun) else with_s(head) + of + rest


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun if count == 1 else with_s(noun)}"


@_remembered
def is_participle(word: str) -> bool:
    return bool(re.fullmatch(r"(?i)\w+[^e]ed|lost|taken|left|spent|through", word))


@_remembered
def is_noun(name: str) -> bool:
    return bool(re.fullmatch(_NOUN, name))


@_remembered
def is_adjective(name: str) -> bool:
    return len(name) < _LONGEST_WORD and bool(re.fullmatch(_ADJECTIVE, name))


@_remembered
def third_person(phrase: str) -> str:
    """`take a turn` as `takes a turn`."""
    verb, space, rest = phrase.partition(" ")
    verb = verb if verb in UNINFLECTED else _THIRD_PERSON.get(verb) or with_s(verb)
    return verb + space + rest


@_remembered
def second_person(phrase: str) -> str | None:
    """`takes their turn` as `take your turn`, if it is a single clause in the present."""
    found = re.fullmatch(r"([a-z]+s)((?: [\w' -]+)?)", phrase)
    if not found or re.search(r"\b(and|or|but|they|them\w*)\b", phrase):
        return None
    verb = _SECOND_PERSON.get(found[1]) or _without_s(found[1])
    return verb + yours(found[2])


def yours(words: str) -> str:
    return re.sub(r"\btheir\b", "your", words)


def is_clause(words: str) -> bool:
    return words.startswith("you ") or bool(re.search(r"\b(is|are|was|has|have|can)\b", words))


def denies(clause: str) -> bool:
    return bool(re.search(r"not\b", clause))


def negated(clause: str) -> str | None:
    found = re.search(_AUXILIARY, clause)
    subject = clause[: found.start()] if found else ""
    if found and not re.search(r"\b(and|or|another|any|some\w*|no|that|who)\b", subject):
        if subject.startswith(("a ", "an ")) and not found[2]:
            return "no " + clause.partition(" ")[2]
        verb = found[1] if found[2] else "cannot" if found[1] == "can" else found[1] + " not"
        return subject + verb + clause[found.end() :]
    if re.search(r"\b(and|or|not|cannot)\b", clause):
        return None
    if clause.startswith("you "):
        return "you do not " + clause.removeprefix("you ")
    simple = re.fullmatch(r"(the \w+|it) (\w+[^s]s)( .+)?", clause)
    return simple and f"{simple[1]} does not {second_person(simple[2])}{simple[3] or ''}"


@_remembered
def spaced(word: str) -> str:
    """A word such as `very-rare`, as people write it."""
    word = clean(word)
    return word if " " in word else clean(re.sub("[_-]", " ", word)) or word


def lowered(name: str) -> str:
    """A name within a sentence. One with capitals after its first letter is a proper name."""
    return name if name[1:] != name[1:].lower() else name.lower()


def number(value: int | Fraction) -> str:
    sign, size = ("−", -value) if value < 0 else ("", value)
    whole, part = divmod(size, 1)
    if not part:
        return f"{sign}{whole:,}" if whole > 9999 else f"{sign}{whole}"
    if part in _FRACTIONS:
        return f"{sign}{whole or ''}{_FRACTIONS[Fraction(part)]}"
    return sign + (str(float(size)) if 1000 % size.denominator == 0 else str(size))


def spelled(count: int) -> str:
    """A small number as a word, to start a sentence with."""
    return NUMBER_WORDS[count] if 0 < count < len(NUMBER_WORDS) else number(count)


def ordinal(number: int) -> str:
    if number <= len(_PLACES):
        return _PLACES[number - 1]
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def percent(share: int | Fraction) -> str | None:
    """For a share below 1 that is a whole number of per cent."""
    return f"{share * 100}%" if 0 < share < 1 and 100 % share.denominator == 0 else None


def span(low: int | None, high: int | None) -> str:
    if low is None:
        return "Any" if high is None else f"{number(high)} or less"
    if high is None:
        return f"{number(low)} or more"
    if low == high:
        return number(low)
    return f"{number(low)}{' to ' if low < 0 else '–'}{number(high)}"
