"""Wordings in which a word or a number means something other than it usually does."""

import pytest

ROOK = "Rook (REF 8, BODY 7)\n"
MOTH = "Moth: B4 Q4 S4 C2 I3 W3\n"


def holds(got, wanted):
    if isinstance(wanted, dict):
        return all(holds(got.get(name), value) for name, value in wanted.items())
    if isinstance(wanted, list):
        return len(got or ()) == len(wanted) and all(map(holds, got or (), wanted))
    return got == wanted


def armor(*covers):
    return {"armor": [{"covers": list(covers)}]}


def weapons(*each):
    return {"weapons": [{"name": one} if isinstance(one, str) else one for one in each]}


CYBERPUNK = [
    ("Skills: Awareness (+5 Combat Sense) 4", {"skills": {"awareness": 4, "combat_sense": 5}}),
    ("Cyberware: Plugs. Tougher versions have cyberarms", {"cyberlimbs": None}),
    ("Cyberware: Plugs; a third of them have cyberarms", {"cyberlimbs": None}),
    ("Weapons (smartlinked): Pip (2d6)", weapons({"modifiers": ["smartgun"]})),
    ("Gear: Pip (2d6). They have smartgun links for their weapons", weapons({"modifiers": ["smartgun"]})),
    ("Skills: Awareness 4 (+5 Combat Sense)", {"skills": {"awareness": 4, "combat_sense": 5}}),
    ("Skills: Notice +4 (Combat Sense +5)", {"skills": {"awareness": 4, "combat_sense": 5}}),
    ("Pip (2d6), Assault Rifles 5", {"skills": {"rifle": 5}, **weapons("Pip")}),
    ("Gear: rope, (4) Frag grenades (7d6)", weapons({"name": "Frag grenades", "shots": 4})),
    ("Gear: 3 frag grenades", weapons({"damage": "7d6", "shots": 3})),
    ("In the van: Long Tom (5d6)", weapons("Long Tom")),
    ("SP: 8/loc", armor("all")),
    ("Armor: Hide (SP 8 on each location)", armor("all")),
    ("Armor: SP 8 everywhere but the head", armor("body", "arms", "legs")),
    ("Cyberware: Cyberarm (leader only)", {"cyberlimbs": None}),
    ("Cyberware: If you like, add pain editors, cyberlegs", {"cyberlimbs": None, "items": None}),
    ("Gear: Some of them wear vests (SP 10). You might add a shotgun (4d6)", {"armor": None, "weapons": None}),
    (
        "Gear: Pip (2d6), Knife (1d6). All their guns are smartlinked",
        weapons({"modifiers": ["smartgun"]}, {"modifiers": None}),
    ),
    ("Gear: Pip (2d6). None of their guns are smartlinked", weapons({"modifiers": None})),
    ("Gear: Pip (2d6, 8 shots)", weapons({"clips": None})),
    ("Gear: Pip (2d6, 8 shots), 3 spare clips, 1 AP clip", weapons({"clips": {"standard": 3, "ap": 1}})),
    ("Gear: Heavy pistol with two spare mags", weapons({"shots": 8, "clips": {"standard": 2}})),
    ("Gear: Pip (2d6), 3 spare clips", weapons({"clips": None})),
    (
        "Gear: Tom (3d6, 6 shots), Pip (2d6, 8 shots), spare clips x3 for the Tom",
        weapons({"clips": {"standard": 3}}, {"clips": None}),
    ),
    ("Skills: Handgun 4\nCyberware: Talons (3d6)\nGear: Rifle (5d6), Pip (2d6)", weapons("Pip", "Talons", "Rifle")),
    ("Armor: Suit (SP 14, does not cover legs)", armor("body", "arms")),
    ("Armor: Coveralls (SP 14, arms unprotected)", armor("body", "legs")),
    ("Armor: Jacket (SP 14, also covers legs)", armor("body", "arms", "legs")),
    ("Armor: Full plate w/o helmet (SP 18)", armor("body", "arms", "legs")),
    ("Cyberware: Left cyberarm (SP 20)", armor("left arm")),
    ("Gear: drives an armored limo (SP 30)", {"armor": []}),
    (
        "| Location | Head 1 | Torso 2-4 | R.Arm 5 |\n|-|-|-|-|\n| Armor SP | 14 | 18 | 12 |",
        {"armor": [{"sp": 14, "covers": ["head"]}, {"sp": 18}, {"sp": 12, "covers": ["right arm"]}]},
    ),
    ("Weapons: Pip (1d6, no smartgun, not AP)", weapons({"modifiers": None, "ammo": None})),
    ("Weapons: Pip (2d6+1, WA +3 incl. smartgun)", weapons({"modifiers": None, "accuracy": 3})),
    ("Weapons: Pip (2d6+1 with smartgun)", weapons({"modifiers": ["smartgun"]})),
    ("Weapons: Pip (4d6, six shots), Pop (2d6, 2 x 12-round clips)", weapons({"shots": 6}, {"shots": 12})),
    ("Weapons: Knife (1d6), 9mm pistol (2d6+1, 12 shots)", weapons("9mm pistol", "Knife")),
    ("Weapons: Pip (2d6+1) or Bulldog (4d6)", weapons("Bulldog", "Pip")),
    ("Weapons: Pip (to hit 1d10+13, damage 2d6+1)", weapons({"damage": "2d6+1"})),
    ("Attacks at 1d10+12 with a pipe (1d6+2).", weapons("pipe")),
    ("Attack: Jaws (3d6), Slap (2d6)", weapons({"skill": "brawling"}, {"skill": "brawling"})),
    ("Gear: Grenade (tear gas), Flash grenade (blinds for 1d10 rounds), 3d6x10 eurobucks", weapons()),
    ("Skills: Handgun 13 (REF 8 + 5), Melee 8+3=11", {"skills": {"handgun": 5, "melee": 3}}),
    ("| Skill | Stat | Skill Lvl | Total |\n|-|-|-|-|\n| Handgun | 8 | 5 | 13 |", {"skills": {"handgun": 5}}),
    ("Skills: Interface 6. Runs Hammer 4, Killer 6", {"skills": {"interface": 6, "killer": None}}),
    ("Gear: 3 doses of Speedheal, 2 stim patches", {"items": [{"name": "Speedheal", "doses": 3}, {"doses": 2}]}),
    ("Role: Solo 6", {"skills": {"combat_sense": 6}}),
    ("Special Ability (Combat Sense): 6", {"skills": {"combat_sense": 6}}),
]
SHADOWRUN = [
    ("Skills: Pistols 3 [Tern +2]\nGear: Tern (6L)", {"skills": {"pistols": 3, "tern": 5}}),
    ("Gear: rope\nHidden Weapons: Tern (6L, SA)", weapons("Tern")),
    ("Init 4+1D6. Tern (6L), Pistols 5", {"skills": {"pistols": 5}, **weapons({"name": "Tern", "skill": "pistols"})}),
    ("Skills: Crowd Tactics: 4, Firearms: 6", {"skills": {"crowd_tactics": 4, "firearms": 6}}),
    ("Skills: Firearms 2 (AK-97 6)\nGear: AK-97 (8M)", {"skills": {"ak_97": 6}, **weapons({"skill": "ak_97"})}),
    ("Skills: Firearms/Pistols/Tern 2/4/6\nGear: Tern Mini (6L)", {"skills": {"pistols": 4, "tern_mini": 6}}),
    ("Armor: Duster: 4 ballistic, 2 impact", {"armor": [{"name": "Duster", "ballistic": 4, "impact": 2}]}),
    ("Gear: Duster (Impact 2, Ballistic 4)", {"armor": [{"ballistic": 4, "impact": 2}]}),
    ("Initiative: 3+1d6 (5+2d6)\nCyberware: VCR-1", {"reaction": 3, "initiative_dice": None, "rig": 1}),
    ("Initiative: 3+1d6 (5+2d6)\nCyberware: VCR-1, Wired Reflexes 1", {"reaction": 5, "initiative_dice": 2}),
    ("Gear: Tern (6L, laser). Smartlinks are fitted to all guns", weapons({"modifiers": ["smartlink"]})),
    (
        "Weapons: Varga [30(c), 7M, w/ 2 extra clips], Tern [18(c), 6L], 1 clip of APDS each",
        weapons({"clips": {"standard": 2, "apds": 1}}, {"shots": 18, "clips": {"apds": 1}}),
    ),
    ("Armor (Impact/Ballistic): 3/5", {"armor": [{"ballistic": 5, "impact": 3}]}),
    ("| Armor | Impact | Ballistic |\n|-|-|-|\n| Jacket | 3 | 5 |", {"armor": [{"ballistic": 5, "impact": 3}]}),
    ("Cyberware: none (no wired reflexes)\nGear: thermal smoke grenade", {"initiative_dice": None, "eyes": None}),
    ("Weapons: Tern (6L, SA, no smartlink)", weapons({"modifiers": None})),
    ("Weapons: Zip w/ gel rounds (SA, 6L)", weapons({"name": "Zip", "ammo": "gel"})),
    (
        "Weapons: Tern (6L, 2 clips of 18), Varga (7S, belt 100)",
        weapons({"shots": 100}, {"shots": 18, "clips": {"standard": 1}}),
    ),
    ("Attacks: 7S, -1 Reach", weapons({"reach": None, "skill": "unarmed_combat"})),
    ("Gear: Each is issued a Tern (6L, SA); if alerted they grab a Varga (7M, BF)", weapons("Varga", "Tern")),
    ("Prefers to fight with her Katana (6M) but falls back on a Tern (6L, SA).", weapons("Tern", "Katana")),
    ("Gear: 10M rope, 2 grenades (smoke)\nAllergy: sunlight (takes 6M per minute)", weapons()),
    (
        "Weapons: Varga [SMG, 7M]\nGear: Stim patch (4)",
        {**weapons({"range": [10, 40, 80, 150]}), "items": [{"doses": 1}]},
    ),
    ("Gear: 6 shuriken (3L)", weapons({"name": "shuriken", "shots": 6})),
    ("Skills: Sorcery 6. Knows Manabolt 5, Heal 3", {"skills": {"heal": None}, "spells": [{"force": 5}]}),
    ("Spells (Force 6): Mana Bolt, Sleep", {"spells": [{"force": 6}, {"force": 6}]}),
    ("| Spell | Force |\n|-|-|\n| Mana Bolt | 5 |", {"spells": [{"force": 5}]}),
    ("Pools: Combat 6\nCombat: Firearms 5\nPhysical Skills: Athletics 4", {"skills": {"firearms": 5, "athletics": 4}}),
    (
        "Skills: Computer 7\nTern Cyber-4\nMPCP: 6\nBod: 5\nHardening: 3",
        {"skills": {"tern_cyber": None}, "deck": {"mpcp": 6, "bod": 5, "hardening": 3}},
    ),
    ("\n### Rotodrone\nBody 2, Armor 3, Pilot 2\nWeapons: SMG (7M, BF)", {"weapons": [], "armor": []}),
    ("\nHis drone: Lynx\nHand 4/6, Spd 25/75, B/A 2/9, Sig 5\nWeapons: LMG (7S, FA)", weapons()),
    ("Skills: Pilot 4, Firearms 3\nArmor 5/3", {"skills": {"pilot": 4}, "armor": [{"ballistic": 5}]}),
]


