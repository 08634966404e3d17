"""Keeps the results of slow steps in the user's cache folder, for every process to share."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path

_KEPT_SECONDS = 14 * 24 * 3600
_WAIT_SECONDS = 10
_DIGEST_BYTES = sha256().digest_size


def folder() -> Path:
    return user_cache_path("bytecade") / "built"


def cached(inputs: tuple[str, ...], make: Callable[[], bytes]) -> bytes:
    """`inputs` are all that the result depends on. A cache that fails only costs time."""
    path = folder() / sha256(ascii(inputs).encode()).hexdigest()
    if (result := _read(path)) is not None:
        return result
    with _turn_to_make(path):
        if (result := _read(path)) is None:
            result = make()
            _write(path, result)
    return result


def _read(path: Path) -> bytes | None:
    with suppress(OSError):
        entry = path.read_bytes()
        digest, result = entry[:_DIGEST_BYTES], entry[_DIGEST_BYTES:]
        if digest == sha256(result).digest():
            return result
    return None


@contextmanager
def _turn_to_make(path: Path) -> Iterator[None]:
    """A process that wants what another is making waits for it, but not for ever."""
    # It is slow to import, and most runs find all that they want.
    import filelock

    with ExitStack() as held:
        with suppress(OSError):
            _prepare(path.parent)
            held.enter_context(filelock.SoftFileLock(f"{path}.lock", timeout=_WAIT_SECONDS))
        yield


def _write(path: Path, result: bytes) -> None:
    with suppress(OSError):
        # Renamed into place, so that no reader sees half of it.
        draft = path.with_name(uuid4().hex)
        draft.write_bytes(sha256(result).digest() + result)
        draft.replace(path)


@cache
def _prepare(place: Path) -> None:
    place.mkdir(parents=True, exist_ok=True)
    for path in place.iterdir():
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                path.unlink()
