"""What a Raspberry Pi needs installed, and what it must do without."""

import subprocess
import sys
import tomllib
from pathlib import Path
from unittest.mock import Mock

from adafruit_blinka.platform_dependencies import get_platform_dependencies
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
WITHOUT_MPY_CROSS = """
import sys
sys.modules["mpy_cross"] = None
from bytecade_tools.cli import main
sys.exit(main())
"""


def test_the_pi_extra_is_what_blinka_asks_for_but_neopixels():
    any_pi = Mock()
    asked = [need for name, need in get_platform_dependencies(any_pi) if "neopixel" not in name]
    extra = PROJECT["optional-dependencies"]["pi"]
    assert {Requirement(need) for need in asked} == {Requirement(need) for need in extra}


def test_mpy_cross_is_required_only_where_it_has_a_wheel():
    [compiler] = [Requirement(n) for n in PROJECT["dependencies"] if n.startswith("mpy-cross")]
    machines = ("armv6l", "armv7l", "aarch64", "x86_64")
    wanted = [compiler.marker.evaluate({"platform_machine": machine}) for machine in machines]
    assert wanted == [False, True, True, True]


def test_a_pi_builds_for_itself_without_mpy_cross(tmp_path):
    def build(board):
        words = ["build", "--board", board, "--out", tmp_path / board]
        command = [sys.executable, "-c", WITHOUT_MPY_CROSS, *words]
        return subprocess.run(command, capture_output=True, text=True)

    assert build("raspberry_pi_bonnet").returncode == 0
    assert (tmp_path / "raspberry_pi_bonnet/bytecade_firmware/blinka_bus.py").exists()
    refusal = build("pybadge")
    assert refusal.returncode and "needs mpy-cross" in refusal.stderr
    assert "Traceback" not in refusal.stderr
