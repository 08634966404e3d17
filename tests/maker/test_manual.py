"""The kit's pages give every default and character, and the second tutorial plays."""

import ast
import json
import re
import shlex
import shutil
from pathlib import Path

from bytecade import font
from bytecade_tools.cli import main

ROOT = Path(__file__).parents[2]
CLIMB = "wait*5 >right a wait*51 a wait*51 a wait*51 a wait*51 <right wait*60 a"


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_characters_listed_are_those_that_are_drawn():
    listed = re.search(r"```text\n(.*?)```", page("kit.md"), re.S)[1].replace("\n", "")
    drawn = [chr(code) for code in range(33, 0x3000) if font.place(code) != font.place(ord("?"))]
    assert sorted(listed) == sorted([*drawn, "?"])


def functions(module):
    tree = ast.parse((ROOT / f"shared/bytecade/{module or '__init__'}.py").read_text("utf-8"))
    for owner in [tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))]:
        for node in owner.body:
            if isinstance(node, ast.FunctionDef):
                yield owner.name if node.name == "__init__" else node.name, node.args


def test_every_default_is_given():
    checked = 0
    pages = page("kit.md") + "## "
    for module, text in re.findall(r"^## `bytecade\.?(\w*)`\n(.*?)(?=^## )", pages, re.S | re.M):
        for name, given in functions(module):
            defaults = [*zip(given.args[::-1], given.defaults[::-1])]
            defaults += zip(given.kwonlyargs, given.kw_defaults)
            for row in re.findall(rf"^\|[^|]*`{name}\(.*", text, re.M):
                for parameter, value in defaults:
                    assert f"`{parameter.arg}={ast.unparse(value)}`".replace("'", '"') in row
                    checked += 1
    assert checked > 40


def test_the_second_tutorial_plays_at_every_step(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    folder = shutil.copytree(ROOT / "docs/burrow", tmp_path / "burrow")
    text = page("tutorial-worlds.md")
    top, members = [], {}
    for number, step in enumerate(re.split(r"^## \d\. ", text, flags=re.M)[1:], 1):
        for block in re.findall(r"```python\n(.*?)```", step, re.S):
            if block.startswith("# caves.py"):
                (folder / "caves.py").write_text(block)
                continue
            for node in ast.parse(block).body:
                if isinstance(node, ast.ClassDef):
                    game = node
                    members |= {getattr(part, "name", part): part for part in node.body}
                else:
                    top.append(node)
        game.body = list(members.values())
        source = "\n".join(map(ast.unparse, [*top, game]))
        if number > 2:
            source = source.replace("world, (GEM,))", "world, GEMS)")
        (folder / "burrow.py").write_text(source)
        assert not main(["play", "burrow", "--headless", "--input", "right:20 a right:30"])
    assert number == 5
    for line in re.findall(r"^bytecade ((?:play|run) .*door.*)", text, re.M):
        assert not main(shlex.split(line))
    assert json.loads(capsys.readouterr().out)["tick"] == 276
    # Through the first door, up the second cave's steps, and through its door.
    (tmp_path / "all.toml").write_text(f'game = "burrow.py"\ninput = "right:215 wait*60 a {CLIMB}"')
    assert not main("run all.toml --game burrow".split())
    assert json.loads(capsys.readouterr().out)["over"]
