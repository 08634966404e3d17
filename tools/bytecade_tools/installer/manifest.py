"""The list, kept on a drive, of the files that Bytecade put there."""

import re
from hashlib import sha256

NAME = "bytecade_files.txt"

Manifest = dict[str, set[str]]
"""For each path, the digests of contents that are ours. Mid-install there may be two."""

_HEADING = "# Files that Bytecade installed. `bytecade flash` uses this to tell them from yours.\n"
# Only these places can be ours, whatever a manifest says. No part may be `..` or hidden.
_LINE = re.compile(
    r"([0-9a-f]{12}) (code\.py|(?:lib/)?(?:bytecade|adafruit_)[\w.]*(?:/\w[\w.]*)*)", re.ASCII
)


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:12]


def of(files: dict[str, bytes]) -> Manifest:
    return {name: {digest(data)} for name, data in files.items()}


def parse(data: bytes) -> Manifest:
    manifest: Manifest = {}
    for line in data.decode("utf-8-sig", errors="replace").splitlines():
        if found := _LINE.fullmatch(line.strip()):
            manifest.setdefault(found[2], set()).add(found[1])
    return manifest


def spell(manifest: Manifest) -> bytes:
    lines = [f"{code} {name}\n" for name in sorted(manifest) for code in sorted(manifest[name])]
    return (_HEADING + "".join(lines)).encode()
