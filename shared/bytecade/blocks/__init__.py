"""Falling blocks, for one to four players."""

TITLE = "BLOCKS"
# For the launcher. A digit is one of the theme's piece colours; `o` is ink and `#` frame.
PICTURE = (
    "#....22......#",
    "#....22......#",
    "#..222222....#",
    "#..222222....#",
    "#............#",
    "#............#",
    "#..........00#",
    "#..........00#",
    "#33......1100#",
    "#33......1100#",
    "#3333..441100#",
    "#3333..441100#",
)
