"""Whatever is typed gives a result or one short, clear line."""

import json
import os
import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bytecade_sim import cable, keys, user_files
from bytecade_sim.user_files import MOST_DEPTH, UserError
from bytecade_tools import script
from bytecade_tools.cli import main
from bytecade_tools.games import OURS, words_of

BLOCKS = 'game = "blocks"\n'
LONG = "x" * 50_000


@pytest.fixture
def refusal(capsys):
    def run(*words):
        assert main([str(word) for word in words]) == 1
        [line] = capsys.readouterr().err.splitlines()
        return line

    return run


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("a." * 20_000 + "a=1", "nested at most 16 deep"),
        ("[" + "'a' . " * 20_000 + "a]", "nested at most 16 deep"),
        ('x = "\\""\n' + '"#".' * 20_000 + "a=1", "nested at most 16 deep"),
        ("".join(f"a{n}.b.c.d=1\n" for n in range(30_000)), "at most 100,000 keys"),
    ],
    ids=range(4),
)
def test_what_would_be_slow_never_reaches_the_toml_parser(monkeypatch, text, says):
    monkeypatch.setattr(tomllib, "loads", None)
    with pytest.raises(ValueError, match=says):
        user_files.parse(text.encode())


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("a=" + "{a=" * 20_000, "nested at most 16 deep"),
        ("seed = 0x" + "f" * 5000, "at most 1,000 digits"),
        ("seed = " + "9" * 5000, "at most 1,000 digits"),
        ("seed = -" + "9" * 1001, "at most 1,000 digits"),
    ],
    ids=range(4),
)
def test_what_is_too_much_for_python_is_named(text, says):
    with pytest.raises(ValueError, match=says):
        user_files.parse(text.encode())


@pytest.mark.parametrize(
    "nest",
    [
        lambda depth: ".".join("a" * depth) + "=1",
        lambda depth: "a=" + "[" * (depth - 1) + "1" + "]" * (depth - 1),
        lambda depth: "[" + ".".join("a" * (depth - 3)) + "]\nb.c={d=1}",
    ],
)
def test_the_limit_on_nesting_is_as_stated(nest):
    assert user_files.parse(nest(MOST_DEPTH).encode())
    with pytest.raises(ValueError, match="nested"):
        user_files.parse(nest(MOST_DEPTH + 1).encode())


def test_a_number_in_quotes_is_a_number(tmp_path, capsys):
    text = BLOCKS + "seed = 7\ninput = 'drop'\noptions.width = 8\nstart.score = 120"
    quoted = re.sub(r"(\d+)", r'"\1"', text)
    for name, saved in (("plain", text), ("quoted", quoted)):
        (tmp_path / name).write_text(saved)
    assert main(["run", str(tmp_path / "plain"), str(tmp_path / "quoted")]) == 0
    first, second = capsys.readouterr().out.splitlines()
    assert first == second and user_files.parse(b'snapshot = "007"') == {"snapshot": "007"}


def test_only_returns_before_a_newline_are_one_ending():
    text = 'a = """x\r\r\ny\r\rz"""' + "\r" * 200_000
    assert user_files.parse(text.encode()) == {"a": "x\ny\n\nz"}


@given(st.lists(st.text("[{.a#'\"\\ \n", max_size=60).map(str.strip), max_size=4))
def test_brackets_and_dots_in_strings_and_comments_are_not_nesting(strings):
    strings.append("[" * 40 + "a." * 40)
    for spell in (json.dumps, lambda text: f'""{json.dumps(text)}""'):
        text = f"a = [{', '.join(map(spell, strings))}] # {strings[-1]}\nb = '{strings[-1]}'"
        assert user_files.parse(text.encode()) == {"a": strings, "b": strings[-1]}


@pytest.mark.parametrize(
    "text",
    [
        f'game = "{LONG}"',
        f"{LONG} = 1",
        f"[{LONG}]\n[{LONG}]",
        f"{LONG} = 1\n{LONG.upper()} = 1",
        BLOCKS + f'seed = "{LONG}"',
        BLOCKS + f"seed = {[1] * 9000}",
        BLOCKS + f'input = "{LONG}"',
        BLOCKS + f'input = "{"left+" * 9000}left:0"',
        BLOCKS + f'options.width = "{LONG}"',
        BLOCKS + f'options.rules = "{"so on " * 9000}"',
        BLOCKS + f"options.pieces = {['Q'] * 9000}",
        BLOCKS + f'start.field = ["{LONG}"]',
        BLOCKS + f'start.queue = ["{LONG}"]',
        BLOCKS + f'start.score = "{LONG}"',
        BLOCKS + f"start.piece.{LONG} = 1",
        f'game = "pit"\nstart.cubes = [{[1] * 9000}]',
    ],
    ids=lambda text: text[14:30],
)
def test_an_error_quotes_only_the_start_of_a_long_value(refusal, tmp_path, text):
    (tmp_path / "a.toml").write_text(text)
    line = refusal("run", tmp_path / "a.toml").partition("a.toml")[2]
    assert "..." in line and len(line) < 250 and ("expected" in line or "must be" in line)


