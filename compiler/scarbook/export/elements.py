"""What an article is made of: an author's Markdown and the table's own lines, as one kind of tree.

The passages are parsed one by one, so that an author's unclosed block cannot run into the next.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from markdown_it.token import Token

from scarbook.markdown import BAR, WEB_ADDRESS, parse
from scarbook.table.entries import Line, Mention
from scarbook.table.queries import Branch, nested

JsonObject = dict[str, object]
Span = str | Mention
_ONLY_WORDS = re.compile(r"[A-Z][A-Za-z0-9 ,.;:'’-]*\.")  # which need no parser


class Element(NamedTuple):
    """With markdown-it's types and tags. Words are in `spans`, and code is in `text`."""

    type: str
    tag: str = ""
    spans: Sequence[Span] = ()
    children: Sequence[Element] = ()
    text: str = ""
    attrs: Mapping[str, object] = {}

    @property
    def address(self) -> str:
        return str(self.attrs.get("href") or self.attrs.get("src") or "")

    @property
    def words(self) -> str:
        if self.children:
            return "".join([child.words for child in self.children])
        return self.text + "".join([it if isinstance(it, str) else it.text for it in self.spans])

    def walk(self) -> Iterator[Element]:
        yield self
        for child in self.children:
            yield from child.walk()


Passage = str | tuple[Line, ...] | Element


def heading(words: str) -> Element:
    return Element("heading", "h2", [words.replace("\n", " ").strip()])


def key_of(mention: Mention) -> str:
    return f"{mention.section}.{mention.id}"


def blocks(passages: Iterable[Passage]) -> list[Element]:
    found: list[Element] = []
    for passage in filter(None, passages):
        if isinstance(passage, Element):
            found.append(passage)
        elif not isinstance(passage, str):
            found.append(_list(nested(passage)) if passage[1:] else _paragraph(passage[0], "p"))
        elif _ONLY_WORDS.fullmatch(passage):
            found.append(Element("paragraph", "p", [passage]))
        else:
            found += _elements(iter(parse(passage)))
    return found


def _elements(tokens: Iterator[Token]) -> list[Element]:
    """Up to the token that closes their parent. A pack's own files do not travel."""
    found: list[Element] = []
    for token in tokens:
        if token.nesting < 0:
            break
        type, text = token.type.removesuffix("_open"), token.content.replace(BAR, "|")
        if type in ("text", "mention"):
            section, _, id = token.info.partition(".")
            span = text if type == "text" else Mention(section=section, id=id, text=text)
            found.append(Element("text", spans=[span]))
            continue
        children = _elements(tokens if token.nesting else iter(token.children or ()))
        element = Element(type, "" if token.hidden else token.tag, (), children, text, token.attrs)
        is_local = type in ("link", "image") and not WEB_ADDRESS.match(element.address)
        found += children if is_local or type in ("inline", "thead", "tbody") else [element]
    return found


def _list(branches: list[Branch]) -> Element:
    items = []
    for line, inner in branches:
        inside = [_paragraph(line, ""), _list(inner)] if inner else [_paragraph(line, "")]
        items.append(Element("list_item", "li", (), inside))
    return Element("bullet_list", "ul", (), items)


def _paragraph(line: Line, tag: str) -> Element:
    spans = [span.replace("\n", " ") if isinstance(span, str) else span for span in line.spans]
    return Element("paragraph", tag, spans)
