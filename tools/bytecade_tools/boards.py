"""The boards that have a profile."""

from importlib import import_module

from bytecade_firmware.profile import Profile, module_name
from bytecade_sim.models import MODELS
from bytecade_sim.user_files import UserError, unknown

DESKTOP = "desktop"
IDS = tuple(MODELS)


def profile(board_id: str) -> Profile:
    if board_id not in IDS:
        raise UserError(unknown("board", board_id, IDS))
    return Profile(import_module(module_name(board_id)))


def describe(board_id: str) -> str:
    board = profile(board_id)
    features = {
        "sound": board.has_speaker,
        "saves": MODELS[board_id].nvm != "none",
        "battery": board.battery,
        "link": board.has_link,
        "stick": board.stick,
        f"{board.seats} pads": board.seats > 1,
        "simulator only": board_id == DESKTOP,
        "no " + " or ".join(board.without): board.without,
        board.caution: board.caution,
    }
    size = f"{board.width}x{board.height}"
    has = ", ".join(name for name, present in features.items() if present)
    return f"{board_id:26} {size:8} {board.name:16} {has}"
