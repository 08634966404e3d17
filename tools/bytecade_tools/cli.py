"""The `bytecade` command."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn

from bytecade import GAMES, __version__
from bytecade.shell.settings import DEVICE
from bytecade_sim import cable
from bytecade_sim.cartridge.gathering import file_name, main_file
from bytecade_sim.user_files import UserError, unknown
from bytecade_tools import boards, build, choices, flash, own_files, play, scenario
from bytecade_tools.bench import report, workloads
from bytecade_tools.games import Shelf
from bytecade_tools.maker import check, new
from bytecade_tools.web import site

_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _game_and_shelf(text: str, paths: list[Path]) -> tuple[str, Shelf]:
    """`text` is one of our games, the path of an owner's file or folder, or nothing."""
    is_folder = text.strip().lower() not in ("", *GAMES) and Path(text).is_dir()
    own = [Path(text)] if is_folder or text.lower().endswith(".py") else []
    name = file_name(own[0]) if own else text
    if any(file_name(path) == text for path in paths):
        own = []
    for path in own + paths:
        main_file(path).read_bytes()
    shelf = Shelf(paths + own)
    try:
        return shelf.check(name) if text else "", shelf
    except ValueError as error:
        raise UserError(str(error)) from None


def _board(text: str) -> str:
    if text and text.strip().lower() not in boards.IDS:
        raise argparse.ArgumentTypeError(unknown("board", text, boards.IDS))
    return text.strip().lower()


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number, 0 or more, not '{text}'")
    return int(text)


def _play(given: argparse.Namespace) -> None:
    specs = boards.profile(given.board)
    linked = given.link or given.link_listen
    game, shelf = _game_and_shelf(given.game, given.games)
    if game in specs.without:
        raise UserError(f"{given.board} cannot run {game}")
    if given.input is not None and (given.demo or linked or not game):
        raise UserError("--input needs a game to be named, and goes with neither --demo nor a link")
    if given.headless and given.ticks is None and given.input is None:
        raise UserError("--headless needs --ticks N or --input, or nothing would ever stop it")
    if linked and not specs.has_link:
        raise UserError(f"{given.board} has no link port")
    game = game or (GAMES[0] if given.demo else "")
    wanted = ["link=true"] if linked and game and "link" in choices.names(game, shelf) else []
    overrides = choices.overrides(game, wanted + given.set, specs, shelf)
    request = play.Request(given.board, game, overrides, shelf=shelf)
    request.seed = given.seed
    if given.input is not None:
        options = overrides.get(game, {}) | overrides.get(DEVICE, {})
        table = {"game": game, "seed": given.seed or 0, "input": given.input, "options": options}
        request = play.following(scenario.from_flags(table, specs, shelf), given.board)
    for name in ("demo", "headless", "ticks", "shot", "gif", "record", "save", "keys"):
        setattr(request, name, getattr(given, name))
    request.cable = cable.Socket(linked, listen=not given.link) if linked else None
    play.play(request)


def _run(given: argparse.Namespace) -> None:
    if given.shot and len(given.files) > 1:
        raise UserError("--shot takes the picture of one scenario. Name just one")
    shelf = Shelf(given.games)
    for path in given.files:
        played, state = scenario.play_file(path, boards.profile(given.board), shelf)
        if given.shot:
            request = play.watching(played, given.board, False)
            play.play(replace(request, headless=True, shot=given.shot))
        if given.watch or given.practise:
            play.play(play.watching(played, given.board, given.practise))
        print(json.dumps(state), flush=True)


def _new(given: argparse.Namespace) -> None:
    print(new.write(given.name, given.example))


def _check(given: argparse.Namespace) -> int:
    return 0 if check.check(given.file) else 1


def _build(given: argparse.Namespace) -> None:
    specs = boards.profile(given.board)
    game, shelf = _game_and_shelf(given.start, given.games)
    start = ""
    if given.bench:
        runnable = [w for w in workloads.WORKLOADS if w.game not in specs.without]
        start = workloads.start_module(runnable, specs)
    elif given.start or given.set or given.demo or given.seed is not None:
        game = game or (GAMES[0] if given.demo else "")
        overrides = choices.overrides(game, given.set, specs, shelf)
        start = build.start_module(game, given.demo, given.seed, overrides)
    games = own_files.games(dict.fromkeys([*given.games, *shelf.paths.values()]))
    games = games if specs.blinka else own_files.for_circuitpython(games)
    flash.write_out(build.drive(given.board, start, given.bench) | games, given.out)


def _flash(given: argparse.Namespace) -> None:
    flash.flash(given.drive, given.board, given.yes, given.uninstall, given.games)


def _web(given: argparse.Namespace) -> None:
    site.write(given.out, own_files.games(given.games))
    if given.serve is not None:
        site.serve(given.out, given.serve)


def _boards(given: argparse.Namespace) -> None:
    for board_id in boards.IDS:
        print(boards.describe(board_id))


def _bench(given: argparse.Namespace) -> None:
    flags = {field.name: getattr(given, field.name) for field in fields(report.Request)}
    report.run(report.Request(**flags))


def _add_game_choices(add: Callable[..., object]) -> None:
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="an option, unsaved")
    add("--seed", type=int, metavar="N", help="the first game's seed")
    add("--demo", action="store_true", help="the computer plays")


def _add_own_games(add: Callable[..., object]) -> None:
    summary = "a game of your own, as a file or a folder; any number of times"
    add(
        "--game",
        dest="games",
        action="append",
        default=[],
        type=Path,
        metavar="NAME.py",
        help=summary,
    )


