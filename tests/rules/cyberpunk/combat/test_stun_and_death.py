import pytest

PLATED = {"armor": [{"sp": 99}]}


@pytest.mark.parametrize(("face", "stunned"), [(4, False), (5, True)])
def test_a_stun_save_is_at_or_under_body_less_the_rows_of_wounds_and_stun(duel, face, stunned):
    table = duel(thug={"stun": 9})
    table.do(f"damage thug 3 @stun={face}")
    assert table["Thug"].stunned == stunned


@pytest.mark.parametrize(("stun", "saves"), [(0, False), (3, False), (4, True), (5, False), (8, True)])
def test_stun_alone_calls_for_a_save_only_on_a_new_row_past_light(duel, stun, saves):
    assert ("stun save" in duel(thug={"stun": stun, **PLATED}).do("damage thug 5")) == saves


def test_a_number_below_one_fails_unrolled(duel):
    table = duel(thug={"stun": 30})
    assert "too low to roll, STUNNED" in table.do("damage thug 3")
    assert table.encounter.rolls == 0


def test_the_save_die_is_a_setting(duel):
    assert "[4 4] - 2 = 6 vs BODY 6: stays up" in duel(save_die="2d6-2").do("damage thug 3 @stun=4,4")


def test_a_failed_stun_save_is_called_for_again_every_round(duel):
    table = duel()
    assert "save" not in table.do("init rook=20 thug=15", "damage thug 3 @stun=10", "next")
    assert "still stunned" in table.do("init rook=1 thug=15 @stun=10")
    assert "save" not in table.do("next")
    assert "recovers" in table.do("init rook=1 thug=15 @stun=1")
    assert (table.json["acting"], table["Thug"].stunned) == ("Thug", False)


def test_eleven_wounds_and_sixteen_against_sp_twelve_is_mortal_zero_with_the_death_save_first(duel):
    table = duel(thug={"wounds": 11, "armor": [{"sp": 12}]})
    assert table.do("damage thug 16 @death=6 @stun=3").splitlines()[-3:] == [
        "Thug: wounds 13, stun 0, Mortal 0",
        "Thug's death save: [6] vs BODY 6: lives",
        "Thug's stun save: [3] vs BODY 6 - rows past Light 3 = 3: stays up",
    ]


def test_a_failed_death_save_is_death_and_counts_real_damage_only(duel):
    table = duel(thug={"wounds": 20, "stun": 15})
    log = table.do("damage thug 3 @death=5")
    assert log.endswith("[5] vs BODY 6 - Mortal 2 = 4: DEAD")
    assert table["Thug"].dead


def test_a_stopped_hit_calls_for_no_death_save(duel):
    assert "death save" not in duel(thug={"wounds": 13, **PLATED}).do("damage thug 5")


def test_the_mortal_save_each_round_and_the_turn_passes_if_they_die(duel):
    table = duel(thug={"wounds": 13})
    assert "lives" in table.do("init rook=1 thug=9 @death=6")
    assert "DEAD" in table.do("init rook=1 thug=9 @death=7")
    assert table.json["acting"] == "Rook"


def test_holding_before_ones_turn_does_not_skip_its_saves(duel):
    table = duel(thug={"wounds": 13})
    table.do("init rook=9 thug=5", "hold thug @death=10")
    assert table["Thug"].dead


def test_the_gm_can_call_for_a_save(duel):
    table = duel()
    table.do("save thug stun @stun=7")
    assert table["Thug"].stunned
