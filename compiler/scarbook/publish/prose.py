"""An author's Markdown as HTML that is safe whoever wrote it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from scarbook.publish.assets import HANDOUTS, IMAGES, Assets, Refused, path_of
from scarbook.publish.links import anchor

# A link's `|` would split a table's cell, so this private character stands in for it.
BAR = "\ue000"
_WRITTEN = re.compile(r"\[\[[a-z]+:[\w.-]+\|[^\[\]\n]*\]\]")
_MENTION = re.compile(rf"\[\[([a-z]+):([\w.-]+){BAR}([^\[\]\n]*)\]\]")
_WEB = re.compile("https?://|mailto:", re.IGNORECASE)


class Passage(NamedTuple):
    """A stretch of a page under one heading. The first may have none, and then has level 0."""

    level: int
    title: str
    tokens: list[Token]


def _mention(state: StateInline, silent: bool) -> bool:
    match = _MENTION.match(state.src, state.pos, state.posMax)
    if match and not silent:
        token = state.push("mention", "", 0)
        token.content, token.info = match[3], anchor(match[1], match[2])
    if match:
        state.pos = match.end()
    return match is not None


_MARKDOWN = MarkdownIt("js-default", {"html": False})
_MARKDOWN.inline.ruler.before("link", "mention", _mention)


def parse(text: str) -> list[Token]:
    return _MARKDOWN.parse(_WRITTEN.sub(lambda link: link[0].replace("|", BAR), text))


def passages(text: str) -> list[Passage]:
    found = [Passage(0, "", [])]
    tokens = iter(parse(text))
    for token in tokens:
        if token.type == "heading_open" and token.level == 0:
            words, _closing = next(tokens), next(tokens)
            found.append(Passage(int(token.tag[1]), _words(words), []))
        else:
            found[-1].tokens.append(token)
    return found


def _words(token: Token) -> str:
    parts = (" " if "break" in part.type else part.content for part in token.children or ())
    return "".join(parts).replace(BAR, "|")


class Prose:
    def __init__(self, places: Mapping[str, str], assets: Assets) -> None:
        self.places, self.assets = places, assets

    def link(self, place: str, words: str) -> Markup:
        """The words, as a link if the site has that place."""
        if place not in self.places:
            return escape(words)
        return Markup(f'<a href="{self.places[place]}#{escape(place)}">{escape(words)}</a>')

    def html(self, text: str | Sequence[Token], owner: Mapping[str, Any]) -> Markup:
        """`owner` is the entry or pack that the text is from. The result is all on one line."""
        tokens = parse(text) if isinstance(text, str) else text
        for token in tokens:
            if token.type.startswith("heading"):
                token.tag, token.attrs = "p", {"class": "subhead"} if token.nesting > 0 else {}
            elif token.type == "table_open":
                _replace(token, Markup('<div class="scrolls"><table class="ruled">'))
            elif token.type == "table_close":
                _replace(token, Markup("</table></div>"))
            elif token.children:
                self._resolve(token.children, owner)
        html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
        return Markup(html.rstrip().replace(">\n<", "><").replace("\n", "&#10;").replace(BAR, "|"))

    def _resolve(self, tokens: list[Token], owner: Mapping[str, Any]) -> None:
        opened: Token | None = None
        for token in tokens:
            if token.type == "softbreak":
                token.type, token.content = "text", " "
            elif token.type == "mention":
                _replace(token, self.link("" if opened else token.info, token.content))
            elif token.type == "image":
                image = self._image(str(token.attrs["src"]), _words(token), owner)
                is_nested_link = opened and str(image).startswith("<a")
                _replace(token, escape(image.striptags()) if is_nested_link else image)
            elif token.type == "link_open":
                opened, address = token, str(token.attrs["href"])
                if not (address.startswith("#") or _WEB.match(address)):
                    token.attrs["href"] = self._file(address, HANDOUTS, owner)
                    token.hidden = not token.attrs["href"]
            elif token.type == "link_close" and opened:
                token.hidden, opened = opened.hidden, None

    def _image(self, address: str, words: str, owner: Mapping[str, Any]) -> Markup:
        if _WEB.match(address):
            advice = "so it is a link, not a picture. Copy it into the pack to show it."
            self.assets.warn(owner["name"], f"`{address}` is on another site, {advice}")
            return Markup('<a href="{}">{}</a>').format(address, words or address)
        # markdown-it lets `data:` through only for the common kinds of picture.
        source = address if address.startswith("data:") else self._file(address, IMAGES, owner)
        return Markup('<img src="{}" alt="{}">').format(source, words) if source else escape(words)

    def _file(self, address: str, kinds: tuple[str, ...], owner: Mapping[str, Any]) -> str:
        name = str(PurePosixPath(owner.get("folder", ""), path_of(address)))
        # A later pack's `changes` may have brought the text, and the file with it.
        packs, reasons = list(self.assets.folders), []
        for pack in packs[packs.index(owner.get("pack", owner["id"])) :]:
            try:
                return self.assets.publish(pack, name, kinds)
            except Refused as reason:
                reasons.append(str(reason))
        self.assets.warn(owner["name"], f"{reasons[0]} It is left out.")
        return ""


def _replace(token: Token, html: Markup) -> None:
    token.type, token.content = "html_inline", str(html)
