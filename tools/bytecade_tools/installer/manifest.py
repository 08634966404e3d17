"""The list, kept on a drive, of the files that Bytecade put there."""

from __future__ import annotations

import re
from binascii import hexlify
from hashlib import sha256

TYPE_CHECKING = False
if TYPE_CHECKING:
    Files = dict[str, bytes]
    """Contents by path on the drive."""
    Manifest = dict[str, set[str]]
    """For each path, the digests of contents that are ours. Mid-install there may be two."""

NAME = "bytecade_files.txt"
GAMES = "games/"

_HEADING = "# Files that Bytecade installed. `bytecade flash` uses this to tell them from yours."
_DIGITS = 12
# MicroPython's `re` recurses for each character, so longer lines are cut.
_LONGEST_LINE = 255
# Only these places can be ours, whatever a manifest says. No part may be `..` or hidden.
_PLACES = (
    r"code\.py|code\.txt|games/\w+\.py|games/_\w+(?:/\w+)+\.(?:m?py|sheet|map)"
    r"|(?:lib/)?(?:bytecade|adafruit_)[\w.]*(?:/\w[\w.]*)*"
)
_LINE = re.compile("^([0-9a-f]+) (" + _PLACES + ")$")


def lines(data: bytes) -> list[str]:
    """The lines of an ASCII file, however an editor has saved it. Other bytes become `?`."""
    for mark in (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"):
        if data.startswith(mark):
            data = data[len(mark) :]
    found = []
    for line in data.replace(b"\0", b"").replace(b"\r", b"\n").split(b"\n"):
        if line := line.strip()[:_LONGEST_LINE]:
            found.append(bytes([c if 32 <= c < 127 else ord("?") for c in line]).decode())
    return found


def digest(data: bytes) -> str:
    return hexlify(sha256(data).digest()).decode()[:_DIGITS]


def of(files: Files) -> Manifest:
    return {name: {digest(data)} for name, data in files.items()}


def merged(first: Manifest, second: Manifest) -> Manifest:
    return {path: first.get(path, set()) | second.get(path, set()) for path in first | second}


def _entry(line: str) -> tuple[str, str] | None:
    found = _LINE.match(line)
    if found and len(found.group(1)) == _DIGITS and not line[_DIGITS:].startswith(" bytecade_back"):
        return found.group(2), found.group(1)
    return None


def parse(data: bytes) -> Manifest:
    manifest: Manifest = {}
    for line in lines(data):
        if entry := _entry(line):
            manifest.setdefault(entry[0], set()).add(entry[1])
    return manifest


def is_untouched(data: bytes) -> bool:
    """Whether it holds nothing that the owner wrote."""
    return all(line == _HEADING or _entry(line) for line in lines(data))


def spell(manifest: Manifest) -> bytes:
    entries = [f"{code} {name}" for name in sorted(manifest) for code in sorted(manifest[name])]
    return "\n".join([_HEADING] + entries + [""]).encode()
