"""The kit is what its page says, our games keep to it, and mypy checks both sides of the join."""

import ast
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
KIT = ROOT / "shared/bytecade"
# In the kit's modules without a leading `_`, because the shell uses them, but not for games.
ENGINES_OWN = {
    "": "GAMES",
    "art": "colours_of from_rows",
    "body": "show ALWAYS_SAVED",
    "buttons": "MENU PAUSE_TICKS NAMES",
    "chance": "SEEDS",
    "dialogue": "ALWAYS_SAVED NEVER_SAVED",
    "font": "UP_ARROW DOWN_ARROW TICK LARGE SMALL place",
    "game": "advance take_due_action ALWAYS_SAVED NEVER_SAVED",
    "grid": "HEADER hide take_on_sprites ALWAYS_SAVED",
    "options": "is_subset table_words spell describe resolve to_text from_text neighbour",
    "particles": "ALWAYS_SAVED",
    "pool": "ALWAYS_SAVED",
    "screen": "COLUMNS ROWS WRITE FRAME_BUDGET HALF_BUDGET LATEST STRIP_BYTES rgb565 flush "
    "hide_parts catch_up clear US_A_UNIT",
    "sound": "OWN COUNT GO VOICES Sound",
    "sprite": "animated_ticks ALWAYS_SAVED",
    "text": "hide resend send_changes",
    "themes": "NAMES",
}


def documented():
    """By module, each name in its tables' first column, and any parameters given for it."""
    page = (ROOT / "docs/kit.md").read_text("utf-8") + "## "
    found = {}
    for module, text in re.findall(r"^## `bytecade\.?(\w*)`\n(.*?)(?=^## )", page, re.S | re.M):
        cells = " ".join(re.findall(r"^\|(.*?)\|", text, re.M))
        found.setdefault(module, []).extend(re.findall(r"`(\w+)(\(.*?\))?`", cells))
    return found


def words(module):
    return {
        word for entry in documented().get(module, []) for word in re.findall(r"\w+", str(entry))
    }


def modules():
    paths = {"" if path.stem == "__init__" else path.stem: path for path in KIT.glob("*.py")}
    del paths["_marks"]
    return {name: ast.parse(path.read_text("utf-8")) for name, path in paths.items()}


def defined(body, own):
    for node in body:
        if isinstance(node, ast.Assign):
            yield from (target.id for target in node.targets)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name[0] != "_":
            yield node.name
            if isinstance(node, ast.ClassDef) and node.name not in own:
                yield from (name for name in defined(node.body, own))


def test_every_public_name_is_on_the_page_or_known_to_be_the_engines():
    for module, tree in modules().items():
        own = set(ENGINES_OWN.get(module, "").split())
        public = {name for name in defined(tree.body, own) if name[0] != "_"} - {"TYPE_CHECKING"}
        assert public - words(module) == own, module


def test_every_name_and_parameter_on_the_page_is_in_the_code():
    trees = modules()
    for module, entries in documented().items():
        nodes = list(ast.walk(trees[module]))
        stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
        named = {getattr(node, "id", getattr(node, "attr", "")) for node in stored}
        calls = set()
        for node in nodes:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                named.add(node.name)
                calls.add((node.name, parameters(node)))
        for name, given in entries:
            assert name in named, (module, name)
            assert not given or (name, tuple(re.findall(r"\w+", given))) in calls, (module, name)


def parameters(node):
    if isinstance(node, ast.ClassDef):
        makers = [part for part in node.body if getattr(part, "name", "") == "__init__"]
        fields = tuple(part.target.id for part in node.body if isinstance(part, ast.AnnAssign))
        return parameters(makers[0]) if makers else fields
    given = node.args
    every = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    return tuple(each.arg for each in every if each and each.arg not in ("self", "cls"))


def imported(path):
    """Each module that it takes from, with a name that it takes or ''."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                if node.module != "bytecade" or alias.name.isupper():
                    yield node.module, alias.name
                    continue
                yield f"bytecade.{alias.name}", ""
                for use in nodes:
                    if isinstance(use, ast.Attribute) and ast.unparse(use.value) == alias.name:
                        yield f"bytecade.{alias.name}", use.attr


def test_games_import_only_their_own_package_and_what_is_on_the_page():
    page = {f"bytecade.{m}".rstrip("."): {n for n, _ in names} for m, names in documented().items()}
    ours = list((KIT / "games").glob("*/**/*.py"))
    assert len(ours) > 20
    for path in ours + list((ROOT / "examples").rglob("*.py")):
        own = f"bytecade.games.{path.relative_to(KIT).parts[1]}." if path in ours else "?"
        for module, name in imported(path):
            is_private = path in ours and module == "bytecade._marks"
            if module.startswith("bytecade") and not (is_private or f"{module}.".startswith(own)):
                assert module in page and name in page[module] | {""}, (path, module, name)


def test_the_tutorial_plays_at_every_step_and_ends_as_the_example(handheld, tmp_path):
    steps = re.split(r"^## \d\. ", (ROOT / "docs/tutorial.md").read_text("utf-8"), flags=re.M)[1:]
    top, members = [], {}
    for number, step in enumerate(steps):
        for block in re.findall(r"```python\n(.*?)```", step, re.S):
            for node in ast.parse(block).body:
                if isinstance(node, ast.ClassDef):
                    game = node
                    members |= {getattr(part, "name", part): part for part in node.body}
                else:
                    top.append(node)
        game.body = list(members.values())
        path = tmp_path / f"step{number}.py"
        path.write_text("\n".join(map(ast.unparse, [*top, game])))
        device = handheld("pybadge", path.name, True, games=[path])
        device.run(120)
        assert device.scene.game.ticks >= 120
    _, *rest, finished = ast.parse((ROOT / "examples/embers.py").read_text("utf-8")).body
    assert len(steps) == 6
    assert sorted(map(ast.dump, top + game.body)) == sorted(map(ast.dump, rest + finished.body))


def test_mypy_rejects_a_renamed_hook_and_a_route_with_wrong_arguments(tmp_path):
    edits = {
        "games/snake/game.py": ("def summarise(", "def summarize("),
        "games/pit/game.py": ("def list_options(", "def options_list("),
        "games/blocks/controls.py": ("def reset(", "def forget_held("),
        "shell/join.py": ("scenes.show, self._session)", "scenes.show, self._session.game)"),
        "shell/session.py": ("scenes: scenes.pause", "scenes: scenes.about"),
    }
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path / "cache"]
    for number, (name, (old, new)) in enumerate(edits.items()):
        text = (KIT / name).read_text("utf-8")
        assert old in text
        (tmp_path / f"{number}.py").write_text(text.replace(old, new), "utf-8")
        command += ["--shadow-file", f"shared/bytecade/{name}", tmp_path / f"{number}.py"]
    run = subprocess.run([*command, "shared/bytecade"], cwd=ROOT, capture_output=True, text=True)
    assert set(re.findall(r"^shared/bytecade/(.*?):\d+: error", run.stdout, re.M)) == set(edits)
