"""`firefight simulate` on two cores, beside a plain loop over the first release's rules. They take turns."""

import io
import os
import statistics
import subprocess
import sys
import tarfile
from pathlib import Path

import tomli_w
from benchmark.fights import HOUSE_RULES
from benchmark.timing import to_its_end

FIRST_RELEASE = "ff9acc0"
FIGHTS = 2_000
SIDES = """\
rules = "cyberpunk"
[[combatant]]
name = "Runner"
side = "crew"
count = {count}
stats = {{ ref = 8, body = 8 }}
skills = {{ handgun = 4, dodge = 3 }}
armor = [{{ name = "Vest", sp = 10 }}]
weapons = [{{ name = "Pistol", damage = "3d6", shots = 12 }}]
[[combatant]]
name = "Ganger"
count = {count}
stats = {{ ref = 7, body = 7 }}
skills = {{ handgun = 4, dodge = 3 }}
armor = [{{ name = "Vest", sp = 10 }}]
weapons = [{{ name = "Pistol", damage = "3d6", shots = 12 }}]
"""


def first_release(folder):
    """As a package of its own, which is found ahead of the installed one."""
    here = Path(__file__).parents[2]
    archive = subprocess.run(["git", "-C", here, "archive", FIRST_RELEASE, "rules"], capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / "first/firefight", filter="data")
    (folder / "first/firefight/__init__.py").touch()
    return folder / "first"


def plain_loop(old, prep):
    command = [sys.executable, Path(__file__).with_name("plain_loop.py"), prep, "5"]
    printed = subprocess.run(command, env={**os.environ, "PYTHONPATH": str(old)}, capture_output=True, check=True)
    return float(printed.stdout.split()[0])


def simulate(firefight, prep, fights):
    """Fights a second, start-up and all, and the memory."""
    seconds, memory = to_its_end([firefight, "simulate", prep, "--fights", str(fights), "--jobs", "2", "--seed", "1"])
    return fights / seconds, memory


def report(folder, firefight, rounds):
    old, preps = first_release(folder), {count: folder / f"{count}-a-side.toml" for count in (4, 40)}
    for count, prep in preps.items():
        prep.write_text(SIDES.format(count=count))
    own = folder / "own-rules.toml"
    own.write_text(SIDES.format(count=4) + tomli_w.dumps({"settings": HOUSE_RULES}))
    runs = [
        (plain_loop(old, preps[4]), simulate(firefight, preps[4], FIGHTS), simulate(firefight, own, FIGHTS))
        for _ in range(rounds)
    ]
    plain, ours = statistics.median(run[0] for run in runs), statistics.median(run[1][0] for run in runs)
    crowd, _ = simulate(firefight, preps[40], FIGHTS // 10)
    _, memory = simulate(firefight, preps[4], 4 * FIGHTS)
    ratio = f"x{ours / plain:.1f} the plain loop's {plain:.0f}"
    print(f"- `simulate`, 4 against 4: {ours:.0f} fights a second, {ratio} (target 5, aim 8).")
    slower = ours / statistics.median(run[2][0] for run in runs)
    print(f"- With five formulas and a location table it costs x{slower:.2f} (target 1.5).")
    print(f"- 40 against 40: {crowd:.1f} fights a second, so ten times the combatants cost x{ours / crowd:.0f}.")
    print(f"- Its memory: {runs[0][1][1]:.0f} MB for {FIGHTS:,} fights, and {memory:.0f} MB for {4 * FIGHTS:,}.")
