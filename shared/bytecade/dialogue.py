"""A box of words that types itself out, waits to be read, and may ask a question.

Its lines are the same on every display, so a recording turns each page on the same tick.
"""

from __future__ import annotations

from struct import pack_into

from bytecade._marks import cold
from bytecade.buttons import CHORD, DOWN, UP, A
from bytecade.talk.box import LINE_LETTERS, Box

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.screen import Screen
    from bytecade.themes import Theme

_PAGE_LINES = 4
_MOST_CHOICES = 6
# A choice leaves room for the pointer.
_INDENT = 2
_NEWLINE = 10
_SPACE = 32
_QUESTION_MARK = 63
# Walking a str allocates, so its UTF-8 is copied here. The last byte must stay 0.
_TEXT = bytearray(501)
_TEXT_FORMAT = "501s"
_LETTERS_FORMAT = "190s"

try:
    # As in `text`.
    memoryview("")  # type: ignore[arg-type]
    _must_encode = False
except TypeError:
    _must_encode = True


def _take(text: str) -> None:
    pack_into(_TEXT_FORMAT, _TEXT, 0, text.encode() if _must_encode else text)
    if _TEXT[-1]:
        raise ValueError(f"a dialogue can say {len(_TEXT) - 1} bytes at once; say it in parts")


def _after_blanks(at: int) -> int:
    while 0 < _TEXT[at] <= _SPACE:
        at += 1
    return at


def _fill_line(letters: bytearray, to: int, end: int, at: int) -> int:
    """With the whole words from `at` that fit, as the font's codes. Returns where they end."""
    text = _TEXT
    first = last_word = to
    last_word_at = at
    while text[at] and text[at] != _NEWLINE:
        code = text[at]
        if code <= _SPACE:
            last_word = to = min(end, to + 1)
            last_word_at = at + 1
        elif to == end:
            if last_word == first:
                return at
            for cell in range(last_word, end):
                letters[cell] = 0
            return last_word_at
        else:
            if code > 0x7F:
                code = (code & 3) << 6 | text[at + 1] & 63 if code < 0xC4 else _QUESTION_MARK
            letters[to] = code
            to += 1
            while text[at + 1] & 0xC0 == 0x80:
                at += 1
        at += 1
    return at


class Dialogue:
    """Make it in `start`. While it is open, the picture behind it stands still."""

    ALWAYS_SAVED = "is_open words choices at_top next_page letters lines rows typed pointer"
    NEVER_SAVED = "box"

    def __init__(self) -> None:
        self.is_open = self.at_top = False
        self.words = ""
        self.choices: Sequence[str] = ()
        # Where the words go on, in bytes, or 0 on their last page.
        self.next_page = 0
        # The page, row after row: its lines and then the choices. A 0 is a blank.
        self.letters = bytearray(LINE_LETTERS * (_PAGE_LINES + _MOST_CHOICES))
        self.lines = self.rows = self.typed = self.pointer = 0
        self.box: Box | None = None

    @cold("talk")
    def show(self, screen: Screen, theme: Theme) -> None:
        """In `build`, whether or not it is open."""
        self.box = Box(self, screen, theme)

    def say(self, words: str, choices: Sequence[str] = (), top: bool = False) -> None:
        """Open it, in place of whatever it was saying. A blank line turns the page."""
        if not isinstance(words, str) or isinstance(choices, str):
            raise TypeError('say takes a string and a tuple, as in say("Go on?", ("Yes", "No"))')
        for choice in choices:
            if len(choice) > LINE_LETTERS - _INDENT or len(choices) > _MOST_CHOICES:
                most = f"{_MOST_CHOICES} choices of {LINE_LETTERS - _INDENT} letters"
                raise ValueError(f"a dialogue has room for {most}")
        self.words = words
        self.choices = choices
        self.at_top = top
        self.is_open = True
        self.next_page = self.lines = self.pointer = 0
        self._turn_page()
        if self.box is not None:
            self.box.close()

    def read(self, pressed: int) -> int | None:
        """On each tick while it is open. As it closes, it returns the choice's number, or 0."""
        box = self.box
        if not self.is_open:
            return None
        if box is None:
            raise ValueError("show the dialogue in build, as in self.talk.show(screen, theme)")
        # Both together are the start of a pause.
        goes_on = pressed & CHORD == A
        end = self.rows * LINE_LETTERS
        if self.typed < end:
            typed = self.typed + 1
            while typed < end and not self.letters[typed]:
                typed += 1
            self.typed = end if goes_on or typed >= self.lines * LINE_LETTERS else typed
        elif goes_on and self.next_page:
            self._turn_page()
            box.wipe()
        elif goes_on:
            self.is_open = False
            box.close()
            return self.pointer
        elif self.choices and not self.next_page:
            way = bool(pressed & DOWN) - bool(pressed & UP)
            self.pointer = (self.pointer + way) % len(self.choices)
        box.keep_up()
        return None

    def _turn_page(self) -> None:
        letters = self.letters
        _take(self.words)
        pack_into(_LETTERS_FORMAT, letters, 0, b"")
        at = _after_blanks(self.next_page)
        lines = 0
        while _TEXT[at] and lines < _PAGE_LINES:
            lines += 1
            end = _fill_line(letters, (lines - 1) * LINE_LETTERS, lines * LINE_LETTERS, at)
            at = _after_blanks(end)
            breaks = 0
            for between in range(end, at):
                breaks += _TEXT[between] == _NEWLINE
            if breaks > 1:
                break
        self.next_page = at if _TEXT[at] else 0
        # The box keeps one size from page to page.
        self.lines = lines = _PAGE_LINES if self.next_page or self.lines else lines
        self.rows = lines + len(self.choices)
        self.typed = 0
        for choice in () if self.next_page else self.choices:
            _take(choice)
            _fill_line(letters, lines * LINE_LETTERS + _INDENT, (lines + 1) * LINE_LETTERS, 0)
            lines += 1
