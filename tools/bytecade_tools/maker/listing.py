"""A game and its helpers as one run of lines, so that one number names any line of theirs."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

from bytecade_sim.cartridge.gathering import Cartridge


@dataclass(frozen=True)
class Page:
    place: str
    """On the drive."""
    path: Path
    source: str
    before: int
    """How many lines the pages before it have."""

    @property
    def padded(self) -> str:
        return "\n" * self.before + self.source


class Listing:
    def __init__(self, cartridge: Cartridge) -> None:
        self.pages: list[Page] = []
        self.lines = 0
        for place, source in cartridge.sources.items():
            on_drive = place[: -len(".py")] + ".py"
            self.pages.append(Page(on_drive, cartridge.origins[place], source, self.lines))
            self.lines += source.count("\n") + 1

    def tree(self) -> ast.Module:
        """The helpers come first, as they run first."""
        pages = [*self.pages[1:], self.pages[0]]
        return ast.Module([node for page in pages for node in ast.parse(page.padded).body], [])

    def modules(self) -> set[str]:
        """Their names, and those of their packages."""
        names = [page.place.removesuffix(".py").split("/") for page in self.pages]
        return {".".join(name[:count]) for name in names for count in range(1, len(name) + 1)}

    def locate(self, line: int) -> tuple[Path, int]:
        page = [page for page in self.pages if page.before < max(1, line)][-1]
        return page.path, line - page.before

    def last_line_in(self, traceback: str) -> int:
        """Or 0, if none of its lines is theirs."""
        before = {page.place: page.before for page in self.pages}
        places = re.findall(r'"/?(games/[^"]*)", line (\d+)', traceback)
        return [0, *(before[place] + int(line) for place, line in places if place in before)][-1]
