import textwrap

import pytest

MOOK = "Mook (REF 7, BODY 6)\n"
GANG = """\
Mara Quill (INT 6, REF 7, TECH 5, COOL 7, ATTR 6, LUCK 4, MA 7, BODY 6, EMP 7, SAVE 6, BTM -2)
--Skills: Judo 3, Handgun 4, Dodge & Escape 6, Hide/Evade 5
--Cyberware: Clock implant, Phone implant
--Equipment: Padded Jacket(SP12), Padded leggings(SP6),
Street Model 12(P +1 J E 2d6+1 10 2 UR 50m)
Wharf Rat#1(INT 4, REF 8/11, TECH 2, COOL 6, ATTR 3, LUCK 1, MA 5, BODY 9, EMP 3, SAVE 9, BTM -3)
--Skill Brawling 3, Handgun 6, Martial Arts(Karate) 2(13), Streetwise 5
--Equipment:Thick Tee(SP 10), Pipe(MEL 0 N E 1d6 - - UR ), Snub Pistol (P 0 J E 2d6+3 12 2 UR 50m)
"""
PREGENS = """\
Tallow
( Solo INT:7 REF:9 TECH:5 COOL:9 BODY:12 EMP:7/4 BTM:-5 SAVE: 12 Initiative Bonus: +16 Damage Bonus:+4(BOD)
Skills: Combat Sense 5, Awareness/Notice 3(10), Handgun 6(15), Elect. Security 4(9), Widerness Survival 2(9)
Cyberware: Speedware(+2 Init.), Right Cyberarm, Skinweave(SP 12)
Possession: Leather Jacket(SP 18), Pocket radio, Long knife( MEL +1 P P 2D6 NA NA VR)
J.J.
( Nomad INT-5 REF-7 TECH-7 COOL-8 BODY-7 EMP-7
BTM:-2 SAVE:7
Skills: Driving 5(12)
Possession: Rain hat() Trenchcoat(SP 16), Zapper(P -1 J C Stun 10 1 ST 10m)
"""


def test_blocks_with_no_blank_line_between_them(cyberpunk):
    gang = cyberpunk(GANG)
    mara, rat = gang.added
    assert gang.names == ["Mara Quill", "Wharf Rat#1"]
    assert mara.skills == {"judo": 3, "handgun": 4, "dodge": 6, "hide": 5}
    assert [(w.name, w.accuracy, w.shots, w.rof, w.range) for w in mara.weapons] == [("Street Model 12", 1, 10, 2, 50)]
    assert (rat.stats["ref"], rat.stats["body"], rat.skills["karate"]) == (11, 9, 2)
    assert [(w.skill, w.damage, w.shots) for w in rat.weapons] == [("handgun", "2d6+3", 12), ("melee", "1d6", None)]
    assert "REF 11, the boosted value (8 unboosted)" in gang.said("Guessed")
    assert not gang.said("Not understood")


def test_pregens_with_the_name_on_a_line_above(cyberpunk):
    pregens = cyberpunk(PREGENS)
    tallow, jj = pregens.added
    assert pregens.names == ["Tallow", "J.J."]
    assert (tallow.stats["emp"], tallow.initiative_bonus, dict(tallow.cyberlimbs)) == (4, 2, {"right arm": 0})
    assert tallow.skills["electronic_security"] == 4
    assert '"Widerness Survival" is Wilderness Survival' in pregens.said("Guessed")
    assert [(piece.sp, piece.covers) for piece in tallow.armor] == [(12, ("all",)), (18, ("body", "arms"))]
    assert "Pocket radio" in tallow.notes
    assert (jj.stats["ref"], jj.armor[0].name, jj.weapons[0].damage) == (7, "Trenchcoat", "Stun")


@pytest.mark.parametrize("text", [GANG, PREGENS], ids=["gang", "pregens"])
@pytest.mark.parametrize(
    "changed",
    [
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace("\n", " "),
        lambda text: text.replace("-", "−").replace(" ", "\u00a0"),
        lambda text: "\n".join(textwrap.fill(line, 44, break_on_hyphens=False) for line in text.split("\n")),
    ],
    ids=["cr", "spaced", "one line", "typeset", "wrapped"],
)
def test_the_layout_changes_nothing(cyberpunk, text, changed):
    assert cyberpunk(changed(text)).sheets == cyberpunk(text).sheets


@pytest.mark.parametrize(
    "stats",
    [
        "REF 9, BODY 8, COOL 7",
        "REF:9 BOD:8 CL:7",
        "REF-9 BT- 8 COOL-7",
        "ref = 9; body = 8; cool = 7",
        "REF [6/9] Run [21] BODY [8]\nCOOL [7]",
        "REF BODY COOL\n7/9 8 7",
        "REF\tBODY\tCOOL\n9\t8\t7",
        "| REF | BODY | COOL |\n|---|---|---|\n| 9 | 8 | 7 |",
        "**REF:** 9\n**BODY:** 8\n**COOL:** 7",
    ],
)
def test_stats(cyberpunk, stats):
    who = cyberpunk(f"Ferro\n{stats}").who
    assert (who.name, who.stats) == ("Ferro", {"ref": 9, "body": 8, "cool": 7})


@pytest.mark.parametrize("skill", ["SMG 6", "SMG +6", "SMG 6(15)", "SMG 6/17", "Submachinegun: 6", "smg (6)", "SMG-6"])
def test_a_second_number_is_a_total(cyberpunk, skill):
    assert cyberpunk(f"{MOOK}Skills: Basic Tech 2, {skill}").who.skills == {"basic_tech": 2, "smg": 6}


