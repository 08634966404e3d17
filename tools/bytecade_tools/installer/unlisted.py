"""Knows Bytecade's files by their contents, on a drive whose manifest is lost or lacks them."""

from __future__ import annotations

from bytecade_tools.installer import manifest, my_program, spares, zipped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade_tools.installer.manifest import Manifest
    from bytecade_tools.installer.tree import Tree

_LICENCE = ".LICENSE.txt"
_TEXTS = ("bytecade/LICENSE.txt", "bytecade_firmware/units.txt")
_MPY_HEADER_BYTES = 12


def is_launcher(data: bytes | None) -> bool:
    return b"from bytecade_firmware.main import" in (data or b"")


def _is_built(path: str, data: bytes) -> bool:
    """A `.mpy` begins with the name of its source. Only our build gives the module's instead."""
    name = path.partition("/")[2]
    if not name.endswith(".mpy"):
        return name in _TEXTS or name.endswith(_LICENCE)
    module = name[: -len(".mpy")].replace("/__init__", "").replace("/", ".").encode()
    return module + b"\0" in data[: _MPY_HEADER_BYTES + len(module)]


async def _built(tree: Tree, places: list[str]) -> Manifest:
    for place in places:
        await tree.look(place)
    files = {leaf: tree.read(leaf) or b"" for place in places for leaf in tree.leaves(place)}
    return manifest.of({p: data for p, data in files.items() if data and _is_built(p, data)})


async def find(tree: Tree, launcher: bytes, listed: Manifest) -> Manifest:
    """`launcher` is our `code.py`. Any other counts as one that the owner has edited."""
    await tree.look("lib", within=False)
    in_lib = tree.children("lib")
    found = await _built(tree, [path for path in in_lib if path.startswith("lib/bytecade")])
    if found and "code.py" not in listed:
        # A manifest leaves out a library that was the owner's, so these count only with none.
        stems = [path[: -len(_LICENCE)] for path in in_lib if path.endswith(_LICENCE)]
        stems = [stem for stem in stems if stem.startswith("lib/adafruit_")]
        ends = ("", ".mpy", _LICENCE)
        found.update(await _built(tree, [stem + end for stem in stems for end in ends]))
        for path in (my_program.POINTER, my_program.RUNNER):
            await tree.look(path, within=False)
            if data := tree.read(path):
                found[path] = {manifest.digest(data)}
    found.update(await _built(tree, [zipped.FOLDER]))
    await tree.look(spares.FOLDER)
    found.update(
        manifest.of({p: spares.BLANK for p in spares.PATHS if tree.read(p) == spares.BLANK})
    )
    for path, ours in (("code.py", launcher), (zipped.LAUNCHER, zipped.launcher(launcher))):
        await tree.look(path, within=False)
        if tree.read(path) == ours or (found and is_launcher(tree.read(path))):
            found[path] = {manifest.digest(ours)}
    return {path: codes for path, codes in found.items() if path not in listed}
