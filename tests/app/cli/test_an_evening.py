"""What a whole evening needs, where one part of the game meets another."""

import pytest

from firefight.rules import Action
from firefight.rules.engine.resolve import preview
from firefight.rules.players.offers import offers
from firefight.saves.prep import prep_files
from support.fights import INIT, cli, named, play, start, write
from support.screen import playing

MEDIC = "set rook tech 6"


def example(folder, name, *commands):
    return start(folder, *commands, text=prep_files.example(name).read_text("utf-8"))


def test_a_fight_that_is_prepared_ahead_borrows_the_crew_and_never_replaces_it(tmp_path):
    first, ahead, following = (tmp_path / f"{name}.toml" for name in ("first", "ahead", "following"))
    cli("new", first, "--rules", "cyberpunk", "--campaign", "Docks")
    cli("do", first, "add Rook ref=9 body=8 handgun=5 side=crew")
    cli("new", ahead, "--rules", "cyberpunk")
    cli("do", ahead, "add ganger", "set fight campaign Docks")
    assert "Rook" in cli("simulate", ahead, "--fights", "2", "--jobs", "1").out
    cli("new", following, "--campaign", "Docks")
    assert "Rook" in cli("show", following).out


def test_a_drones_recoil_ends_with_its_riggers_phase(tmp_path):
    with example(tmp_path, "warehouse", "init gimbal=39", "drive gimbal wasp", "attack wasp keeper bullets=3") as fight:
        assert named(fight.encounter, "Wasp").rounds_fired == 3
        play(fight, "next")
        while fight.encounter.acting != named(fight.encounter, "Gimbal").id:
            play(fight, "next")
        assert named(fight.encounter, "Wasp").rounds_fired == 0


def test_a_riggers_phone_moves_the_drone_and_lends_it_pool(tmp_path):
    with example(tmp_path, "warehouse", "init gimbal=39", "drive gimbal wasp") as fight:
        offered = {one.label: one for one in offers(fight.encounter, named(fight.encounter, "Gimbal"), "Gimbal")}
    assert offered["Wasp: Move toward"].who == "Wasp"
    assert "pool" in [blank.name for label, one in offered.items() if "Wasp: Attack" in label for blank in one.blanks]


def test_the_plan_of_a_turn_to_come_counts_on_its_full_pool(tmp_path):
    def plans(*commands):
        with example(tmp_path / str(len(commands)), "extraction", "init guard=39", *commands) as fight:
            return [line.text for line in preview(fight.encounter, Action("auto", {"who": "guard"})).lines]

    assert plans("set guard2 spent.combat 3") == plans()


async def test_the_rounds_last_mooks_are_seen_to_shoot_before_initiative_is_asked_for(tmp_path):
    async with playing(start(tmp_path, "init rook=19 ganger=2", "next", "next", "set fight dice players")) as screen:
        await screen.type("t<enter>")
        while screen.app.stack.view.session.pending and screen.fight.place.step == 4:
            assert "nitiative" not in screen
            await screen.type("<enter>")
        assert (screen.fight.place.step, screen.fight.encounter.round) == (5, 1)


def test_a_netrunners_first_task_can_come_from_a_phone(tmp_path):
    with example(tmp_path, "heist", "jack-out vex", "init vex=39") as fight:
        assert "Hack" in [one.label for one in offers(fight.encounter, named(fight.encounter, "Vex"), "Vex")]


def test_an_attack_on_the_system_says_that_it_spares_the_ice(tmp_path):
    with example(tmp_path, "heist", "init vex=39") as fight:
        while not any(who.ice and not who.sidelined for who in fight.encounter.combatants):
            play(fight, f"set annex tally {fight.encounter.systems[0].tally + 1}")
        hack = Action("hack", {"who": "Vex", "system": "Annex", "task": "attack"})
        assert any("harms no ICE" in line.text for line in preview(fight.encounter, hack).lines)


def test_care_in_downtime_never_undoes_better_treatment(tmp_path):
    with start(tmp_path, "wound rook 8", "set rook treated medical-tech", "downtime 4 care=first-aid") as fight:
        assert named(fight.encounter, "Rook").wounds == 4


def test_a_side_that_flees_leaves_its_prisoners_behind(tmp_path):
    with start(tmp_path, "surrender ganger1", "flee ganger") as fight:
        assert [named(fight.encounter, f"Ganger {n}").left for n in (1, 2)] == ["surrendered", "fled"]


async def test_a_star_after_a_letter_places_the_whole_group(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.type("pb*20<enter>")
        assert [screen[f"Ganger {n}"].position for n in (1, 2, 3)] == [20, 20, 20]


def test_an_imported_crew_comes_with_what_the_table_will_ask_for(tmp_path):
    sheet = "Tomas\nRole: Solo\nREF 8, BODY 7\nArmor: Leather (SP 4, jacket and pants)\nGear: 3 doses of Stimulant"
    fight = tmp_path / "fight.toml"
    cli("new", fight, "--rules", "cyberpunk")
    said = cli("import", fight, write(tmp_path / "tomas.txt", sheet)).out
    assert ("on body, arms, legs" in said, "doses 3" in said, "the name, since" in said) == (True, True, False)


def said(fight, *commands):
    play(fight, *commands)
    return " / ".join(line.text for line in next(fight.story()).report.lines)


def test_downtime_ends_the_round_and_what_was_done_in_it(tmp_path):
    with start(tmp_path, INIT, MEDIC, "wound ganger1 3", *["act rook waves"] * 3, "downtime 1") as fight:
        play(fight, "first-aid rook ganger1")
        terms = [term.name for line in next(fight.story()).report.lines for term in line.terms]
        assert ("TECH" in terms, any("action" in name for name in terms), fight.encounter.acting) == (True, False, "")
        play(fight, "next")
        assert fight.encounter.round == 2


def test_new_wounds_may_be_treated_again(tmp_path):
    with start(tmp_path, MEDIC, "wound ganger1 2", "first-aid rook ganger1", "wound ganger1 1") as fight:
        assert "Rook treats Ganger 1" in said(fight, "first-aid rook ganger1")


@pytest.mark.parametrize(
    ("commands", "warning"),
    [
        (['set rook lost_limbs "left arm"', "attack rook ganger1"], "has lost the use of the left arm"),
        (["blast rook ganger1 damage=2d6 luck=2"], "No Luck is spent"),
    ],
)
def test_what_the_table_would_notice_is_said(tmp_path, commands, warning):
    with start(tmp_path, MEDIC, "place rook 0", "place ganger 20") as fight:
        assert warning in said(fight, *commands)


def test_the_start_screen_takes_the_flags_for_sharing():
    assert "needs a terminal" in cli("--port", "0").err
    assert "after the file" in cli("--port", "0", "demo").err
