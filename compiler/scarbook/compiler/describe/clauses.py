"""Formulas that give yes or no, as clauses."""

import re
from collections.abc import Sequence

from scarbook.compiler.describe import amounts, comparisons, grammar, timing
from scarbook.compiler.describe.logic import all_of, any_of, is_notation, negation, terms, uses
from scarbook.compiler.describe.phrases import Clause, Words, bracketed, listing, say, separated
from scarbook.compiler.describe.scene import YOU, Scene, wording
from scarbook.table.formulas import Call, Formula, Read

_VERBS = ("is ", "has ", "can ")
_YES_AND_NO = {"is": ("are", "are not"), "has": ("have", "do not have"), "can": ("can", "cannot")}
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def clause(test: Formula, scene: Scene, true: bool = True) -> Words:
    """Says that the formula holds or, if not `true`, that it does not."""
    return stated(test, scene, true).words


def proviso(test: Formula, scene: Scene, word: str = "if") -> Words:
    """`if …`, `while …` or `unless …`; nothing if it always holds."""
    if test is True:
        return ""
    said = stated(test, scene)
    if said.denies and all(isinstance(it, Call) and it.op == "not" for it in terms(test)):
        word, test = "unless", any_of(map(negation, terms(test)))
        said = stated(test, scene)
    if periods := _periods(test, scene):
        return say("except" if word == "unless" else "", periods)
    return say(word, said.words)


def chance(test: Formula, scene: Scene) -> Words:
    """`roll 1d6. On a 1`, to go before what depends on it."""
    match test:
        case Call("==" | "<=" | ">=" as op, (dice, int(face))) if is_notation(dice):
            result = grammar.span(None if op == "<=" else face, None if op == ">=" else face)
            return say("roll", amounts.amount(dice, scene), ".", "On", grammar.a(result))
    return ""


def stated(test: Formula, scene: Scene, true: bool = True) -> Clause:
    if periods := _periods(test, scene):
        joint = "or" if true and len(terms(test, "or")) > 1 else ""
        return Clause(say("" if true else "not", periods), "it is", not true, joint=joint)
    if isinstance(test, Read):
        return _asked(test, scene, true)
    if not isinstance(test, Call):
        return Clause("this always holds" if bool(test) == true else "this never holds")
    match test.op, test.operands:
        case ("not", (inner,)) | ("==", (inner, False)) | ("!=", (inner, True)):
            return stated(inner, scene, not true)
        case ("else" | "!=", (inner, False)) | ("==", (inner, True)):
            return stated(inner, scene, true)
        case "and" | "or" as op, _:
            return _joined(terms(test, op), "and" if (op == "and") == true else "or", scene, true)
        case "else", operands:
            return stated(any_of(operands), scene, true)
        case "if", (first, then, otherwise):
            return _branched(first, then, otherwise, scene, true)
        case "of", (who, inner):
            return stated(inner, scene.turned_to(amounts.person(who, scene)), true)
        case sign, (left, right) if sign in _OPPOSITE:
            return comparisons.compared(sign if true else _OPPOSITE[sign], left, right, scene)
        case "in", (item, items):
            return comparisons.among(item, items, scene, true)
    # A function with no words of its own reads as `your level is odd`.
    subject = listing([amounts.amount(each, scene) for each in test.operands])
    return Clause(say("" if true else "not", grammar.spaced(test.op)), say(subject, "is"))


def _asked(read: Read, scene: Scene, true: bool) -> Clause:
    if read.op == "has":
        what, is_adjective = scene.having(read.name)
        if is_adjective:
            return Clause(say("" if true else "not", what), scene.says("are"), not true)
        return Clause(what, scene.says("have" if true else "do not have"), not true)
    if read == Read("let", "roll.success"):
        return Clause("succeeds" if true else "fails", "the roll")
    return _flag(read, scene, true)


def _branched(test: Formula, then: Formula, otherwise: Formula, scene: Scene, true: bool) -> Clause:
    if isinstance(otherwise, bool) and not isinstance(then, bool):
        test, then, otherwise = negation(test), otherwise, then
    if isinstance(then, bool):
        whole = any_of([test, otherwise]) if then else all_of([negation(test), otherwise])
        return stated(whole, scene, true)
    scene.doubt("its test has a test inside it")
    instead = say("or, if", clause(test, scene, False), ",", clause(otherwise, scene, true))
    return Clause(say(clause(then, scene, true), bracketed(instead)))


