"""Works out tables for the eleven pieces. A field keeps the tables; this code is then freed.

Every table has four entries for a shape. They describe the tightest box around its cells.
"""

from __future__ import annotations

from bytecade.games.blocks.constants import CELLS, PIECE_SHIFT, QUARTER_TURN

NAMES = ("I", "O", "T", "S", "Z", "J", "L", "1", "2", "I3", "L3")
PICTURES = (
    "..../####/..../....",
    "##/##",
    ".#./###/...",
    ".##/##./...",
    "##./.##/...",
    "#../###/...",
    "..#/###/...",
    ".../.#./...",
    ".../.##/...",
    ".../###/...",
    ".#./.##/...",
)


def tables(width: int) -> list[bytearray]:
    """box, masks, lows, tops, offsets and entries, as `Field` describes them."""
    box, masks, lows, tops, offsets = (bytearray(len(PICTURES) << PIECE_SHIFT) for _ in range(5))
    entries = bytearray()
    shape = 0
    for picture in PICTURES:
        side = picture.index("/")
        marks = [at for at in range(len(picture)) if picture[at] == "#"]
        # A small piece repeats a cell, so that every loop can run four times.
        marks = (marks * CELLS)[:CELLS]
        xs = [at % (side + 1) for at in marks]
        ys = [side - 1 - at // (side + 1) for at in marks]
        entries.append((width - side) // 2 + min(xs))
        for _ in range(4):
            left, bottom = min(xs), min(ys)
            box[shape : shape + CELLS] = bytes(
                (left, bottom, max(xs) + 1 - left, max(ys) + 1 - bottom)
            )
            for cell in range(CELLS):
                x = xs[cell] - left
                y = ys[cell] - bottom
                masks[shape + y] |= 1 << x
                offsets[shape + cell] = y * width + x
                if not tops[shape + x] or y < lows[shape + x]:
                    lows[shape + x] = y
                if y >= tops[shape + x]:
                    tops[shape + x] = y + 1
            xs, ys = ys, [side - 1 - x for x in xs]
            shape += QUARTER_TURN
    return [box, masks, lows, tops, offsets, entries]
