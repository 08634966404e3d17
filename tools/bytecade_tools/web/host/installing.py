"""The installer, on a folder that the browser has been given. Each call answers in JSON."""

from __future__ import annotations

import json

from jsffi import JsException

from bytecade_tools.installer import InstallError, boot_out, install, steps, target, uninstall
from bytecade_tools.installer.tree import Tree
from bytecade_tools.profile_check import NOT_PLAIN, OWN_PROFILE, fault_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from bytecade_tools.web.host.page import Folder

    Answer = dict[str, object]
    Progress = Callable[[int, int], object]


def _launcher() -> bytes:
    with open("/host/code.py", "rb") as file:
        return file.read()


class _Drive:
    """`installer.steps.FileSystem`."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    async def entries(self, folder: str) -> list[tuple[str, str]]:
        found = json.loads(await self._folder.entries(folder))
        return [(name, steps.FOLDER if is_folder else steps.FILE) for name, is_folder in found]

    async def read(self, path: str) -> bytes:
        return bytes.fromhex(await self._folder.read(path))

    async def write(self, path: str, data: bytes) -> None:
        await self._folder.write(path, data.hex())

    async def move(self, path: str, new_path: str) -> None:
        """A browser cannot be relied on to rename."""
        data = await self.read(path)
        await self.write(new_path, data)
        if await self.read(new_path) != data:
            await self.remove(new_path)
            raise OSError(f"{new_path} did not read back as it was written")
        await self.remove(path)

    async def make_folder(self, path: str) -> None:
        await self._folder.make(path)

    async def remove(self, path: str) -> None:
        await self._folder.remove(path)

    async def sync(self) -> None:
        await self._folder.settle()


async def _answer(work: Awaitable[Answer]) -> str:
    try:
        return json.dumps(await work)
    except InstallError as error:
        return json.dumps({"refusal": str(error)})
    except JsException as error:
        return json.dumps({"fault": error.args[1], "detail": error.args[2]})
    except OSError as error:
        return json.dumps({"fault": "", "detail": str(error)})


def _profile_fault(data: bytes) -> str:
    try:
        source = data.decode()
        if source.startswith("\ufeff"):
            return NOT_PLAIN
        code = compile(source, OWN_PROFILE, "exec")
    except UnicodeError:
        return NOT_PLAIN
    except SyntaxError as error:
        return f"it does not compile ({error})."
    # Only the board can tell what one means that is more than data.
    if any(line.split()[:1] in (["import"], ["from"]) for line in source.split("\n")):
        return ""
    values: dict[str, object] = {}
    try:
        exec(code, values)
    except Exception as error:
        return f"{type(error).__name__}: {error}."
    return fault_in(values)


async def _identify(folder: Folder) -> Answer:
    tree = Tree(_Drive(folder))
    for path in (boot_out.NAME, boot_out.BOOTLOADER, OWN_PROFILE):
        await tree.look(path, within=False)
    found = boot_out.identify(folder.name, tree.read(boot_out.NAME), tree.read(boot_out.BOOTLOADER))
    profile = tree.read(OWN_PROFILE)
    fault = "" if profile is None else _profile_fault(profile)
    drive = await target.survey(_Drive(folder), [], _launcher())
    return {
        "board": found.board_id,
        "version": found.version,
        "warning": found.warning,
        "ownProfile": profile is not None,
        "profileFault": fault and f"{OWN_PROFILE} on the drive: {fault} Nothing was written.",
        "installed": drive.is_installed,
        "unfinished": drive.is_unfinished,
    }


async def _install(folder: Folder, files: str, progress: Progress | None) -> Answer:
    wanted = {path: bytes.fromhex(data) for path, data in json.loads(files).items()}
    plan = await install.plan(_Drive(folder), wanted)
    if progress:
        await steps.carry_out(plan.steps, _Drive(folder), progress)
    return {
        "needed": bool(plan.steps),
        "update": plan.is_update,
        "putAside": target.by_folder(plan.put_aside),
        "myProgram": plan.has_my_program,
    }


async def _uninstall(folder: Folder, progress: Progress | None) -> Answer:
    plan = await uninstall.plan(_Drive(folder), _launcher())
    if progress:
        await steps.carry_out(plan.steps, _Drive(folder), progress)
    return {"putBack": plan.put_back, "keptIn": plan.kept_in, "games": plan.games_removed}


async def identify(folder: Folder) -> str:
    return await _answer(_identify(folder))


async def put_on(folder: Folder, files: str, progress: Progress | None = None) -> str:
    """With no `progress`, it only plans."""
    return await _answer(_install(folder, files, progress))


async def take_off(folder: Folder, progress: Progress | None = None) -> str:
    return await _answer(_uninstall(folder, progress))
