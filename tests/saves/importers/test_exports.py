"""Foundry VTT's actors, and the Shadowrun Character Generator's export."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firefight.rules import Refusal


def item(kind, name, wrap="system", **data):
    return {"name": name, "type": kind, wrap: data}


def cyberpunk_actor(wrap="system", skills=None, items=()):
    stats = {"ref": {"base": "8", "tempMod": 1, "total": 2}, "bt": {"base": 9}, "emp": {"base": 6}}
    gun = {"weaponType": "SMG", "attackSkill": "ref", "attackType": "Auto", "accuracy": "+1", "damage": "2D6+1"}
    coverage = {"Head": False, "Torso": {"stoppingPower": "14", "ablation": 2}, "lArm": {"stoppingPower": 14}}
    owned = [
        item("weapon", "Varga", wrap, **gun, shots="30", shotsLeft=9, rof="20", ap=True) | {"data_name": "Common"},
        item("armor", "Jacket", wrap, equipped=True, encumbrance=1, coverage=coverage),
        item("armor", "Helmet", wrap, equipped=False, coverage={"Head": {"stoppingPower": 20}}),
        item("cyberware", "Left cyberarm", wrap, equipped=True, humanityLoss=12),
        item("program", "Attack", wrap, power=4),
        item("vehicle", "Van", wrap, sdp={"max": 60}, sp=10),
    ]
    return {
        "name": "Sable",
        "type": "npc",
        wrap: {"stats": stats, "damage": 3, "skills": skills},
        "items": [*owned, *items],
    }


OLD_SKILLS = {
    "DodgeEscape": {"value": 3},
    "Botany": {"value": 0},
    "StockMarket": {"value": "2"},
    "MartialArts": {"group": True, "Judo": {"value": 4}, "Karate": {"value": 0}},
}
NEW_SKILLS = [
    item("skill", "Dodge & Escape", level=1, chipLevel=3, isChipped=True),
    item("skill", "Botany", level=0, chipLevel=2, isChipped=False),
    item("skill", "Stock Market", level="2"),
    item("skill", "Martial Arts: Judo", level=4),
]


@pytest.mark.parametrize(
    "actor", [cyberpunk_actor("data", OLD_SKILLS), cyberpunk_actor(items=NEW_SKILLS)], ids=["old", "new"]
)
def test_a_cyberpunk_actor(cyberpunk, actor):
    pasted = cyberpunk(json.dumps(actor))
    who, van = pasted.added
    (gun,), (jacket,) = who.weapons, who.armor
    assert (who.stats, who.wounds) == ({"ref": 9, "body": 9, "emp": 5}, 3)
    assert who.skills == {"dodge": 3, "stock_market": 2, "judo": 4}
    assert (gun.name, gun.skill, gun.accuracy, gun.shots_left, gun.shots, gun.rof, gun.ammo) == (
        "Varga",
        "smg",
        1,
        9,
        30,
        20,
        "ap",
    )
    assert (jacket.sp_at("body"), jacket.sp_at("left arm"), jacket.sp_at("head"), jacket.ev) == (12, 14, 0, 1)
    assert (who.cyberlimbs, who.deck.programs, van.vehicle.sdp) == ({"left arm": 0}, {"attack": 4}, 60)
    assert "Helmet (SP 20) is not worn" in pasted.said("Guessed")
    assert not pasted.said("Not understood")


def shadowrun_actor(kind="character"):
    bases = {"body": 4, "quickness": 4, "strength": 5, "charisma": 3, "intelligence": 5, "willpower": 3}
    system = {name: {"base": base, "mod": 0, "value": base + 1} for name, base in bases.items()}
    system |= {"race": "troll", "reaction": {"value": 9}, "initiative": {"dice": 4}, "karma": {"pool": 2}}
    system |= {"conditionMonitor": {"physical": {"value": 2}, "stun": {"value": 4}}, "cyberdeck": {"mpcp": 6}}
    gun = {"damageCode": "9M", "skill": "firearms", "ammo": {"current": 7, "max": 15}, "smartgunCompatible": True}
    items = [
        item("skill", "Firearms", rating=5),
        item("cyberware", "Wiring", installed=True, essenceCost=2, attributeMods={"reaction": 2, "initiativeDice": 1}),
        item("cyberware", "Muscle Replacement", installed=True, essenceCost=1, attributeMods={"quickness": 2}),
        item("cyberware", "Plates", installed=False, essenceCost=1, attributeMods={"body": 3}),
        item("cyberware", "Smartgun Link", installed=True, essenceCost=0.5),
        item("weapon", "Warden", **gun, firingModes={"sa": True, "bf": False}, equipped=True),
        item(
            "weapon",
            "Bang",
            weaponType="grenade",
            skill="throwing_weapons",
            damageCode="12M",
            damageType="stun",
            blastType="concussion",
            quantity=2,
        ),
        item("weapon", "Fog", weaponType="grenade", damageCode="0M", blastType="smoke"),
        item("armor", "Coat", ballistic=4, impact=2, equipped=True),
        item("armor", "Helmet", ballistic=1, impact=1, equipped=True),
        item("armor", "Plate", ballistic=8, impact=6, equipped=False),
        item("spell", "Zap", force=4, category="combat", type="physical", damageCode="S", drainCode="((F / 2) + 1)D"),
        item("program", "Masking (Rating 4)", rating=4),
    ]
    return {"name": "Culvert", "type": kind, "system": system, "items": items}


def test_a_shadowrun_characters_totals_are_worked_out_afresh(shadowrun):
    who = shadowrun(json.dumps(shadowrun_actor())).who
    assert [*who.stats.values()] == [9, 5, 9, 1, 3, 2, 2.5]
    assert (who.base_reaction, who.initiative_dice, who.karma, who.wounds, who.stun) == (5, 2, 2, 2, 4)
    assert (who.ballistic, who.impact, who.deck.mpcp, who.deck.masking) == (5, 3, 6, 4)
    assert [(w.damage, w.shots_left, w.modifiers) for w in who.weapons] == [
        ("9M", 7, ("smartlink",)),
        ("12M Stun (-1/m)", 2, ()),
    ]
    assert [(s.force, s.damage, s.target, s.drain, s.drain_modifier) for s in who.spells] == [(4, "S", "body", "D", 1)]


def test_a_shadowrun_npcs_are_base_and_modifier(shadowrun):
    actor = shadowrun_actor("npc")
    actor["system"] |= {"body": {"base": 9, "mod": 1, "value": 3}, "reaction": {"mod": 2, "value": 3}}
    who = shadowrun(json.dumps(actor)).who
    assert (who.stats["body"], who.stats["quickness"], who.base_reaction, who.initiative_dice) == (10, 4, 6, 4)


def test_a_shadowrun_critter_attacks_with_its_reaction(shadowrun):
    actor = shadowrun_actor("npc") | {"items": [item("weapon", "Bite", weaponType="melee", damageCode="6M")]}
    assert shadowrun(json.dumps(actor)).who.skills == {"unarmed_combat": 4}


def test_a_shadowrun_characters_edges_accessories_bow_and_concentrations(shadowrun):
    bow = {"damageCode": "3M", "strengthMinimum": 6, "costPerStrengthMin": 100, "strMinDamageBonus": 2}
    actor = shadowrun_actor() | {
        "items": [
            item("quality", "Tough", attribute="body", attributeBonus=1),
            item("skill", "Firearms", rating=3, concentration={"name": "Pistols"}, specialization={"name": "Tern"}),
            item("weapon", "Tern", damageCode="9M", skill="firearms", recoilComp=1) | {"_id": "a"},
            item("weapon", "Wren pistol", damageCode="6L", skill="firearms") | {"_id": "b"},
            item("weapon", "Bow", skill="projectile_weapons", **bow),
            item("gear", "Vent", linkedWeaponId="a", accessoryRecoilComp=2),
            item("gear", "Bipod", linkedWeaponId="a", accessoryRecoilComp=2, requiresDeployment=True),
            item("gear", "Dot", linkedWeaponId="b", laserSight=True),
        ]
    }
    who = shadowrun(json.dumps(actor)).who
    assert who.stats["body"] == 10
    assert [(w.damage, w.compensation, w.modifiers, who.skills.get(w.skill)) for w in who.weapons] == [
        ("9M", 3, (), 7),
        ("6L", 0, ("laser",), 5),
        ("8M", 0, (), None),
    ]


def test_a_cyberpunk_actor_in_another_language_with_a_very_reliable_gun(cyberpunk):
    gun = item("weapon", "Pip", weaponType="Pistol", damage="2d6", reliability="very reliable")
    skills = [item("skill", "Armas Cortas", level=5), item("skill", "Sigilo", level=2)]
    actor = cyberpunk_actor() | {"items": [gun, *skills]}
    actor["system"]["initiativeMod"] = 2
    pasted = cyberpunk(json.dumps(actor))
    assert (pasted.who.weapons[0].reliability, pasted.who.skills["handgun"]) == ("very-reliable", 5)
    assert (pasted.who.initiative_bonus, "Sigilo" in pasted.said("Guessed")) == (2, True)


def test_a_shadowrun_vehicle(shadowrun):
    van = item("vehicle", "Van", handling=5, speed=105, body=4, armor=1, autonav=2, notes="<p>Cruising speed 35</p>")
    car = shadowrun(json.dumps(van)).who.vehicle
    assert (car.handling, car.speed, car.body, car.armor, car.autopilot) == (5, 35, 4, 1, 2)


GENERATED = {
    **{"edition": "SR2", "name": "", "street_name": "Lantern", "race": "Elf", "karmaPool": 1, "magical": True},
    "attributes": {"Body": 3, "Quickness": 4, "Strength": 2, "Charisma": 4, "Willpower": 5, "Intelligence": 5}
    | {"Essence": 5.2, "Initative": 1, "Magic": 5, "Reaction": 1},
    "raceBonuses": {"Quickness": 1, "Charisma": 2, "Notes": "Low-Light Vision"},
    "cyberAttributeBonuses": {"Reaction": 2, "Initative": 1},
    "magicalAttributeBonuses": {"Body": 1},
    "skills": [{"name": "Firearms", "rating": 3, "selectedConcentrations": [{"name": "Pistols", "rating": 5}]}],
    "gear": [
        {"Name": "Coat", "Ballistic": "4", "Impact": "-", "Type": "Clothing and Armor"},
        {"Name": "Shirt", "Ballistic": "-", "Impact": "-", "Type": "Clothing and Armor"},
        {"Name": "Tern pistol", "Ammunition": "18(c)", "Mode": "SA", "Damage": "6L", "Type": "Firearms"},
        {"Name": "Hatchet", "Reach": "-", "Damage": "(STR)M", "Type": "Edged weapon"},
        {"Name": "Gel rounds", "Damage": "2L", "Type": "Ammunition", "Amount": 10},
    ],
    "spells": [{"Name": "Sleep      ", "Drain": "[(F/2)-1]S", "Type": "M", "Class": "C", "Rating": 4}],
    "powers": [{"Name": "Pain Resistance   ", "Rating": 3}],
    "decks": [
        {"Name": "Tern-6", "Persona": "6", "Hardening": "2", "ProgramsInStorage": [{"Name": "Sleaze", "Rating": 4}]}
    ],
    "drones": [
        {"name": "Terrier", "Handling": "3/5", "Speed/Accel": "70/8", "Body/Armor": "2/6", "Pilot/Sensor": "2/1"}
    ],
}


def test_the_generator_keeps_burned_karma_and_damage(shadowrun):
    state = {"karmaPool": 4, "karmaPoolBurned": 1, "physicalDamage": 3, "stunDamage": 2}
    who = shadowrun(json.dumps(GENERATED | state)).who
    assert (who.karma, who.wounds, who.stun) == (3, 3, 2)


def test_the_generators_export(shadowrun):
    pasted = shadowrun(json.dumps(GENERATED))
    who, drone = pasted.added
    assert (who.name, [*who.stats.values()]) == ("Lantern", [4, 5, 2, 6, 5, 5, 5.2, 5])
    assert (who.base_reaction, who.initiative_dice, who.skills) == (7, 2, {"firearms": 3, "pistols": 5})
    assert [(w.damage, w.skill, w.shots_left) for w in who.weapons] == [
        ("6L", "pistols", 18),
        ("(STR)M", "armed_combat", None),
    ]
    assert (who.ballistic, who.impact, who.spells[0].drain_modifier, who.powers[0].rating) == (4, 0, -1, 3)
    assert (who.deck.mpcp, who.deck.programs, drone.vehicle.armor, drone.vehicle.drone) == (6, {"sleaze": 4}, 6, True)
    assert not pasted.said("Not understood")


@pytest.mark.parametrize(
    ("rules", "actor", "cause"),
    [
        ("shadowrun", cyberpunk_actor(), "for Cyberpunk"),
        ("cyberpunk", shadowrun_actor(), "for Shadowrun"),
        ("cyberpunk", GENERATED, "for Shadowrun"),
        ("shadowrun", item("ic", "Tracer", rating=5), "Tracer"),
    ],
)
def test_what_is_not_this_games_character_is_named(request, rules, actor, cause):
    with pytest.raises(Refusal, match=cause):
        request.getfixturevalue(rules)(json.dumps(actor))


def places(value, path=()):
    yield path
    for word, part in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield from places(part, (*path, word))


@pytest.mark.parametrize(
    ("rules", "actor"),
    [("cyberpunk", cyberpunk_actor("data", OLD_SKILLS)), ("shadowrun", shadowrun_actor()), ("shadowrun", GENERATED)],
    ids=["cyberpunk", "shadowrun", "generator"],
)
def test_any_value_anywhere_gives_a_sheet_or_a_refusal(request, rules, actor):
    paste, read = request.getfixturevalue(rules), []
    odd = st.sampled_from([None, True, -5, 10**30, 0.5, "", "x", "{}", [], [[1]], {}, {"name": {}}, "9" * 500])

    @given(
        st.lists(
            st.tuples(st.sampled_from([*places(actor)][1:]), odd),
            min_size=1,
            max_size=3,
            unique_by=lambda pair: pair[0][0],
        )
    )
    def check(changes):
        changed = json.loads(json.dumps(actor))
        for path, value in changes:
            holder = changed
            for word in path[:-1]:
                holder = holder[word]
            holder[path[-1]] = value
        try:
            read.append(paste(json.dumps(changed)).added)
        except Refusal:
            read.append(None)

    check()
    assert sum(map(bool, read)) > len(read) / 2


def test_a_stat_with_no_number_is_reported_and_is_no_zero(cyberpunk):
    actor = cyberpunk_actor()
    actor["system"]["stats"]["emp"]["base"] = None
    pasted = cyberpunk(json.dumps(actor))
    assert ("emp" in pasted.who.stats, "EMP" in pasted.said("Not understood")) == (False, True)
