"""What people often write in place of a key or a formula, and what to tell them."""

import re
from collections.abc import Collection

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Fix
from scarbook.compiler.read.nodes import Node
from scarbook.table.names import closest, fold

# For a key, the other words that people use for it. The first key that is known there is meant.
_OTHER_WORDS = {
    "when": ("if", "only-if"),
    "while": ("when",),
    "event": ("on",),
    "do": ("then", "actions"),
    "else": ("otherwise",),
    "check": ("save", "roll"),
    "roll": ("check", "die", "dice"),
    "dice": ("die",),
    "die": ("dice",),
    "dc": ("difficulty",),
    "success": ("pass", "on-success"),
    "failure": ("fail", "on-fail", "on-failure"),
    "inflict": ("apply", "give", "gain", "condition", "add-condition"),
    "holds": ("include", "includes", "grants", "implies", "condition", "conditions"),
    "treats": ("cures", "removes"),
    "remove": ("cure", "removes"),
    "tell": ("say",),
    "effects": ("effect",),
    "affects": ("target",),
    "add": ("modifier", "bonus"),
    "at_most": ("max",),
    "at_least": ("min",),
    "penalties": ("penalty",),
    "immune": ("immunity", "immunities"),
    "stages": ("levels",),
    "duration": ("lasts",),
    "until": ("ends-on",),
    "name": ("title",),
    "description": ("desc", "text"),
    "text": ("result", "description", "effect"),
    "range": ("roll", "result"),
}


def meant_key(key: str, known: Collection[str]) -> str | None:
    """The known key that `key` is another word for, or a slip for."""
    meant = (each for each, words in _OTHER_WORDS.items() if each in known and fold(key) in words)
    return next(meant, None) or closest(key, known)


def key_cure(title: str, path: list[Node], node: Node) -> Fix | None:
    """For a key that its owner lacks, where it takes more than another key to say the same."""
    match title, fold(node.key.raw):
        case "an effect", "subtract" | "penalty" | "minus" if node.raw:
            size = node.raw.lstrip("-−")
            return fixes.rewrite_pair(node, f"add: -({size})" if " " in size else f"add: -{size}")
        case "an effect", "divide" if node.raw.isdigit():
            return fixes.rewrite_pair(node, f"multiply: 1/{node.raw}")
        case "a treatment", "do":
            help = "Put what it does under `success`, with `end`, and under `failure`."
            if "success" in path[-1] or "check" in path[-1]:
                return Fix(help)
            return fixes.rewrite(node.key, "success", "Put what it does under `success`.")
        case "a stage or variant", "duration":
            owner = path[-1]
            is_last = not any(owner in outer.many("stages")[:-1] for outer in path)
            trigger = f"{{after: {node.raw or '1 day'}, do: {'end' if is_last else 'worsen'}}}"
            aim = "end it" if is_last else "move on"
            help = f"To {aim} after a time, write `{trigger}` under `triggers`."
            if "triggers" in owner:
                return Fix(help)
            return fixes.rewrite_pair(node, f"triggers: {trigger}", help)
    return None


# What was written, what to write, and the help.
_FORMULA_CURES = (
    (r"half|halved?", "1/2", "Write `{}`."),
    (r"doubled?|twice|x ?2", "2", "Write `{}`."),
    (r"dc ?([0-9]+)", r"\1", "Write just the number: `{}`."),
    (r"([-+−]?[0-9]+) ?(?:ft|feet|m|points?)\.?", r"\1", "Write just the number: `{}`."),
    (
        r"([0-9d+\- ]*[0-9]) +[a-z]+(?: [a-z]+)?",
        r"\1",
        "Write just `{}` here, and the rest under a key of its own.",
    ),
    (r"(.+) is not (.+)", r"\1 != \2", "Write `{}`."),
    (r"(.+) is (.+)", r"\1 == \2", "Write `{}`."),
    (r"(-?[1-9][0-9]*),([0-9]{3})", r"\1\2", "Write `{}`."),
    (r"([0-9]*d[0-9]+) ?== ?([0-9]+) or ([0-9]+)", r"\1 in (\2, \3)", "Write `{}`."),
    (r"(-?[0-9]+), ?([0-9]+)", r"\1.\2", "For a decimal, write a point: `{}`."),
    (r"([\w.]+) ?== ?('[^']*'|[0-9]+) or ('[^']*'|[0-9]+)", r"\1 == \2 or \1 == \3", "Write `{}`."),
    (r"4df", "4d3 - 8", "Write Fate dice as `{}`."),
    (r"has ([\w-]+)", r"has('\1')", "Write `{}`."),
)


def formula_cure(node: Node, text: str | None = None) -> Fix | None:
    """For a node's formula, or for `text` within it."""
    text = (node.raw if text is None else text).strip()
    if fold(text) in ("advantage", "disadvantage"):
        help = f"That is a way of rolling: write `roll: {text}` in place of this key."
        is_added = node.key.raw == "add"
        return fixes.rewrite_pair(node, f"roll: {text}", help) if is_added else Fix(help)
    if node.key.raw in ("when", "if") and (chance := re.fullmatch(r"([0-9]+) ?%", text)):
        return fixes.rewrite(node, f"d100 <= {chance[1]}")
    for pattern, template, help in _FORMULA_CURES:
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            new = match.expand(template)
            return fixes.replace(node.find(text), text, new, help.format(new))
    return None


def punctuation_cure(node: Node) -> Fix | None:
    """For a key, or a key and its value, that YAML read as one piece of text."""
    if re.match(r"-[a-z_]+$", node.raw):
        return fixes.replace(node.place, "-", "- ", "A dash needs a space after it.")
    if re.match(r"[a-z_]+:\S", node.raw):
        return fixes.replace(node.place, ":", ": ", "A key needs a space after its colon.")
    return None
