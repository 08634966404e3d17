"""The manual's examples and tables are true."""

import re
from pathlib import Path

from bytecade import GAMES
from bytecade.options import describe, resolve, spell
from bytecade.shell import settings
from bytecade_sim import keys, user_files
from bytecade_sim.machine import Machine
from bytecade_sim.models import MODELS
from bytecade_tools import boards, choices, scenario
from support import DESKTOP

ROOT = Path(__file__).parents[1]


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)


def options_tables():
    lines = []
    for scope in (settings.DEVICE, *GAMES):
        declared = choices.declared(scope)
        values = resolve(declared, {}, DESKTOP)
        lines += ["", f"| {scope.title()} | Values | Default |", "|---|---|---|"]
        for option in declared:
            name = f"`{option.name}`" + " *" * option.standard
            allowed = describe(option.allowed(values, DESKTOP))
            lines.append(f"| {name} | {allowed} | {spell(values[option.name])} |")
    return "\n".join(lines) + "\n"


def test_the_options_are_listed_as_they_are_declared():
    page = (ROOT / "docs/playing.md").read_text("utf-8")
    assert page.endswith(options_tables()), "playing.md should end with:\n" + options_tables()


def test_the_example_profile_boots(tmp_path):
    (tmp_path / "profile.py").write_text(examples("boards.md", "python")[0])
    with Machine(MODELS["pimoroni_picosystem"]) as machine:
        machine.importer.files["bytecade_board"] = tmp_path / "profile.py"
        machine.frame()
        assert machine.arcade.device.name == "My handheld" and not machine.hardware.console


def test_the_example_scenario_and_keys_file_work():
    table = user_files.parse(examples("scenarios.md", "toml")[0].encode())
    assert scenario.Run(scenario.from_table(table, DESKTOP)).finish()["score"] == 1200
    table = user_files.parse(examples("simulator.md", "toml")[0].encode())
    assert keys.from_table(table)[0, "drop"] == ["return"]


def test_every_board_is_listed_and_every_link_leads_somewhere():
    assert all(f"`{board}`" in (ROOT / "docs/boards.md").read_text("utf-8") for board in boards.IDS)
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
                assert anchor in [
                    re.sub("[`.]", "", h).lower().replace(" ", "-") for h in headings
                ], (page, anchor)
