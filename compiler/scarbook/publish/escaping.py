"""Keeps users' text as text in each language that the MkDocs project is written in."""

from __future__ import annotations

import html
import json
import re

from markupsafe import Markup

_LAYOUT = re.compile(r"(?<=>)\s*\n\s*(?=<)")
_BREAK = re.compile(r"[\n\r]\s*")
_MEANINGFUL = re.compile(r"[!#-&*+<>@\[-`{-~]")
_OTHER_PAGE = re.compile(r'<a href="[\w.-]+\.html#')
_RELATIVE_LINK = re.compile(r'<a href="(?!https?:|mailto:)[^"]*"[^>]*>(.*?)</a>', re.IGNORECASE)
_SEE_ALSO = re.compile(r' \(see <a href="[\w.-]+\.html#[^"]*">[^<]*</a>\)')
_FILE_LINK = re.compile(r'<a href="media/[^"]*"')
_RELATIVE_IMAGE = re.compile(r'<img src="(?!data:)')


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def heading(text: str) -> Markup:
    """For a Markdown heading. Entities mean nothing to any Markdown extension."""
    return Markup(_MEANINGFUL.sub(lambda match: f"&#{ord(match[0])};", _printable(text)))


def setting(text: str) -> Markup:
    """For a YAML string that the theme puts in a page without escaping it."""
    safe = re.sub(r'[<>"]|&(?! )', lambda match: html.escape(match[0]), _printable(text))
    return Markup(json.dumps(safe, ensure_ascii=False))


def one_line(fragment: str) -> Markup:
    """Markdown leaves a block of HTML alone, but for lines in it that look like a code fence."""
    return Markup(_BREAK.sub(" ", _LAYOUT.sub("", str(fragment).strip())))


def on_paper(fragment: str, linked: bool = False) -> Markup:
    """For a page under `print/`. Its links lead within it, if `linked`, and to no other file."""
    fragment = _RELATIVE_IMAGE.sub(r"\g<0>../", str(fragment))
    if linked:
        return Markup(_FILE_LINK.sub("<a", _OTHER_PAGE.sub('<a href="#', fragment)))
    return Markup(_RELATIVE_LINK.sub(r"\1", _SEE_ALSO.sub("", fragment)))
