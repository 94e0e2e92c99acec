"""Weapons, armor and cyberware, in their other spellings."""

import pytest

ROOK = "Rook (REF 8, BODY 7)\n"
MOTH = "Moth: B4 Q4 S4 C2 I3 W3\n"
GAMES = [("cyberpunk", ROOK, "2d6"), ("shadowrun", MOTH, "6L")]


@pytest.mark.parametrize(
    "clip",
    ["18-clip", "18 (cl) w/1 extra clip", "18 clip, 2 spare mags", "3 clips, clip 18", "18-round mag", "18 [belt]"],
)
@pytest.mark.parametrize(("rules", "opening", "damage"), GAMES)
def test_clips(request, rules, opening, damage, clip):
    (gun,) = request.getfixturevalue(rules)(f"{opening}Weapons: Tern ({clip}, {damage})").who.weapons
    assert (gun.name, gun.shots_left) == ("Tern", 18)


@pytest.mark.parametrize(
    "pile", ["3 frag grenades", "three frag grenades", "3x frag grenades", "frag grenades (x3)", "frag grenades x3"]
)
@pytest.mark.parametrize(("rules", "opening", "damage"), GAMES)
def test_grenades_are_counted(request, rules, opening, damage, pile):
    (grenades,) = request.getfixturevalue(rules)(f"{opening}Gear: {pile} ({damage}), rope").who.weapons
    assert (grenades.name, grenades.shots_left) == ("frag grenades", 3)


@pytest.mark.parametrize(("name", "read"), [("357 Magnum", "357 Magnum"), ("2 pistols", "pistols")])
def test_the_number_before_a_gun_is_not_its_shots(cyberpunk, name, read):
    assert [(gun.name, gun.shots_left) for gun in cyberpunk(f"{ROOK}Gear: {name} (2d6)").who.weapons] == [(read, None)]


@pytest.mark.parametrize(
    "lead", ["some will have a", "and the boss also carries an", "Or a", "usually armed with", "one"]
)
@pytest.mark.parametrize(("rules", "opening", "damage"), GAMES)
def test_what_leads_up_to_a_weapon_is_not_its_name(request, rules, opening, damage, lead):
    pasted = request.getfixturevalue(rules)(f"{opening}Gear: rope, {lead} Harlan Bulldog ({damage})")
    assert [gun.name for gun in pasted.who.weapons] == ["Harlan Bulldog"]


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("cyberpunk", ROOK + "Any check he makes is 11 plus a d10. He carries a pipe (1d6+2) and sulks."),
        ("cyberpunk", ROOK + "He has a pipe (1d6+2). Roll 1d6 for loot. He rolls 1d10+11 for everything."),
        ("shadowrun", MOTH + "Whoever falls takes 6M from the drop. He carries a pipe (6M Stun)."),
    ],
)
def test_dice_in_a_sentence_are_no_weapon(request, rules, text):
    assert [weapon.name for weapon in request.getfixturevalue(rules)(text).who.weapons] == ["pipe"]


@pytest.mark.parametrize(
    ("weapon", "modifiers", "accuracy"),
    [
        ("Wasp (2d6, 12 shots, smartgun +2)", ("smartgun",), 0),
        ("Wasp (+2 smartlinked, WA +1, 2d6)", ("smartgun",), 1),
        ("Smart Wasp (P -1 J C 2d6 12 2 ST)", ("smartgun",), -1),
        ("Smart Wasp (P +2 J C 2d6 12 2 ST)", (), 2),
        ("Wasp (2d6, smartchipped +1)", (), 1),
        ("Wasp (2d6, laser sight)", ("laser",), 0),
    ],
)
def test_a_smartguns_bonus_counts_once(cyberpunk, weapon, modifiers, accuracy):
    (gun,) = cyberpunk(f"{ROOK}Weapons: {weapon}").who.weapons
    assert (gun.modifiers, gun.accuracy) == (modifiers, accuracy)


@pytest.mark.parametrize(
    ("skills", "gun", "skill"),
    [
        ("Pistols 8, Submachine Guns 4", "Varga [SMG, 7M]", "submachine_guns"),
        ("Pistols 8, SMGs 4", "Varga SMG [7M]", "smgs"),
        ("Pistols 8", "Varga [SMG, 7M]", "firearms"),
        ("Firearms 4 (Pistols 6)", "Tern [Light Pistol, 6L]", "pistols"),
        ("Shotguns 2, Assault Rifles 5", "Tern [Shotgun, 9S]", "shotguns"),
        ("Clubs 5, Edged Weapons 2", "Sword [(STR+2)M]", "edged_weapons"),
    ],
)
def test_a_weapons_class_gives_its_skill(shadowrun, skills, gun, skill):
    assert shadowrun(f"{MOTH}Skills: {skills}\nWeapons: {gun}").who.weapons[0].skill == skill


