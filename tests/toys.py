"""Small programs for the tests of the build, as sources by module name."""

import importlib
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


def loaded():
    return [name for name in sys.modules if name.split(".")[0] == "toy"]


@contextmanager
def imported(sources):
    """Gives `toy.main`, afresh. Blank modules are left out, as on a drive."""
    with TemporaryDirectory() as root:
        for name, text in sources.items():
            is_package = any(other.startswith(name + ".") for other in sources)
            path = Path(root, name.replace(".", "/") + ("/__init__.py" if is_package else ".py"))
            if text.strip():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text)
        sys.path.insert(0, root)
        try:
            yield importlib.import_module("toy.main")
        finally:
            sys.path.remove(root)
            for name in loaded():
                del sys.modules[name]


def load(sources):
    with imported(sources) as main:
        return main
