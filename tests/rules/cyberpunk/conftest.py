import pytest

from support.playtest import Playtest


@pytest.fixture
def run():
    """Vex hacks at 13 + 2d6 (INT 9, Interface 2, Hacking 1, deck 1). Annex has INT 9, skill 4 and bonus 1."""

    def make(*others, events=(), annex=(), vex=(), **settings):
        decker = {
            "name": "Vex",
            "side": "crew",
            "stats": {"int": 9, "ref": 7, "body": 5, "luck": 2},
            "skills": {"interface": 2, "hacking": 1, "combat_sense": 5},
            "deck": {"rating": 1, "speed": 3, "programs": {"sleaze": 3}},
        }
        system = {"name": "Annex", "int": 9, "skill": 4, "bonus": 1, "events": [*events], **dict(annex)}
        return Playtest("cyberpunk", decker | dict(vex), *others, systems=[system], **settings)

    return make
