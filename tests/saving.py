"""Ways to read and write a save that several tests share."""

from bytecade.storage.saves import Saves
from bytecade.storage.writing import write
from bytecade_sim.nvm import Nvm


def opened(nvm):
    return Saves(nvm, {})


def store(nvm, **records):
    """Returns the records that had to wait."""
    unsaved = {name: [value] for name, value in records.items()}
    write(nvm, nvm.kind == "rp2", unsaved, bytearray())
    return {name: b"".join(pieces) for name, pieces in unsaved.items()}


def save_with(path, **records):
    store(Nvm("rp2", path), **{name.replace("_", " "): data for name, data in records.items()})
    return path
