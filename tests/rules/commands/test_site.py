"""Zones, devices, awareness and timers, in every rule set."""

import pytest

from firefight.rules import Refusal, players_view
from firefight.rules.engine.resolve import verbs_of
from firefight.rules.engine.rule_set import panel_of
from firefight.rules.engine.verbs import Draft
from firefight.rules.players.news import players_log
from support.site import SURE, a_site

pytestmark = pytest.mark.parametrize("rules", ["cyberpunk", "cyberpunk-2020", "shadowrun"])


def states(fight):
    return {device["name"]: device["state"] for device in fight.json["devices"]}


def test_nobody_shoots_through_a_closed_door_or_up_the_stairs(rules):
    fight = a_site(rules)
    with pytest.raises(Refusal, match="Guard is in Lab, and cannot be seen from Lobby: Lab door is locked"):
        fight.do("attack ace guard")
    assert "Ace > Guard" in fight.do("attack ace guard range=long")
    fight = a_site(rules)
    assert "Ace > Guard" in fight.do("set 'lab door' state open", "attack ace guard")
    with pytest.raises(Refusal, match="Stairs cannot be seen through"):
        fight.do("recover guard heal", "set guard dead no", "place ace roof", "attack ace guard")


def test_a_blast_stops_at_a_closed_door(rules):
    fight = a_site(rules, {"template": "Guard", "name": "Porter", "zone": "Lobby", "position": 9})
    log = fight.do(
        "place guard lab 0",
        "set fight " + ("scatter" if rules == "shadowrun" else "roll_throws") + " no",
        "blast ace porter",
    )
    assert "Porter" in log.splitlines()[0]
    assert "Guard" not in log.splitlines()[0]


def test_a_move_opens_closed_doors_and_stops_at_a_locked_one(rules):
    fight = a_site(rules)
    assert "stopped by Lab door, which is locked" in fight.do("move ace roof")
    assert (fight["Ace"].zone, fight["Ace"].position) == ("Lobby", 10)
    fight.do("set 'lab door' state closed", "move ace roof")
    assert (fight.shown("Ace")["zone"], states(fight)["Lab door"]) == ("Roof", "open")


def test_a_locked_door_takes_a_check(rules):
    fight = a_site(rules)
    fight.do("set 'lab door' difficulty 99")
    assert "stays locked" in fight.do("open ace lab door @check=2,3")
    fight.do("set 'lab door' difficulty 0", "open ace lab door @check=2,3", "close ace lab door")
    assert states(fight)["Lab door"] == "closed"


@pytest.mark.parametrize(
    ("task", "device", "state"),
    [
        ("open maglock", "Lab door", "open"),
        ("loop the camera", "Lab camera", "looped"),
        ("kill the lights", "Lobby lights", "off"),
        ("disarm the alarm", "Siren", "disabled"),
        ("something clever device=siren state=disabled", "Siren", "disabled"),
    ],
)
def test_the_words_of_a_hack_pick_a_device_and_its_state(rules, task, device, state):
    fight = a_site(rules)
    before, log = states(fight), fight.do(f"hack ace annex {task} {SURE}")
    assert states(fight) == before | {device: state}
    assert rules != "shadowrun" or ("slave" in log.lower() and "spoof" in log.lower())


def test_a_task_that_names_no_device_stays_on_the_list(rules):
    fight = a_site(rules)
    before = states(fight)
    fight.do(f"hack ace annex forge a pass {SURE}")
    assert (states(fight), fight.shown("Annex")["achieved"]) == (before, ["forge a pass"])


def test_lights_out_darkens_only_their_zone(rules):
    fight = a_site(rules, {"template": "Guard", "name": "Porter", "zone": "Lobby"})
    assert "dark" not in fight.preview("attack ace porter")
    fight.do("set 'lobby lights' state off", "set 'lab door' state open")
    assert "dark" in fight.preview("attack ace porter")
    assert "dark" not in fight.preview("attack ace guard")


def test_a_seized_turret_changes_sides_and_back(rules):
    fight = a_site(rules, devices=[{"name": "Turret", "kind": "turret", "zone": "Lab", "system": "Annex"}])
    fight.do(f"hack ace annex seize turret {SURE}")
    assert fight["Turret"].crew
    assert "Turret attacks Guard" in fight.do("alert guard", "init", "auto turret")
    fight.do("set turret state on")
    assert fight["Turret"].side == fight["Guard"].side


def test_a_download_takes_its_rounds_and_is_lost_on_leaving(rules):
    fight = a_site(rules)
    fight.do("init", f"hack ace annex download ledger {SURE}", "init")
    assert states(fight)["Ledger"] == "downloading"
    midway = fight.encounter
    fight.do("init")
    assert states(fight)["Ledger"] == "copied"
    fight.encounter = midway
    fight.do("jack-out ace", "init")
    assert (states(fight)["Ledger"], fight.json["timers"]) == ("stored", [])


