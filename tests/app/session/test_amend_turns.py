"""After an amendment, later actions stay on the turns that they were played on."""

import pytest

from firefight.rules.fight.report import line_text
from firefight.rules.schema.errors import Refusal
from support.fights import ALLEY, INIT, OFFICE, named, play, start
from support.screen import playing

KILL = 'attack rook "ganger 1" @attack=6,6'
MISS = "mod=-30 @attack=1,2"


def up(fight):
    encounter = fight.encounter
    return encounter.round, encounter.phase, encounter.combatant(encounter.acting).name


def story(fight):
    return "\n".join(line_text(line) for step in reversed([*fight.story()]) for line in step.report.lines)


@pytest.mark.parametrize("onward", ["next", "settle"])
def test_a_guard_who_is_up_again_moves_nobodys_turn(tmp_path, onward):
    later = [onward, "aim g2", onward, "aim g3", onward, "aim rook", onward, onward, onward, onward, "aim rook"]
    with start(tmp_path, INIT, KILL, *later) as fight:
        was = up(fight)
        (report,) = play(fight, f"amend 2 {MISS}")
        assert (up(fight)[::2], named(fight.encounter, "Ganger 1").dead) == (was[::2], False)
        assert "Ganger 1 now has a turn here that was never played" in str(report)
        assert story(fight).count("out of turn") <= 1


def test_a_guard_who_is_now_dead_leaves_the_others_on_their_turns(tmp_path):
    with start(tmp_path, INIT, f"attack rook g1 {MISS}", "next", "aim g1", "next", "aim g2", "next") as fight:
        with pytest.raises(Refusal, match=r"Step 4 .* is no longer possible: Ganger 1 is dead"):
            play(fight, f"amend 2 {KILL}")
        play(fight, f"amend 2 {KILL} drop=4")
        assert (up(fight), "out of turn" in story(fight)) == ((1, 12, "Ganger 3"), False)


def test_a_new_order_of_initiative_leaves_each_action_with_whoever_took_it(tmp_path):
    with start(tmp_path, "init rook=9 ganger=8", "aim rook", "next", "aim g1", "next", "aim g2") as fight:
        play(fight, "amend 1 init rook=3 ganger=8")
        assert (up(fight), "out of turn" in story(fight)) == ((1, 8, "Ganger 2"), False)
        play(fight, "next")
        assert up(fight) == (1, 8, "Ganger 3")


def test_leaving_out_a_stray_next_does_move_the_turn(tmp_path):
    with start(tmp_path, INIT, "next", "next", "note oops") as fight:
        play(fight, "amend 3 drop")
        assert up(fight) == (1, 12, "Ganger 1")


@pytest.mark.parametrize(
    ("change", "wounded"),
    [("3 mod=-30", False), ("3 attack g1 rook mod=-30", True), ("3.2 mod=-30", True), ("3.1 drop", True)],
)
def test_an_attack_played_by_tactics_is_amended_like_any_other(tmp_path, change, wounded):
    text = ALLEY.replace("handgun = 3", "handgun = 20").replace("2d6+1", "1").replace("body = 8", "body = 20")
    with start(tmp_path, INIT, "next", "auto opposition onward=yes", "aim rook", text=text) as fight:
        hits = story(fight).count("HIT")
        play(fight, f"amend {change}")
        assert (hits, story(fight).split("Amended")[0].count("HIT")) == (3, 2 if wounded else 0)
        assert (up(fight), "out of turn" in story(fight)) == ((1, 9, "Rook"), False)


async def test_on_the_screen_its_form_opens_and_the_defenders_answer_is_kept(tmp_path):
    async with playing(start(tmp_path, "init kid=12 sam=5", text=OFFICE), (110, 34)) as screen:
        await screen.type("t<enter>")
        while "Combat Pool for the resistance" in screen or "falls short" in screen:
            await screen.type("<enter>")
        assert screen["Sam"].wounds
        await screen.type("M<enter>")
        assert "Which move of step 2?" in screen
        await screen.type("<enter>m30<enter>")
        assert "What comes out differently" in screen
        await screen.type("<enter>")
        assert (up(screen.fight), screen.fight.history.step(screen.fight.place.last_step).follows) == ((1, 5, "Sam"), 3)
