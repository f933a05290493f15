"""The main job: from compiled packs to the table, a MkDocs project and its site."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from jinja2 import Environment
from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.config.base import LegacyConfig
from mkdocs.plugins import BasePlugin

from scarbook.compiler import Compiled
from scarbook.publish import pdf
from scarbook.publish.assets import Assets
from scarbook.publish.folder import PROJECT, SITE, TABLE, replacing
from scarbook.publish.project import PIECES, project


def build(compiled: Compiled, output: Path, paper: str | None = None) -> list[str]:
    """Makes PDFs too if `paper` is `a4` or `letter`. Returns warnings about what was left out."""
    browser = paper and pdf.find_browser()
    with replacing(output) as draft:
        assets, rules = Assets(compiled.folders), compiled.json()
        made = project(compiled.table, rules, assets, with_pdfs=bool(paper))
        files = {TABLE: rules} | {f"{PROJECT}/{name}": data for name, data in made.items()}
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        if browser and paper:
            for piece in PIECES:
                pdf.print_to_pdf(browser, draft / PROJECT / f"docs/print/{piece}.html", paper)
        config = load_config(
            str(draft / PROJECT / "mkdocs.yml"), site_dir=str((draft / SITE).resolve())
        )
        # The 404 page and the sitemap only work at an address that is known in advance.
        config.theme.static_templates.clear()
        config.plugins["shortcuts"] = _Shortcuts()
        mkdocs_build(config)
    return list(dict.fromkeys(assets.warnings))


class _Shortcuts(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Spares MkDocs work, such as two parses of finished HTML. The site is the same without."""

    _BLOCK = re.compile(r"^<div .*</div>$", re.MULTILINE)
    _STAND_IN = "<div data-finished></div>"

    def on_env(self, env: Environment, /, **_: Any) -> None:
        env.optimized = False  # folding constants takes longer than it saves

    def on_page_markdown(self, markdown: str, /, **_: Any) -> str:
        self.blocks = self._BLOCK.findall(markdown)
        return self._BLOCK.sub(self._STAND_IN, markdown)

    def on_page_content(self, html: str, /, **_: Any) -> str:
        blocks = iter(self.blocks)
        return re.sub(self._STAND_IN, lambda _: next(blocks), html)
