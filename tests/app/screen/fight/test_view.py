"""The GM's screen, by keys and visible text."""

import pytest

from firefight.app.screen.rows import cells
from firefight.app.session import starting
from firefight.app.session.session import Session
from firefight.saves.store.fight import Fight
from support.fights import ALLEY, INIT, play, shown, start
from support.screen import playing

SIZES = [(80, 24), (110, 34), (160, 50)]


@pytest.mark.parametrize("size", SIZES)
async def test_the_first_screen_has_the_timeline_the_panels_and_the_meter(size):
    async with playing(starting.demo(""), size) as screen:
        assert "Round 1" in screen.lines[0]
        assert "▶" in screen.lines[1]
        for part in ("A Rook", "SP head", "L··· S···", "tally 0", "next at 1", "a attack", "q quit"):
            assert part in screen


async def test_a_burst_takes_four_keys_and_reads_as_a_summary_that_opens(tmp_path):
    async with playing(start(tmp_path, INIT, "set g1 sp all 40", "set fight boxcars plain"), (160, 50)) as screen:
        await screen.type("abf<enter>")
        assert "30 rounds" in screen
        assert "more lines" in screen
        assert "Bullet 2" not in screen
        await screen.type("l")
        assert "Bullet 2" in screen


async def test_the_timeline_shows_what_is_spent_held_and_borrowed(tmp_path):
    fight = start(tmp_path, "init rook=25 g1=14 g2=13 g3=12", "next", "hold", "attack g2 rook defense=active", "next")
    async with playing(fight, (160, 50)) as screen:
        assert screen.lines[1].split()[:2] == ["✓", "25"]
        assert "◆ 15 held def" in screen.lines[1]
        assert "▶ 13 used 1" in screen.lines[1]


async def test_a_long_round_scrolls_to_whoever_is_acting(tmp_path):
    arrivals = [f"add Thug{n} ref=5 body=5 init={18 - n % 9}" for n in range(20)]
    async with playing(start(tmp_path, INIT, *arrivals, *["next"] * 15)) as screen:
        assert screen.lines[1].startswith("‹")
        assert "▶" in screen.lines[1]
        assert screen.fight.encounter.combatant(screen.fight.encounter.acting).name in screen.lines[2]


async def test_a_panel_shows_boxes_pain_armor_shots_and_conditions(tmp_path):
    fight = start(tmp_path, INIT, "wound rook 7", "stun rook 2", "condition rook prone rounds=2")
    async with playing(fight, (160, 50)) as screen:
        for part in (
            "████ ███▒ ▒··· M0··",
            "Serious, REF -2",
            "SP head 0 body 14",
            "SMG 2d6+3  30/30",
            "prone (2 rounds)",
        ):
            assert part in screen


async def test_attack_damage_and_next_by_mouse(tmp_path):
    async with playing(start(tmp_path, INIT, "set g3 sp all 40", "set fight boxcars plain"), (160, 50)) as screen:
        for text in ("a attack", "D Ganger 3", "Enter roll", "n next", "d damage", "A Rook"):
            await screen.click(text)
        await screen.type("20<enter>")
        commands = [step.command for step in screen.fight.story()]
        assert commands[2::-1] == ['attack Rook "Ganger 3"', "settle", "damage Rook 20"]


async def test_no_key_is_lost_in_a_burst(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("wa1<enter>:note x<enter>?<escape>nu" * 10)
        assert (screen["Rook"].wounds, screen.fight.place.step) == (10, 21)


async def test_a_refused_action_says_why_and_changes_nothing(tmp_path):
    async with playing(start(tmp_path, INIT, "set rook shots 0")) as screen:
        await screen.type("ab")
        assert "weapon Holdout" in screen
        await screen.type("w1<enter>")
        assert "SMG is empty" in screen
        await screen.type("<escape>:atack<enter>")
        assert "Did you mean attack?" in screen
        assert screen.fight.place.step == 2


async def test_a_hack_takes_four_keys_and_its_event_cannot_be_missed(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("h11<enter>")
        assert next(screen.fight.story()).command == "hack Rook Annex find program=sleaze"
        await screen.type("u:set annex tally 2<enter>")
        assert "!! Annex at 1: The lights flicker" in screen
        await screen.type("?")
        assert "tally 2" in screen
        assert "trace 3" in screen


@pytest.mark.parametrize("name", ["Sam[/]", "雷電", "[b]x[/b] {y}", "N" * 110])
async def test_names_show_as_typed_at_every_size(tmp_path, name):
    async with playing(start(tmp_path, "init #A=30", text=ALLEY.replace("Rook", name))) as screen:
        await screen.type("ab<enter>a")
        for size in [*SIZES, (100, 24), (40, 10), (80, 24)]:
            await screen.resize(*size)
            assert {cells(line) for line in screen.lines} == {size[0]}
            assert name[:8] in screen


async def test_reopening_shows_where_the_fight_stood(tmp_path):
    start(tmp_path, INIT, "note the door is wired", "wound g1 13", "set annex tally 2", *["aim rook"] * 8).close()
    async with playing(Fight.open(tmp_path / "fight.toml")) as screen:
        for part in ("Rook aims", "the door is wired", "Ganger 1 death save 6", "trace 3"):
            assert part in screen


async def test_an_edit_in_a_text_editor_appears_by_itself(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        screen.fight.path.write_text(screen.fight.path.read_text().replace("Rook", "Raven"))
        await screen.poll()
        assert "A Raven" in screen
        assert "taken in as step 2" in screen


async def test_a_bug_costs_one_action_and_play_goes_on(tmp_path, monkeypatch, home):
    async with playing(start(tmp_path, INIT), bugs=True) as screen:
        with monkeypatch.context() as patch:
            patch.setattr(Session, "perform", lambda *_, **__: 1 / 0)
            await screen.type("n")
        assert "met a bug" in screen
        assert "ZeroDivisionError" in (home / "bugs.log").read_text()
        await screen.type("n")
        assert screen.fight.place.step == 2


async def test_a_read_only_screen_follows_the_writer_and_refuses_to_act(tmp_path):
    with start(tmp_path, INIT) as writer:
        async with playing(Fight.open(writer.path, read_only=True)) as screen:
            play(writer, "wound rook 5")
            await screen.type("n")
            assert "READ-ONLY" in screen
            assert "Serious" in screen
            assert shown(writer.path)["step"] == 2


@pytest.mark.parametrize(
    ("game", "commands", "shows"),
    [
        ("cyberpunk", ("set annex tally 2", "set watchdog stunned yes"), "STUNNED"),
        ("shadowrun", ("set freight tally 4", "wound probe 10", "set probe dead no"), "CRASHED"),
    ],
)
async def test_ice_that_the_gm_has_put_down_says_why(game, commands, shows):
    fight = starting.demo(game)
    play(fight, *commands)
    async with playing(fight, (160, 50)) as screen:
        assert shows in screen


async def test_a_deckers_panel_follows_the_systems_name(tmp_path):
    async with playing(start(tmp_path, "jack-in rook annex"), (160, 50)) as screen:
        await screen.command("set annex name Vault")
        assert "┗ in Vault" in screen


async def test_mooks_whose_name_is_too_long_for_its_row_keep_their_numbers(tmp_path):
    async with playing(start(tmp_path, "add patrol cop count=12")) as screen:
        await screen.type("<up>")
        assert "Patrol… 11" in screen