@pytest.mark.parametrize(
    ("written", "code"),
    [
        *[(code, code.lower()) for code in ("4D6", "6D6-1", "2D6+1D3+1", "1d6/2", "2d6x3", "4d6/3d6/2d6", "3d6*")],
        *[("2D6+ 3", "2d6+3"), ("3D6 AP", "3d6 AP"), ("6d6AP", "6d6 AP"), ("1/2d6", "1d6/2")],
        *[("4D6 (00)", "4d6 (00)"), ("Stun-2", "Stun-2"), ("Special", "Special")],
    ],
)
def test_damage_spellings(cyberpunk, written, code):
    gun = cyberpunk(f"{MOOK}Gear: Gun(RIF +1 N C {written} 10 2 VR 400m)").who.weapons[0]
    assert (gun.damage, gun.skill, gun.accuracy, gun.shots, gun.rof, gun.range) == (code, "rifle", 1, 10, 2, 400)


@pytest.mark.parametrize(
    "weapon",
    [
        "Mark 7 (P/+1/J/E/3d6/2/1/ST/50m)",
        "Mark 7 P +1 J E 3d6 2 1 ST 50m",
        "Mark 7 (+1 3d6 (11mm) 2 1)",
        "Mark 7, 3d6, 2 shots, ROF 1, WA +1",
        "\n- Mark 7\n  - Damage: 3d6\n  - Shots: 2\n  - ROF: 1\n  - WA: +1",
    ],
)
def test_weapon_layouts(cyberpunk, weapon):
    (gun,) = cyberpunk(f"{MOOK}Weapons: {weapon}").who.weapons
    assert (gun.name, gun.damage, gun.shots, gun.rof, gun.accuracy) == ("Mark 7", "3d6", 2, 1, 1)


@pytest.mark.parametrize(
    ("armor", "expected"),
    [
        ("Jacket(SP12)", [(12, ("body", "arms"), 0)]),
        ("Flak vest (SP 18, EV+1)", [(18, ("body",), 1)]),
        ("Wrap (SP14 arms/torso)", [(14, ("arms", "body"), 0)]),
        ("Helmet SP 20, Pants (SP 8)", [(20, ("head",), 0), (8, ("legs",), 0)]),
        ("Head 14, Torso 20, Legs 0", [(14, ("head",), 0), (20, ("body",), 0)]),
        ("14", [(14, ("body", "arms"), 0)]),
    ],
)
def test_armor(cyberpunk, armor, expected):
    assert [(p.sp, p.covers, p.ev) for p in cyberpunk(f"{MOOK}Armor: {armor}").who.armor] == expected


@pytest.mark.parametrize(
    ("name", "count"),
    [("4-6 solos", 4), ("Solos (3)", 3), ("Solos x2", 2), ("Two solos", 2), ("Next they meet 3 solos", 3)],
)
def test_a_name_may_hold_a_count(cyberpunk, name, count):
    pasted = cyberpunk(f"{name} (REF 9, BODY 8, COOL 7)")
    assert pasted.names == [f"Solos {n + 1}" for n in range(count)]
    assert f"{count} of them" in pasted.said("Guessed")


@pytest.mark.parametrize("name", ["Tech 2", "Ganger 3", "9 Ball"])
def test_a_number_in_a_name_is_not_always_a_count_or_a_stat(cyberpunk, name):
    assert cyberpunk(f"{name} (INT 5, REF 9, BODY 8)").names == [name]


def test_a_missing_body_is_guessed_aloud(cyberpunk):
    pasted = cyberpunk("Dog: REF 8, BTM -3\nClerk: REF 4, COOL 3, MA 5")
    assert [who.stats["body"] for who in pasted.added] == [9, 6]
    assert "BODY 9, from the BTM" in pasted.said("Guessed")
    assert "BODY 6, from the average" in pasted.said("Guessed")


def test_gear_without_numbers_comes_from_the_library(cyberpunk):
    pasted = cyberpunk(f"{MOOK}Gear: Knife, Armored vest")
    assert (pasted.who.weapons[0].name, pasted.who.armor[0].covers) == ("Knife", ("body",))
    assert "the library's Knife" in pasted.said("Guessed")


def test_what_cannot_be_used_is_dropped_and_named(cyberpunk):
    pasted = cyberpunk(
        "Mook (REF 7, BODY 6, LUCK 900, BTM -5)\nSkills: Handgun 400, Juggling, Melee 2\n"
        "Gear: Bomb (500d6), Knife (1d6), Knife (1d6), Plate (SP 5000), Shiny gun\n\nHe hates cats"
    )
    assert ([w.name for w in pasted.who.weapons], pasted.who.skills) == (["Knife", "Knife 2"], {"melee": 2})
    for part in ("900", "BTM -5", "Handgun 400", "Juggling", "Bomb", "5000", "Shiny gun", "He hates cats"):
        assert part in pasted.said("Not understood")


def test_lists_with_an_item_on_each_line(cyberpunk):
    who = cyberpunk(
        f"{MOOK}SA: Combat Sense 4\nSKILLS\nAware/Notice +4\nWEAPONS\nKnife\nLong gun RIF +1 N C 5D6 35 30 VR 400m\n"
        "2 grenades (7d6)"
    ).who
    assert who.skills == {"combat_sense": 4, "awareness": 4}
    assert [(w.name, w.area) for w in who.weapons] == [("Long gun", False), ("grenades", True), ("Knife", False)]
