"""Turns YAML's complaints into plain words, and mends the line so that reading can go on."""

import json
import re

from ruamel.yaml.error import MarkedYAMLError, StreamMark

from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Place, Problems, Source
from scarbook.compiler.read.nodes import Node

_VALUE = r"""(\s*(?:-\s+)*(?:[^\s:#'"\[{][^:#]*:\s+)?)(\S.*)"""
_SPECIAL_START = ("[[", "*", "@", "`", "%", "!", "&", ",", "|", ">")
TEXT_KEYS = frozenset(
    ("name", "description", "ruling", "text", "tell", "refuse", "choose", "notes", "note", "says")
)
_LONG_FORM = "or write `>-` after the key and put the text on the next line, indented"


def explain(error: MarkedYAMLError, source: Source, lines: list[str], problems: Problems) -> bool:
    """Reports a syntax error. Returns whether `lines` were mended, and are worth another try."""
    mark, context = error.problem_mark, error.context_mark
    problem, inside = error.problem or "", error.context or ""
    if context and ("quoted" in inside or "simple key" in inside) and "escape" not in problem:
        mark = context
    if "flow" in inside and context and context.line != mark.line:
        mark = context
    number = min(mark.line, len(lines) - 1)
    line = lines[number]
    place = Place(source, number + 1, mark.column + 1)
    indent = len(line) - len(line.lstrip())

    if "tab" in problem or line[mark.column :].startswith("\t") or "\t" in line[:indent]:
        tabbed = next((n for n in range(number, len(lines)) if "\t" in lines[n]), number)
        place = Place(source, tabbed + 1, lines[tabbed].find("\t") + 1 or 1)
        help = "Indent with spaces, two for each level, here and wherever else the file has tabs."
        problems.add("yaml-tab", place, "This line has a tab where spaces belong.", help)
        return False

    match = re.fullmatch(_VALUE, line)
    before, value = (match[1], match[2].rstrip()) if match else ("", "")
    quoted = json.dumps(value, ensure_ascii=False)
    help = f"Put the text in quotes: {quoted if len(quoted) < 70 else '“…”'}, {_LONG_FORM}."
    whole = Place(source, number + 1, len(before) + 1, len(value))
    cure = fixes.replace(whole, value, quoted, help)
    mendable = before.strip() and mark.column >= len(before)
    is_bracketed = re.match(r"\{[^:}]*\}|\[[^\]]*\]\S", value)
    if mendable and (value.startswith(_SPECIAL_START) or is_bracketed):
        sign = "[[" if value.startswith("[[") else value[0]
        message = f"Text cannot start with `{sign}` unless it is in quotes."
        problems.add("yaml-bracket", whole._replace(width=len(sign)), message, cure)
    elif mendable and "mapping values" in problem and ":" in before and value[0] not in "'\"":
        problems.add("yaml-colon", place, "This colon makes the text look like another key.", cure)
    else:
        above = lines[number - 1] if number else ""
        if "mapping values" in problem and re.fullmatch(r"\s*(//.*|[\w-]+\s*)", above):
            place = Place(source, number, len(above) - len(above.lstrip()) + 1, len(above.strip()))
            inside = "simple key"
            problem = ""
        _explain_layout(problem, inside, place, source.line(place.line), problems)
        return False
    lines[number] = before + quoted
    return True


def _explain_layout(problem: str, inside: str, place: Place, line: str, problems: Problems) -> None:
    code, sign = "yaml-layout", line[place.column - 1 : place.column]
    if line.lstrip().startswith("```"):
        message, help = "This line is left over from a web page or chat.", "Delete it."
    elif line.lstrip().startswith("//"):
        message, help = "`//` does not start a comment here.", "Start a comment with `#`."
    elif "sequence entries" in problem:
        message = "A dash and a space start an item of a list, which cannot begin on a key's line."
        help = "For a negative number, leave out the space: `-2`. Start a list on the next line."
    elif "mapping values" in problem:
        code, message = "yaml-colon", "This colon makes a key where there cannot be one."
        help = (
            "If this line is a key, line it up with the keys beside it, and see that the line "
            f"above has its colon and a space. If it is text, put it in quotes, {_LONG_FORM}."
        )
    elif "escape" in problem or "hexdecimal" in problem:
        message = "A backslash inside double quotes starts a code."
        help = "Write it twice, or use single quotes."
    elif "quoted" in inside:
        message, help = "This quotation mark is never closed.", "Add one at the end of the text."
    elif "simple key" in inside:
        message = "This line is neither a key nor an item of a list."
        help = (
            "A key needs a colon and a space after it; an item needs a dash and a space before it."
        )
    elif "flow" in inside and sign in ("{", "["):
        message = f"This `{sign}` is not closed where it should be."
        help = (
            f"Close it with `{'}' if sign == '{' else ']'}`, and put any text inside it in quotes."
        )
    elif "flow" in inside or "plain scalar" in inside:
        code = "yaml-colon" if sign == ":" or "':'" in problem else code
        message = "Inside `{…}` or `[…]`, this needs quotes, a comma, or a space after its colon."
        help = "Quote text that holds any of `: , [ ] { }`, or give each key its own line."
    elif line[: place.column - 1].strip(" -"):
        message = "There is more on this line after the value has ended."
        help = f"Put the whole text in quotes of a kind that it does not have inside, {_LONG_FORM}."
    else:
        message = "This line does not line up with those above it."
        help = "Give the keys of one entry, or the items of one list, the same indentation."
    problems.add(code, place, message, help)


def warn_if_cut(node: Node, key: str, end: StreamMark, problems: Problems) -> None:
    """Warns where ` #` after unquoted text looks more like part of it than like a comment."""
    rest = node.source.line(end.line + 1)[end.column :]
    unfinished = key != "name" and node.raw and not node.raw.endswith((".", "!", "?"))
    if re.match(r" #[^\s#]", rest) or (unfinished and rest.startswith(" #")):
        place = Place(node.source, end.line + 1, end.column + 2, len(rest) - 1)
        message = "The text stops here, because ` #` starts a comment."
        help = "Put the whole text in quotes. If it is a comment, move it to a line of its own."
        problems.add("yaml-comment", place, message, help)
