"""Keeps the results of slow steps in the user's cache folder, for every process to share."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path

_KEPT_SECONDS = 14 * 24 * 3600
_DIGEST_BYTES = sha256().digest_size


def folder() -> Path:
    return user_cache_path("bytecade") / "built"


def cached(inputs: tuple[str, ...], make: Callable[[], bytes]) -> bytes:
    """`inputs` are all that the result depends on. A cache that fails only costs time."""
    path = folder() / sha256(ascii(inputs).encode()).hexdigest()
    with suppress(OSError):
        entry = path.read_bytes()
        digest, result = entry[:_DIGEST_BYTES], entry[_DIGEST_BYTES:]
        if digest == sha256(result).digest():
            return result
    result = make()
    with suppress(OSError):
        _prepare(path.parent)
        # Renamed into place, so that no reader sees half of it.
        draft = path.with_name(uuid4().hex)
        draft.write_bytes(sha256(result).digest() + result)
        draft.replace(path)
    return result


@cache
def _prepare(place: Path) -> None:
    place.mkdir(parents=True, exist_ok=True)
    for path in place.iterdir():
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                path.unlink()
