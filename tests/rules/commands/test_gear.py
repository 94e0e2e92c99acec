"""Gear that changes hands, clips, bodies, hostages and awards, in every rule set."""

import pytest

from firefight.rules import Refusal, players_view
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.players.news import players_log
from support.playtest import Playtest

pytestmark = pytest.mark.parametrize("rules", ["cyberpunk", "cyberpunk-2020", "shadowrun"])
GUN = {"template": "Heavy pistol", "shots": 8}


def scene(rules, gun=(), **settings):
    """Ace and Bo of the crew and a Thug, all within reach of each other."""
    ace = {"template": "Guard", "name": "Ace", "side": "crew", "weapons": [GUN | dict(gun), "Grenade"], "position": 0}
    bo = ace | {"name": "Bo", "weapons": ["Knife"], "items": ["Combat drug"]}
    thug = {"template": "Guard", "name": "Thug", "weapons": [GUN], "position": 2, "awards": {"cash": 50}}
    return Playtest(rules, ace, bo, thug, **settings)


def weapons(fight, name):
    return {weapon["name"]: weapon["loaded"] for weapon in fight.shown(name)["weapons"]}


def gun_of(fight, name="Ace"):
    return next(weapon for weapon in fight.shown(name)["weapons"] if weapon["name"] == "Heavy pistol")


def other_ammo(rules):
    return "gel" if rules == "shadowrun" else "ap"


def test_a_gun_is_given_as_it_is(rules):
    fight = scene(rules, {"loaded": 3, "ammo": other_ammo(rules), "clips": {"standard": 2}})
    before = gun_of(fight)
    fight.do("give ace bo pistol")
    assert (gun_of(fight, "Bo"), weapons(fight, "Ace")) == (before, {"Grenade": 2})


def test_grenades_doses_and_cash_are_shared_out_and_join_their_like(rules):
    fight = scene(rules)
    fight.do(
        "give ace bo grenade count=1",
        "give bo ace combat drug count=1",
        "award ace 100 cash",
        "give ace bo cash count=30",
    )
    assert (weapons(fight, "Ace")["Grenade"], weapons(fight, "Bo")["Grenade"]) == (1, 1)
    assert [fight.shown(name)["items"][0]["doses"] for name in ("Ace", "Bo")] == [1, 1]
    assert [fight.shown(name)["awards"] for name in ("Ace", "Bo")] == [{"cash": 70}, {"cash": 30}]
    fight.do("give bo ace grenade")
    assert (weapons(fight, "Ace")["Grenade"], weapons(fight, "Bo")) == (2, {"Knife": None})
    with pytest.raises(Refusal, match="has only 2"):
        fight.do("give ace bo grenade count=3")


def test_the_fallen_are_looted_and_the_standing_are_not(rules):
    fight = scene(rules)
    with pytest.raises(Refusal, match="still fighting"):
        fight.do("take ace thug pistol")
    assert "Thug: Heavy pistol" in fight.do("set thug shots 5", "set thug dead yes", "loot")
    armor = fight["Thug"].armor
    fight.do("take ace thug all")
    assert weapons(fight, "Ace") == {"Heavy pistol": 8, "Grenade": 2, "Heavy pistol 2": 5}
    assert (fight["Ace"].armor[-len(armor) :], fight["Ace"].awards, fight["Thug"].weapons) == (armor, {"cash": 50}, ())


def test_a_dropped_weapon_lies_where_it_fell_for_anyone_to_pick_up(rules):
    fight = scene(rules)
    fight.do("init ace=9 bo=8 thug=1", "drop ace pistol", "place ace -10")
    for command, why in (("attack ace thug weapon=heavy", "on the ground"), ("pick-up ace", "out of reach")):
        with pytest.raises(Refusal, match=why):
            fight.do(command)
    fight.do("pick-up bo")
    assert (fight["Bo"].weapon().name, weapons(fight, "Ace")) == ("Heavy pistol", {"Grenade": 2})


def test_clips_run_out_and_a_part_used_one_is_kept(rules):
    ammo = other_ammo(rules)
    fight = scene(rules, {"loaded": 3, "clips": {"standard": 1, ammo: 1}})
    fight.do("reload ace")
    assert (gun_of(fight)["loaded"], gun_of(fight)["clips"]) == (8, {"standard": 0, ammo: 1})
    with pytest.raises(Refusal, match="no clip that is fuller"):
        fight.do("reload ace")
    fight.do("set ace shots 0", "reload ace")
    assert (gun_of(fight)["loaded"], gun_of(fight)["part_used"]) == (3, [])
    assert f"8/8 {ammo}, leaving no clips" in fight.do("set ace shots 0", "reload ace")
    with pytest.raises(Refusal, match="no clip left"):
        fight.do("set ace shots 0", "reload ace")
    fight.do("set ace weapons.grenade.loaded 0", "downtime 1 recover=supplies")
    assert (gun_of(fight)["clips"], weapons(fight, "Ace")["Grenade"]) == ({"standard": 1, ammo: 1}, 2)


def test_with_no_clips_nothing_is_counted_and_no_grenade_comes_back(rules):
    fight = scene(rules)
    fight.do(*["set ace shots 0", "reload ace"] * 5, "set ace weapons.grenade.loaded 0")
    assert gun_of(fight)["loaded"] == 8
    with pytest.raises(Refusal, match="brings no Grenade back"):
        fight.do("reload ace weapon=grenade")


