"""From nothing to a fight: the start screen, the library and the editor."""

import os

from firefight.app.screen.gm import start_view
from firefight.saves import catalog
from support.fights import ALLEY, INIT, OFFICE, play, saved, shown, start, write
from support.screen import playing, showing


async def test_from_the_start_screen_to_the_first_shot_with_a_saved_crew(home):
    earlier = saved(home / "fights", INIT, "wound rook 3", "stun rook 2")
    (home / "fights/prep.toml").unlink()
    before = earlier.read_bytes()
    async with showing(start_view) as screen:
        assert "Alley Cyberpunk 2d6 round 1" in screen
        await screen.type("c1<enter>gan<enter>5<enter>na<enter>")
        assert screen.pressed == 12
        assert next(screen.fight.story()).command.startswith("attack")
        assert len(screen.fight.encounter.combatants) == 6
        await screen.type("u")
        assert (screen["Rook"].wounds, screen["Rook"].stun) == (3, 0)
    assert earlier.read_bytes() == before


async def test_fights_are_listed_newest_first_wherever_they_are(tmp_path):
    for age, text in enumerate((OFFICE, ALLEY)):
        path = saved(tmp_path / str(age), text=text)
        os.utime(path, (1e9 - age, 1e9 - age))
        catalog.remember(path)
    async with showing(start_view, (120, 40)) as screen:
        assert screen.text.index("Office") < screen.text.index("Alley")
        assert "Diceless Shadowrun round 0 2001-09-0" in screen
        await screen.type("<enter>")
        assert screen.fight.encounter.name == "Office"


async def test_prep_is_browsed_to_never_written_and_offered_for_resuming(tmp_path, monkeypatch):
    prep = write(tmp_path / "adventure" / "alley.toml", ALLEY)
    monkeypatch.chdir(tmp_path)
    async with showing(start_view) as screen:
        await screen.type("badv<enter><enter>n")
        assert "Round 1" in screen
    async with showing(lambda stack: start_view(stack, prep)) as screen:
        assert "started from alley.toml already" in screen
        await screen.type("<enter>")
        assert "Round 1" in screen
    assert prep.read_text() == ALLEY
    assert list(prep.parent.iterdir()) == [prep]


async def test_a_second_writer_is_offered_read_only(tmp_path):
    with start(tmp_path) as first:
        async with showing(lambda stack: start_view(stack, first.path)) as screen:
            assert "open in another Firefight" in screen
            await screen.type("<enter>")
            assert "READ-ONLY" in screen


async def test_the_picker_previews_and_adds_in_mid_round(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("+cyb")
        assert "Machine gun" in screen
        await screen.type("<enter>2<enter>+Thug<enter>ref=7 body=6 handgun=3<enter>")
        assert screen["Combat cyborg 2"].turns
        assert (screen["Thug"].stats["ref"], screen["Thug"].weapons[0].skill) == (7, "handgun")


async def test_a_combatant_is_made_in_the_editor_with_errors_beside_the_field(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.type("enew crew<enter>")
        assert "name ← needed" in screen
        await screen.type("Moth<enter><down>ref 8, bdy 7<enter>")
        assert "Did you mean body?" in screen
        await screen.type("<ctrl+u>ref 8<enter><ctrl+s>")
        assert "stats ref 8 ← Moth: BODY is missing" in screen
        await screen.type("<up>ref=8 body=7<enter>Dodge & Escape 3, handgun 4<enter>")
        await screen.type("<enter><enter>heavy<enter><down><enter>Zip gun<enter><down>2q6<enter>")
        assert "not a dice code" in screen
        await screen.type("<ctrl+u>2D6<enter><ctrl+s>")
        moth = screen["Moth"]
        assert (moth.crew, moth.skills) == (True, {"dodge": 3, "handgun": 4})
        assert [(weapon.name, weapon.damage) for weapon in moth.weapons] == [
            ("Heavy pistol", "3d6"),
            ("Zip gun", "2d6"),
        ]


async def test_an_edit_is_one_step_and_can_be_discarded(tmp_path):
    async with playing(start(tmp_path, INIT, "wound rook 2")) as screen:
        await screen.type("e<enter>Raven<enter><escape>d")
        assert screen.fight.place.step == 2
        await screen.type("e<enter>Raven<enter><escape><enter>")
        assert (screen["Raven"].wounds, screen["Raven"].initiative) == (2, 19)
        await screen.type("u")
        assert screen["Rook"]


async def test_a_system_and_its_events_are_made_in_the_editor(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.type(
            "enew sys<enter>Vault<enter>11<enter>" + "<down>" * 6 + "<enter><enter>2<enter>Sirens<enter><ctrl+s>"
        )
        play(screen.fight, "set vault tally 2")
        assert shown(screen.fight.path)["systems"][1]["fired"] == [2]


async def test_each_setting_is_explained_and_can_be_changed(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.type(",<down><down><down>")
        assert "Whether a head hit is doubled after BTM comes off, or before" in screen
        await screen.type("<enter><ctrl+s>")
        assert screen.fight.encounter.settings.head_doubling == "before-btm"


async def test_the_editor_keeps_an_edit_made_to_the_file_meanwhile(tmp_path):
    async with playing(start(tmp_path, "wound rook 1")) as screen:
        await screen.type("e<enter>Raven<enter>")
        screen.fight.path.write_text(screen.fight.path.read_text().replace("wounds = 1", "wounds = 6"))
        await screen.poll()
        await screen.type("<ctrl+s>")
        assert screen["Raven"].wounds == 6


async def test_a_fight_opened_through_the_start_screen_recalls_each_note_once(tmp_path):
    path = saved(tmp_path, "note the door is wired", *["aim rook"] * 8)
    async with showing(lambda stack: start_view(stack, path)) as screen:
        assert screen.text.count("the door is wired") == 1
