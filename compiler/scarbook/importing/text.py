"""Other tools' Markdown as plain words, and plain words as text that a pack leaves alone."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

_PARSER = MarkdownIt("js-default", {"html": True}).disable(["code", "html_block", "lheading"])
_INVISIBLE = re.compile("[\0-\b\v-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ufdd0-\ufdef\ud800-\udfff]")
# Obsidian's links and block ids, the dice of Obsidian and Roll20, and Homebrewery's layout.
_WIKI_LINK = re.compile(r"(?<!\\)!?\[\[(?:[^\[\]|\n]*\|)?(?:[^\[\]#\n]*#\^?)?([^\[\]\n]*)\]\]")
_DICE_CODE = re.compile(r"`dice(?:-\w+)?: *([^`|\n]*)[^`\n]*`")
_LAYOUT = re.compile(r"(?m)(?:^| )\^[\w-]+ *$|^(?:\{\{[\w,:#%-]*|\}\}|\\page|\\column|:+) *$")
_LOCAL_LINK = re.compile(r"(?<!\\)!?\[([^\[\]\n]*)\]\((?!https?://)(?:[^()\n]|\([^()\n]*\))*\)")
_HTML_LINK = re.compile(r"""(?i)<a href=["']([^"' ()]*)["'][^<>]*>([^<>\[\]]*)</a>""")
_BREAK_TAG = re.compile(r"(?i)</?(?:br|p|div|li|ul|ol|h[1-6]|hr)\b[^<>]*>")
_STYLE_TAG = re.compile(
    r"(?i)</?(?:b|i|u|s|a|em|strong|span|small|su[bp]|center|font|img)\b[^<>]*>"
)
_MARKUP = re.compile(r"[*_`~<&\\\[\n]|^(?:[-+#>]|[0-9]+[.)] )")
_SIGN = re.compile(r"[\\*_`~<&\[\]]")
_BLOCK_START = re.compile(r"^(?:[0-9]+(?=[.)] )|(?=[-+] |#+ |>))")
_SENTENCE_END = re.compile(
    r"""(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<![0-9]\ ft\.(?=\ [(0-9]))\ (?=[^a-z])
    | (?<=[.!?]["”)])\ (?=[^a-z])""",
    re.VERBOSE,
)
_WEB_LINK = re.compile(r"\[([^\[\]]*)\]\((https?://[^ ]*)\)")


def tidy(markdown: str) -> str:
    """Without the links and marks that only mean something where it came from."""
    text = _LAYOUT.sub("", _DICE_CODE.sub(r"\1", markdown.replace("\xa0", " ")))
    text = _HTML_LINK.sub(r"[\2](\1)", text)
    return _LOCAL_LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", text))


@lru_cache(maxsize=4096)
def paragraphs(markdown: str) -> tuple[str, ...]:
    """The words of each paragraph and item. A link to the web stays, as `[words](address)`."""
    text = tidy(markdown).strip()
    if "\n" in text:
        blocks = [_words(t.children or (), t.content) for t in _PARSER.parse(text) if t.content]
        text = "\n".join(blocks)
    elif _MARKUP.search(text):
        text = _words(_PARSER.parseInline(text)[0].children or (), text)
    lines = unicodedata.normalize("NFC", text).split("\n")
    return tuple(filter(None, (" ".join(_visible(line).split()) for line in lines)))


def _visible(text: str) -> str:
    return _INVISIBLE.sub("", re.sub("[\u2028\u2029]", " ", text))


def _words(tokens: Iterable[Token], code: str) -> str:
    pieces, address = [], ""
    for token in tokens:
        if token.type == "link_open":
            address = str(token.attrs["href"])
            pieces.append("[")
        elif token.type == "link_close":
            pieces.append(f"]({address})")
        elif token.type in ("s_open", "s_close"):  # a rule that was struck out must not run
            pieces.append("(struck out: " if token.type == "s_open" else ")")
        elif token.type == "image":
            pieces.append(f"[{token.content or 'picture'}]({token.attrs['src']})")
        elif token.type == "html_inline":
            pieces.append(_STYLE_TAG.sub("", _BREAK_TAG.sub("\n", token.content)))
        else:
            pieces.append(" " if token.type.endswith("break") else token.content)
    return "".join(pieces) if pieces else code


def plain(markdown: str) -> str:
    """On one line, with no links."""
    return without_links(" ".join(paragraphs(markdown)))


def without_links(words: str) -> str:
    return _WEB_LINK.sub(r"\1", words)


def sentences(paragraph: str) -> list[str]:
    return _SENTENCE_END.split(paragraph)


def as_prose(words: str) -> str:
    """A paragraph for a pack. Signs are escaped only if they would do something."""
    pieces = _WEB_LINK.split(words)
    for index in range(0, len(pieces), 3):
        if paragraphs(pieces[index]) != tuple(filter(None, [pieces[index].strip()])):
            pieces[index] = _SIGN.sub(r"\\\g<0>", pieces[index])
        if index:
            pieces[index - 2 : index] = f"[{pieces[index - 2]}]", f"({pieces[index - 1]})"
    return _inert(_BLOCK_START.sub(r"\g<0>\\", "".join(pieces)))


def as_page(markdown: str) -> str:
    """Markdown for a pack, with its headings, lists and emphasis."""
    text = _STYLE_TAG.sub("", _BREAK_TAG.sub(" ", tidy(markdown)))
    text = "\n".join(_visible(line).rstrip() for line in text.split("\n"))
    return _inert(re.sub(r"\n{3,}", "\n\n", text).strip("\n"))


def _inert(markdown: str) -> str:
    """A pack would take these for a link to an entry, or for an option to fill in."""
    return re.sub(r"(?i)(?<!\\)(?:\[\[|\{(?=[^{}]*\boptions?\.))", r"\\\g<0>", markdown)
