import pytest

from firefight.rules import Refusal


def roster(table):
    return [f"{who.letter} {who.name}" for who in table.encounter.combatants]


@pytest.mark.parametrize(
    ("words", "path", "value"),
    [
        ("ref 3", ("stats", "ref"), 3),
        ("combat sense 4", ("skills", "combat_sense"), 4),
        ("skills.juggling 2", ("skills", "juggling"), 2),
        ("sp 7", ("sp", "body"), 7),
        ("sp arms 5", ("sp", "right arm"), 5),
        ("head sp 9", ("sp", "head"), 9),
        ("shots 3", ("weapons", 0, "loaded"), 3),
        ("weapons.gun.damage 3D6", ("weapons", 0, "damage"), "3d6"),
        ("luck 1", ("luck",), 1),
        ("wounds 12", ("wounds",), 12),
        ("stunned yes", ("conditions",), ["stunned"]),
        ("dead yes", ("dead",), True),
    ],
)
def test_set_overrules_any_number_or_state(duel, words, path, value):
    table = duel()
    table.do(f"set rook {words}")
    shown = table.shown("Rook")
    for step in path:
        shown = shown[step]
    assert shown == value


def test_set_logs_the_old_value_and_reaches_groups_and_settings(duel):
    table = duel({"name": "Punk", "count": 2})
    assert table.do("set punk ref 9") == "Punk 1, stats ref: 6 to 9\nPunk 2, stats ref: 6 to 9"
    table.do("set fight graze cap 3")
    assert table.encounter.settings.graze_cap == 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("rook reff 3", "Did you mean ref"),
        ("rook wounds 41", "do not fit"),
        ("rook dead maybe", "neither yes nor no"),
        ("rook id Z", "kept by the app"),
        ("rook name Thug", "used twice"),
        ("rook initiative 5", "No round"),
        ("fight boxcars never", "not a choice"),
    ],
)
def test_a_bad_set_is_refused(duel, words, cause):
    with pytest.raises(Refusal, match=cause):
        duel().do(f"set {words}")


def test_someone_brought_back_to_life_joins_the_round(duel):
    table = duel(thug={"dead": True})
    table.do("init rook=9", "set thug dead no @init=1")
    assert [turn.phase for turn in table["Thug"].turns] == [7]


def test_boxes_are_marked_directly_with_no_armor_and_no_save(duel):
    table = duel(thug={"armor": [{"sp": 20}]})
    table.do("wound thug 14", "stun thug 3", "heal thug 4")
    assert (table["Thug"].wounds, table["Thug"].stun, table.encounter.rolls) == (10, 3, 0)
    assert table.do("heal thug 99").startswith("Thug heals 10: wounds 0")


def test_a_condition_modifies_rolls_until_its_rounds_run_out(duel):
    table = duel()
    table.do("init", "condition rook prone mod=-2 rounds=2", "init")
    assert "- prone 2" in table.preview("attack rook thug")
    assert "Rook is no longer prone" in table.do("init")
    assert table["Rook"].conditions == ()


def test_a_condition_is_replaced_by_its_namesake_and_can_be_cleared(duel):
    table = duel()
    table.do("condition rook on fire mod=-1", "condition rook On Fire mod=-3")
    assert [held.mod for held in table["Rook"].conditions] == [-3]
    table.do("clear rook fire")
    assert table["Rook"].conditions == ()


def test_act_spends_an_action_on_anything(duel):
    table = duel()
    assert table.do("init rook=9 thug=5", "act rook kicks the door") == "Rook: kicks the door"
    assert table["Rook"].turns[0].actions == 1


def test_roll_shows_its_dice(duel):
    assert duel().do("roll 2d6+3 @roll=4,2") == "Roll 2d6+3: 9\n[4 2] + 3 = 9"


def test_a_note_is_logged_and_changes_nothing(duel):
    table = duel()
    assert table.do('note the "door" is wired') == 'Note: the "door" is wired'
    assert table.encounter == duel().encounter


def test_added_opponents_are_numbered_on_and_letters_are_never_reused(duel):
    table = duel()
    table.do("add ganger count=2", "remove thug", "add ganger")
    assert roster(table) == ["A Rook", "C Ganger 1", "D Ganger 2", "E Ganger 3"]
    table.do("wound #D 2", "remove ganger")
    assert roster(table) == ["A Rook"]


def test_a_mook_is_made_from_a_few_numbers(duel):
    table = duel()
    table.do("add Goon ref=7 body=6 handgun=3 sp=10")
    assert table.preview("attack goon rook").startswith("REF 7 + Handgun 3 = 10")
    assert (table["Goon"].weapon().name, table.shown("Goon")["sp"]["body"]) == ("Pistol", 10)


def test_an_unknown_template_gets_a_suggestion(duel):
    with pytest.raises(Refusal, match="Did you mean Ganger"):
        duel().do("add gagner")


def test_removing_whoever_acts_passes_the_turn(duel):
    table = duel()
    table.do("init rook=9 thug=5", "remove rook")
    assert table.json["acting"] == "Thug"


def test_a_reserve_stays_off_the_timeline_until_it_enters(duel):
    table = duel(thug={"reserve": True})
    table.do("init rook=9")
    assert table["Thug"].turns == ()
    table.do("enter thug init=4", "next")
    assert table.json["acting"] == "Thug"
    with pytest.raises(Refusal, match="Not in reserve: Thug"):
        table.do("enter thug")


@pytest.mark.parametrize("line", ["attack rook thug pool=2", "cast rook thug"])
def test_the_other_games_words_are_named_as_such(duel, line):
    with pytest.raises(Refusal, match=r"belongs to .*Shadowrun"):
        duel().do(line)
