"""The manual as pages of the site, and the kit's reference and names for the editor."""

import posixpath
import re
from collections.abc import Iterator
from html import escape
from itertools import pairwise
from typing import TypedDict

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from bytecade_tools.build import Files
from bytecade_tools.web.sources import project_file

_FOLDER = "manual"
_FRONT = "../README.md"
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MODULE = re.compile(r"`(bytecade[\w.]*)`")
# A name, perhaps after what owns it, and perhaps with arguments or a value.
_NAME = re.compile(r"(?:[\w.]+\.)?([A-Za-z_]\w*)(\(.*\))?(?: = .*)?")


class Name(TypedDict):
    name: str
    arguments: str
    module: str
    meaning: str


def _sources() -> dict[str, str]:
    """By their paths from `docs`."""
    pages = {path.name: path for path in sorted(project_file("docs").glob("*.md"))}
    pages[_FRONT] = project_file("README.md")
    return {name: path.read_text("utf-8") for name, path in pages.items()}


def _place(source: str) -> str:
    return "index.html" if source == _FRONT else source.removesuffix(".md") + ".html"


def _address(link: str, source: str, pages: dict[str, str], base: str) -> str:
    """On the site, or empty for a file that only a checkout has."""
    path, mark, heading = link.partition("#")
    if "://" in path:
        return link
    path = posixpath.normpath(posixpath.join("docs", source, "..", path)) if path else ""
    target = posixpath.relpath(path, "docs") if path else source
    if target in pages:
        return base + _place(target) + mark + heading
    return base + target if target.startswith("pictures/") else ""


def _tokens(source: str, pages: dict[str, str], base: str) -> list[Token]:
    """`base` leads to the manual from the page that will show them. That page has its own ids."""
    tokens = _MARKDOWN.parse(pages[source])
    for token, following in pairwise(tokens):
        if token.type == "heading_open" and not base:
            words = re.sub(r"[^\w\- ]", "", following.content.lower())
            token.attrSet("id", words.replace(" ", "-"))
    for part in (child for token in tokens for child in token.children or ()):
        if key := {"link_open": "href", "image": "src"}.get(part.type):
            if address := _address(str(part.attrs.pop(key)), source, pages, base):
                part.attrs |= {key: address} | ({"target": "_blank"} if base else {})
    return tokens


def _html(tokens: list[Token]) -> str:
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def pages(frame: str) -> Files:
    """`frame` is the page that each is set in."""
    sources = _sources()
    made = {}
    for source in sources:
        tokens = _tokens(source, sources, "")
        page = frame.replace("{{title}}", escape(tokens[1].content))
        made[f"{_FOLDER}/{_place(source)}"] = page.replace("{{text}}", _html(tokens)).encode()
    for path in project_file("docs").glob("pictures/*"):
        if path.suffix in (".gif", ".png"):
            made[f"{_FOLDER}/pictures/{path.name}"] = path.read_bytes()
    return made


def _kit() -> list[Token]:
    sources = _sources()
    names = sorted((name for name in sources if name.startswith("kit")), key=len)
    return [token for name in names for token in _tokens(name, sources, _FOLDER + "/")]


def reference() -> str:
    return _html(_kit())


def _words(node: SyntaxTreeNode) -> str:
    return "".join(part.content for part in node.walk() if part.type in ("text", "code_inline"))


def kit_names() -> Iterator[Name]:
    """Each name in the first column of a table that is under a module's heading."""
    module = ""
    for block in SyntaxTreeNode(_kit()).children:
        if block.type == "heading":
            found = _MODULE.search(block.children[0].content)
            module = found[1] if found else module if block.tag > "h2" else ""
        for body in block.children[1:] if module and block.type == "table" else ():
            for first, *others in (row.children for row in body.children):
                spans = [part.content for part in first.walk() if part.type == "code_inline"]
                # A cell with words of its own is advice, and no list of names.
                if re.search(r"\w", re.sub(r"`[^`]*`", "", first.children[0].content)):
                    continue
                for name in filter(None, map(_NAME.fullmatch, spans)):
                    meaning = " ".join(map(_words, others))
                    yield Name(
                        name=name[1], arguments=name[2] or "", module=module, meaning=meaning
                    )
