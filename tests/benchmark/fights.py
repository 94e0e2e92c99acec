"""The fights that are timed. All have a site and clips, and everyone in them is under five effects."""

import subprocess
import sys
from pathlib import Path

import tomli_w

FIREFIGHT = Path(sys.executable).with_name("firefight")
FIVE_EFFECTS = [
    {"name": "wired", "rolls": {"init": 1}},
    {"name": "drugged", "stats": {"ref": 1, "cool": 1}, "rounds": 9000},
    {"name": "crouching", "rolls": {"melee": -1}, "against": {"shot": -1}},
    {"name": "plated", "armor": 1},
    {"name": "focused", "mod": 1, "rolls": {"stun": 1}},
]
HOUSE_RULES = {
    "formulas": {
        "initiative": "usual + cool // 3",
        "roll": "usual + 1 if skill == 'rifle' else usual",
        "armor": "usual - 1 if range == 'point-blank' else usual",
        "armor_wear": "usual if through > 2 else 0",
        "wounds": "max(usual, 1) if through > 0 else usual",
    },
    "locations": {
        "dice": "2d6",
        "rows": [
            {"on": "2-3", "at": "left leg"},
            {"on": "4-7", "at": "body"},
            {"on": "8-9", "at": "right arm"},
            {"on": "10-12", "at": "head", "damage": 2},
        ],
    },
}
EVENING = ("next", "attack #A #E", "next", "attack #F #B", "recover #E heal", "recover #B heal", "next")
UPKEEP = (
    "recover #A reload",
    "recover #F reload",
    "recover #E repair",
    "recover #B repair",
    "set #E dead no",
    "set #B dead no",
)


def site(zones):
    """Rooms in a row, with three devices to each."""
    names = [f"Room {number}" for number in range(1, zones + 1)]
    devices = [{"name": f"{zone} {kind}", "kind": kind, "zone": zone} for zone in names for kind in ("lights", "other")]
    for near, far in zip(names, [*names[1:], names[0]], strict=True):
        devices.append({"name": f"{near} door", "kind": "door", "between": [near, far]})
    return {"zone": [{"name": name, "length": 30} for name in names], "device": devices}


def make(folder, name, opponents, steps=0, rules="cyberpunk", zones=3, own_rules=()):
    rifle = {
        "template": "Assault rifle",
        "damage": "2d6+1",
        "shots": 9000,
        "compensation": 31,
        "clips": {"standard": 3},
    }
    everyone = {"conditions": FIVE_EFFECTS} | ({"zone": "Room 1"} if zones else {})
    crew = {**everyone, "template": "Trooper", "side": "crew", "count": 4, "weapons": [rifle], "position": 0}
    crew |= {"defense": "aware"} if rules == "cyberpunk" else {}  # so that no question takes the keys that follow
    cops = {**everyone, "template": "Patrol cop", "count": opponents, "position": 10}
    settings = ({"boxcars": "plain"} if rules == "cyberpunk" else {}) | dict(own_rules)
    document = {"name": "Benchmark", "rules": rules, "settings": settings, "combatant": [crew, cops]}
    path, prep = folder / f"{name}.toml", folder / f"{name}-prep.toml"
    prep.write_text(tomli_w.dumps(document | (site(zones) if zones else {})))
    subprocess.run([FIREFIGHT, "new", path, "--from", prep, "--seed", "1"], check=True, capture_output=True)
    loop = [f"{command} anyway=yes" if command.startswith("attack") else command for command in (*EVENING, *UPKEEP)]
    script = loop * (steps // len(loop) + bool(steps)) + ["rest #E", "rest #B"] * bool(steps) + ["init #A=40"]
    subprocess.run([FIREFIGHT, "do", path, "-"], input="\n".join(script), text=True, check=True, capture_output=True)
    return path