def test_a_long_sentence_is_left_whole():
    sentence = "it is a folder, not a drive, " + "and so on " * 20
    assert str(UserError(sentence)) == sentence


@pytest.mark.parametrize("flag", ["--link", "--link-listen"])
@pytest.mark.parametrize(
    "address", ["127..0.0.1:1", "a" * 64 + ":1", "a b:1", ":", "9" * 5000], ids=range(5)
)
def test_a_wrong_address_is_refused_before_any_socket(refusal, monkeypatch, flag, address):
    monkeypatch.setattr(cable, "socket", None)
    assert "expected" in refusal("play", "--headless", "--ticks", 1, flag, address)


@pytest.mark.parametrize(
    ("typed", "means"),
    [("5", ("127.0.0.1", 5)), (" desk.local:5", ("desk.local", 5)), ("[::1]:5", ("::1", 5))],
)
def test_addresses_as_people_type_them(monkeypatch, typed, means):
    monkeypatch.setattr(cable, "socket", None)
    assert cable.Socket(typed, listen=False).address == means


@pytest.mark.parametrize("board", ["raspberry_pi_bonnet", "pybadge"])
@pytest.mark.parametrize("make", [os.mkdir, getattr(os, "mkfifo", os.mkdir)])
def test_a_save_must_be_a_plain_file(refusal, tmp_path, board, make):
    make(tmp_path / "save")
    words = ["--headless", "--ticks", 1, "--board", board, "--save", tmp_path / "save"]
    assert "expected a save file" in refusal("play", *words)


PIECES = [
    *"[]{}=.,#\"'\\ \t\r\n\0", '"""', "'''", "[player1]\n", "left", "layout", '"letters"',
    "a", "1", "true", "1979-05-27", "nan", "\u201c", "\ufeff", "\u0301", "\\ud800", "\n```\n",
]  # fmt: skip
TYPED = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
FILES = st.binary(max_size=40) | st.builds(
    lambda start, rest, encoding: (start + rest).encode(encoding),
    st.sampled_from(["", "[player1]\nleft = ", "layout = "]),
    TYPED,
    st.sampled_from(["utf-8", "utf-16", "utf-16-be", "utf-32"]),
)


@settings(max_examples=300)
@given(FILES)
def test_any_bytes_are_a_keys_file_or_a_clear_error(data):
    try:
        found = keys.from_table(user_files.parse(data))
    except ValueError as error:
        assert type(error) is ValueError and "expected" in str(error)
    else:
        assert found.keys() >= keys.layout("usual").keys()


WORDS = (
    "left cw wait settle step up turn_x + * : > < 0 3 12 999999999999 - \u0663".split() + [" "] * 6
)


@settings(max_examples=300)
@given(st.sampled_from(["blocks", "pit", "snake"]), st.lists(st.sampled_from(WORDS)) | st.text())
def test_any_text_is_input_within_the_limit_or_a_clear_error(game, pieces):
    try:
        words = script.parse("".join(pieces), words_of(OURS.kind(game)), 9)
    except ValueError as error:
        assert "expected" in str(error) or "limit" in str(error)
    else:
        assert sum(word.length(9) for word in words) <= script.MOST_TICKS


PRESSES = st.tuples(
    st.lists(st.sampled_from(["left", "cw", "hold"]), min_size=1),
    st.integers(1, 9),
    st.integers(0, 4),
)


@given(st.lists(PRESSES, max_size=6), st.sampled_from(["", " ", "\t\n"]))
def test_input_plays_the_ticks_that_it_spells(presses, gap):
    module = words_of(OURS.kind("blocks"))
    text, expected = "", []
    for names, ticks, times in presses:
        text += f"{f'{gap}+{gap}'.join(names).upper()}{gap}:{ticks}{gap}*{gap}{times} "
        expected += ([sum({module.actions[name] for name in names})] * ticks + [0]) * times
    pilot = script.Script(script.parse(text, module, 0), module, None, 0)
    assert [pilot.read(0) for _ in expected] == expected and pilot.finished()
