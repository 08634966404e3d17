"""Reads the TOML files that people type, however their editor saved them."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bytecade_sim.text_files import decode

MOST_BYTES = 8_000_000
MOST_DEPTH = 16
MOST_PARTS = 100_000
MOST_DIGITS = 1000

_TOO_LARGE = 10**MOST_DIGITS
_QUOTED_LETTERS = 40
_LONGEST_MESSAGE = 2000

# What word processors and web pages put in place of quotes, or add unseen.
_LOOKALIKES = str.maketrans(
    {"\u201c": '"', "\u201d": '"', "\u2018": "'", "\u2019": "'"} | dict.fromkeys("\ufeff\u200b\x1a")
)
# Left from pasting out of a bug report.
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_BOOLEAN = re.compile(r"(=[ \t]*)(true|false)\b", re.IGNORECASE)
# Only one that `str` would spell the same again, so that nothing is lost if it was meant as text.
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_RETURNS = re.compile(r"\r+\n?")
# A hundred parts of a dotted key. So many are sought that no string or comment is taken for one.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){100}""")
_TOO_LONG = f"expected numbers of at most {MOST_DIGITS:,} digits"
_TOO_DEEP = f"expected keys and brackets nested at most {MOST_DEPTH} deep"
# Messages end with the value that was refused.
_REFUSED_VALUE = re.compile(r"(, not )(.{80,})", re.DOTALL)


class UserError(Exception):
    """Something that the user can mend. Its message is one line."""

    def __init__(self, message: str) -> None:
        message = _REFUSED_VALUE.sub(_shorten_value, message)
        super().__init__(start_of(message, _LONGEST_MESSAGE))


def _shorten_value(found: re.Match[str]) -> str:
    """A sentence may say ", not" too, but goes on with a short word."""
    word = found[2].split(" ")[0]
    is_prose = word.isalpha() and len(word) < _QUOTED_LETTERS
    return found[0] if is_prose else found[1] + start_of(found[2])


def start_of(text: str, letters: int = _QUOTED_LETTERS) -> str:
    return text if len(text) <= letters else text[:letters] + "..."


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    names = list(known)
    word = start_of(word)
    close = difflib.get_close_matches(word, names, 1)
    guess = f" (did you mean '{close[0]}'?)" if close else ""
    return f"unknown {kind} '{word}'{guess}; expected one of {', '.join(names)}"


def _plain(text: str) -> str:
    # Letter by letter, because normalising a long run of accents takes quadratic time.
    letters = {ord(c): unicodedata.normalize("NFKC", c) for c in set(text) if not c.isascii()}
    text = text.translate(letters).translate(_LOOKALIKES)
    text = _RETURNS.sub(lambda run: "\n" * (1 if run[0][-1] == "\n" else len(run[0])), text)
    return _BOOLEAN.sub(lambda found: found[0].lower(), _FENCE.sub("", text))


def _load(text: str) -> dict[str, object]:
    # tomllib's time and memory grow with the square of a key's length.
    if _LONG_KEY.search(text):
        raise ValueError(_TOO_DEEP)
    if sum(map(text.count, "=.[{")) > MOST_PARTS:
        raise ValueError(f"expected at most {MOST_PARTS:,} keys, tables and lists")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # The reason may quote a key, and is followed by the place.
        reason, at, place = str(error).rpartition(" (at ")
        reason = start_of(reason, 2 * _QUOTED_LETTERS)
        raise ValueError(f"expected TOML, with words in quotes: {reason}{at}{place}") from None
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except ValueError:
        # From `int`, which has a limit of its own.
        raise ValueError(_TOO_LONG) from None


def _tidy(value: Any, depth: int = 0) -> Any:
    """Keys in lower case, no stray spaces round keys or strings, and no quotes round numbers."""
    if depth > MOST_DEPTH:
        raise ValueError(_TOO_DEEP)
    if isinstance(value, dict):
        table: dict[str, Any] = {}
        for key, item in value.items():
            name = key.strip().lower()
            if name in table:
                raise ValueError(f"{start_of(name)}: expected once, but it is there twice")
            table[name] = _tidy(item, depth + 1)
        return table
    if isinstance(value, list):
        return [_tidy(item, depth + 1) for item in value]
    if isinstance(value, str):
        text = value.strip()
        return int(text) if _WHOLE_NUMBER.fullmatch(text) else text
    if isinstance(value, int) and abs(value) >= _TOO_LARGE:
        raise ValueError(_TOO_LONG)
    return value


def parse(data: bytes) -> dict[str, Any]:
    """Raises ValueError."""
    if len(data) > MOST_BYTES:
        raise ValueError(f"the file is over the limit of {MOST_BYTES:,} bytes")
    table: dict[str, Any] = _tidy(_load(_plain(decode(data))))
    return table


def read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            return parse(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise UserError(f"{path}: {error}") from None
