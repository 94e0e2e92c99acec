"""A small Cyberpunk fight for the field and effects: Ace of the crew against two thugs."""

from support.playtest import Playtest

ACE = {
    "name": "Ace",
    "side": "crew",
    "stats": {"ref": 8, "body": 6, "int": 6, "ma": 5, "cool": 5},
    "skills": {"handgun": 5, "melee": 4, "stealth": 3, "awareness": 2, "combat_sense": 3},
    "weapons": [{"template": "Pistol"}, "Knife", "Grenade"],
}
THUG = {
    "name": "Thug",
    "side": "gang",
    "count": 2,
    "stats": {"ref": 6, "body": 6, "int": 5},
    "skills": {"handgun": 2, "dodge": 2, "awareness": 4},
    "weapons": ["Pistol"],
}


def street(*others, ace=(), thug=(), rules="cyberpunk", **settings):
    return Playtest(rules, ACE | dict(ace), THUG | dict(thug), *others, **settings)


def held(who):
    return [condition.name for condition in who.conditions]


def by_the_book(*others, **changes):
    return street(*others, rules="cyberpunk-2020", **changes)