def test_clips_go_to_a_gun_that_takes_them(rules):
    fight = scene(rules, {"clips": {"standard": 2}})
    with pytest.raises(Refusal, match="no gun"):
        fight.do("give ace bo clips")
    fight.do("set thug dead yes", "take bo thug pistol", "give ace bo clips count=1")
    assert [gun_of(fight, name)["clips"] for name in ("Ace", "Bo")] == [{"standard": 1}] * 2


def test_tactics_turn_to_another_weapon_once_the_clips_are_gone(rules):
    fight = scene(rules, {"loaded": 0, "clips": {"standard": 0}})
    assert "attacks Thug" in fight.do("init ace=9 bo=8 thug=1", "auto ace")


def test_a_body_is_carried_at_half_speed_and_into_a_vehicle(rules):
    fight = scene(rules)
    full = rules_of(fight.encounter).run_left(fight["Ace"])
    fight.do("add van side=crew", "place van -4", "set bo dead yes", "carry ace bo")
    assert full / 2 - 2 <= rules_of(fight.encounter).run_left(fight["Ace"]) <= full / 2
    fight.do("move ace -3")
    assert fight["Bo"].position == -3
    fight.do("get-in ace van")
    assert (fight["Bo"].aboard, fight["Ace"].carrying, fight["Bo"].conditions) == (fight["Van"].id, "", ())


def test_a_hostage_is_cover_and_a_miss_can_hit_them(rules):
    fight = scene(rules)
    fight.do("place ace 12", "carry thug bo")
    odds = fight.odds("attack ace thug")
    assert "hostage 4" in fight.preview("attack ace thug")
    assert odds["hostage"] == pytest.approx((1 - odds["success"]) / 3, abs=1e-6)
    assert odds["hostage"] > 0
    miss = f"attack ace thug mod={20 if rules == 'shadowrun' else -20} @attack=2,3"
    assert "The miss hits Bo" not in fight.do(f"{miss} @roll=3")
    assert "The miss hits Bo" in fight.do(f"{miss} @roll=2")
    fight.do("set thug dead yes")
    assert (fight["Thug"].carrying, fight["Bo"].has("hostage")) == ("", False)


def test_awards_go_to_each_of_the_crew_and_can_be_spent(rules):
    fight, kind = scene(rules), "karma" if rules == "shadowrun" else "ip"
    fight.do(f"award crew 5 {kind}", "award ace 25000 cash", "award ace -1000 cash")
    assert [fight.shown(name)["awards"] for name in ("Ace", "Bo")] == [{kind: 5, "cash": 24000}, {kind: 5}]
    assert getattr(fight["Ace"], "karma", 0) == getattr(scene(rules)["Ace"], "karma", 0)
    with pytest.raises(Refusal, match="has only 0"):
        fight.do("award bo -1 cash")


@pytest.mark.parametrize(("turn", "held"), [("start", [True, False, False]), ("end", [True, True, False])])
def test_a_condition_lasts_until_anothers_turn(rules, turn, held):
    fight, seen = scene(rules), []
    fight.do("init ace=9 bo=8 thug=7", f"condition ace dazed until=thug turn={turn}")
    assert f"dazed (until the {turn} of Thug's turn)" in players_view(fight.encounter).crew[0].with_times
    for _ in held:
        fight.do("next")
        seen.append(fight["Ace"].has("dazed"))
    assert seen == held


def test_one_that_is_given_in_their_turn_lasts_to_their_next_and_one_on_the_dead_to_the_rounds_end(rules):
    fight = scene(rules)
    fight.do(
        "init ace=9 bo=8 thug=7",
        "condition bo dazed until=ace",
        "condition bo pinned until=thug",
        "set thug dead yes",
        "next",
    )
    assert (fight["Bo"].has("dazed"), fight["Bo"].has("pinned")) == (True, True)
    fight.do("init ace=9 bo=8")
    assert (fight["Bo"].has("dazed"), fight["Bo"].has("pinned")) == (True, False)
    fight.do("next")
    assert not fight["Bo"].has("dazed")


def test_a_setting_hides_whether_opponents_are_hurt(rules):
    fight = scene(rules, hide_health=True)
    fight.do("wound thug 2")
    assert (players_view(fight.encounter).opponents[0].state, players_log(fight.encounter, [fight.outcome.report])) == (
        "standing",
        [],
    )
    fight.do("set thug dead yes")
    assert players_view(fight.encounter).opponents[0].state == "down"


def test_a_captor_rolls_against_an_escape_for_no_action(rules):
    fight = scene(rules)
    fight.do("init thug=9 ace=8 bo=1", "carry ace thug")
    turns = fight["Ace"].turns
    assert fight.odds("escape thug")["success"] < 0.55
    fight.do("escape thug")
    assert fight["Ace"].turns == turns


def test_tactics_leave_their_own_sides_hostage_alone(rules):
    fight = scene(rules)
    fight.do("carry ace thug", "init ace=9 bo=8 thug=1")
    assert fight.preview("auto bo") == "Bo waits: no enemy is left but Thug, held hostage"
    fight.do("add guard", "place guard 10")
    assert "attacks Guard" in fight.preview("auto ace")


def test_a_weapons_field_is_refused_with_the_command_that_sets_it(rules):
    fight = scene(rules)
    with pytest.raises(Refusal, match="belongs to a weapon") as refusal:
        fight.do("set ace clips standard 1")
    fight.do(refusal.value.cause.partition("as in: ")[2].replace("VALUE", "1"))
    assert gun_of(fight)["clips"] == {"standard": 1}


def test_the_preview_of_a_turn_that_is_spent_says_so(rules):
    fight = scene(rules)
    fight.do("init ace=9 bo=8 thug=1", "auto")
    assert fight.preview("auto onward=yes") == "No action is left to Ace, so the turn passes on"
