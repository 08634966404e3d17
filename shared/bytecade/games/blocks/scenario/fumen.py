"""Reads the stack on the first page of a fumen, the text in which players share positions.

After its version, a fumen is numbers in base 64, lowest digit first. The stack is runs of cells
from the top left, two digits a run: `(8 + piece) * cells + length - 1`. Its last row lies under the
floor. Three digits for the page's piece and flags follow, which are not needed here.
"""

import re
from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

WIDTH = 10

_DIGITS = ascii_uppercase + ascii_lowercase + digits + "+/"
_ROWS_BY_VERSION = {"115": 24, "110": 22}
_MARKS = "_ILOZTJSX"
_UNCHANGED = 8
_PAGE_DIGITS = 3


def is_meant(text: str) -> bool:
    return "@" in unquote(text)


def first_page(text: str) -> list[str]:
    """The rows, top first. The fumen may be part of a web address. Raises ValueError."""
    before, _, after = "".join(unquote(text).split()).partition("@")
    version = re.search(r"[vmd](115|110)$", before, re.IGNORECASE)
    if version is None:
        raise ValueError("expected a fumen that begins v115@ or v110@")
    # A long fumen has a `?` now and then, so that it can be wrapped.
    data = after.split("&")[0].replace("?", "")
    if stray := set(data) - set(_DIGITS):
        raise ValueError(f"expected only letters, digits, + and / in a fumen, not {min(stray)!r}")
    numbers = map(_DIGITS.index, data)
    size = _ROWS_BY_VERSION[version[1]] * WIDTH
    cells = ""
    while len(cells) < size:
        change, extra = divmod(_take(numbers, 2), size)
        if not 0 <= change - _UNCHANGED < len(_MARKS) or len(cells) + extra >= size:
            raise ValueError("expected a fumen just as it was made, but this one is damaged")
        cells += _MARKS[change - _UNCHANGED] * (extra + 1)
        if change == _UNCHANGED and extra + 1 == size:
            # How many more pages have this empty stack.
            _take(numbers, 1)
    _take(numbers, _PAGE_DIGITS)
    rows = [cells[at : at + WIDTH] for at in range(0, size - WIDTH, WIDTH)]
    while rows and not rows[0].strip("_"):
        del rows[0]
    return rows


def _take(numbers: Iterator[int], count: int) -> int:
    taken = list(islice(numbers, count))
    if len(taken) < count:
        raise ValueError("expected a whole fumen, but this one is cut short")
    return sum(digit << 6 * place for place, digit in enumerate(taken))
