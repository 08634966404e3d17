"""Says where in the source an error came from."""

from __future__ import annotations

import traceback

# The build links modules into units, each named for its members and giving each so many lines.
_LINES_PER_MEMBER = 1000


def source_traceback(error: BaseException) -> str:
    lines = "".join(traceback.format_exception(error)).replace("\r", "").split("\n")
    return "\n".join([_in_source(line) for line in lines])


def _in_source(line: str) -> str:
    """`File "bytecade.a+b", line 1034, in f` becomes `File "bytecade.b", line 34, in f`."""
    parts = line.split('"')
    if len(parts) != 3 or not line.startswith('  File "bytecade') or "+" not in parts[1]:
        return line
    number, comma, rest = parts[2].split(" ", 2)[2].partition(",")
    index, place = divmod(int(number), _LINES_PER_MEMBER)
    module = ""
    for member in parts[1].split("+")[: index + 1]:
        module = member if "." in member else module.rpartition(".")[0] + "." + member
    return f'{parts[0]}"{module}", line {place}{comma}{rest}'


def in_a_game(error: BaseException, game: str) -> str:
    """Its file, the last line of it that was running, and the error."""
    from bytecade.shell.guests import name_of

    text = source_traceback(error)
    print(text)
    place = game
    for line in text.split("\n"):
        parts = line.replace("\\", "/").split('"')
        if len(parts) == 3 and parts[0].strip() == "File":
            file = parts[1].split("/")[-1]
            # A simulator names the file by its path on the computer.
            if name_of(file) == game or parts[1].lstrip("/").startswith("games/"):
                place = file + "," + parts[2].split(",")[1]
    return f"{place}\n{type(error).__name__}: {error}"
