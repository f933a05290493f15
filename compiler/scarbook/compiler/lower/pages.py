"""What is only for reading: a pack's own details, and its pages of prose."""

from typing import Literal

from scarbook.compiler.link.library import Declaration, Library
from scarbook.compiler.link.sections import make_id
from scarbook.compiler.lower import prose
from scarbook.compiler.lower.entries import About
from scarbook.compiler.lower.scope import Context, Scope
from scarbook.compiler.read import files
from scarbook.compiler.read.nodes import Broken, Node
from scarbook.compiler.read.packs import Pack
from scarbook.table.book import PackDetails, Page, SiteLook

_COLORS: tuple[Literal["primary", "accent"], ...] = ("primary", "accent")


def page(scope: Scope, about: About) -> Page:
    node, problems = scope.entry.node, scope.context.problems
    if scope.one_of(node, ("text", "file"), "A page") == "text":
        return Page(**about, markdown=prose.markdown(node["text"], scope), folder="")
    name = node["file"]
    folder = scope.library.author(name).folder
    path = files.inside(folder, name.raw.strip(), name.place, problems)
    source = path and files.read(path, problems)
    if not path or not source:
        raise Broken
    text = "\n".join(source.lines)
    within = path.parent.resolve().relative_to(folder.resolve()).as_posix()
    markdown = prose.markdown(Node(text, source, 1, 1, text), scope)
    return Page(**about, markdown=markdown, folder=within.strip("."))


def pack_details(pack: Pack, context: Context) -> PackDetails:
    header, library = pack.header, context.library
    if "id" in header:
        make_id(header["id"], "packs", context.problems)
    scope = Scope(context, Declaration("packs", pack.id, pack, header))
    for setting in header.pairs("options").values():
        context.library.resolve("options", setting.key)
    return PackDetails(
        id=pack.id,
        name=header.text("name") or pack.id.replace("-", " ").title(),
        description=prose.markdown(header.get("description"), scope),
        version=header.text("version"),
        extends=tuple(base.id for base in pack.extends),
        vocabulary=header.flag("vocabulary"),
        authors=tuple(author.raw.strip() for author in header.many("authors")),
        credits=prose.markdown(header.get("credits"), scope),
        license=header.text("license"),
        notice=header.text("notice"),
        bundled=pack.bundled,
        changes=_changes(pack, library),
        drops=tuple(e.name for e, patch in library.dropped() if library.author(patch) is pack),
        site=_site_look(header.get("site") or header.holding({}), pack, context),
    )


def _changes(pack: Pack, library: Library) -> tuple[str, ...]:
    patches = list(pack.sections.get("changes", ()))
    if "options" in pack.header:
        patches.append(("options", pack.header["options"]))
    found = (library.find((section,), name) for section, node in patches for name in node.pairs())
    return tuple(dict.fromkeys(entry.source for entry in found if entry))


def _site_look(site: Node, pack: Pack, context: Context) -> SiteLook:
    def asset(name: Node | None) -> str | None:
        found = name and files.inside(pack.folder, name.raw.strip(), name.place, context.problems)
        return name.raw.strip().replace("\\", "/") if name and found else None

    colors, language = site.pairs("colors"), site.text("language")
    return SiteLook(
        title=site.text("title"),
        logo=asset(site.get("logo")),
        css=asset(site.get("css")),
        language=language and language.replace("_", "-"),
        colors={key: colors[key].raw for key in _COLORS if key in colors},
    )
