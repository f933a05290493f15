"""Text that people read: Markdown with `[[links]]` and `{option.x}`; prompts with `{formulas}`."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import groupby

from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower import literals
from scarbook.compiler.lower.formulas import infer
from scarbook.compiler.lower.kinds import POOL
from scarbook.compiler.lower.scope import Scope
from scarbook.compiler.read import limits
from scarbook.compiler.read.nodes import Node
from scarbook.table.formulas import Formula, call, number_in
from scarbook.table.root import SECTIONS
from scarbook.table.terms import ENTRY_TYPES

# Escapes and spans of code are matched too, so that whatever is inside them is left as it is.
_LITERAL = r"""\\(?P<escaped>\[\[?|[\\`{])
    | (?P<ticks>`++)(?:[^\n]|\n(?!\s*\n)){1,400}?(?<!`)(?P=ticks)(?!`)"""
_LINK = re.compile(
    _LITERAL
    + r"""| \[\[(?P<name>[^\[\]|\n]+)(?:\|(?P<words>[^\[\]\n]+))?\]\]
    | \[\[[\w\ -]+\](?![\](\[])""",
    re.VERBOSE,
)
_BRACES = re.compile(_LITERAL + r"| \{\{ | \{(?P<formula>[^{}]*)\}", re.VERBOSE)
_OPTION = re.compile(r"(?i)\boptions?\.\w")
_MAY_HAVE_CODE = re.compile(r" {4}|\t|```|~~~")
_LEAVES_TEXT_TRUE = {
    "name", "aliases", "description", "ruling", "intended", "wording", "says", "fields", "derived",
}  # fmt: skip
_FILL = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|\{")
_NAMED = {"character": None, **ENTRY_TYPES}


def markdown(node: Node | None, scope: Scope) -> str:
    """The text with its options filled in, and each link as `[[section:id|words]]`."""
    if node is None:
        return ""
    text = node.raw.replace("\r\n", "\n").strip()
    if "{" in text:
        text = _outside_code(_BRACES, partial(_filled, node, scope), text).strip()
    return linked(node, scope, text) if "[[" in text else text


def _filled(node: Node, scope: Scope, match: re.Match[str]) -> str:
    if not _OPTION.search(match["formula"] or ""):  # other braces are the author's own
        return match[0]
    return _setting(" ".join(match["formula"].split()), node, scope)


def own_words(node: Node, scope: Scope) -> Node | None:
    """A rule's `text`, unless a later pack has changed the rule and left the words behind."""
    if (text := node.get("text")) is None:
        return None
    library = scope.library
    later = library.packs[library.packs.index(library.author(text)) + 1 :]
    changed = (key for key, child in node.pairs().items() if library.author(child) in later)
    return text if set(changed) <= _LEAVES_TEXT_TRUE else None


def _setting(formula: str, node: Node, scope: Scope) -> str:
    """What a formula of options comes to, as a rulebook would print it."""
    entry = scope.entry
    # Under another name, since an entry that only speaks of an option is not governed by it.
    speaker = scope._replace(entry=Declaration("prose", entry.id, entry.pack, entry.node))
    lowered = infer(node, literals.fixed(speaker), formula).formula
    if isinstance(lowered, bool):
        return "on" if lowered else "off"
    if isinstance(lowered, str):
        return lowered
    number = Fraction(number_in(lowered) or 0)
    if 0 < abs(number) < 1 and 100 % number.denominator == 0:
        return f"{number * 100}%".replace("-", "−")
    is_decimal = number.denominator > 1 and 1000 % number.denominator == 0
    return str(float(number) if is_decimal else number).replace("-", "−")


def linked(node: Node, scope: Scope, text: str, plain: bool = False) -> str:
    """The node's text with each link as `[[section:id|words]]`, or, if `plain`, as its words."""
    text = text.replace("\r\n", "\n").strip()

    def link(match: re.Match[str]) -> str:
        if plain and (match["escaped"] or "").startswith("["):
            return match["escaped"]
        if match["name"] is None:
            if match[0].startswith("[["):
                message = "This link is not closed."
                scope.error("unclosed", node.find(match[0]), message, "End it with `]]`.")
            return match[0]
        name = match["name"].strip().removesuffix("\\")
        entry, exists = _target(name, node, scope)
        words = match["words"] or (entry.name if entry else name)
        if plain or entry is None or not exists:
            return words
        return f"[[{entry.section}:{entry.id}|{words.replace('[', '').replace(']', '')}]]"

    return _outside_code(_LINK, link, text) if "[[" in text else text


def _outside_code(
    pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str], text: str
) -> str:
    """The text with each match replaced, but for those in blocks of code."""
    if not _MAY_HAVE_CODE.search(text):
        return pattern.sub(replace, text)
    from markdown_it import MarkdownIt

    tokens = MarkdownIt("js-default").disable("inline").parse(text)
    blocks = (token.map for token in tokens if token.type in ("code_block", "fence"))
    code = {number for block in blocks if block for number in range(*block)}
    runs = groupby(enumerate(text.split("\n")), lambda line: line[0] in code)
    pieces = ((is_code, "\n".join(line for _, line in run)) for is_code, run in runs)
    return "\n".join(piece if is_code else pattern.sub(replace, piece) for is_code, piece in pieces)


def _target(name: str, node: Node, scope: Scope) -> tuple[Declaration | None, bool]:
    """The entry that a link names, and whether it is still there."""
    section, _, rest = name.partition(":")
    sections, name = ([section], rest.strip()) if section in SECTIONS else (list(SECTIONS), name)
    library = scope.library
    if dropped := library.was_dropped(sections, name):
        return dropped[0], False
    found = next(filter(None, (library.find((section,), name) for section in sections)), None)
    return found or library.entry(sections, node, name), True


def template(node: Node, scope: Scope) -> Formula:
    """A formula that gives the text with everything in braces filled in."""
    text = " ".join(linked(node, scope, node.raw, plain=True).split())
    if len(text) > limits.PROMPT_LENGTH:
        message = f"This can be at most {limits.PROMPT_LENGTH:,} characters long."
        scope.error("too-big", node, message, "Move the rest to a `description`.")
        return ""
    parts: list[Formula] = []
    end = 0
    for match in _FILL.finditer(text):
        parts.append(text[end : match.start()])
        end = match.end()
        if match[0] == "{":
            help = "End the formula with `}`. For a brace itself, write `{{`."
            scope.error("unclosed", node.find("{"), "This `{` is not closed.", help)
        if match[1] is None:
            parts.append(match[0][0])
            continue
        lowered, kind, _ = infer(node, scope, match[1])
        if kind.name in _NAMED and not kind.many:
            lowered = call("name", _NAMED[kind.name], lowered)
        parts.append(call("sum", lowered) if kind == POOL else lowered)
    parts = [part for part in (*parts, text[end:]) if part != ""]
    return call("join", *parts) if end else text
