"""Options, each declared once. Menus, `--set`, scenarios, saves and the docs follow from that.

A game lists its options in order. What one allows may depend on the board and on those before it,
never on those after, so one pass always finds values that work together.
"""

from __future__ import annotations

from bytecade._marks import SETTING_UP, belongs_to

# Alone, because an owner's game that declares options keeps this unit in play.
belongs_to("options", kept=SETTING_UP)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from bytecade.game import Options, Specs

SWITCH = (False, True)
AUTO = "auto"

# Over a link: the host's value is both players', or each has their own and tells the other.
HOSTS = 1
EACH = 2

_SPACE = 32
_SYNONYMS = {"on": "true", "yes": "true", "1": "true", "off": "false", "no": "false", "0": "false"}


class Subset:
    """Allows any non-empty choice of names, joined by commas."""

    def __init__(self, names: Sequence[str], pictures: Sequence[str] = ()) -> None:
        """They are chosen by their `pictures`, if any: rows of `#` and `.`, joined by `/`."""
        self.names = names
        self.pictures = pictures


def is_subset(allowed: Any) -> bool:
    # Not isinstance: a menu may outlive the copy of this module that made the option.
    return hasattr(allowed, "names")


class Option:
    # An option keeps only those that it is given, since a game may have thirty options.
    standard = personal = False
    before: Any = None
    link = 0
    _unit: Any = ""
    _step: Any = 1
    _matters: Callable[[Options, Specs], object] | None = None

    def __init__(
        self,
        name: str,
        label: str,
        allowed: Any,
        default: Any,
        standard: bool = False,
        step: Any = 1,
        matters: Callable[[Options, Specs], object] | None = None,
        help: str = "",
        unit: Any = "",
        personal: bool = False,
        before: Any = None,
        link: int = 0,
    ) -> None:
        """`allowed` is a range, a sequence or a Subset.

        It, `default`, `step` and `unit` may be functions of the earlier values and the board. A
        game is ranked only while each `standard` option has its default. Menus show it if it
        `matters`. A `personal` one holds in every mode. `before` is its value in a scenario or a
        suspended game that does not name it, having been made before there was such an option.
        """
        self.name = name
        self.label = label
        self.help = help
        self._allowed = allowed
        self._default = default
        if standard:
            self.standard = standard
        if personal:
            self.personal = personal
        if before is not None:
            self.before = before
        if link:
            self.link = link
        if unit:
            self._unit = unit
        if step != 1:
            self._step = step
        if matters:
            self._matters = matters

    def allowed(self, values: Options, specs: Specs) -> Any:
        return _given(self._allowed, values, specs)

    def default(self, values: Options, specs: Specs) -> Any:
        return _given(self._default, values, specs)

    def unit(self, values: Options, specs: Specs) -> str:
        return str(_given(self._unit, values, specs))

    def matters(self, values: Options, specs: Specs) -> bool:
        return self._matters is None or bool(self._matters(values, specs))

    def neighbour(self, values: Options, specs: Specs, direction: int) -> Any:
        """The next value up or down. Numbers stop at their ends, and lists go round."""
        allowed = self.allowed(values, specs)
        value = values[self.name]
        if isinstance(allowed, range):
            step = _given(self._step, values, specs)
            return _clamp(allowed, (value * direction // step + 1) * direction * step)
        return allowed[(allowed.index(value) + direction) % len(allowed)]


class Mode:
    """A way to play that the launcher offers: values for some of the game's options."""

    # Whether the cursor starts on it the first time, and never goes back to it unasked.
    is_a_lesson = False

    def __init__(self, title: str, line: str, vary: str = "", **options: object) -> None:
        """`line` says what it is. Left and right change the option that `vary` names."""
        self.title = title
        self.line = line
        self.vary = vary
        self.options = options


def table_words(names: Sequence[str], modes: Sequence[Mode], values: Options) -> str:
    """The values of the options that choose a score table: those named, or all that modes set."""
    if not names:
        names = sorted(
            {name for mode in modes for name in [mode.vary] + list(mode.options) if name}
        )
    return " ".join([spell(values[name]) for name in names])


def _given(thing: Any, values: Options, specs: Specs) -> Any:
    return thing(values, specs) if callable(thing) else thing


def _clamp(allowed: range, value: int) -> int:
    first, last = allowed[0], allowed[-1]
    return max(min(first, last), min(max(first, last), value))


def spell(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def describe(allowed: Any) -> str:
    if is_subset(allowed):
        return "any of " + ",".join(allowed.names) + ", joined by commas"
    if isinstance(allowed, range):
        return f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else str(allowed[0])
    if allowed[0] == AUTO and len(allowed) > 3 and isinstance(allowed[1], int):
        return f"auto, or {allowed[1]} to {allowed[-1]}"
    words = [spell(value) for value in allowed]
    return " or ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else words[0]


def _number(text: str) -> int | None:
    digits = text[1:] if text.startswith("-") else text
    return int(text) if 0 < len(digits) < 11 and not digits.strip("0123456789") else None


def _parse(allowed: Any, spelt: str) -> Any:
    """The allowed value that is spelt so, or None."""
    text = spelt.strip().lower()
    if is_subset(allowed):
        names = [name.lower() for name in allowed.names]
        words = [word.strip() for word in text.split(",")]
        words = [part for word in words for part in ([word] if word in names else word.split())]
        chosen = [name for name in allowed.names if name.lower() in words]
        return ",".join(chosen) if words and all(word in names for word in words) else None
    if isinstance(allowed, range):
        number = _number(text)
        return number if number is not None and number == _clamp(allowed, number) else None
    if isinstance(allowed[0], bool):
        text = _SYNONYMS.get(text, text)
    alike = None
    for value in allowed:
        word = spell(value)
        if word == spelt:
            return value
        if alike is None and word.strip().lower() == text:
            alike = value
    return alike


def _usual(option: Option, allowed: Any, values: Options, specs: Specs) -> Any:
    default = option.default(values, specs)
    return _clamp(allowed, default) if isinstance(allowed, range) else default


def resolve(
    declared: Sequence[Option],
    given: Options,
    specs: Specs,
    problems: list[str] | None = None,
    forgiving: bool = False,
) -> Options:
    """A value for every declared option.

    One that is not allowed raises ValueError. If there is a list of `problems`, the message goes
    there instead, and the nearest allowed value is taken. If `forgiving`, a personal option that
    does not suit this board quietly takes its default.
    """
    values: Options = {}
    for option in declared:
        name = option.name
        allowed = option.allowed(values, specs)
        value = None
        if name in given:
            text = spell(given[name])
            value = _parse(allowed, text)
            if value is None and not (forgiving and option.personal):
                problem = f"{name} must be {describe(allowed)} here, not '{given[name]}'"
                if problems is None:
                    raise ValueError(problem)
                problems.append(problem)
                number = _number(text.strip())
                if number is not None and isinstance(allowed, range):
                    value = _clamp(allowed, number)
        values[name] = _usual(option, allowed, values, specs) if value is None else value
    return values


def unusual(declared: Sequence[Option], values: Options, specs: Specs) -> list[Option]:
    """The options that keep a game out of the score tables."""
    return [
        option
        for option in declared
        if option.standard
        and option.matters(values, specs)
        and values[option.name] != option.default(values, specs)
    ]


def cell_options(
    smallest: int, largest_cell: Callable[[Options, Specs], int]
) -> tuple[Option, Option]:
    """`cell` and `gap`, for a game that can say how large its cells may be."""

    def cells(values: Options, specs: Specs) -> list[Any]:
        return [AUTO] + list(range(smallest, largest_cell(values, specs) + 1))

    def gaps(values: Options, specs: Specs) -> list[Any]:
        cell = largest_cell(values, specs) if values["cell"] == AUTO else values["cell"]
        return [AUTO] + list(range(min(4, cell // 2) + 1))

    return (
        Option("cell", "SQUARE SIZE", cells, AUTO, help="How big each square is drawn.",
               unit="dots across", personal=True),
        Option("gap", "SQUARE GAP", gaps, AUTO, help="The line between squares.",
               unit="dots wide", personal=True),
    )  # fmt: skip


def to_text(values: Options) -> bytes:
    return b" ".join([_escaped(n) + b"=" + _escaped(spell(values[n])) for n in sorted(values)])


def _escaped(text: str) -> bytes:
    word = text.encode()
    if not word or (min(word) > _SPACE and b"%" not in word and b"=" not in word):
        return word
    codes = [f"%{c:02X}".encode() if c <= _SPACE or c in (37, 61) else bytes((c,)) for c in word]
    return b"".join(codes)


def from_text(text: bytes) -> Options:
    values = {}
    name = ""
    # Split as bytes, because a board searches all its names for each string that it makes.
    for word in text.split():
        try:
            pair = [_unescaped(part) for part in word.split(b"=", 1)]
        except UnicodeError:
            continue
        if len(pair) == 2:
            name = pair[0]
            values[name] = pair[1]
        elif name:
            # Version 0.2 wrote a value's spaces as they were.
            values[name] += " " + pair[0]
    return values


def _unescaped(word: bytes) -> str:
    first, *others = word.split(b"%")
    for part in others:
        is_code = len(part) > 1 and not part[:2].strip(b"0123456789ABCDEF")
        first += bytes((int(part[:2], 16),)) + part[2:] if is_code else b"%" + part
    return first.decode()
