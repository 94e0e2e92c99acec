"""A small site for any rule set: the crew in the Lobby, a guard behind the locked Lab door, and a Roof above."""

from support.playtest import Playtest

ZONES = [{"name": "Lobby", "length": 10}, {"name": "Lab", "length": 10}, {"name": "Roof", "length": 10}]
DEVICES = [
    {"name": "Lab door", "kind": "door", "between": ["Lobby", "Lab"], "state": "locked", "system": "Annex"},
    {"name": "Stairs", "kind": "door", "between": ["Lab", "Roof"], "state": "open", "sight": False},
    {"name": "Lab camera", "kind": "camera", "zone": "Lab", "system": "Annex"},
    {"name": "Lobby lights", "kind": "lights", "zone": "Lobby", "system": "Annex"},
    {"name": "Siren", "kind": "alarm", "system": "Annex"},
    {"name": "Ledger", "kind": "file", "system": "Annex"},
]
_CYBERPUNK = {
    "stats": {"ref": 8, "body": 8, "int": 30, "tech": 5, "ma": 6},
    "skills": {"handgun": 6, "interface": 2},
    "deck": {"rating": 1, "programs": {"sleaze": 3}},
    "weapons": ["Heavy pistol", "Grenade"],
}
_SHADOWRUN = {
    "stats": {"body": 5, "quickness": 6, "strength": 4, "intelligence": 5, "willpower": 5},
    "skills": {"firearms": 7, "computer": 12},
    "deck": {"mpcp": 6, "masking": 20, "programs": {"spoof": 3, "read_write": 2, "attack": 6}},
    "weapons": ["Heavy pistol", "Grenade"],
}
SURE = "@hack=4,4"
"""In either Cyberpunk rule set this succeeds with no slip. In Shadowrun it is not needed."""


def a_site(rules, *others, devices=(), annex=(), **top):
    is_shadowrun = rules == "shadowrun"
    ace = {"name": "Ace", "side": "crew", **(_SHADOWRUN if is_shadowrun else _CYBERPUNK)}
    guard = {"template": "Guard", "zone": "Lab", "alerted": False}
    wave = {"template": "Guard", "name": "Response", "reserve": True}
    system = {"name": "Annex", **({"color": "green", "security": 4} if is_shadowrun else {"int": 9}), **dict(annex)}
    site = {"zone": ZONES, "device": [*DEVICES, *devices], "crew_zone": "Lobby", **top}
    return Playtest(rules, ace, guard, wave, *others, systems=[system], top=site)
