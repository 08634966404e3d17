"""Spells out a game's imports of its helpers. This runs on MicroPython too.

A maker writes `import levels`, as in any script. On a drive that helper is `games._hop.levels`,
where it meets no other game's, and is let go with its own. Every line keeps its number.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def spell_imports(source: str, package: str, find: Callable[[str], str]) -> str:
    """`package` is the folder that the source is in, within the game's, with dots.

    `find` is given a module's name as seen from the game's folder. It returns the name that it
    has on the drive, or nothing if it is no helper.
    """
    lines = source.split("\n")
    for number in range(len(lines)):
        line = lines[number]
        words = line.split()
        if words and words[0] in ("import", "from"):
            code = line.partition("#")[0].strip()
            old = [statement.strip() for statement in code.split(";")]
            new = [_spelt(statement, package, find) for statement in old]
            if new != old:
                lines[number] = line.replace(code, "; ".join(new), 1)
            if code.startswith("from ") and code.count("(") > code.count(")"):
                _look_for(code, lines[number + 1 :], package, find)
    return "\n".join(lines)


def _absolute(module: str, package: str) -> str:
    name = module.lstrip(".")
    parents = package.split(".") if package and name != module else []
    kept = max(0, len(parents) + 1 - (len(module) - len(name)))
    return ".".join(parents[:kept] + ([name] if name else []))


def _names(text: str) -> list[list[str]]:
    """Each is a name, perhaps with `as` and another."""
    for mark in "()\\":
        text = text.replace(mark, " ")
    return [part.split() for part in text.split(",") if part.strip()]


def _look_for(start: str, rest: list[str], package: str, find: Callable[[str], str]) -> None:
    """Names on the further lines of one import need no spelling, but may be helpers."""
    module = _absolute(start.split()[1], package)
    for line in rest:
        code = line.partition("#")[0]
        for name in _names(code):
            find((module + "." + name[0]).lstrip("."))
        if ")" in code:
            return


def _spelt(statement: str, package: str, find: Callable[[str], str]) -> str:
    words = statement.split(None, 3)
    if len(words) == 4 and words[0] == "from" and words[2] == "import":
        module = _absolute(words[1], package)
        for name in _names(words[3]):
            find((module + "." + name[0]).lstrip("."))
        found = find(module)
        return f"from {found} import {words[3]}" if found and found != words[1] else statement
    names = _names(statement[len("import") :]) if words[:1] == ["import"] else []
    places = [find(name[0]) for name in names]
    if all(place in ("", name[0]) for name, place in zip(names, places)):
        return statement
    return "; ".join([_import(name, place, find) for name, place in zip(names, places)])


def _import(name: list[str], place: str, find: Callable[[str], str]) -> str:
    if place in ("", name[0]):
        return "import " + " ".join(name)
    if len(name) == 1 and "." in name[0]:
        top = name[0].partition(".")[0]
        return f"import {place}; " + _import([top], find(top), find)
    parent, _, child = place.rpartition(".")
    return f"from {parent} import {child}" + ("" if name[-1] == child else " as " + name[-1])
