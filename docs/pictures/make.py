"""Makes the README's pictures again: `make pictures`."""

from pathlib import Path

from bytecade_tools.cli import main

HERE = Path(__file__).parent
PLAY = "play --headless --board pimoroni_picosystem --seed 4"
PICTURES = {
    "blocks.gif": "blocks --demo --ticks 1900 --set holed=5 --set level=3",
    "pit.gif": "pit --demo --ticks 6600 --set set=extended",
    "snake.gif": "snake --demo --ticks 5400 --set width=24 --set height=20 --set step_ms=120",
    "acorn.gif": "examples/acorn --demo --ticks 900",
    "swarm.gif": "examples/swarm --demo --ticks 2000",
    "launcher.png": "--ticks 1",
    "match.png": "blocks --demo --ticks 1700 --set players=4 --set skill=hard",
}

for name, arguments in PICTURES.items():
    flag = "--gif" if name.endswith(".gif") else "--shot"
    if main([*PLAY.split(), *arguments.split(), flag, str(HERE / name)]):
        raise SystemExit(1)