def test_the_unalerted_patrol_and_do_not_fight(rules):
    fight = a_site(rules)
    fight.do("set guard patrol lab,roof", "set 'lab door' state open", "init")
    assert "unalerted" in fight.do("auto guard")
    fight.do("init")
    assert (fight["Guard"].zone, fight["Ace"].wounds) == ("Roof", 0)


def test_gunfire_is_heard_next_door_and_no_farther(rules):
    fight = a_site(
        rules,
        {"template": "Guard", "name": "Porter", "zone": "Lobby"},
        {"template": "Guard", "name": "Lookout", "zone": "Roof", "alerted": False},
    )
    quiet = fight.encounter
    fight.do("attack ace porter")
    assert [fight.shown(name)["alerted"] for name in ("Guard", "Lookout")] == [True, False]
    fight.encounter = quiet
    fight.do("set ace weapons.1.silenced yes", "attack ace porter")
    assert not fight["Guard"].alerted


def test_a_failed_stealth_check_alerts(rules):
    fight = a_site(rules)
    fight.do("set 'lab door' state open", "check ace stealth vs 99 @check=2,3")
    assert fight["Guard"].alerted


@pytest.mark.parametrize(("camera", "noticed"), [("on", 1), ("looped", 0)])
def test_a_live_camera_alerts_and_raises_the_tally_once(rules, camera, noticed):
    fight = a_site(rules)
    fight.do(f"set 'lab camera' state {camera}", "set 'lab door' state open", "init", "move ace lab", "init", "init")
    assert (fight["Guard"].alerted, fight.shown("Annex")["tally"]) == (noticed, noticed)


def test_an_event_sets_a_device_and_sends_a_wave_after_its_rounds(rules):
    events = [{"at": 1, "set": {"lobby LIGHTS": "off"}}, {"at": 2, "after": 2, "reserve": "Response", "zone": "Roof"}]
    fight = a_site(rules, annex={"events": events})
    fight.do("init", "set annex tally 2", "init")
    assert (states(fight)["Lobby lights"], fight["Response"].reserve) == ("off", True)
    assert [timer["rounds"] for timer in fight.json["timers"]] == [1]
    fight.do("init")
    assert (fight["Response"].reserve, fight["Response"].zone, fight.json["timers"]) == (False, "Roof", [])
    assert fight["Response"].turns


def test_a_timer_of_the_gms_own(rules):
    fight = a_site(rules)
    fight.do("init", "timer the van leaves rounds=1 reserve=response")
    assert fight.json["timers"] == [{"text": "the van leaves", "rounds": 1}]
    assert "Time is up: the van leaves" in fight.do("init")
    assert not fight["Response"].reserve


def test_the_players_know_only_what_the_crew_has_seen(rules):
    fight = a_site(rules)
    fight.do("init", "timer a secret rounds=3", "timer the bomb rounds=4 revealed=yes")
    known = repr(players_view(fight.encounter))
    assert not [word for word in ("Guard", "Roof", "Stairs", "camera", "Ledger", "Siren", "secret") if word in known]
    assert all(word in known for word in ("Lobby", "Lab door", "the bomb"))
    fight.do("set 'lab door' state open")
    assert "Guard" in repr(players_view(fight.encounter))


@pytest.mark.parametrize(
    ("mistake", "hint"),
    [
        ({"devices": [{"name": "Hatch", "kind": "door", "between": ["Lobby", "Rooof"]}]}, "Did you mean Roof"),
        ({"annex": {"events": [{"at": 1, "set": {"Lab dor": "open"}}]}}, "Did you mean Lab door"),
        ({"annex": {"events": [{"at": 1, "set": {"Lab door": "lockd"}}]}}, "Did you mean locked"),
        ({"devices": [{"name": "Crane", "system": "Anex"}]}, "Did you mean Annex"),
    ],
)
def test_a_wrong_name_gets_the_nearest_right_one(rules, mistake, hint):
    with pytest.raises(Refusal, match=hint):
        a_site(rules, **mistake)


def test_tactics_go_through_doors(rules):
    fight = a_site(rules)
    fight.do("place guard roof", "alert guard", "init")
    logs = [fight.do("auto guard") + fight.do("init") for _ in range(6)]
    assert "heads for Lobby" in logs[0]
    assert any("attacks Ace" in log for log in logs)


def with_a_seized_turret(rules):
    fight = a_site(rules, devices=[{"name": "Lab turret", "kind": "turret", "zone": "Lab", "system": "Annex"}])
    fight.do('set "lab turret" state seized', 'set "lab door" state open', "init")
    return fight


@pytest.mark.parametrize("command", ["move {} lobby", "move {} lobby anyway=yes", "flee {}"])
def test_a_fixture_never_moves_or_flees(rules, command):
    fight = with_a_seized_turret(rules)
    place = fight["Lab turret"].place
    with pytest.raises(Refusal, match="part of the site"):
        fight.do(command.format('"lab turret"'))
    assert "turret" not in fight.do(command.format("crew"))
    fight.do("place crew roof")
    assert (fight["Lab turret"].place, fight["Lab turret"].left) == (place, None)


