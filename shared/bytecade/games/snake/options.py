"""Snake's options, and the modes that the launcher offers."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.games.snake.field import MAZE_NAMES, SMALLEST_MAZE
from bytecade.options import HOSTS, SWITCH, Mode, Option, cell_options
from bytecade.screen import CORNER_HEIGHT, scale_for

belongs_to("options")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options, Specs

HEADER_UNITS = 11

_POCKET_CELL = 8
_LARGE_POCKET_CELL = 12
_SMALLEST_CELL = 2
# Larger tiles would cost more memory than they are worth.
_LARGEST_CELL = 16
_SMALLEST_DUEL = 8
_OFF = (False,)


def _room(specs: Specs) -> int:
    return specs.height - HEADER_UNITS * scale_for(specs.width, specs.height) - CORNER_HEIGHT


def largest_cell(values: Options, specs: Specs) -> int:
    cell: int = min(specs.width // values["width"], _room(specs) // values["height"])
    return min(cell, _LARGEST_CELL)


def _is_pocket(values: Options, specs: Specs) -> bool:
    """A tour's field and speeds are a pocket game's."""
    return bool(values["mode"] != "classic")


def _is_classic(values: Options, specs: Specs) -> bool:
    return not _is_pocket(values, specs)


def _is_tour(values: Options) -> bool:
    return bool(values["mode"] == "tour")


def _is_alone(values: Options) -> bool:
    return bool(values["rival"] == "none")


def _links(values: Options, specs: Specs) -> tuple[bool, ...]:
    return SWITCH if specs.has_link and not _is_tour(values) else _OFF


def _rivals(values: Options, specs: Specs) -> tuple[str, ...]:
    if values["link"] or _is_tour(values):
        return ("friend",) if values["link"] else ("none",)
    return ("none", "computer", "shared") + (("friend",) if specs.seats > 1 else ())


def _least_side(values: Options) -> int:
    return SMALLEST_MAZE if _is_tour(values) else 4 if _is_alone(values) else _SMALLEST_DUEL


def _mazes(values: Options, specs: Specs) -> tuple[str, ...]:
    roomy = min(values["width"], values["height"]) >= SMALLEST_MAZE
    return MAZE_NAMES if roomy and not _is_tour(values) else MAZE_NAMES[:1]


def _unless_tour(values: Options, specs: Specs) -> tuple[bool, ...]:
    return _OFF if _is_tour(values) else SWITCH


def _pocket_cell(specs: Specs) -> int:
    return _POCKET_CELL if scale_for(specs.width, specs.height) == 1 else _LARGE_POCKET_CELL


def _width(values: Options, specs: Specs) -> int:
    return specs.width // _pocket_cell(specs) if _is_pocket(values, specs) else 39


def _height(values: Options, specs: Specs) -> int:
    return _room(specs) // _pocket_cell(specs) if _is_pocket(values, specs) else 25


def _mice(values: Options, specs: Specs) -> int:
    return 6 if _is_classic(values, specs) else 1 if _is_alone(values) else 2


OPTIONS = (
    Option("mode", "MODE", ("pocket", "classic", "tour"), "classic", before="classic", link=HOSTS,
           help="Pocket ends at a crash. Classic starts again."),
    Option("link", "LINK CABLE", _links, False, standard=True, before=False,
           matters=lambda _, specs: specs.has_link, help="Play a friend on another device."),
    Option("rival", "RIVAL", _rivals, lambda v, specs: _rivals(v, specs)[0], standard=True,
           before="none", help="A second snake. If shared, it turns with A and B."),
    Option("skill", "SKILL", ("easy", "normal", "hard"), "normal", before="normal",
           matters=lambda v, _: v["rival"] == "computer", help="How well the computer plays."),
    Option("speed", "SPEED", range(1, 6), 3, matters=_is_pocket, before=3, link=HOSTS,
           help="A faster snake scores more.", unit="points a mouse"),
    Option("width", "WIDTH", lambda v, _: range(_least_side(v), 65), _width, standard=True,
           link=HOSTS, help="The field, from left to right.", unit="squares"),
    Option("height", "HEIGHT", lambda v, _: range(_least_side(v), 49), _height, standard=True,
           link=HOSTS, help="The field, from top to bottom.", unit="squares"),
    Option("maze", "MAZE", _mazes, "none", standard=True, link=HOSTS,
           help="Walls inside the field."),
    Option("wrap", "WRAP ROUND", _unless_tour, False, standard=True, link=HOSTS,
           help="Leave by one side, and come in by the other."),
    Option("mice", "MICE", lambda v, _: range(int(_is_tour(v)), 13), _mice, standard=True,
           link=HOSTS, help="How many there are to catch.", unit="at a time"),
    Option("mice_move", "MICE MOVE", _unless_tour, _is_classic, standard=True, link=HOSTS,
           help="The mice run about."),
    Option("bonus", "CHEESE", lambda v, _: SWITCH if _is_alone(v) else _OFF,
           lambda v, specs: _is_alone(v) and _is_pocket(v, specs), standard=True, before=False,
           help="A bonus that runs out, after every five mice."),
    Option("step_ms", "STEP TIME", range(20, 2001), 200, standard=True, step=10, link=HOSTS,
           matters=_is_classic, help="The wait between steps. Less is faster.",
           unit="1000 is a second"),
    Option("speed_up", "SPEED UP", SWITCH, False, standard=True, link=HOSTS,
           help="Each mouse makes the snake a little faster."),
) + cell_options(_SMALLEST_CELL, largest_cell)  # fmt: skip


def _pocket(title: str, line: str, **options: object) -> Mode:
    return Mode(title, line, "speed", mode="pocket", **options)


def modes_for(specs: Specs) -> list[Mode]:
    friend = _pocket("FRIEND", "Two snakes. One has the pad, and one A and B.", rival="shared")
    if specs.seats > 1:
        friend = _pocket("FRIEND", "Two snakes on this device.", rival="friend")
    link = _pocket("LINK", "Two snakes, over a cable.", link=True, rival="friend")
    return [
        _pocket("POCKET", "One life. The number is the speed: faster pays more."),
        Mode("TOUR", "Ten levels of mazes. It keeps your place.", "speed", mode="tour"),
        Mode("COMPUTER", "Outlast or outeat its snake.", "skill", mode="pocket", rival="computer"),
        friend,
    ] + [link] * specs.has_link + [
        _pocket("WRAP", "No walls. Leave by one side, and come in by the other.", wrap=True),
        _pocket("BARS", "A maze of two long walls.", maze="bars"),
        _pocket("CORNERS", "A maze with four bends.", maze="corners"),
        _pocket("PILLARS", "A maze of narrow lanes.", maze="pillars"),
        _pocket("ROOMS", "The hardest maze. Find the doors.", maze="rooms"),
        Mode("CLASSIC", "A big field, running mice, and endless lives."),
    ]  # fmt: skip
