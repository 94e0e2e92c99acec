"""Pools, and when they refill."""


def order(table):
    return [(slot["phase"], slot["name"]) for slot in table.json["timeline"]]


def test_the_pool_refills_with_its_owners_phase_and_no_one_elses(fight):
    table = fight()
    table.do("init sam=15 kid=9", "attack sam kid pool=2 resist-pool=4", "next")
    assert (table.shown("Sam")["pool"], table.shown("Kid")["pool"]) == (5, 7)
    table.do("next")
    assert table.shown("Sam")["pool"] == 7


def test_every_pool_refills_as_the_fight_starts_but_not_with_a_later_round(fight):
    table = fight()
    table.do("damage kid 4L resist-pool=4", "init sam=9 kid=5")
    assert table.shown("Kid")["pool"] == 7
    table.do("damage kid 4L resist-pool=4", "init sam=9 kid=5")
    assert table.shown("Kid")["pool"] == 3


def test_a_turn_held_before_it_begins_still_refills_the_pool(fight):
    table = fight()
    table.do("init sam=19 kid=15", "damage kid 4L resist-pool=4", "hold kid")
    assert table.shown("Kid")["pool"] == 7


def test_holding_a_turn_that_has_begun_gives_no_second_refill(fight):
    table = fight()
    table.do("init sam=19 kid=15", "attack sam kid pool=3 mod=9", "hold")
    assert table.shown("Sam")["pool"] == 4


def test_a_standing_choice_spends_what_there_is(fight):
    table = fight(kid={"resist_pool": 5, "attack_pool": 9})
    assert "pool 5" in table.do("damage kid 4L")
    assert "pool 2" in table.do("damage kid 4L")
    assert "Firearms 3 + pool 3" in table.do("set kid pool 7", "attack kid sam")
    assert "pool" not in table.do("damage kid 4L resist-pool=0")
