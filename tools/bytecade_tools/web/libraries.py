"""The site's scripts, bundled with the libraries that package-lock.json pins by their digests."""

import json
import re
import shutil
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from bytecade_tools.build import Files
from bytecade_tools.wasm import runner
from bytecade_tools.web.sources import project_file

_TOOLS = Path(__file__).parent.parent
_LISTS = ("package.json", "package-lock.json")
# These make the site or run under Node, and none of their code is in it.
_NOT_SHIPPED = re.compile(r"esbuild|@types/|/ws$")
_MICROPYTHON_NOTICE = "Copyright (c) 2013-2025 Damien P. George"
_PYODIDE_NOTICE = """\
Under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide
It has CPython in it, under the PSF License, https://docs.python.org/3/license.html
"""


@cache
def folder() -> Path:
    """Where the libraries are. They are fetched once for each edition of the lock."""
    lock = sha256(project_file(_LISTS[1]).read_bytes()).hexdigest()[:12]
    home = user_cache_path("bytecade") / f"site-libraries-{lock}"
    if not home.exists():
        home.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=home.parent) as scratch:
            draft = Path(scratch, "libraries")
            draft.mkdir()
            for name in _LISTS:
                shutil.copy(project_file(name), draft)
            arguments = ["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--prefix"]
            runner.call_node("npm", [*arguments, str(draft)], "fetch the site's libraries")
            if not home.exists():
                draft.rename(home)
    return home


def scripts() -> Files:
    """Each of the programs that `bundle.mjs` names, as one file."""
    # There, so that imports find those libraries and not a checkout's own.
    with TemporaryDirectory(dir=folder()) as scratch:
        work = Path(scratch)
        shutil.copytree(_TOOLS / "web/page", work / "web/page")
        for source in ("web/bundle.mjs", "wasm/instantiate.mjs"):
            (work / source).parent.mkdir(exist_ok=True)
            shutil.copy(_TOOLS / source, work / source)
        micropython = runner.set_up()[1] / "micropython.mjs"
        arguments = [work / "web/bundle.mjs", micropython, work / "made"]
        runner.call_node("node", list(map(str, arguments)), "bundle the site's scripts")
        return {path.name: path.read_bytes() for path in (work / "made").iterdir()}


def interpreters() -> Files:
    pyodide = folder() / "node_modules/pyodide"
    compiler = folder() / "node_modules/@pybricks/mpy-cross-v6/build"
    return {
        "mpy-cross.wasm": (compiler / "mpy-cross-v6.wasm").read_bytes(),
        "micropython.wasm": (runner.set_up()[1] / "micropython.wasm").read_bytes(),
        "check/cpython.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "check/standard.zip": (pyodide / "python_stdlib.zip").read_bytes(),
    }


def licences(ours: str) -> bytes:
    texts = {
        "Bytecade": ours,
        "MicroPython": re.sub(r"Copyright \(c\).*", _MICROPYTHON_NOTICE, ours, count=1),
    }
    for place, facts in json.loads((folder() / _LISTS[1]).read_bytes())["packages"].items():
        if place and not (facts.get("dev") or _NOT_SHIPPED.search(place)):
            name = place.rpartition("node_modules/")[2]
            texts[f"{name} {facts['version']}"] = (
                _PYODIDE_NOTICE
                if name == "pyodide"
                else next((folder() / place).glob("LICENSE*")).read_text("utf-8")
            )
    return "\n\n".join(f"== {name} ==\n\n{text}" for name, text in texts.items()).encode()
