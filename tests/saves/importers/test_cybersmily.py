import json

import pytest

from firefight.rules import Refusal

LAYER = {"head": 0, "torso": 0, "rarm": 0, "larm": 0, "rleg": 0, "lleg": 0, "isActive": True, "ev": 1}
TEMPLATE = {
    **{"handle": "Porter", "role": "Solo", "int": 5, "ref": 7, "body": 8},
    "armor": {
        "layers": [{**LAYER, "name": "Vest", "torso": 18}, {**LAYER, "name": "Hat", "head": 9, "isActive": False}]
    },
    "sa": {"name": "Combat Sense", "stat": "REF", "value": 4},
    "skills": [{"name": "MA: Judo", "value": 3}, {"name": "Dodge/Escape", "value": "5"}],
    "cyberware": [{"name": "Processor", "options": "plugs, Speedware +1"}],
    "weapons": [
        {"name": "Sprayer", "type": "SMG", "wa": "+2", "damage": "3D6", "shots": 30, "rof": 20, "range": 200},
        {"name": "Prod", "type": "MEL", "wa": 0, "damage": "Stun-2", "notes": "on a 2m pole"},
    ],
    "gear": ["radio"],
}
EXPORTED = {
    "name": "Runner",
    "initRoll": 14,
    "stats": {
        "REF": {"_value": 7, "_adjusted": 0, "_ev": 1, "modifiers": [{"name": "boost", "mod": 2}]},
        "BODY": {"_value": 6},
        "_damage": 5,
        "initiativeModifiers": [{"name": "drug", "mod": 3}],
    },
    "armor": {
        "armorPieces": [{"name": "Coat", "baseSP": 14, "locations": {"torso": 12, "rarm": 14}, "isActive": True}]
    },
    "sa": [{"name": "Combat Sense", "value": 3}],
    "_skills": [{"name": "Martial Arts", "option": "Aikido", "value": 3}],
}


def test_a_template(cyberpunk):
    pasted = cyberpunk(json.dumps(TEMPLATE))
    who = pasted.who
    assert (who.name, who.skills, who.initiative_bonus) == ("Porter", {"combat_sense": 4, "judo": 3, "dodge": 5}, 1)
    assert [(w.skill, w.damage, w.accuracy, w.rof) for w in who.weapons] == [
        ("smg", "3d6", 2, 20),
        ("melee", "Stun-2", 0, None),
    ]
    assert [(piece.sp, piece.covers, piece.ev) for piece in who.armor] == [(18, ("body",), 1)]
    assert "Hat (SP 9) is not worn" in pasted.said("Guessed")
    assert not pasted.said("Not understood")


def test_the_trackers_export_keeps_wounds_and_worn_armor(cyberpunk):
    who = cyberpunk(json.dumps([EXPORTED])).who
    assert (who.stats, who.wounds, who.initiative_bonus, who.skills["aikido"]) == ({"ref": 9, "body": 6}, 5, 3, 3)
    assert (who.armor[0].sp_at("body"), who.armor[0].sp_at("right arm")) == (12, 14)


def test_old_templates_give_armor_by_location(cyberpunk):
    who = cyberpunk(json.dumps({**TEMPLATE, "armor": {"head": 0, "torso": 10, "arms": 10, "legs": 4}})).who
    assert [(piece.sp, piece.covers) for piece in who.armor] == [(10, ("body", "arms")), (4, ("legs",))]


@pytest.mark.parametrize("layout", ["[%s, %s]", '{"opponents": [%s, %s,]}', "%s\n%s"])
def test_several(cyberpunk, layout):
    assert cyberpunk(layout % (json.dumps(TEMPLATE), json.dumps(EXPORTED))).names == ["Porter", "Runner"]


def test_odd_values_are_named(cyberpunk):
    pasted = cyberpunk(json.dumps({**TEMPLATE, "int": "high", "weapons": [{"name": "Gun"}, 4], "pets": ["cat"]}))
    for part in ("INT high", "Gun", "pets"):
        assert part in pasted.said("Not understood")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"handle": "Cut",\n"ref": ', "broken JSON, at line 2"),
        ("{“handle”: 1}", "curly quotes"),
        ('{"name": "a package"}', "holds no Cyberpunk"),
        ('{"a":' * 50_000, "nested|broken JSON"),
    ],
    ids=["cut off", "curly", "other", "deep"],
)
def test_other_json_is_refused(cyberpunk, text, cause):
    with pytest.raises(Refusal, match=cause):
        cyberpunk(text)


def test_it_is_no_use_to_shadowrun(shadowrun):
    with pytest.raises(Refusal, match="for Cyberpunk"):
        shadowrun(json.dumps(TEMPLATE))


def test_a_campaign_npc(cyberpunk):
    npc = {
        **{"name": "Dana Okoro", "handle": "Ledger", "stats": {"ref": 8, "body": 9, "hc": 12}},
        "career": {"name": "Solo", "specialability": "Combat Sense", "value": 5},
        "skills": {"attr": [], "ref": [{"name": "Handgun", "value": 5}, {"name": "*Melee", "value": 3}]},
        "cyberware": ["Skinweave[SP12]", "Wolvers (MEL 0 P C 3D6)"],
        "gear": ["Armored Pants(SP 8)", "Pager", "Kestrel (P/0/J/C/2D6+1/12/1-3/VR)"],
    }
    who = cyberpunk(json.dumps(npc)).who
    assert (who.name, who.skills) == ("Ledger", {"combat_sense": 5, "handgun": 5, "melee": 3})
    assert [(w.damage, w.shots, w.rof) for w in who.weapons] == [("2d6+1", 12, 3), ("3d6", None, None)]
    assert [(piece.sp, piece.covers) for piece in who.armor] == [(12, ("all",)), (8, ("legs",))]


def test_the_trackers_export_keeps_the_state_of_the_fight(cyberpunk):
    gun = {"name": "Kestrel", "type": "P", "damage": "2d6", "shots": 12, "currMagIndex": 1, "jammed": True}
    gun["magazines"] = [{"capacity": 12, "used": 12}, {"capacity": 12, "used": 5}]
    armor = {
        "armorPieces": [{"name": "Vest", "baseSP": 6, "locations": {"torso": 0}, "isActive": True}],
        "sdp": {"larm": {"curr": 4, "destroyed": 30}, "rarm": {"curr": 0, "destroyed": 0}},
    }
    stunned = EXPORTED | {"stats": EXPORTED["stats"] | {"isStunned": True}, "weapons": [gun], "armor": armor}
    dead = EXPORTED | {"stats": EXPORTED["stats"] | {"deathState": 1}}
    first, second = cyberpunk(json.dumps([stunned | {"cyberware": [{"name": "Cyberarm"}]}, dead])).added
    assert (first.stunned, first.dead, second.dead, first.weapons[0].shots_left, first.weapons[0].jammed) == (
        True,
        False,
        True,
        7,
        True,
    )
    assert (first.cyberlimbs, first.armor[0].sp, first.armor[0].sp_at("body")) == ({"left arm": 4}, 6, 0)
