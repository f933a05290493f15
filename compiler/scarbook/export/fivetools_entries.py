"""Markdown as 5etools entries, in which a pack's text stays text."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from scarbook.export.elements import Element, JsonObject, Passage, Span, blocks, key_of

Content = str | JsonObject
# 5etools reads `{@` and `{=` as tags, passes HTML through, and has no escapes. An invisible word
# joiner breaks each opening, also at the end of a passage of text, where the next might finish it.
_OPENING = re.compile(r"\{(?=[@=]|\Z)|<(?=[A-Za-z/!?]|\Z)|&(?=#|\w+;|\Z)")
# Inside one of our own tags these would end it or split it, so they become their wide forms.
_WIDE = str.maketrans("{|}", "｛｜｝")
_STYLES = {"strong": "b", "em": "i", "s": "s"}


@lru_cache(maxsize=4096)  # conditions have many of their words in common
def inert(text: str, in_tag: bool = False) -> str:
    text = text.translate(_WIDE) if in_tag else text
    return _OPENING.sub(lambda opening: opening[0] + "\u2060", text)


def section(name: str, entries: list[Content], type: str = "entries") -> list[Content]:
    """Nothing, if there is nothing to put in it."""
    return [{"type": type, "name": name, "entries": entries}] if entries else []


class Converter:
    def __init__(self, links: Mapping[str, str]) -> None:
        """`links` has, by key, the start of the tag that leads to each exported entry."""
        self.links = links

    def entries(self, passages: Iterable[Passage]) -> list[Content]:
        return self._blocks(blocks(passages))

    def _blocks(self, nodes: Iterable[Element]) -> list[Content]:
        """What follows a heading goes inside it."""
        opened: list[tuple[str, list[Content]]] = [("", [])]
        for node in nodes:
            if node.type != "heading":
                opened[-1][1].extend(self._block(node))
                continue
            while opened[-1][0] >= node.tag:
                opened.pop()
            inside: list[Content] = []
            opened[-1][1].append({"type": "entries", "name": self._inline(node), "entries": inside})
            opened.append((node.tag, inside))
        return opened[0][1]

    def _block(self, node: Element) -> list[Content]:
        match node.type:
            case "paragraph":
                return [self._inline(node)]
            case "bullet_list" | "ordered_list":
                style = {"style": "list-decimal"} if node.type == "ordered_list" else {}
                items = [one_entry(self._blocks(item.children)) for item in node.children]
                return [{"type": "list", **style, **node.attrs, "items": items}]
            case "blockquote":
                return [{"type": "inset", "entries": self._blocks(node.children)}]
            case "table":
                labels, *rows = (list(map(self._inline, row.children)) for row in node.children)
                return [{"type": "table", "colLabels": labels, "rows": rows}]
            case "hr":
                return [{"type": "hr"}]
        return [f"{{@code {inert(line, True)}}}" for line in node.text.splitlines() if line]

    def _inline(self, node: Element, in_tag: bool = False) -> str:
        match node.type:
            case _ if node.spans:
                return "".join([self._span(span, in_tag) for span in node.spans])
            case "code_inline":
                return f"{{@code {inert(node.text, True)}}}"
            case "softbreak" | "hardbreak":
                return " "
        style = _STYLES.get(node.type)
        in_tag = in_tag or bool(style or node.address)
        inside = "".join([self._inline(child, in_tag) for child in node.children])
        if node.address:  # which the parser has percent-encoded
            return f"{{@link {inside or node.address}|{node.address}}}"
        return f"{{@{style} {inside}}}" if style else inside

    def _span(self, span: Span, in_tag: bool) -> str:
        if isinstance(span, str):
            return inert(span, in_tag)
        link = self.links.get(key_of(span))
        return f"{{@{link}|{inert(span.text, True)}}}" if link else inert(span.text, in_tag)


def one_entry(entries: list[Content]) -> Content:
    if len(entries) > 1:
        return {"type": "entries", "entries": entries}
    return entries[0] if entries else ""
