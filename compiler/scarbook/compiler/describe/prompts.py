"""An author's prompts and notes, with their formulas in words."""

import re
from collections.abc import Sequence

from scarbook.compiler.describe import amounts, grammar
from scarbook.compiler.describe.items import Item, Weight, capital
from scarbook.compiler.describe.logic import is_notation
from scarbook.compiler.describe.phrases import Words, clean, glued
from scarbook.compiler.describe.scene import YOU, Scene
from scarbook.table.formulas import Call, Formula
from scarbook.table.root import SECTIONS
from scarbook.table.words import uncapitalised

_LINK = r"\[\[(\w+):([^|\[\]]+)\|([^\[\]]*)\]\]"
_MARKUP = r"[*_`\\&<]|\]\("
# With one of these, there is no telling who is meant, or which verbs must change.
_UNCLEAR = r"(?i)\b(your?|them|s?he|him\w*|his|her|always|sometimes)\b"
_LOSS = r"\b(los(es|t)|wastes|wasted|fails|fizzles)\b"
_PRONOUNS = {"they": "you", "their": "your", "themselves": "yourself", "themself": "yourself"}
_PRONOUN = r"\b(?:they|their|themsel(?:ves|f))\b"
_VERB = r"( (?:\w+ly |also |then )?)([a-z]+)(?![\w'’])"
_LATER_VERB = r"((?:,|\b(?:and|or|but|then|so)) (?:\w+ly )?)([a-z]+s)\b"
# A first word that is none of these may be a name, and keeps its capital.
_OPENINGS = grammar.VERBS + grammar.words_in(
    """the a an it its you your no nothing something someone everyone each every any all one this
    that there if when"""
)
_STOPS = (". ", "! ", "? ")
_BEFORE_A_SUBJECT = (*_STOPS, " if ", " when ", " until ", " that ")
_PREPOSITIONS = (" on ", " to ", " at ", " of ", " by ", " for ", " with ", " from ", " near ")


def unmarked(markdown: str, scene: Scene) -> Words:
    """An author's Markdown, as a plain phrase that keeps its links to entries."""
    text = clean(markdown)
    if re.search(_MARKUP, text):
        from scarbook.markdown import PARSER

        tokens = PARSER.parseInline(text)[0].children or []
        text = clean("".join(token.content for token in tokens))
    pieces: list[Words] = []
    end = 0
    for link in re.finditer(_LINK, text):
        section, id, words = link.groups()
        exists = section in SECTIONS and id in scene.table.section(section)
        pieces += [text[end : link.start()], scene.name(section, id, words) if exists else words]
        end = link.end()
    return glued(*pieces, text[end:])


def _pieces(template: Formula, scene: Scene) -> tuple[list[str], list[Words]]:
    """Each stretch of the author's words, and the words for the blank that follows each."""
    texts, formulas = [""], list[Formula]()
    for part in template.operands if isinstance(template, Call) else (template,):
        if isinstance(part, str):
            texts[-1] += part
        elif part is not None:
            texts.append("")
            formulas.append(part)
    ends_it = len(texts) > 1 and texts[-2].endswith(": ") and texts[-1] in (".", "")
    blanks = [_blank(it, ends_it and n == len(formulas), scene) for n, it in enumerate(formulas, 1)]
    return texts, [*blanks, ""]


def _as_told(scene: Scene) -> Scene:
    people = (scene.who, scene.other, scene.target)
    who, other, target = ("the character" if person == YOU else person for person in people)
    return scene._replace(who=who, other=other, target=target, role=None)


def filled(template: Formula, scene: Scene) -> Words:
    """As the game master reads it: of the character, not to them."""
    return capital(_woven(*_pieces(template, _as_told(scene))))


def _woven(texts: Sequence[str], blanks: Sequence[Words]) -> Words:
    parts: list[Words] = []
    for text, words in zip(texts, blanks, strict=True):
        parts += [text, capital(words) if text.endswith(_STOPS) else words]
    return glued(*parts)


def _blank(formula: Formula, stands_alone: bool, scene: Scene) -> Words:
    while isinstance(formula, Call) and formula.op == "else" and type(formula.operands[1]) is str:
        formula = formula.operands[0]
    words = amounts.amount(formula, scene)
    is_name = isinstance(formula, bool) or (isinstance(formula, Call) and formula.op == "name")
    if is_name or stands_alone or is_notation(formula):
        return words
    scene.doubt("it leaves a blank to fill in")
    return glued("[", words, "]")


def told(template: Formula, scene: Scene) -> Item:
    """To the player, if it can safely be turned round; otherwise of `the character`."""
    texts, blanks = _pieces(template, scene)
    if YOU in blanks and not _address(texts, blanks):
        texts, blanks = _pieces(template, _as_told(scene))
    if texts[0].lower().partition(" ")[0] in _OPENINGS:
        texts[0] = uncapitalised(texts[0])
    texts[-1] = texts[-1].removesuffix(".")
    weight = Weight.SENTENCES if any(re.search("[.!?:]", text) for text in texts) else Weight.SIMPLE
    if not texts[0] and blanks[0] == YOU and texts[1].startswith(" "):
        return Item(_woven([texts[1].lstrip(), *texts[2:]], blanks[1:]), weight, actor=YOU)
    is_statement = texts[0].partition(" ")[0] not in grammar.VERBS
    return Item(_woven(texts, blanks), weight, is_statement=is_statement)


def tells_of_a_loss(template: Formula) -> bool:
    parts = template.operands if isinstance(template, Call) else (template,)
    return any(isinstance(part, str) and re.search(_LOSS, part) for part in parts)


def asked(template: Formula, scene: Scene) -> Words:
    """A question, put to the player where it starts `Does {who}`."""
    texts, blanks = _pieces(template, scene)
    if texts[0] == "Does " and blanks[0] == YOU and YOU not in blanks[1:]:
        rest = [re.sub(_PRONOUN, lambda found: _PRONOUNS[found[0]], text) for text in texts[1:]]
        return _woven(["Do ", *rest], blanks)
    return filled(template, scene)


def _address(texts: list[str], blanks: list[Words]) -> bool:
    """Makes the author's words agree with each `you` in the blanks, and says whether it could."""
    if any(re.search(_UNCLEAR, text) for text in texts):
        return False
    for place, blank in enumerate(blanks):
        if blank != YOU:
            continue
        before, after = texts[place], texts[place + 1]
        if after.startswith(("'s", "’s")):
            blanks[place], texts[place + 1] = "your", after[2:]
        elif before.endswith(_BEFORE_A_SUBJECT) or not (place or before):
            if (deeds := _deeds(after)) is None:
                return False
            texts[place + 1] = deeds
        elif not (before.endswith(_PREPOSITIONS) or after[:1] in ".!?,"):
            return False
    return not any(re.search(_PRONOUN, text) for text in texts)


def _deeds(text: str) -> str | None:
    """` screams and drops their sword`, as ` scream and drop your sword`."""
    if not (first := re.match(_VERB, text)):
        return None
    verb = first[2] if first[2] in grammar.UNINFLECTED else grammar.second_person(first[2])
    rest, stop, later = text[first.end() :].partition(". ")
    others = [grammar.second_person(found[2]) for found in re.finditer(_LATER_VERB, rest)]
    if not verb or not all(other in (*grammar.VERBS, "are", "do") for other in others):
        return None
    rest = re.sub(_LATER_VERB, lambda found: f"{found[1]}{grammar.second_person(found[2])}", rest)
    return (
        first[1] + verb + re.sub(_PRONOUN, lambda found: _PRONOUNS[found[0]], rest + stop + later)
    )
