"""Says where an owner's game went wrong."""

from __future__ import annotations

import traceback


def in_a_game(error: BaseException, game: str) -> str:
    """Its file, the last line of it that was running, and the error."""
    text = "".join(traceback.format_exception(error)).replace("\r", "")
    print(text)
    place = game
    for line in text.split("\n"):
        parts = line.replace("\\", "/").split('"')
        if len(parts) == 3 and parts[0].strip() == "File":
            file = parts[1].split("/")[-1]
            if "games/" + file in parts[1] or file.lower() == game:
                place = file + "," + parts[2].split(",")[1]
    return f"{place}\n{type(error).__name__}: {error}"
