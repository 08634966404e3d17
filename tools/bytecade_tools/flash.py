"""`bytecade flash` and `bytecade build`: what is asked and said around an install."""

import platform
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from bytecade import __version__
from bytecade_firmware.profile import module_name
from bytecade_sim import nvm
from bytecade_sim.importer import code_py
from bytecade_sim.models import MODELS
from bytecade_sim.user_files import UserError
from bytecade_tools import boards, build, drives, outputs, own_files
from bytecade_tools.build import Files
from bytecade_tools.disk import Disk, finish
from bytecade_tools.installer import (
    InstallError,
    install,
    manifest,
    steps,
    target,
    uninstall,
    zipped,
)
from bytecade_tools.profile_check import OWN_PROFILE


def _in_words(error: OSError) -> str:
    if not (isinstance(error, PermissionError) and error.filename):
        return str(error)
    # Windows will not move or replace a file that a program has open.
    is_swap = str(error.filename).endswith(steps.SWAP)
    file = str(error.filename2 if is_swap and error.filename2 else error.filename)
    return f"{file} is open in another program, or is protected. Close it or unprotect it"


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except InstallError as error:
        raise UserError(str(error)) from None
    except PermissionError as error:
        raise UserError(f"{_in_words(error)}, and run this again.") from None


def _ask(question: str, otherwise: str) -> str:
    try:
        return input(question).strip().lower()
    except EOFError:
        print()
        raise UserError(otherwise) from None


def _choose_drive() -> Path:
    found = drives.find()
    if not found:
        raise UserError(
            "no CircuitPython drive found. Plug the board in with a data cable and switch it on, "
            "or give the drive's path. On ChromeOS, share the drive with Linux in the Files app."
        )
    if len(found) == 1:
        return found[0]
    for number, path in enumerate(found, 1):
        print(f"{number}. {path}")
    advice = "there are several drives. Give the path of one: bytecade flash DRIVE"
    answer = _ask("Which drive? ", advice)
    if not (answer.isdecimal() and 1 <= int(answer) <= len(found)):
        raise UserError(advice)
    return found[int(answer) - 1]


def _confirm(question: str, yes: bool) -> None:
    if not yes and _ask(f"{question} [y/N] ", "nothing was written. Add --yes.") not in (
        "y",
        "yes",
    ):
        raise UserError("nothing was written.")


def _files_for(root: Path, found: str, asked: str) -> tuple[str, Files]:
    """The board's name, and its files."""
    known = found in boards.IDS
    if asked:
        boards.profile(asked)
    if asked and known and module_name(asked) != module_name(found):
        raise UserError(f"{root} is a {found}, not a {asked}. Leave out --board.")
    board_id = found if known else asked
    if board_id and (board_id == boards.DESKTOP or boards.profile(board_id).blinka):
        raise UserError(f"{board_id} has no CircuitPython drive. See docs/installing.md.")
    own_profile = drives.child(root, OWN_PROFILE)
    if own_profile.is_file():
        own_files.check_profile(own_profile)
        if not asked:
            # The board will use it in place of ours, and it may need any driver.
            return f"your {OWN_PROFILE}", build.drive(None)
    if board_id:
        board = boards.profile(board_id)
        name = f"{board.name} ({board.caution})" if board.caution else board.name
        return name, build.drive(board_id, forced=not known)
    raise UserError(
        f"unknown board '{found}'. Choose one like it with --board (see bytecade boards), "
        f"or describe it in {OWN_PROFILE} on the drive (see docs/boards.md)."
    )


def _check_room(root: Path, plan: install.Install) -> None:
    cluster, free = drives.room(root)
    needed = steps.clusters_needed(plan.steps, cluster)
    if needed > free:
        raise UserError(
            f"{root} has too little room: {needed} clusters of {cluster} bytes are needed, and "
            f"{free} are free. Move {-(-(needed - free) * cluster // 1024)} KB of files off it."
        )


def _show_progress(done: int, total: int) -> None:
    if sys.stdout.isatty():
        print(f"\rCopying {done}/{total}", end="\n" if done == total else "", flush=True)
    elif done == total or not done % 25:
        print(f"Copying {done}/{total}")


def _say_what_is_put_aside(root: Path, put_aside: dict[str, str]) -> None:
    for folder, paths in target.by_folder(put_aside):
        print(f"Your {', '.join(paths)} will be kept in {root / folder}")


