import pytest

from support.playtest import Playtest


@pytest.fixture
def duel():
    """A Cyberpunk fight in which Rook attacks at 13 + 2d6, and Thug defends at 6 unaware, 8 aware and 8 + 2d6 active.

    Thug has BODY 6, so BTM 2. Rook's gun does 2d6. Either sheet can be overlaid, and others added.
    """

    def make(*others, rook=(), thug=(), gun=(), **settings):
        weapon = {"name": "Gun", "skill": "handgun", "damage": "2d6", "shots": 40, "range": 100, **dict(gun)}
        shooter = {
            "name": "Rook",
            "side": "crew",
            "stats": {"ref": 8, "body": 8, "int": 7, "tech": 6, "cool": 7, "luck": 3},
            "skills": {"handgun": 5},
            "weapons": [weapon],
        }
        target = {"name": "Thug", "stats": {"ref": 6, "body": 6}, "skills": {"dodge": 2}}
        extras = [{"stats": {"ref": 6, "body": 6}, **other} for other in others]
        return Playtest("cyberpunk", shooter | dict(rook), target | dict(thug), *extras, **settings)

    return make
