"""What a combatant chooses, and why."""

import pytest

from firefight.rules import Refusal
from support.playtest import Playtest

PISTOL = {"name": "Pistol", "damage": "2d6+1", "shots": 12, "range": 50}
RIFLE = {"name": "Rifle", "skill": "rifle", "damage": "5d6", "shots": 30, "rof": 30, "compensation": 3}
KNIFE = {"name": "Knife", "skill": "melee", "damage": "1d6"}
RUNNER = {"stats": {"body": 4, "quickness": 4, "strength": 4, "intelligence": 4, "willpower": 4}}
GUN = {"name": "Gun", "damage": "9M", "shots": 15, "modes": "SA", "range": [5, 20, 40, 60]}


def street(*weapons, rules="cyberpunk", crew=({},), **thug):
    sheet = {"stats": {"ref": 7, "body": 6, "ma": 6}, "skills": {"handgun": 3, "rifle": 3, "melee": 3}}
    theirs = [{**sheet, "name": name, "side": "crew", **one} for name, one in zip(("Ann", "Bo"), crew, strict=False)]
    fight = Playtest(rules, {**sheet, "name": "Thug", "weapons": [*weapons], **thug}, *theirs)
    fight.do("init thug=40")
    return fight


def shadows(*, tests="diceless", target=(), **thug):
    thug = {**RUNNER, "name": "Thug", "skills": {"firearms": 5, "sorcery": 5}, "weapons": [GUN], **thug}
    fight = Playtest("shadowrun", thug, {**RUNNER, "name": "Ann", "side": "crew", **dict(target)}, tests=tests)
    fight.do("init thug=40")
    return fight


@pytest.mark.parametrize(
    ("style", "plan"),
    [("nearest", "Bo, the nearest"), ("weakest", "Ann, the most hurt")],
)
def test_the_style_picks_the_target(style, plan):
    fight = street(PISTOL, position=0, tactics=style, crew=({"position": 20, "wounds": 2}, {"position": 5}))
    assert fight.preview("auto") == f"Thug attacks {plan}: Pistol"


@pytest.mark.parametrize("style", ["spread", "nearest"])
def test_a_group_that_cannot_tell_its_enemies_apart_shares_them_out(style):
    plans = street(PISTOL, count=4, tactics=style, crew=({}, {})).preview("auto thug").splitlines()[1:]
    assert sorted(plan.partition(": attacks ")[2][:3] for plan in plans) == ["Ann", "Bo,"]


def test_the_weapon_is_one_that_gets_through_and_its_burst_one_that_can_be_held():
    armored = ({"armor": [{"name": "Plate", "sp": 14, "covers": ["all"]}]},)
    assert street(PISTOL, RIFLE, crew=armored).preview("auto").endswith("Rifle, 6 rounds")  # 1 + compensation + BTM
    assert street(PISTOL, RIFLE, crew=armored, rules="cyberpunk-2020").preview("auto").endswith("Rifle, 3 rounds")
    assert street(PISTOL, crew=armored).preview("auto") == "Thug waits: nothing that is left to them can hurt anyone"
    assert "attacks Bo" in street(PISTOL, crew=(*armored, {})).preview("auto")


@pytest.mark.parametrize(
    ("state", "plan"),
    [
        ({"loaded": 0}, "reloads the Pistol"),
        ({"jammed": True}, "clears the Pistol"),
        ({"dropped": True}, "picks up the"),
    ],
)
def test_a_gun_is_made_ready_unless_another_is(state, plan):
    fight = street({**PISTOL, **state})
    assert plan in fight.do("auto")
    gun = fight["Thug"].weapons[0]
    assert (gun.shots_left, gun.jammed, gun.dropped) == (12, False, False)
    assert street({**PISTOL, **state}, {**PISTOL, "name": "Spare"}).preview("auto").endswith(": Spare")


def test_a_knife_closes_in_and_strikes_if_it_gets_there():
    near, far = (street(KNIFE, position=0, crew=({"position": metres},)) for metres in (6, 60))
    assert "Thug > Ann, Knife" in near.do("auto")
    assert "Thug >" not in far.do("auto")
    assert far["Thug"].position == 18  # a run is three times MA


@pytest.mark.parametrize(
    ("flees", "holds", "breaks"),
    [
        ("hurt", "note nothing", 'stun "thug 1" 1'),
        ("badly-hurt", 'wound "thug 1" 4', 'wound "thug 1" 1'),
        ("half-down", 'set "thug 2" dead yes', 'flee "thug 3"'),
    ],
)
def test_they_break_when_their_sheet_says(flees, holds, breaks):
    fight = street(PISTOL, count=4, flees=flees)
    fight.do(holds)
    assert "attacks" in fight.preview("auto")
    fight.do(breaks, "auto")
    assert fight["Thug 1"].left == "fled"


def test_the_burning_put_themselves_out_and_the_passive_are_left_alone():
    fight = street(PISTOL, crew=({"tactics": "passive"}, {}))
    assert "attacks Bo" in fight.preview("auto")
    assert fight.preview("auto ann") == "Ann waits: passive"
    fight.do("condition thug on fire", "auto")
    assert not fight["Thug"].conditions


def test_a_group_plays_the_turns_that_come_in_a_row_and_no_more():
    fight = street(PISTOL, count=3, crew=({"armor": [{"name": "Vest", "sp": 11, "covers": ["all"]}]},))
    fight.do("init thug=9 ann=8", 'set "thug 3" initiative 7', "auto thug")
    assert [fight[f"Thug {n}"].weapons[0].shots_left for n in (1, 2, 3)] == [11, 11, 12]
    with pytest.raises(Refusal, match="Thug 2 has acted in this turn already"):
        fight.do("auto")
    fight.do("auto onward=yes")
    assert fight.json["acting"] == "Ann"


