import pytest

from support.playtest import Playtest

STATS = {"body": 5, "quickness": 5, "strength": 4, "intelligence": 4, "willpower": 5}
SAM = {
    "name": "Sam",
    "side": "crew",
    "stats": STATS,
    "karma": 3,
    "skills": {"firearms": 8, "armed_combat": 6, "unarmed_combat": 5, "throwing_weapons": 5, "computer": 8},
    "weapons": [
        {"name": "Pistol", "damage": "9M", "shots": 15},
        {"name": "Rifle", "damage": "7S", "shots": 30},
        {"name": "Sword", "damage": "(STR+2)M", "skill": "armed_combat", "reach": 1},
        {"name": "Grenade", "damage": "10S (-1/m)", "skill": "throwing_weapons", "shots": 2},
    ],
    "deck": {"mpcp": 6, "masking": 5, "programs": {"sleaze": 4, "browse": 3, "attack": 6}},
}
KID = {
    "name": "Kid",
    "stats": STATS,
    "skills": {"firearms": 3, "unarmed_combat": 5},
    "armor": [{"name": "Jacket", "ballistic": 5, "impact": 3}],
    "weapons": [{"name": "Pistol", "damage": "9M"}],
}
VAULT = {"name": "Vault", "color": "green", "security": 6, "access": 6, "control": 7, "files": 9, "slave": 10}


def _fight(sam=(), kid=(), vault=(), others=(), **settings):
    def sheet(base, changes):
        changes = dict(changes)
        return {**base, **changes, "stats": {**STATS, **changes.get("stats", {})}}

    sheets = [sheet(SAM, sam), sheet(KID, kid), *(sheet(KID, other) for other in others)]
    return Playtest("shadowrun", *sheets, systems=[{**VAULT, **dict(vault)}], **settings)


@pytest.fixture(scope="session")
def fight():
    """Sam of the crew against Kid, with the host Vault. Each has a Combat Pool of 7. Others are copies of Kid."""
    return _fight


@pytest.fixture(scope="session")
def mage(fight):
    """The same, with Sam a magician: Magic 6, Charisma 5, Sorcery 6 and Conjuring 6."""

    def make(*spells, sam=(), **more):
        sam = dict(sam)
        skills, stats = (
            {"sorcery": 6, "conjuring": 6, **sam.pop("skills", {})},
            {"magic": 6, "charisma": 5, **sam.pop("stats", {})},
        )
        return fight({"spells": [*spells], "skills": {**SAM["skills"], **skills}, "stats": stats, **sam}, **more)

    return make
