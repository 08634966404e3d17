"""Finds what the site takes from outside the packages."""

from pathlib import Path

_HERE = Path(__file__).parent


def project_file(name: str) -> Path:
    """A checkout has it at its root. A wheel carries it as data."""
    carried = _HERE / "data" / name
    return carried if carried.exists() else _HERE.parents[2] / name