def test_before_initiative_it_needs_a_name_and_takes_one_action():
    fight = Playtest(
        "shadowrun",
        {**RUNNER, "name": "Thug", "skills": {"firearms": 5}, "weapons": [GUN]},
        {**RUNNER, "name": "Ann", "side": "crew"},
    )
    with pytest.raises(Refusal, match="nobody's turn"):
        fight.do("auto")
    fight.do("auto thug")
    assert fight["Thug"].weapons[0].shots_left == 14


def test_a_shadowrunner_takes_two_shots_and_shares_half_the_pool_between_them():
    fight = shadows(target={"armor": [{"name": "Plate", "ballistic": 7}]})
    log = fight.do("auto")
    assert [line[-6:] for line in log.splitlines() if line.startswith("Thug attacks")] == ["pool 2", "pool 1"]
    assert (fight["Thug"].weapons[0].shots_left, fight["Thug"].spent) == (13, {"combat": 3})


def test_with_no_dice_the_pool_is_stretched_to_reach_the_number():
    far = {"position": 0, "target": {"position": 50}}  # extreme range is 9, and Firearms 5
    assert shadows(**far).preview("auto").partition(";")[0].endswith("pool 4")
    assert shadows(**far, tests="dice").preview("auto").partition(";")[0].endswith("pool 2")


def test_a_burst_or_a_spell_is_chosen_when_it_does_more():
    armored = {"armor": [{"name": "Plate", "ballistic": 6}]}
    smg = {**GUN, "damage": "7M", "modes": "SA/BF", "compensation": 3}
    assert "Gun, 3 rounds" in shadows(weapons=[smg], target=armored).preview("auto")
    mage = {
        "stats": {**RUNNER["stats"], "magic": 6, "willpower": 6},
        "spells": [{"name": "Bolt", "force": 6, "damage": "S"}],
    }
    fight = shadows(**mage, skills={"firearms": 2, "sorcery": 5}, target=armored)
    assert "Thug > Ann, Bolt at Force 6: HIT" in fight.do("auto")


def test_the_unplaced_are_not_the_nearest():
    assert "attacks Bo, the nearest" in street(PISTOL, position=0, crew=({}, {"position": 3})).preview("auto")
    assert "attacks Ann, the nearest" in street(PISTOL, position=0, crew=({"position": 3}, {})).preview("auto")


def test_the_surprised_wait_and_the_prone_get_up():
    fight = street(PISTOL)
    fight.do("condition thug prone", "auto")
    assert not fight["Thug"].conditions
    fight.do("surprise thug", "next")
    assert fight.preview("auto thug") == "Thug waits: surprised"


def test_an_armed_drone_is_attacked_once_nobody_else_is_left():
    runner = {**RUNNER, "name": "Ann", "side": "crew", "skills": {"firearms": 5}, "weapons": [GUN]}
    assert "attacks Crawler" in Playtest("shadowrun", runner, {"template": "Crawler drone"}).preview("auto ann")
    fight = Playtest("shadowrun", {**runner, "side": "gang"}, {"template": "Crawler drone", "side": "crew"})
    assert "attacks Crawler" in fight.preview("auto ann")


@pytest.mark.parametrize("rules", ["cyberpunk", "cyberpunk-2020"])
@pytest.mark.parametrize(("metres", "weapon"), [(2, "Taser"), (17, "Pistol")])
def test_a_weapon_is_worth_less_where_it_can_hardly_hit(rules, metres, weapon):
    armored = {"armor": [{"name": "Suit", "sp": 8, "covers": "all"}], "position": 0}
    play = street(PISTOL, "Taser", rules=rules, crew=[armored], position=metres)
    assert f"the nearest: {weapon}" in play.preview("auto")


def test_a_preview_tells_of_the_attack_that_follows_a_move():
    fight = street(KNIFE, position=0, crew=({"position": 8},))
    assert fight.preview("auto").endswith("does not reach; then attacks Ann, the nearest: Knife")


def test_a_preview_tells_of_a_second_shot():
    assert shadows().preview("auto").endswith("; then attacks again, the next enemy if this one falls")


def test_a_preview_tells_that_the_stunned_may_get_up():
    fight = street(PISTOL, count=2)
    fight.do("set t2 stunned yes", "init thug=40")
    assert "Thug 2 is down, but gets a save, and acts if it is made" in fight.preview("auto thug")


def test_a_preview_tells_of_a_reload_after_the_last_round():
    fight = shadows(weapons=[GUN | {"loaded": 1}], target={"armor": [{"ballistic": 6}]})
    assert fight.preview("auto").endswith("; then reloads the Gun: it is empty")


@pytest.mark.parametrize(
    ("fight", "stops_at", "cover"),
    [
        (lambda **thug: street(PISTOL, rules="cyberpunk-2020", crew=({"position": 28},), **thug), 16, "10"),
        (lambda **thug: shadows(target={"position": 45}, skills={"firearms": 3}, **thug), 12, "partial"),
    ],
)
def test_a_long_shot_is_closed_in_on_but_not_from_cover(fight, stops_at, cover):
    in_the_open = fight(position=0)
    assert "is a long shot from here" in in_the_open.preview("auto")
    in_the_open.do("auto")
    assert in_the_open["Thug"].position == stops_at
    covered = fight(position=0)
    covered.do(f"cover thug {cover}")
    assert covered.preview("auto").startswith("Thug attacks Ann")


def test_a_fair_shot_is_taken_from_where_they_stand():
    assert (
        street(PISTOL, rules="cyberpunk-2020", position=0, crew=({"position": 12},))
        .preview("auto")
        .startswith("Thug attacks")
    )
    assert shadows(position=0, target={"position": 15}).preview("auto").startswith("Thug attacks")
