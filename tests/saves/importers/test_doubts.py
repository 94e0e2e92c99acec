"""Whatever would count in play and is not understood is put to the GM."""

import pytest

from firefight.saves.importers.findings import Offer

ROOK = "Rook (REF 8, BODY 7)\n"
MOTH = "Moth: B4 Q4 S4 C2 I3 W3\n"
OPENINGS = {"cyberpunk": ROOK, "shadowrun": MOTH}


@pytest.mark.parametrize(
    ("rules", "lines", "offer"),
    [
        ("shadowrun", "Gear: Fichetti Nightwatch", ("weapon", "Fichetti Nightwatch", "Light pistol")),
        ("shadowrun", "Gear: Tolland Security 900", ("weapon", "Tolland Security 900", "Heavy pistol")),
        ("shadowrun", "Weapons: Marrow (SMG)", ("weapon", "Marrow (SMG)", "SMG")),
        ("shadowrun", "Armor: Quilted duster", ("armor", "Quilted duster", "Long coat")),
        ("shadowrun", "Skills: Rotor 5", ("skill", "Rotor", "Rotorcraft")),
        ("cyberpunk", "Weapons: Old Faithful", ("weapon", "Old Faithful", "Pistol")),
        ("cyberpunk", "Gear: Orrin Sweeper 12 gauge", ("weapon", "Orrin Sweeper 12 gauge", "Shotgun")),
        ("cyberpunk", "Skills: Perception 5", ("skill", "Perception", "Awareness")),
    ],
)
def test_the_nearest_thing_is_offered(request, rules, lines, offer):
    (found,) = request.getfixturevalue(rules)(OPENINGS[rules] + lines).reading.found
    assert [(entry.doubtful, entry.offers) for entry in found.entries if entry.offers] == [(True, (Offer(*offer),))]


@pytest.mark.parametrize(
    ("rules", "lines", "doubted"),
    [
        ("cyberpunk", "Cyberware: Muscle lace +2", True),
        ("cyberpunk", "Notes: there is a mine under the mat, 4d10", True),
        ("cyberpunk", "Notes: keeps a Militech in the desk", True),
        ("cyberpunk", "Gear: Militech cellphone, rope, 3 room apartment", False),
        ("shadowrun", "Gear: Medkit (Rating 3)", True),
        ("shadowrun", "Notes: puts on 4 ballistic at night", True),
        ("shadowrun", "Gear: Tern (6L), 2 spare clips", True),
        ("shadowrun", "Cyberware: Wired Reflexes 2, datajack\nAge: 31", False),
    ],
)
def test_a_note_that_would_count_in_play_is_doubted(request, rules, lines, doubted):
    assert bool(request.getfixturevalue(rules)(OPENINGS[rules] + lines).said("Not understood")) == doubted


@pytest.mark.parametrize(
    ("rules", "lines", "said"),
    [
        ("cyberpunk", "Skills: Stealth 4", "Missing: they have no weapon, armor or combat skill"),
        ("cyberpunk", "Skills: Karate 4\nArmor: Vest (SP 10)", "Missing: they have no weapon"),
        ("shadowrun", "Skills: Pistols 4\nGear: Tern (6L), Vest (2/1)", ""),
    ],
)
def test_what_someone_arrives_without_is_pointed_out(request, rules, lines, said):
    assert request.getfixturevalue(rules)(OPENINGS[rules] + lines).said("Missing") == said


@pytest.mark.parametrize(
    "opening",
    [
        "Porter\nNew (INT 4, REF 5, BODY 6)\nOld (INT 4, REF 8, BODY 6)\n",
        "# Porter\nThey guard the gate.\n\n- New: REF 5, BODY 6\n- Old: REF 8, BODY 6\n\n",
        "# Porter\n| | INT | REF | BODY |\n|---|---|---|---|\n| New | 4 | 5 | 6 |\n| Old | 4 | 8 | 6 |\n\n",
    ],
)
def test_variants_share_the_lists_below_them(cyberpunk, opening):
    added = cyberpunk(f"{opening}Skills: Handgun 4\nWeapons: Pip (2d6)").added
    assert [(who.name, who.stats["ref"], who.skills, len(who.weapons)) for who in added] == [
        ("Porter (New)", 5, {"handgun": 4}, 1),
        ("Porter (Old)", 8, {"handgun": 4}, 1),
    ]


def test_without_a_title_they_are_not_variants_and_the_review_says_whose_the_lists_are(cyberpunk):
    pasted = cyberpunk("Ann (REF 5, BODY 6)\nBob (REF 8, BODY 6)\nSkills: Handgun 4")
    assert [(who.name, who.skills) for who in pasted.added] == [("Ann", {}), ("Bob", {"handgun": 4})]
    assert "this row alone" in pasted.said("Guessed")


@pytest.mark.parametrize("space", [" ", "\n"])
def test_a_second_block_in_a_paragraph_takes_nothing_from_the_first(shadowrun, space):
    added = shadowrun(f"Porters: B4 Q4 I3; Firearms 4,{space}Car 2. Their boss: B3 Q3 I5; Sorcery 5.").added
    assert [(who.name, who.skills) for who in added] == [
        ("Porters", {"firearms": 4, "car": 2}),
        ("Their boss", {"sorcery": 5}),
    ]


@pytest.mark.parametrize("title", ["### Gnat drone", "Gnat drone"])
def test_gear_under_a_drones_table_is_the_drones(shadowrun, title):
    table = "| Handling | Speed | Body |\n|---|---|---|\n| 4 | 60 | 2 |"
    moth, drone = shadowrun(f"{MOTH}Skills: Gunnery 4\n\n{title}\n{table}\n\nGear: Varga (7S, FA)").added
    assert (moth.weapons, [weapon.name for weapon in drone.weapons]) == ((), ["Varga"])