def test_in_cyberpunk_too(cyberpunk):
    pasted = cyberpunk(f"{ROOK}Skills: Handgun 8, Rifle 2\nWeapons: Varga (assault rifle, 5d6)")
    assert pasted.who.weapons[0].skill == "rifle"


@pytest.mark.parametrize(
    ("details", "damage", "ammo"),
    [
        ("4L Stun gel rounds", "4L Stun", "standard"),
        ("9S(f), flechette", "9S(f)", "standard"),
        ("6L (4L Stun for gel rounds)", "6L", "standard"),
        ("6L, 2 extra clips of gel", "6L", "standard"),
        ("6L, gel rounds", "6L", "gel"),
    ],
)
def test_ammunition_counts_once(shadowrun, details, damage, ammo):
    (gun,) = shadowrun(f"{MOTH}Gear: Tern (SA, {details})").who.weapons
    assert (gun.damage, gun.ammo) == (damage, ammo)


@pytest.mark.parametrize("code", ["S+1M Stun", "(S+1)M Stun", "Str+1M (stun)", "[STR + 1]M Stun"])
def test_strength_in_a_damage_code(shadowrun, code):
    assert shadowrun(f"{MOTH}Gear: Cosh ({code})").who.weapons[0].damage == "(STR+1)M Stun"


@pytest.mark.parametrize(
    ("piece", "covers"),
    [
        ("Armored evening suit(w/ skirt)(SP14)", {"body", "arms", "legs"}),
        ("Jacket with hood (SP 14)", {"body", "arms", "head"}),
        ("Jacket and pants (SP 14)", {"body", "arms", "legs"}),
        ("Suit jacket (SP 14)", {"body", "arms"}),
        ("Sleeveless coat (SP 14)", {"body"}),
        ("Subdermal armor-Head(SP14)", {"head"}),
    ],
)
def test_a_garment_covers_what_all_its_parts_do(cyberpunk, piece, covers):
    assert set(cyberpunk(f"{ROOK}Gear: {piece}").who.armor[0].covers) == covers


def test_cyberpunk_cyberware(cyberpunk):
    who = cyberpunk(f"{ROOK}Cyberware: Cyberarm (left), Cyberlegs, Sandevistan, Optics (Low-lite), Pain editor").who
    assert set(who.cyberlimbs) == {"left arm", "left leg", "right leg"}
    assert (who.eyes, [(item.name, item.rolls.get("init")) for item in who.items]) == (
        ("low-light",),
        [("Pain editor", None), ("Sandevistan", 3)],
    )


def test_shadowrun_cyberware(shadowrun):
    who = shadowrun(
        f"{MOTH}Metatype: Dwarf\nCyberware: Wired Reflexes II, Dermal Plating (Level 2), VCR 1, Eyes (low light)\n"
        "Gear: 3 trauma patches, Stim patch (6), Rifle with low-light scope"
    ).who
    assert (who.base_reaction, who.initiative_dice, who.dermal_armor, who.rig, who.run) == (7, 3, 2, 1, 2)
    assert who.eyes == ("natural-thermographic", "low-light")
    assert [(item.patch, item.doses, item.rating) for item in who.items] == [("trauma", 3, 0), ("stimulant", 1, 6)]


def test_reflexes_are_not_added_to_a_reaction_that_is_given(shadowrun):
    who = shadowrun("Moth: B4 Q4 I4 R8\nCyberware: Wired Reflexes 2").who
    assert (who.base_reaction, who.initiative_dice) == (8, 3)


@pytest.mark.parametrize(
    ("line", "cash"),
    [
        ("Gear: radio, 1,250 eb", 1250),
        ("Cash: 300", 300),
        ("Money: €$75", 75),
        ("Gear: 2 flares", 0),
        ("Notes: 9 eb", 0),
    ],
)
def test_cash_goes_to_the_awards(cyberpunk, line, cash):
    assert cyberpunk(ROOK + line).who.awards.get("cash", 0) == cash


@pytest.mark.parametrize(("skills", "used"), [("Fencing 7", "fencing"), ("Fencing 3, Melee 5", "melee")])
def test_a_sword_uses_fencing_if_that_is_higher(cyberpunk, skills, used):
    sword, knife = cyberpunk(
        f"{ROOK}Skills: {skills}\nWeapons: Monokatana (MEL +1 N R 4d6 1m), Knife (1d6)"
    ).who.weapons
    assert (sword.skill, knife.skill) == (used, "melee")


@pytest.mark.parametrize(("more", "cash"), [("", 0), ("\nCash: 3000", 3000)])
def test_prices_among_the_gear_are_no_cash(cyberpunk, more, cash):
    assert cyberpunk(f"{ROOK}Gear: Radio, 100 eb, Rope, 50 eb{more}").who.awards.get("cash", 0) == cash