def _carry_out(
    root: Path, todo: list[steps.Step], progress: Callable[[int, int], None] | None = None
) -> None:
    finish(steps.carry_out(todo, Disk(root), progress or (lambda done, total: None)))


@_refusals()
def flash(
    path: Path | None, board_id: str, yes: bool, undo: bool, games: Sequence[Path] = ()
) -> None:
    if undo and games:
        raise UserError("--uninstall takes no --game: it removes every game that --game put there.")
    game_files = own_files.for_circuitpython(own_files.games(games))
    root = path or _choose_drive()
    firmware = drives.identify(root, board_id)
    if drives.is_read_only(root):
        raise UserError(
            f"{root} is read-only. Reset the board; if its boot.py remounts the drive, "
            "start it in safe mode: press reset again while its light blinks yellow."
        )
    if undo:
        _uninstall(root, firmware.board_id, yes)
        return
    name, files = _files_for(root, firmware.board_id, board_id)
    plan = finish(install.plan(Disk(root), files | game_files))
    if firmware.warning:
        print(firmware.warning)
    if not plan.steps:
        print(f"{root} already has Bytecade {__version__}.")
        return
    if plan.is_unfinished:
        print(f"An install on {root} was not finished. This will finish it.")
    _check_room(root, plan)
    if platform.mac_ver()[0].split(".")[:2] in (["14", minor] for minor in "0123"):
        print("This macOS delays writes to small drives. If copying fails, remount the drive.")
    _say_what_is_put_aside(root, plan.put_aside)
    print(f"Bytecade {__version__} for {name}")
    _confirm(f"Install it on {root}?", yes)
    if not yes:
        # The drive may have been edited while the question waited.
        plan = finish(install.plan(Disk(root), files | game_files))
    try:
        _carry_out(root, plan.steps, _show_progress)
    except OSError as error:
        raise UserError(
            f"install not finished: {_in_words(error)}. Run this again to repair it, "
            "or with --uninstall to undo it."
        ) from None
    print(f"Installed and verified: {plan.copied} files copied. You can unplug the board.")
    if plan.has_my_program:
        print('Your own program is in the launcher, as "My program".')
    print("To undo this: bytecade flash --uninstall")


def _uninstall(root: Path, board_id: str, yes: bool) -> None:
    launcher = code_py().read_bytes()
    plan = finish(uninstall.plan(Disk(root), launcher))
    if not plan.steps:
        print(f"Bytecade is not on {root}.")
        return
    _say_what_is_put_aside(root, plan.put_aside)
    if plan.games_removed:
        print(f"The games that were installed with it go too: {', '.join(plan.games_removed)}")
    _confirm(f"Remove Bytecade from {root}?", yes)
    if not yes:
        plan = finish(uninstall.plan(Disk(root), launcher))
    try:
        _carry_out(root, plan.steps)
    except OSError as error:
        raise UserError(f"uninstall not finished: {_in_words(error)}. Run this again.") from None
    put_back = f" Put back: {', '.join(plan.put_back)}." if plan.put_back else ""
    has_nvm = board_id in MODELS and MODELS[board_id].nvm in nvm.KINDS
    scores = " Your scores are still on the board." if has_nvm else ""
    print(f"Removed Bytecade.{put_back}{scores}")
    if plan.kept_in:
        folders = ", ".join(str(root / folder) for folder in plan.kept_in)
        print(f"What you changed after installing is kept in {folders}")


def write_zip(files: Files, out: Path | BinaryIO) -> None:
    if any(path.startswith("lib/") for path in files):
        files = zipped.lay_out(files)
    else:
        # A Pi runs code.py by name, from a folder of its own.
        files = {manifest.NAME: manifest.spell(manifest.of(files))} | files
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)


@_refusals()
def write_out(files: Files, out: Path) -> None:
    """To a zip, or to a folder, which gets the same care as a drive."""
    if out.suffix.lower() == ".zip":
        outputs.check(("--out", out, outputs.BUILD))
        out.parent.mkdir(parents=True, exist_ok=True)
        write_zip(files, out)
    else:
        out.mkdir(parents=True, exist_ok=True)
        plan = finish(install.plan(Disk(out), files))
        _check_room(out, plan)
        _say_what_is_put_aside(out, plan.put_aside)
        _carry_out(out, plan.steps)
    print(f"Wrote {len(files)} files, {sum(map(len, files.values())) // 1024} KB, to {out}")
