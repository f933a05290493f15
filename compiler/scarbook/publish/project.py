"""Renders the templates in `site/` into a plain MkDocs project."""

from __future__ import annotations

import json
from functools import cache, partial
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from scarbook import resources
from scarbook.compiler import Compiled
from scarbook.describe import formula_text
from scarbook.odds.charts import row_odds
from scarbook.publish import escaping, mechanics, pages
from scarbook.publish.assets import Assets
from scarbook.publish.backmatter import backmatter
from scarbook.publish.charts import Charts, percent
from scarbook.publish.links import anchor
from scarbook.publish.look import look
from scarbook.publish.outline import Item, Outline, capitalised
from scarbook.publish.prose import Prose
from scarbook.publish.sheet import sheet
from scarbook.publish.stories import number
from scarbook.validate.schemas import bundle

PIECES = ("booklet", "screen", "cards", "sheet")


class Project:
    def __init__(self, compiled: Compiled, with_pdfs: bool) -> None:
        self.compiled, table = compiled, compiled.table
        self.assets = Assets(compiled.folders)
        outline = Outline(table)
        for id in (id for id, scenes in outline.stories.items() if scenes is None):
            message = (
                "This example does not go as it expects (see `scarbook test`). It is left out."
            )
            self.assets.warn(table["examples"][id]["name"], message)
        parts = [*outline.parts, *backmatter(outline)]
        self.pages = list(pages.paginate(parts))
        self.places = {
            item.anchor: f"{page.stem}.html"
            for page in self.pages
            for item in page.items
            if item.anchor and item.view not in ("passage", "heading", "remark")
        }
        self.prose = Prose(self.places, self.assets)
        self.look = look(table, self.assets)
        self.jinja = Environment(
            loader=FileSystemLoader(resources.folder("site") / "templates"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.charts = Charts(table, self.jinja.get_template("chart.svg.j2"))
        self._bodies: dict[int, Markup] = {}
        self.jinja.filters |= {
            "heading": escaping.heading,
            "setting": escaping.setting,
            "one_line": escaping.one_line,
            "on_paper": escaping.on_paper,
            "prose": self.prose.html,
            "spans": self._spans,
            "body": self._body,
            "block": mechanics.block,
            "nested": mechanics.nested,
            "labelled": mechanics.labelled,
            "capitalised": capitalised,
            "number": number,
            "percent": percent,
        }
        self.jinja.globals |= {
            "book": dict(table),
            "outline": outline,
            "parts": parts,
            "groups": pages.grouped(parts),
            "links_in_a_group": pages.LINKS_IN_A_GROUP,
            "look": self.look,
            "charts": self.charts,
            "sheet": sheet(outline),
            "notices": list(dict.fromkeys(p["notice"] for p in table["packs"] if p["notice"])),
            "with_pdfs": with_pdfs,
            "anchor": anchor,
            "link": cache(self.prose.link),
            "formula_text": partial(formula_text, table),
            "row_odds": partial(row_odds, table),
        }

    def files(self) -> dict[str, bytes]:
        """By their paths in the project."""
        docs = {f"{page.stem}.md": self._render("page.md", page=page) for page in self.pages}
        docs["index.md"] = self._render("home.md")
        docs["print/index.md"] = self._render("print/index.md")
        docs |= {f"print/{piece}.html": self._render(f"print/{piece}.html") for piece in PIECES}
        docs["assets/colors.css"] = self._render("colors.css")
        docs["assets/pack.css"] = self.look.css.encode()
        docs["assets/places.js"] = f"followLink({json.dumps(self.places)});\n".encode()
        docs["rules.json"] = self.compiled.json()
        docs["rules.schema.json"] = json.dumps(bundle("rules"), indent=1).encode()
        for path in (resources.folder("site") / "assets").iterdir():
            docs[f"assets/{path.name}"] = path.read_bytes()
        docs |= self.charts.files | self.assets.files
        return {"mkdocs.yml": self._render("mkdocs.yml")} | {f"docs/{n}": docs[n] for n in docs}

    def _render(self, name: str, **context: Any) -> bytes:
        return (self.jinja.get_template(f"{name}.j2").render(context) + "\n").encode()

    def _body(self, item: Item) -> Markup:
        """What comes under an item's heading, made once for both the site and the booklet."""
        if id(item) not in self._bodies:
            view = getattr(self.jinja.get_template("views.html.j2").module, item.view)
            self._bodies[id(item)] = escaping.one_line(view(item.data))
        return self._bodies[id(item)]

    def _spans(self, spans: list[Any]) -> Markup:
        parts = (
            escape(span)
            if isinstance(span, str)
            else self.prose.link(anchor(span["section"], span["id"]), span["text"])
            for span in spans
        )
        return Markup("".join(parts))
