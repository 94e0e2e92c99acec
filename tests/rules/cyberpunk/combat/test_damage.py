import pytest

PASSES = "@stun=1 @death=1"


def wearing(*sps, body=6, **piece):
    return {"stats": {"ref": 6, "body": body}, "armor": [{"sp": sp, "covers": ["all"], **piece} for sp in sps]}


@pytest.mark.parametrize(("damage", "dead"), [(6, False), (7, True)])
def test_more_than_eight_to_the_head_kills(duel, damage, dead):
    table = duel()
    table.do(f"damage thug {damage} at=head")
    assert table["Thug"].dead == dead


def test_more_than_eight_destroys_a_limb_once_and_forces_a_death_save(duel):
    assert "death save" not in duel().do("damage thug 10 at=larm")
    table = duel()
    assert "death save: [1] vs BODY 6: lives" in table.do(f"damage thug 11 at=larm {PASSES}")
    assert "left arm destroyed" in table.shown("Thug")["conditions"]
    assert "death save" not in table.do("heal thug 9", "damage thug 11 at=larm")


def test_a_cyberlimb_takes_the_damage_with_no_btm_and_the_hit_still_stuns(duel):
    table = duel(thug={**wearing(5), "cyberlimbs": {"left arm": 0}})
    assert "cyberlimb at 19, 1 stun" in table.do("damage thug 24 at=larm")
    assert "cyberlimb at 20, useless" in table.do("damage thug 5 at=larm")
    assert "cyberlimb at 30, gone" in table.do("damage thug 50 at=larm")
    assert (table["Thug"].wounds, table["Thug"].stun) == (0, 3)


def test_a_full_cyborg_takes_no_wounds_and_shuts_down_with_its_body(duel):
    fight = duel(thug={"cyberlimbs": "all"})
    assert "29 to metal" in fight.do("damage thug 29")
    assert (fight["Thug"].wounds, fight["Thug"].stun, fight["Thug"].down) == (0, 0, False)
    fight.do("damage thug 1")
    assert (fight["Thug"].down, fight["Thug"].dead) == (True, False)
    fight.do("damage thug 10")
    assert fight["Thug"].dead
