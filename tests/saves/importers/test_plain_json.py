"""JSON from programs that have no reader of their own."""

import json

import pytest

from firefight.rules import Refusal

TERN = {"damageCode": "9M", "modes": ["SA", "BF"], "ammo": {"current": 3, "max": 12}}
FLAT = {
    **{"name": "Pen", "body": 5, "quickness": 4, "combatPool": 6, "skills": [{"name": "Firearms", "rating": 5}]},
    **{"armor": {"ballistic": 4, "impact": 2}, "weapons": [{"name": "Tern", **TERN}], "pets": [{"name": "Rex"}]},
}
DEEP = {
    "attributes": {"physical": {"body": {"base": 4, "total": 5}, "quickness": 4}},
    "derived": {"combat_pool": 6},
    "skills": {"active": {"combat": {"Firearms": 5}}},
    "armor": {"worn": [{"name": "Coat", "rating": {"ballistic": 4, "impact": 2}}]},
    "weapons": {"ranged": {"Tern": TERN}},
    "pets": {"dog": "Rex"},
}


@pytest.mark.parametrize("data", [FLAT, {"team": [FLAT]}, {"name": "Pen", **DEEP}, {"Pen": DEEP}])
def test_a_shadowrun_character_at_any_depth(shadowrun, data):
    pasted = shadowrun(json.dumps(data))
    who = pasted.who
    assert (who.name, who.stats["body"], who.combat_pool, who.skills) == ("Pen", 5, 6, {"firearms": 5})
    assert (who.ballistic, who.impact) == (4, 2)
    assert [(w.name, w.damage, w.modes, w.magazine()) for w in who.weapons] == [("Tern", "9M", "SA/BF", "3/12")]
    assert pasted.said("Not understood") == 'Not understood: "pets": this key is not read'


@pytest.mark.parametrize("stats", [{"ref": 8, "body": 7}, {"attributes": {"REF": 8, "BODY": 7}}])
def test_a_cyberpunk_character(cyberpunk, stats):
    gear = {"weapons": {"Pip": {"dmg": "2d6", "clip": 8}}, "armor": [{"name": "Hide", "sp": 10, "covers": ["legs"]}]}
    who = cyberpunk(json.dumps({"name": "Ash", "skills": [{"name": "Handgun", "level": 4}], **stats, **gear})).who
    assert (who.stats, who.skills) == ({"ref": 8, "body": 7}, {"handgun": 4})
    assert (who.weapons[0].damage, who.weapons[0].shots, who.armor[0].sp_at("left leg")) == ("2d6", 8, 10)


def test_a_flood_of_tables_is_refused_before_it_is_parsed(cyberpunk):
    with pytest.raises(Refusal, match="far more values"):
        cyberpunk("[" + "{}," * 300_000 + "{}]")
