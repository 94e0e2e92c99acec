def phases(table, name):
    return [turn.phase for turn in table[name].turns]


def test_initiative_is_ref_combat_sense_and_a_d10_and_acts_every_ten(duel):
    table = duel(rook={"stats": {"ref": 9, "body": 8}, "skills": {"combat_sense": 4}})
    table.do("init thug=20 @init=6")
    assert (phases(table, "Rook"), phases(table, "Thug")) == ([19, 9], [20, 10])


def test_initiative_takes_the_bonus_and_ref_after_armor_and_pain(duel):
    table = duel(rook={"initiative_bonus": 2, "wounds": 5, "armor": [{"sp": 10, "ev": 1}]})
    assert "REF 8 - armor 1 - pain 2 + bonus 2 + [5] = 12" in table.do("init thug=1 @init=5")


def test_the_total_stands_for_the_round_and_is_rolled_afresh_for_the_next(duel):
    table = duel()
    table.do("init thug=1 @init=2", "wound rook 9")
    assert phases(table, "Rook") == [10]
    table.do("init thug=1 @init=3")
    assert phases(table, "Rook") == [7]
