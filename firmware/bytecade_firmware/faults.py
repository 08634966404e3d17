"""Says where in the source an error came from."""

from __future__ import annotations

import sys
import traceback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

# The build links modules into units, whose names start with `_`, and lists here where each went.
UNITS = "lib/bytecade_firmware/units.txt"


def source_traceback(error: BaseException) -> str:
    text = "".join(traceback.format_exception(error)).replace("\r", "")
    if "._" not in text:
        return text
    # A zip has the engine in a folder of its own, ahead of `lib` on the path.
    for folder in sys.path:
        try:
            with open(folder + UNITS[len("lib") :]) as rows:
                return in_source(text.split("\n"), rows)
        except (OSError, ValueError, MemoryError):
            pass
    return text


def in_source(lines: list[str], rows: Iterable[str]) -> str:
    """A traceback's lines, with each place in a unit turned into its place in the source."""
    result = list(lines)
    for row in rows:
        unit, before, module = row.split()
        start = f'  File "{unit}", line '
        for at, line in enumerate(lines):
            if line.startswith(start):
                number, comma, rest = line[len(start) :].partition(",")
                # A unit's rows are in order, so the last that fits is the one.
                if int(number) > int(before):
                    result[at] = f'  File "{module}", line {int(number) - int(before)}{comma}{rest}'
    return "\n".join(result)


def in_a_game(error: BaseException, game: str) -> str:
    """Its file, the last line of it that was running, and the error."""
    from bytecade.shell.guests import name_of, second_name_of

    text = source_traceback(error)
    print(text)
    place = game
    for line in text.split("\n"):
        parts = line.replace("\\", "/").split('"')
        if len(parts) == 3 and parts[0].strip() == "File":
            file = parts[1].split("/")[-1]
            # A simulator names the file by its path on the computer.
            is_its_own = game in (name_of(file), second_name_of(file))
            if is_its_own or parts[1].lstrip("/").startswith("games/"):
                place = file + "," + parts[2].split(",")[1]
    if type(error).__name__ == "WatchDogTimeout":
        return place + "\nIt stopped answering. Look for a loop that never ends."
    return f"{place}\n{type(error).__name__}: {error}"
