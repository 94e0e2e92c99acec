import pytest

from firefight.rules import Refusal, from_document, to_document
from firefight.rules.schema.paths import GONE, assigned, edited, found
from firefight.rules.schema.words import matching, ordinal


def test_a_sheet_reads_the_same_however_it_is_spelled(duel):
    clean = {"skills": {"combat_sense": 3}, "armor": [{"sp": 10, "covers": ["body", "left arm"], "hard": True}]}
    messy = {"skills": {"Combat Sense": "3"}, "ARMOUR": {"SP": " 10 ", "Covers": "Torso, L Arm", "hard": "Yes"}}
    assert duel(thug=messy).encounter == duel(thug=clean).encounter


def test_every_problem_is_named_at_once_with_its_place_and_a_suggestion(duel):
    with pytest.raises(Refusal) as refusal:
        duel(rook={"wonds": 3}, thug={"stats": {"ref": "six", "body": 6}}, boxcars="kil")
    assert refusal.value.details == (
        'settings, boxcars: "kil" is not a choice here. Did you mean kill?',
        'combatant "Rook": "wonds" is not a key here. Did you mean wounds?',
        'combatant "Thug", stats, ref: "six" is not a whole number. Write one such as 3.',
    )


@pytest.mark.parametrize(
    ("thug", "cause"),
    [
        ({"stats": {"ref": 6}}, "BODY is missing"),
        ({"stats": {"ref": 6, "body": 6, "bod": 7}}, "given twice"),
        ({"name": "rook"}, "used twice"),
        ({"wounds": -1}, "out of range"),
        ({"wounds": [1]}, "one value"),
        ({"wounds": 30, "stun": 11}, "do not fit"),
        ({"count": 501}, "1 to 500"),
        ({"weapons": ["Pistl"]}, "Did you mean Pistol"),
        ({"weapons": [{"name": "Zip"}]}, "damage is missing"),
        ({"weapons": [{"template": "Pistol", "ammo": "gold"}]}, "no ammunition"),
        ({"jacked_in": "Nowhere"}, "names no system"),
    ],
)
def test_a_bad_sheet_is_refused(duel, thug, cause):
    with pytest.raises(Refusal, match=cause):
        duel(thug=thug)


def test_a_template_is_overridden_part_by_part(duel):
    boss = duel({"template": "Ganger", "name": "Boss", "stats": {"bod": 9}})["Boss"]
    assert (boss.stats["body"], boss.stats["ref"], boss.weapon().name) == (9, 6, "Pistol")


def test_control_characters_never_enter_the_model(duel):
    assert duel(thug={"notes": "a\x1b[2J\nb\u202e"})["Thug"].notes == "a\ufffd[2J b\ufffd"


def test_a_fight_in_full_swing_survives_being_written_and_read(duel):
    table = duel({"template": "Trooper", "name": "Cop", "count": 2}, systems=["Bank vault"])
    table.do("init", "attack rook cop bullets=20", "hack rook bank @hack=1,2", "condition thug prone rounds=2", "next")
    assert from_document(to_document(table.encounter), saved=True) == table.encounter


def test_a_path_reaches_into_lists_and_tables(duel):
    rook = duel()["Rook"]
    assert found(assigned(rook, ["weapons", "gun", "dmg"], "3D6"), ["weapons", "1", "damage"])[1] == "3d6"
    assert edited(rook, ["skills", "handgun"], lambda *_: GONE).skills == {}


@pytest.mark.parametrize(
    ("word", "matches"),
    [("SAM", ["Sam"]), ("samu", ["Samuel"]), ("g2", ["Ganger 2"]), ("gang", ["Ganger 1", "Ganger 2"]), ("x", [])],
)
def test_a_name_is_matched_by_its_strictest_reading(word, matches):
    assert matching(word, ["Sam", "Samuel", "Ganger 1", "Ganger 2"]) == matches


def test_ordinals():
    assert [ordinal(n) for n in (2, 3, 4, 11, 13, 21)] == ["2nd", "3rd", "4th", "11th", "13th", "21st"]
