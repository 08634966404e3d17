"""The launcher's card for an owner's game. It is read from the text, since running could fail."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.shell.guests import on_drive

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import BinaryIO

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.catalogue import Card

# For a game with no PICTURE, or one that is compiled.
_CARTRIDGE: Sequence[str] = (
    "..########....",
    "..#########...",
    "..##******##..",
    "..##*oooo*##..",
    "..##******##..",
    "..##*ooo**##..",
    "..##******##..",
    "..##########..",
    "..##########..",
    "...-.-..-.-...",
)
_LONGEST_LINE = 200
_MOST_LINES = 400


def _strings(text: bytes, lines: BinaryIO) -> tuple[list[bytes], bool]:
    """Those in the statement that `text` begins, and whether it is nothing but them."""
    strings: list[bytes] = []
    is_literal = True
    depth = 0
    # What began the string or the comment that is being read.
    opener = b""
    for _ in range(_MOST_LINES):
        at = 0
        while at < len(text) and opener != b"#":
            letter = text[at : at + 1]
            step = 1
            if letter == b"\\":
                escaped = text[at + 1 : at + 2].strip()
                step += len(escaped)
                is_code = escaped.isalpha() or escaped.isdigit()
                is_literal = is_literal and not is_code
                if opener:
                    strings[-1] += b" " if is_code else escaped
            elif opener and text.startswith(opener, at):
                step, opener = len(opener), b""
            elif opener:
                step += len(text[at + 1 :].partition(opener[:1])[0].partition(b"\\")[0])
                strings[-1] += text[at : at + step]
            elif letter == b"#":
                opener = letter
            elif letter in b"'\"":
                opener = letter * 3 if text.startswith(letter * 3, at) else letter
                step = len(opener)
                strings.append(b"")
            elif letter not in b" \t\r\n+":
                depth += (letter in b"([{") - (letter in b")]}")
                is_literal = is_literal and letter in b"()"
            at += step
        if text.endswith(b"\n"):
            opener = b"" if opener == b"#" else opener
            if not (opener or depth > 0 or text.rstrip().endswith(b"\\")):
                break
        text = lines.readline(_LONGEST_LINE)
        if not text:
            break
    return strings, is_literal


@cold("guests")
def card_in(lines: BinaryIO) -> tuple[str, list[str]]:
    """The title and the picture's rows. Either is empty if the text does not spell it out."""
    title = picture = b""
    in_class = False
    for _ in range(_MOST_LINES):
        line = lines.readline(_LONGEST_LINE)
        key, equals, value = line.partition(b"=")
        key = key.partition(b":")[0].strip() if equals else b""
        if key == b"TITLE" and not in_class:
            strings, is_literal = _strings(value, lines)
            # The class's own comes before a constant of that name.
            in_class = is_literal and line[:1] in b" \t"
            title = b"".join(strings) if is_literal else b"" if strings else title
        elif key == b"PICTURE" and not picture:
            picture = b" ".join(_strings(value, lines)[0])
        elif line.count(b'"""') % 2 or line.count(b"'''") % 2:
            _strings(line, lines)
        if not line or (in_class and picture):
            break
    return title.decode(), picture.decode().split()


@cold("guests")
def read_card(arcade: Arcade, name: str) -> Card:
    file = on_drive(arcade).get(name, name)
    title, rows = "", _CARTRIDGE
    try:
        if not file.endswith(".mpy"):
            with arcade.device.open_game(file) as lines:
                title, rows = card_in(lines)
    except (OSError, ValueError):
        # Whatever is wrong with it is shown when it is chosen.
        pass
    return title or name[:-3].upper(), rows or _CARTRIDGE, ""
