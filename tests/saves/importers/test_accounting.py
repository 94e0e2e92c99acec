"""Every piece of a source is answered for, and a line of the review can be corrected."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firefight.saves.importers.sources import correct

ROOK = "Rook (REF 8, BODY 7)\n"
MOTH = "Moth: B4 Q4 S4 C2 I3 W3\n"
LABELS = ("Skills: ", "Gear: ", "Weapons: ", "Armor: ", "Spells: ", "Powers: ", "Deck: ", "Contacts: ", "Hobbies: ", "")
THINGS = ("{} 4", "{}", "{} (2d6)", "{} (9M)", "{} (SP 4)", "{} 5/3", "he likes {}", "{}: 3", "3 {}s")


@pytest.mark.parametrize(("rules", "opening"), [("cyberpunk", ROOK), ("shadowrun", MOTH)])
def test_no_word_of_a_block_goes_missing_from_its_review(request, rules, opening):
    paste = request.getfixturevalue(rules)

    @given(st.lists(st.tuples(st.sampled_from(LABELS), st.sampled_from(THINGS), st.sampled_from(("\n", ", ", "\n\n")))))
    def check(parts):
        names = [f"Zq{chr(97 + n)}x" for n in range(len(parts[:20]))]
        text = "".join(
            label + thing.format(name) + end for (label, thing, end), name in zip(parts, names, strict=False)
        )
        entries = paste(opening + text).reading.found[0].entries
        answered = " ".join(entry.source for entry in entries if entry.remarks)
        assert set(re.findall(r"Zq\wx", answered)) == set(names)

    check()


def test_each_text_stands_beside_what_became_of_it(cyberpunk):
    (rook,) = cyberpunk(ROOK + "Skills: Handgun 4, Dodge 2\nGear: Wasp (2d6), rope, radio\n\nHe hums").reading.found
    assert [(entry.source, entry.remarks) for entry in rook.entries[1:]] == [
        ("REF 8, BODY 7", (("Read", "REF 8, BODY 7"),)),
        ("Handgun 4, Dodge 2", (("Read", "Handgun 4, Dodge 2"),)),
        ("Wasp (2d6)", (("Read", "Wasp: 2d6, Handgun"), ("Guessed", "Wasp is used with Handgun"))),
        ("rope, radio", (("Noted", "rope, radio"),)),
        ("He hums", (("Not understood", '"He hums"'),)),
        ("", (("Missing", "they have no armor"),)),
    ]


def corrected(pasted, source, text):
    found = pasted.reading.found[-1]
    return correct(found, next(entry for entry in found.entries if entry.source == source), text, *pasted.session)


@pytest.mark.parametrize(
    ("source", "text", "field", "value"),
    [
        ("Rook", "Raven x2", "name", "Raven"),
        ("REF 8, BODY 7", "REF 9, BODY 7, COOL 3", "stats", {"ref": 9, "body": 7, "cool": 3}),
        (
            "Boot knife",
            "Boot knife (1d6)",
            "weapons",
            [{"name": "Boot knife", "damage": "1d6", "skill": "melee", "edged": True}],
        ),
        ("Hobbies: Juggling 4", "Skills: Juggling 4", "skills", {"juggling": 4}),
        ("Boot knife", "", "notes", None),
    ],
)
def test_a_corrected_line_is_read_again(cyberpunk, source, text, field, value):
    pasted = cyberpunk(ROOK + "Hobbies: Juggling 4\nWeapons: Boot knife")
    assert corrected(pasted, source, text).sheet.get(field) == value


def test_a_block_that_was_refused_can_be_mended(cyberpunk):
    pasted = cyberpunk(ROOK + "Vex (INT 5, COOL 5, BODY 6)")
    assert "needs REF" in pasted.reading.found[1].refused
    mended = corrected(pasted, "INT 5, COOL 5, BODY 6", "REF 7, BODY 6")
    assert (mended.refused, mended.sheet["stats"]) == ("", {"ref": 7, "body": 6})


@pytest.mark.parametrize(
    "lines",
    [
        "Hobbies: Stealth 4, Juggling 3",
        "Contacts: Fixer 2, Street Doc 3",
        "Reputation Score: 3",
        "FAVOURS OWED\nFixer 2\nStealth 4",
        "Edges:\n- Toughness 2\n- Stealth 4",
        "Owed (to date): Fixer 2",
    ],
)
@pytest.mark.parametrize(("rules", "opening"), [("cyberpunk", ROOK), ("shadowrun", MOTH)])
def test_an_unknown_label_never_turns_into_skills(request, rules, opening, lines):
    assert request.getfixturevalue(rules)(f"{opening}Skills: Athletics 5\n{lines}").who.skills == {"athletics": 5}


@pytest.mark.parametrize(
    "lines",
    [
        "Pools: Combat 6, Karma 2\nActive: Firearms 5\nKnow: Harbor Law 3",
        "Dice Pool: Combat 6\nKarma: 2\nActive Skills: Firearms 5\nKnowledge: Harbor Law 3",
        "Combat Pool: 6 | Karma: 2\nSkills:\n- Combat:\n  - Firearms 5\n- Other: Harbor Law 3",
        "Contacts: Fixer 2\nCombat Pool: 6\nKarma Pool: 2\nSkills: Firearms 5, Harbor Law 3",
    ],
)
def test_a_list_ends_where_the_next_begins(shadowrun, lines):
    who = shadowrun(MOTH + lines).who
    assert (who.skills, who.combat_pool, who.karma) == ({"firearms": 5, "harbor_law": 3}, 6, 2)


@pytest.mark.parametrize("thing", ["1 Smoke Grenade", "Flash grenades", "Toy pistol", "Butter knife", "Water taser"])
@pytest.mark.parametrize(("rules", "opening"), [("cyberpunk", ROOK), ("shadowrun", MOTH)])
def test_a_loose_match_never_gives_the_librarys_damage(request, rules, opening, thing):
    pasted = request.getfixturevalue(rules)(f"{opening}Gear: {thing}")
    assert (pasted.who.weapons, "no damage is given" in pasted.said("Not understood")) == ((), True)


@pytest.mark.parametrize(("rules", "opening"), [("cyberpunk", ROOK), ("shadowrun", MOTH)])
def test_its_very_name_does_and_keeps_the_count(request, rules, opening):
    (grenades,) = request.getfixturevalue(rules)(f"{opening}Gear: 5 grenades").who.weapons
    assert (grenades.shots_left, grenades.damage in ("7d6", "10S (-1/m)")) == (5, True)
