import tomllib
from importlib.resources import files
from itertools import pairwise

import pytest

from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun.matrix.system_test import subsystem_for
from firefight.saves.library import Library
from support.playtest import Playtest

STEPS = {"blue": (5, 7), "green": (4, 6), "orange": (3, 5), "red": (2, 4)}


@pytest.fixture
def against_ic(fight):
    def launched(ice=(), sam=(), **vault):
        vault = {"ice": [{"name": "Hound", "rating": 5, **dict(ice)}], "events": [{"at": 1, "ice": "Hound"}], **vault}
        table = fight(sam, vault=vault)
        table.do("jack-in sam vault", "set vault tally 1")
        return table

    return launched


def gaps(host):
    return {later - earlier for earlier, later in pairwise([0, *(event.at for event in host.events)])}


def test_the_decker_tests_against_the_subsystem_less_the_utility(fight):
    table = fight()
    log = table.do("hack sam vault files program=browse pool=3")
    assert "Computer 8 + pool 3 = 11 vs files 9 - browse 3 = 6" in log
    assert "Security 6 vs Detection Factor 5" in log
    assert (table.shown("Sam")["hacking_pool"], table["Sam"].jacked_in) == (0, "vault")


@pytest.mark.parametrize(
    ("tn", "outcome"), [(7, "SUCCESS, 2 successes against 2"), (8, "FAILURE, 1 success against 2")]
)
def test_the_decker_wins_ties_and_the_hosts_successes_join_the_tally_either_way(fight, tn, outcome):
    table = fight()
    assert outcome in table.do(f"hack sam vault tn={tn}")
    assert table.shown("Vault")["tally"] == 2


def test_a_host_that_falls_short_rolls_and_the_decker_still_needs_one_success(fight):
    table = fight(vault={"security": 3})
    assert "FAILURE, no successes" in table.do("hack sam vault slave @system=1,2,3")
    assert "SUCCESS, 3 successes against 2" in table.do("hack sam vault @system=5,6,3")


def test_with_no_dice_a_host_that_falls_short_scores_one(fight):
    table = fight(vault={"security": 3}, tests="no-dice")
    table.do("hack sam vault")
    assert (table.shown("Vault")["tally"], table.encounter.rolls) == (1, 0)


@pytest.mark.parametrize("alert", ["passive", "active"])
def test_an_alert_adds_two_to_every_subsystem(fight, alert):
    assert "access 6 + alert 2 = 8" in fight(vault={"stance": alert}).do("hack sam vault")


@pytest.mark.parametrize(
    ("task", "subsystem"),
    {
        **{"Files": "files", "find the file": "index", "control the cameras": "slave", "log on": "access"},
        **{"control": "control", "steal credit": None, "fake a profile": None},
    }.items(),
)
def test_a_task_names_its_subsystem_by_whole_words(task, subsystem):
    assert subsystem_for(task) == subsystem


def test_every_step_passed_fires_at_once_and_shutdown_dumps_the_decker(fight):
    table = fight(vault={"events": [{"at": 1, "alert": "passive"}, {"at": 2, "alert": "shutdown"}]})
    table.do("hack sam vault")
    assert (table.shown("Vault")["fired"], table["Sam"].jacked_in, table["Sam"].stun) == ([1, 2], None, 3)
    with pytest.raises(Refusal, match="has shut down"):
        table.do("hack sam vault")


@pytest.mark.parametrize(
    ("color", "dice", "tn", "code", "shock"),
    [("blue", 1, 6, "5M", 1), ("green", 2, 5, "5M", 3), ("orange", 3, 4, "5S", 6), ("red", 4, 3, "5S", 10)],
)
def test_the_color_sets_ic_initiative_its_attack_and_the_dump_shock(against_ic, color, dice, tn, code, shock):
    table = against_ic(color=color)
    table.do(f"init sam=1 kid=1 @init={','.join('1' * dice)}")
    assert table["Hound"].initiative == 5 + dice
    log = table.do("attack hound sam")
    assert f"Security 6 vs {color} {tn}" in log
    assert f"{code} with" in log
    table.do("set vault stance shutdown")
    assert table["Sam"].stun == shock


def test_a_probe_adds_its_successes_and_never_attacks(against_ic):
    table = against_ic({"probe": True, "rating": 7})
    assert "SUCCESS, 3 successes against 2" in table.do("hack sam vault")
    assert table.shown("Vault")["tally"] == 1 + 2 + 3
    with pytest.raises(Refusal, match="only watches"):
        table.do("attack hound sam")