@pytest.mark.parametrize(
    ("rules", "text", "wanted"),
    [
        *(("cyberpunk", ROOK + text, wanted) for text, wanted in CYBERPUNK),
        *(("shadowrun", MOTH + text, wanted) for text, wanted in SHADOWRUN),
        ("cyberpunk", "Razor Jack\nBoostergang leader\nREF 8, BODY 7", {"name": "Razor Jack"}),
        ("cyberpunk", "Name,REF,BOD,Head,Body\nAnn,8,7,0,14", {"stats": {"body": 7}, "armor": [{"sp": 14}]}),
        ("shadowrun", "Sam\nB Q S C I W E M R\n4 3 4 2 3 4 2.5 5", {"stats": {"magic": None, "reaction": 5}}),
        ("cyberpunk", "Ash REF 9/10 BODY 6\nCyberware: Sandevistan", {"items": [{"name": "Sandevistan"}]}),
        ("shadowrun", "Imp B2 Q4 I3 E6Z R8", {"stats": {"essence": 6, "reaction": 8}}),
        (
            "shadowrun",
            ",Ann,Bob\nBody,4,6\nQuickness,5,3\nMagic,6,\nPools,,\nMagic,7,\nSpells,,\nHeal,3,",
            {"stats": {"magic": 6}, "magic_pool": 7, "spells": [{"name": "Heal", "force": 3}]},
        ),
    ],
)
def test_it_is_read_as_it_is_meant(request, rules, text, wanted):
    sheet = request.getfixturevalue(rules)(text).sheets[0]
    assert holds(sheet, wanted), sheet


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("| | Max | Rex |\n|-|-|-|", ["Max", "Rex"]),
        ("| | Rookie | Boosted |\n|-|-|-|", ["Rookie", "Boosted"]),
        ("| Stat | Guard 1 | Guard 2 |\n|-|-|-|", ["Guard 1", "Guard 2"]),
        ("       Ann   Bob", ["Ann", "Bob"]),
    ],
)
def test_a_column_is_a_combatant_whatever_they_are_called(cyberpunk, header, names):
    rows = "\n| REF | 8 | 6 |\n| BODY | 7 | 9 |" if "|" in header else "\nREF    8     6\nBODY   7     9"
    assert [(who.name, who.stats["body"]) for who in cyberpunk(header + rows).added] == [(names[0], 7), (names[1], 9)]


def test_same_in_a_roster_is_the_same(cyberpunk):
    assert (
        cyberpunk("Name,REF,BODY,Weapon,Damage\nAnn,8,7,Pip,2d6\nBob,6,9,same,same").added[1].weapons[0].damage == "2d6"
    )
