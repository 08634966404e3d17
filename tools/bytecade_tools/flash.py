"""`bytecade flash` and `bytecade build`: what is asked and said around an install."""

import platform
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from bytecade import __version__
from bytecade_firmware.profile import module_name
from bytecade_sim.user_files import UserError
from bytecade_tools import boards, build, drives
from bytecade_tools.build import Files
from bytecade_tools.drives import Drive
from bytecade_tools.installer import install, manifest

_NEWEST_KNOWN = 10
_OWN_PROFILE = "bytecade_board.py"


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
            "or give the drive's path."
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


def _files_for(drive: Drive, asked: str) -> tuple[str, Files]:
    """The board's name, and its files."""
    known = drive.board_id in boards.IDS
    if asked:
        boards.profile(asked)
    if asked and known and module_name(asked) != module_name(drive.board_id):
        raise UserError(f"{drive.path} is a {drive.board_id}, not a {asked}. Leave out --board.")
    board_id = drive.board_id if known else asked
    if board_id and (board_id == boards.DESKTOP or boards.profile(board_id).blinka):
        raise UserError(f"{board_id} has no CircuitPython drive. See docs/boards.md.")
    if board_id:
        board = boards.profile(board_id)
        name = f"{board.name} ({board.caution})" if board.caution else board.name
        return name, build.drive(board_id, forced=not known)
    if drives.child(drive.path, _OWN_PROFILE).is_file():
        return f"your {_OWN_PROFILE}", build.drive(None)
    raise UserError(
        f"unknown board '{drive.board_id}'. Choose one like it with --board (see bytecade boards), "
        f"or describe it in {_OWN_PROFILE} on the drive (see docs/boards.md)."
    )


def _check_room(plan: install.Plan) -> None:
    root = plan.target.root
    cluster, free = drives.room(root)
    needed = plan.clusters_needed(cluster)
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


def _say_what_is_kept(plan: install.Plan) -> None:
    if plan.theirs:
        print(f"Your {', '.join(plan.theirs)} will be kept in {plan.target.root / plan.backup}")


def _warn(drive: Drive) -> None:
    if drive.numbers[0] > _NEWEST_KNOWN:
        print(f"CircuitPython {drive.version} is newer than any that Bytecade was tried on.")
    if platform.mac_ver()[0].split(".")[:2] in (["14", minor] for minor in "0123"):
        print("This macOS delays writes to small drives. If copying fails, remount the drive.")


def flash(path: Path | None, board_id: str, yes: bool, undo: bool) -> None:
    drive = drives.read(path or _choose_drive(), board_id)
    if drives.is_read_only(drive.path):
        raise UserError(
            f"{drive.path} is read-only. Reset the board; if its boot.py remounts the drive, "
            "start it in safe mode."
        )
    if undo:
        _uninstall(install.Target(drive.path), yes)
        return
    name, files = _files_for(drive, board_id)
    plan = install.Plan(drive.path, files)
    if not plan.is_needed():
        print(f"{drive.path} already has Bytecade {__version__}.")
        return
    _check_room(plan)
    _warn(drive)
    _say_what_is_kept(plan)
    print(f"Bytecade {__version__} for {name}")
    _confirm(f"Install it on {drive.path}?", yes)
    try:
        plan.carry_out(_show_progress)
    except OSError as error:
        raise UserError(f"install not finished: {error}. Run this again to repair it.") from None
    print(f"Installed and verified: {len(plan.writes)} files copied. Eject before unplugging.")


def _uninstall(target: install.Target, yes: bool) -> None:
    if not (target.manifest or target.backups() or target.is_ours(install.GUARD)):
        print(f"Bytecade is not on {target.root}.")
        return
    _confirm(f"Remove Bytecade from {target.root}?", yes)
    restored, left = install.uninstall(target)
    print("Removed Bytecade." + (f" Put back: {', '.join(restored)}." if restored else ""))
    if left:
        print(f"Left in the backup, because a newer file has its place: {', '.join(left)}.")


def write_out(files: Files, out: Path) -> None:
    """To a zip, or to a folder, which gets the same care as a drive."""
    if out.suffix.lower() == ".zip":
        out.parent.mkdir(parents=True, exist_ok=True)
        listed = {manifest.NAME: manifest.spell(manifest.of(files))} | files
        with ZipFile(out, "w", ZIP_DEFLATED) as archive:
            for name in sorted(listed, key=lambda name: name == "code.py"):
                archive.writestr(name, listed[name])
    else:
        out.mkdir(parents=True, exist_ok=True)
        plan = install.Plan(out, files)
        _check_room(plan)
        _say_what_is_kept(plan)
        plan.carry_out(lambda done, total: None)
    print(f"Wrote {len(files)} files, {sum(map(len, files.values())) // 1024} KB, to {out}")
