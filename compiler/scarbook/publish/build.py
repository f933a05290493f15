"""The main job: from compiled packs to the table, a MkDocs project and its site."""

from __future__ import annotations

from pathlib import Path

from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config

from scarbook.compiler import Compiled
from scarbook.publish import pdf
from scarbook.publish.folder import PROJECT, SITE, TABLE, replacing
from scarbook.publish.project import PIECES, Project


def build(compiled: Compiled, output: Path, paper: str | None = None) -> list[str]:
    """Makes PDFs too if `paper` is `a4` or `letter`. Returns warnings about what was left out."""
    browser = paper and pdf.find_browser()
    with replacing(output) as draft:
        project = Project(compiled, with_pdfs=bool(paper))
        files = {f"{PROJECT}/{name}": data for name, data in project.files().items()}
        files[TABLE] = files[f"{PROJECT}/docs/{TABLE}"]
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
        mkdocs_build(config)
    return list(dict.fromkeys(project.assets.warnings))