def _add_play_arguments(add: Callable[..., object]) -> None:
    add(
        "game",
        nargs="?",
        default="",
        metavar="GAME",
        help=", ".join(GAMES) + ", or your file or folder",
    )
    _add_own_games(add)
    add("--board", type=_board, default=boards.DESKTOP, metavar="ID", help="see `bytecade boards`")
    _add_game_choices(add)
    add(
        "--input", metavar="WORDS", help='a scenario\'s words as the player, as "right:20 a wait*9"'
    )
    add("--headless", action="store_true", help="no window, and as fast as possible")
    add("--ticks", type=_count, metavar="N", help="stop after N sixtieths of a second")
    add("--shot", type=Path, metavar="F.png", help="save the last picture")
    add("--gif", type=Path, metavar="F.gif", help="save the last ten seconds")
    add("--record", type=Path, metavar="F.toml", help="save the last game as a scenario")
    add("--save", type=Path, metavar="F", help="the file that stands for nvm")
    add("--keys", default="", metavar="KEYS", help="usual, letters, or a keys file")
    add("--link-listen", metavar="[HOST:]PORT", help="wait for another simulator, on loopback")
    add("--link", metavar="[HOST:]PORT", help="join a simulator that is waiting")


def _add_bench_arguments(add: Callable[..., object]) -> None:
    add("--firmware", type=Path, metavar="F.uf2", help="also time it on that emulated board")
    add("--only", default="", metavar="TEXT", help="the workloads, games or sittings so named")
    add("--long", action="store_true", help="also soak, and measure the computer player: minutes")
    add("--tour", action="store_true", help="just time starting, pausing and resuming each game")
    add("--examples", action="store_true", help="just play, save and continue the kit's examples")
    add("--least-heap", action="store_true", help="just find the least free heap for each game")
    add("--notes", action="store_true", help="just count the notes that leave the chip")
    add("--power-cuts", action="store_true", help="just cut the power at each step of a save")
    add("--runaways", action="store_true", help="just play games that freeze or fill the heap")
    add("--drive", action="store_true", help="just install, update, interrupt and uninstall")
    add("--cable", type=Path, metavar="G.uf2", help="just play a match with that second board")
    add("--sitting", type=_count, metavar="SECONDS", help="just press at random, for so long")
    add("--seed", type=int, metavar="N", help="for the presses and games of sittings or a match")
    add("--free", type=_count, metavar="KB", help="the heap for each sitting or example")
    add("--pictures", type=Path, metavar="DIR", help="save each screen that they reach")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="bytecade",
        description="A pocket arcade for CircuitPython handhelds. With no command, it plays.",
    )
    parser.add_argument("--version", action="version", version=f"bytecade {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    examples = []

    def command(run: Callable[..., object], summary: str, example: str) -> Callable[..., object]:
        name = example.split()[0]
        examples.append(f"  bytecade {example}")
        sub = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        sub.epilog = "example:\n" + examples[-1]
        sub.formatter_class = argparse.RawDescriptionHelpFormatter
        sub.set_defaults(run=run)
        return sub.add_argument

    _add_play_arguments(
        command(_play, "open the simulator", "play blocks --board pybadge --set rules=ladder")
    )

    add = command(_run, "play scenarios and print their end states", "run bug.toml --watch")
    add("files", nargs="+", type=Path, metavar="FILE")
    add("--board", type=_board, default=boards.DESKTOP, metavar="ID")
    _add_own_games(add)
    add("--shot", type=Path, metavar="F.png", help="save the picture of its end")
    add("--watch", action="store_true", help="show each in a window")
    add("--practise", action="store_true", help="show each, and play on from where it ends")

    add = command(_new, "write a small game to start from", "new my_game")
    add("name", metavar="NAME", help="it is written to NAME.py, or to a folder NAME")
    summary = "start from a copy of one of these: " + ", ".join(new.examples())
    add("--from", dest="example", default="", metavar="EXAMPLE", help=summary)

    add = command(_check, "find what a board would make of your game", "check my_game.py")
    add("file", type=Path, metavar="NAME.py", help="or a game's folder")

    add = command(_build, "write what goes on a drive", "build --board pybadge --out bytecade.zip")
    add("--board", type=_board, required=True, metavar="ID")
    add("--out", type=Path, required=True, metavar="DIR", help="a folder, or a name ending in .zip")
    add("--start", default="", metavar="GAME", help="boot straight into this game")
    _add_game_choices(add)
    _add_own_games(add)
    add("--bench", action="store_true", help="run the benchmark at boot, on the serial console")

    add = command(_flash, "install on a board that is plugged in", "flash --yes")
    add("drive", nargs="?", type=Path, metavar="DRIVE", help="found by itself if left out")
    add("--board", type=_board, default="", metavar="ID", help="a profile for an unknown board")
    _add_own_games(add)
    add("--yes", action="store_true", help="do not ask first")
    add("--uninstall", action="store_true", help="remove Bytecade, and put your files back")

    add = command(_web, "write a site that plays and installs", "web --out site --serve 8000")
    add("--out", type=Path, required=True, metavar="DIR", help="a folder for any static host")
    _add_own_games(add)
    add("--serve", type=_count, metavar="PORT", help="then serve it on loopback; 0 is any port")

    command(_boards, "list the boards", "boards")

    _add_bench_arguments(
        command(_bench, "measure costs against the budgets", "bench --firmware pybadge.uf2 --tour")
    )

    parser.epilog = "\n".join(["examples:", *examples])
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "play")
    if isinstance(sys.stdout, TextIOWrapper):
        # A pipe on Windows has a code page, which may lack the letters of a file's name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        given = _parser().parse_args(words)
        status: int = given.run(given) or 0
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python would otherwise complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except UserError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    return status


def _fail(message: str) -> int:
    print("bytecade:", " ".join(message.splitlines()), file=sys.stderr)
    return 1