@pytest.mark.parametrize("command", ["speed-up {}", "control {} speed=10", "drive ace {}", "get-in ace {}"])
def test_a_turret_is_no_car(rules, command):
    fight = with_a_seized_turret(rules)
    with pytest.raises(Refusal, match="part of the site" if rules == "shadowrun" else "no vehicle|drives nothing"):
        fight.do(command.format('"lab turret"'))
    assert "Handling" not in str(panel_of(fight.encounter, fight["Lab turret"]).facts)


@pytest.mark.parametrize(("by_the_crew", "place"), [(True, (10, "Lobby")), (False, (0, "Roof"))])
def test_a_wave_arrives_outside_a_door_that_the_crew_has_locked(rules, by_the_crew, place):
    events = [{"at": 1, "set": {"Lab door": "locked"}, "reserve": "Response", "zone": "Roof"}]
    fight = a_site(rules, annex={"events": events})
    log = fight.do(f'set "lab door" held {"yes" if by_the_crew else "no"}', "set annex tally 1")
    assert (fight["Response"].place, "Lab door: stays locked" in log) == (place, True)


def test_a_step_through_a_door_is_not_told_in_metres(rules):
    fight = a_site(rules)
    log = fight.do('set "lab door" state open', "place ace lobby 10", "move ace lab")
    assert "Ace goes through Lab door: walks to Lab, 0 m" in log
    assert "Ace walks into Lab" in players_log(fight.encounter, [fight.outcome.report])


def test_the_crew_gives_its_true_reason_to_wait_for_the_decker(rules):
    fight = a_site(rules, {"template": "Guard", "name": "Bo", "side": "crew"}, annex={"plan": ["open lab door"]})
    assert fight.preview("auto bo").endswith("since nobody is alerted")
    fight.do("set guard dead yes", "set siren state on")
    assert fight.preview("auto bo").endswith("since no enemy is standing")


def test_each_task_keeps_its_place_in_the_form(rules):
    fight = a_site(rules, annex={"plan": ["loop lab camera", "find the payroll", "open lab door"]})

    def tasks():
        return verbs_of(rules)["hack"].param("task").options(Draft(fight.encounter, fight["Ace"]))

    before = tasks()
    fight.do('set "lab camera" state looped', "place ace roof")
    assert before[:4] == ["loop lab camera", "find the payroll", "open lab door", "kill Lobby lights"]
    assert tasks() == ["kill Lab camera", *before[1:]]


def test_a_bare_verb_works_the_one_device_that_answers_to_it(rules):
    assert "If it works: Lab camera looped" in a_site(rules).preview("hack ace annex loop")
    cameras = [{"name": "Roof camera", "kind": "camera", "zone": "Roof", "system": "Annex"}]
    with pytest.raises(Refusal, match="Lab camera or Roof camera"):
        a_site(rules, devices=cameras).do("hack ace annex loop")


def test_no_hand_reaches_a_file_in_a_system(rules):
    with pytest.raises(Refusal, match="Ledger is inside a system"):
        a_site(rules).do("switch ace ledger copied")


@pytest.mark.parametrize(("revealed", "told"), [(False, "Ace jacks in"), (True, "Ace jacks in to Annex")])
def test_the_players_hear_a_systems_name_only_once_it_is_revealed(rules, revealed, told):
    play = a_site(rules, annex={"revealed": revealed})
    play.do("jack-in ace annex")
    assert told in [news.text for news in play.outcome.report.news]


@pytest.mark.parametrize(("crew_at", "wave_at"), [(0, 10), (6, 0)])
def test_a_wave_does_not_land_on_top_of_the_crew(rules, crew_at, wave_at):
    play = a_site(rules)
    play.do(f"place ace lobby {crew_at}", "enter response")
    assert (play["response"].zone, play["response"].position) == ("Lobby", wave_at)


def test_opponents_who_start_out_of_sight_are_unalerted(rules):
    fight = a_site(rules)
    fight.do(
        "add guard name=Far zone=roof", "add guard name=Near zone=lobby", "add guard name=Keen zone=lab alerted=yes"
    )
    fight.do("add guard name=Later", "place later lab", "init", "add guard name=Wave zone=roof")
    assert [fight[name].alerted for name in ("far", "near", "keen", "later", "wave")] == [
        False,
        True,
        True,
        False,
        True,
    ]


def test_a_zone_keeps_its_place_in_a_form_wherever_one_stands(rules):
    fight, zone = a_site(rules), verbs_of(rules)["move"].param("zone")
    assert [zone.options(Draft(fight.encounter, fight[name])) for name in ("ace", "guard")] == [
        ["Lobby", "Lab", "Roof"]
    ] * 2
