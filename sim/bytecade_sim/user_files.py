"""Reads the TOML files that people type, however their editor saved them."""

import codecs
import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any

MOST_BYTES = 8_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What word processors and web pages put in place of quotes, or add unseen.
_LOOKALIKES = str.maketrans(
    {"\u201c": '"', "\u201d": '"', "\u2018": "'", "\u2019": "'"} | dict.fromkeys("\ufeff\u200b\x1a")
)
# Left from pasting out of a bug report.
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_BOOLEAN = re.compile(r"(=[ \t]*)(true|false)\b", re.IGNORECASE)


class UserError(Exception):
    """Something that the user can mend. Its message is one line."""


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    names = list(known)
    close = difflib.get_close_matches(word, names, 1)
    guess = f" (did you mean '{close[0]}'?)" if close else ""
    return f"unknown {kind} '{word}'{guess}; expected one of {', '.join(names)}"


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def _tidy(value: Any) -> Any:
    """Keys in lower case, and no stray spaces round keys or strings."""
    if isinstance(value, dict):
        table: dict[str, Any] = {}
        for key, item in value.items():
            name = key.strip().lower()
            if name in table:
                raise ValueError(f"{name}: expected once, but it is there twice")
            table[name] = _tidy(item)
        return table
    if isinstance(value, list):
        return [_tidy(item) for item in value]
    return value.strip() if isinstance(value, str) else value


def parse(data: bytes) -> dict[str, Any]:
    """Raises ValueError."""
    if len(data) > MOST_BYTES:
        raise ValueError(f"the file is over the limit of {MOST_BYTES:,} bytes")
    try:
        text = unicodedata.normalize("NFKC", _decode(data)).translate(_LOOKALIKES)
        text = _FENCE.sub("", re.sub(r"\r+\n|\r", "\n", text))
        table: dict[str, Any] = _tidy(
            tomllib.loads(_BOOLEAN.sub(lambda found: found[0].lower(), text))
        )
    except UnicodeDecodeError:
        raise ValueError("expected text in UTF-8 or UTF-16") from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"expected TOML, with words in quotes: {error}") from None
    except RecursionError:
        raise ValueError("expected brackets that are less deeply nested") from None
    return table


def read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            return parse(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise UserError(f"{path}: {error}") from None