def _joined(tests: Sequence[Formula], word: str, scene: Scene, true: bool) -> Clause:
    parts: list[Clause] = []
    if true and word == "and" and (drop := comparisons.dropping(tests, scene)):
        parts = [Clause(scene.says("drop to 0", drop[0]))]
        tests = [] if drop[1] is True else terms(drop[1])
    for test in tests:
        # A fact that names nobody reads the same whoever it is asked of.
        if (part := stated(test, scene, true)) not in parts or uses(test, "dice"):
            parts.append(part)
    if len(parts) == 1:
        return parts[0]
    denies, subject = any(part.denies for part in parts), parts[0].subject
    if any(part.joint not in ("", word) for part in parts):
        if len(parts) > 2 or all(part.joint for part in parts):
            scene.doubt("its test mixes `and` with `or`")
        texts = [say("either" if p.joint == "or" != word else "", p.words) for p in parts]
        return Clause(separated(f", {word} ", texts), "", denies, joint=word)
    if subject and not denies and all(str(part.subject) == str(subject) for part in parts):
        return Clause(listing([part.rest for part in parts], word), subject, denies, joint=word)
    return Clause(listing([part.words for part in parts], word), "", denies, joint=word)


def _periods(test: Formula, scene: Scene) -> Words | None:
    """`during this or that`, if that is all that the formula asks."""
    whens = []
    for part in terms(test, "or"):
        if not isinstance(part, Read) or part.op != "during":
            return None
        whens.append(timing.during(scene.table.events[part.name]))
    return timing.alternatives(whens)


def _flag(read: Read, scene: Scene, true: bool) -> Clause:
    name = read.name
    words, subject, yes, no = grammar.spaced(name), scene.it.noun, "", ""
    if read.op in ("fact", "value"):
        entry = scene.table.facts[name] if read.op == "fact" else scene.table.values[name]
        is_bare = entry.name == words and not grammar.is_clause(words)
        words, subject, no = entry.name, YOU, wording(entry, "not")
        if read.op == "fact":  # its name completes “while …”
            yes, no = words, no or ("not " + words if is_bare else "")
    elif read.op == "event" and (event := scene.event_with(name)):
        yes, no = wording(event, f"event.{name}"), wording(event, f"not event.{name}")
        words = event.fields[name].name if name in event.fields else words
        subject, scene = f"the {grammar.lowered(event.name)}", scene._replace(who=scene.target)
    elif read.op == "var" and name in scene.it.vars:
        words = scene.it.vars[name].name
    own = yes or words
    if no and not true:
        text: Words = scene.retold(no)
    elif not own.startswith(_VERBS) and (yes or grammar.is_clause(own)):
        told = own if true else grammar.negated(own)
        text = say("" if told else "it is untrue that", scene.retold(told or own))
    else:
        text = _said_of(subject, own, scene, true)
    denies = grammar.denies(no) if no and not true else grammar.denies(own) == true
    if read.op in ("fact", "value"):
        text = scene.name(read.op + "s", name, text)
    return Clause(text, denies=denies)


def _said_of(subject: str, words: str, scene: Scene, true: bool) -> Words:
    """An author's `wet`, `is wet`, `has a fever` or `can swim`, with a subject."""
    verb, _, rest = words.partition(" ")
    if not words.startswith(_VERBS):
        is_done = subject == "it" and rest and grammar.is_participle(verb)
        verb, rest = ("has", "been " + words) if is_done else ("is", words)
    if rest.startswith("not "):
        rest, true = rest.removeprefix("not "), not true
    yes, no = _YES_AND_NO[verb]
    no = "have not" if verb == "has" and re.match(grammar.PERFECT, rest) else no
    if subject != YOU:
        return say(subject, grammar.third_person(yes if true else no), scene.retold(rest))
    return scene.says(f"{yes if true else no} {grammar.yours(rest)}")