def test_killer_ic_hurts_only_the_icon_which_hinders_later_tests(against_ic):
    table = against_ic()
    table.do("attack hound sam")
    assert (table["Sam"].icon, table["Sam"].wounds) == (3, 0)
    assert "access 6 + icon 2" in table.do("hack sam vault")


def test_black_ic_hurts_the_decker_too(against_ic):
    table = against_ic({"black": True})
    table.do("attack hound sam")
    assert (table["Sam"].icon, table["Sam"].wounds) == (3, 6)


def test_a_crashed_icon_is_dumped_and_the_next_starts_whole(against_ic):
    table = against_ic(sam={"icon": 8})
    assert "CRASHED" in table.do("attack hound sam")
    assert (table["Sam"].jacked_in, table["Sam"].icon, table["Sam"].stun) == (None, 0, 3)


@pytest.mark.parametrize("line", ["hack sam hound pool=2", "attack sam hound pool=2"])
def test_the_host_notices_a_crash(against_ic, line):
    table = against_ic()
    assert "HIT, Deadly, CRASHED" in table.do(line)
    assert table.shown("Vault")["tally"] == 1 + 5


def test_cybercombat_takes_named_modifiers_and_names_what_it_cannot_use(against_ic):
    log = against_ic().do("attack sam hound with=walking weapon=rifle range=long")
    assert "green 4 + walking 1" in log
    assert "cybercombat: range=" in log
    assert "cybercombat: weapon=" in log


@pytest.mark.parametrize(
    ("line", "message"),
    [("attack kid hound", "no attack utility"), ("damage hound 9M", "has no body"), ("attack hound kid", "same host")],
)
def test_bullets_and_ic_never_meet(against_ic, line, message):
    with pytest.raises(Refusal, match=message):
        against_ic().do(line)


def test_response_quickens_a_decker_only_while_jacked_in(fight):
    table = fight({"deck": {"mpcp": 6, "response": 1}}, tests="no-dice")
    assert "Reaction 4 + 1d6 as 3" in table.do("init kid=1")
    assert "Reaction 6 + 2d6 as 7" in table.do("jack-in sam vault", "init kid=1")


@pytest.mark.parametrize("color", STEPS)
def test_a_generated_table_spaces_its_steps_by_color_and_ends_in_shutdown(fight, color):
    table = fight()
    table.do(f"system {color}-7 @roll=1,2,3,1,2,3,1")
    host, (low, high) = table.encounter.systems[-1], STEPS[color]
    assert (host.color, host.security, host.events[-1].stance) == (color, 7, "shutdown")
    assert gaps(host) == {low, low + 1, high}


def test_a_new_host_needs_both_color_and_value(fight):
    with pytest.raises(Refusal, match="needs both"):
        fight().do("system Bank color=red")


def test_a_host_is_shipped_for_each_color_with_steps_to_match():
    hosts = [{"template": entry["name"]} for entry in Library("shadowrun")("system").values()]
    systems = Playtest("shadowrun", systems=hosts).encounter.systems
    assert {host.color for host in systems} == set(STEPS)
    for host in systems:
        assert STEPS[host.color][0] <= min(gaps(host)) <= max(gaps(host)) <= STEPS[host.color][1]


def test_every_shipped_opponent_can_hit_on_its_standing_choices(fight):
    for entry in Library("shadowrun")("combatant").values():
        table = fight({"skills": {}})
        table.do(f'add "{entry["name"]}"')
        who = table.encounter.combatants[-1]
        if who.vehicle:
            continue  # its gunner has the skill
        assert ": HIT" in table.do(f"{'cast' if who.spells else 'attack'} #{who.id} sam"), who.name


def test_the_demo_has_a_samurai_a_mage_and_a_decker_whose_run_calls_the_troopers():
    demo = tomllib.loads((files("firefight.saves") / "shipped/shadowrun/examples/extraction.toml").read_text("utf-8"))
    table = Playtest("shadowrun", *demo["combatant"], systems=demo["system"])
    assert ": HIT" in table.do("init", "attack sable g1 bullets=3")
    assert ": HIT" in table.do("cast wren foreman")
    assert "SUCCESS" in table.do("hack glitch freight files program=browse")
    table.do(*["hack glitch freight"] * 3)
    assert not table["Trooper 1"].reserve
