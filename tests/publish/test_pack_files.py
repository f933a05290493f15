"""A pack's own look, pages and pictures, and the files that it may not publish."""

import re

import pytest

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>'
STYLED = "pack: {id: fen, site: {css: style/fen.css}}"


def published(site):
    return [path.read_bytes() for path in site.glob("media/*")]


def test_a_pack_sets_title_logo_colours_and_css(publish):
    site, warnings = publish(
        """
        pack:
          id: fen
          site:
            title: Fen & Bog
            logo: art/logo.svg
            css: style/fen.css
            colors: {primary: "#042"}
        """,
        {"art/logo.svg": SVG, "style/fen.css": b"h1 { background: url(../art/logo.svg) }"},
    )
    (logo,) = site.glob("media/*")
    assert warnings == []
    for page in ("index.html", "print/booklet.html"):
        html = (site / page).read_text("utf-8")
        assert re.search("<title>.*Fen &(amp;)? Bog", html)
        assert f"media/{logo.name}" in html
        assert "assets/pack.css" in html
    assert "--band: #042" in (site / "assets/colors.css").read_text("utf-8")
    assert f'url("../media/{logo.name}")' in (site / "assets/pack.css").read_text("utf-8")


def test_a_pages_pictures_start_from_its_own_folder(publish):
    site, warnings = publish(
        "pages: {lore: {file: book/lore.md}}",
        {"book/lore.md": b"# Lore\n\n## Maps\n\n![A map](<old map.svg>)", "book/old map.svg": SVG},
    )
    html = (site / "page-lore.html").read_text("utf-8")
    assert (warnings, published(site)) == ([], [SVG])
    assert re.search(r'<img src="media/\w+\.svg" alt="A map">', html)
    assert re.findall(r'<h(\d)[^>]* id="([^"]*)"', html) == [("1", "page-lore"), ("2", "maps")]
    assert '<img src="../media/' in (site / "print/booklet.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("markdown", "reason"),
    [
        ("![](gone.png)", "The pack has no file `gone.png`"),
        ("![](../secret.png)", "leads outside the pack"),
        ("![](%2E%2E/secret.png)", "leads outside the pack"),
        ("[see](..\\\\secret.png)", "leads outside the pack"),
        ("![](ABSOLUTE)", "leads outside the pack"),
        ("![](link.png)", "leads outside the pack"),
        ("![](disguised.png)", "is not of a kind"),
        ("[see](pack.yaml)", "is not of a kind"),
        ("![](active.svg)", "holds a script"),
        ("![](https://example.invalid/a.png)", "is on another site"),
        (f"![]({'x' * 5000}.png)", "The pack has no file"),
    ],
    ids=lambda text: text[:24],
)
def test_other_files_are_left_out_with_the_reason(publish, tmp_path, markdown, reason):
    secret = tmp_path / "secret.png"
    secret.write_bytes(b"secret")
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack/link.png").symlink_to(secret)
    (tmp_path / "pack/disguised.png").symlink_to("pack.yaml")
    markdown = markdown.replace("ABSOLUTE", secret.as_posix())
    files = {"active.svg": SVG.replace(b"<circle", b'<circle onload="alert(1)"')}
    site, (warning,) = publish(f"pages: {{lore: {{text: '{markdown}'}}}}", files)
    assert warning.startswith("Lore: ")
    assert reason in warning
    assert published(site) == []
    assert "<img" not in (site.parent / "mkdocs/docs/page-lore.md").read_text("utf-8")


@pytest.mark.parametrize(
    "css",
    [
        '@import "more.css";',
        "h1 { background: url(https://example.invalid/a.png) }",
        'h1 { background: image-set("//example.invalid/a.png" 1x) }',
        r"h1 { background: u\72l(\68ttps:example.invalid) }",
        "h1 { background: url(../../secret.png) }",
        'h1 { content: "/*"; background: url(//example.invalid/a.png); quotes: "*/" }',
        """h1 { content: 'url("data:'; background: url(//example.invalid); quotes: '")' }""",
    ],
)
def test_a_style_sheet_cannot_reach_beyond_the_pack(publish, css):
    site, _ = publish(STYLED, {"style/fen.css": css.encode()})
    assert not re.search("example|import|secret", (site / "assets/pack.css").read_text("utf-8"))


def test_a_style_sheet_may_embed_pictures_and_cite_addresses(publish):
    rule = (
        "h1 { background: url(\"data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>\") }"
    )
    css = f"/* https://example.invalid */ {rule}"
    site, warnings = publish(STYLED, {"style/fen.css": css.encode()})
    assert (warnings, (site / "assets/pack.css").read_text("utf-8").strip()) == ([], css)
