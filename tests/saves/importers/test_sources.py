import io
import sys

import pytest

from firefight.app.session.importing import read_sources, source_at
from firefight.rules import Refusal
from firefight.saves.files.reading import PIPED

CYBERPUNK = "Ash (INT 5, REF 7, BODY 6) Skills: Handgun 4"
SHADOWRUN = "Birch: Body 4, Quickness 4, Intelligence 3, Willpower 3"
RED = "Mook\nINT REF DEX TECH COOL WILL LUCK MOVE BODY EMP\n3 6 5 2 4 2 - 4 4 3"


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        ("cyberpunk", "", "empty"),
        ("cyberpunk", '[[Combatant]]\nname = "Ash"\nstats = { ref = 7, body = 6 }', "prep file"),
        ("cyberpunk", "The ref blew at 9, and the body of the crowd left.", "no stat block"),
        ("cyberpunk", SHADOWRUN, "for .*Shadowrun"),
        ("cyberpunk", RED, "Cyberpunk RED"),
        ("cyberpunk", "Name,REF,DEX,BODY\nMook,5,5,5", "Cyberpunk RED"),
        ("cyberpunk", "Imp STR 8 DEX 14 CON 10 INT 10 WIS 8", "d20"),
        ("cyberpunk", "Ash INT 5, COOL 5, BODY 6", "needs REF"),
        ("cyberpunk", "Horde x400 (REF 5, BODY 5)\nMob x400 (REF 5, BODY 5)", "at most 500"),
        ("shadowrun", CYBERPUNK, "for Cyberpunk"),
        ("shadowrun", RED, "Cyberpunk RED"),
        ("shadowrun", f"{SHADOWRUN}\nGear: Pistol (6M2)", "first edition"),
        ("shadowrun", "Ganger\nB A R S W L I C\n4 4 3 4 3 2 3 3", "fourth edition"),
    ],
)
def test_text_that_adds_nothing_is_named_for_what_it_is(request, rules, text, cause):
    with pytest.raises(Refusal, match=cause):
        request.getfixturevalue(rules)(text)


def test_a_block_from_another_game_among_good_ones_is_named(cyberpunk):
    pasted = cyberpunk(f"{CYBERPUNK}\n\n{RED}")
    assert pasted.names == ["Ash"]
    assert '"Mook" is not added: it is for Cyberpunk RED' in pasted.said("Not understood")


def test_the_review_has_a_headline_for_each_and_a_tone_for_each_doubt(cyberpunk):
    lines = cyberpunk("Ash x2 (REF 7, BODY 6) likes \x1b[31m red").lines
    assert [(line.text.partition(":")[0], line.tone, line.depth) for line in lines] == [
        ("Ash x2", "plain", 0),
        ("Guessed", "warning", 1),
        ("Read", "plain", 1),
        ("Not understood", "bad", 1),
        ("Missing", "warning", 1),
    ]
    assert all(line.text.isprintable() for line in lines)


def test_files_and_standard_input_together(session, tmp_path, monkeypatch):
    (tmp_path / "ash.txt").write_text(CYBERPUNK)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("Élan: REF 5, BODY 5".encode(PIPED or "cp1252"))))
    reading = read_sources([*map(source_at, [str(tmp_path / "ash.txt"), "-"])], *session("cyberpunk"))
    assert [one.sheet["name"] for one in reading.combatants] == ["Ash", "Élan"]


@pytest.mark.parametrize(("data", "cause"), [(b"Buy milk", "no stat block"), (b"PK\x03\x04\0", "Save it as CSV")])
def test_one_bad_file_refuses_them_all(session, tmp_path, data, cause):
    (tmp_path / "good.txt").write_text(CYBERPUNK)
    (tmp_path / "bad.txt").write_bytes(data)
    with pytest.raises(Refusal, match=f"bad.txt: .*{cause}"):
        read_sources([*map(source_at, [str(tmp_path / "good.txt"), str(tmp_path / "bad.txt")])], *session("cyberpunk"))


def test_library_gear_that_the_fight_cannot_use_is_left_out(cyberpunk, home):
    folder = home / "library" / "cyberpunk"
    folder.mkdir(parents=True)
    (folder / "own.toml").write_text('weapon = [{ name = "Needler", damage = "1d6", ammo = "glass" }]')
    pasted = cyberpunk(f"{CYBERPUNK}\nWeapons: Needler")
    assert (pasted.who.weapons, "glass" in pasted.said("Not understood")) == ((), True)


def test_another_games_skills_do_not_leak_into_the_block_above(cyberpunk):
    assert cyberpunk(f"{CYBERPUNK}\nBirch: B4 Q4 I3\nSkills: Stealth 6").who.skills == {"handgun": 4}


@pytest.mark.parametrize(
    "text",
    [
        '```json\n// from the tracker\n{"handle": "Ash", "ref": 7, "body": 6}\n```',
        "\x1b[32mAsh\x1b[0m REF 7 BODY 6",
        "Name;REF;BODY\n<b>Ash</b>&nbsp;;7,00E+00;6",
    ],
)
def test_what_copying_leaves_on_text_is_taken_off(cyberpunk, text):
    assert cyberpunk(text).sheets == [{"name": "Ash", "stats": {"ref": 7, "body": 6}}]


def test_a_header_alone(cyberpunk):
    with pytest.raises(Refusal, match="no combatant under it"):
        cyberpunk("Name,REF,BODY\n")


def test_accents_are_joined_to_their_letters(cyberpunk):
    assert cyberpunk("Zoe\u0308 REF 7 BODY 6").names == ["Zoë"]
