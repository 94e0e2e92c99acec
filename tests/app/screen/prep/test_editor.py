"""Making and changing combatants, systems and settings."""

from firefight.saves.campaigns import catalog
from firefight.saves.prep import prep_files
from support.fights import INIT, play, shown, start
from support.screen import playing


async def test_a_combatant_is_made_in_the_editor_with_errors_beside_the_field(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.type("enew crew<enter>")
        assert "name ← needed" in screen
        await screen.type("Moth<enter>ref 8, bdy 7<enter>")
        assert "← " in screen
        assert "Did you mean" in screen
        assert "body?" in screen
        await screen.type("<ctrl+u>ref 8<enter><ctrl+s>")
        assert "stats ref 8 ← Moth: BODY is missing" in screen
        await screen.type("<up>ref=8 body=7<enter>Dodge & Escape 3, handgun 4<enter>")
        await screen.type("<enter><enter>heavy<enter><enter>Zip gun<enter>2q6<enter>")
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
            "enew sys<enter>Vault<enter>11<enter>" + "<down>" * 2 + "<enter><enter>2<enter>Sirens<enter><ctrl+s>"
        )
        play(screen.fight, "set vault tally 2")
        assert shown(screen.fight.path)["systems"][1]["fired"] == [2]


async def test_each_setting_is_explained_and_can_be_changed(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.type(",")
        await screen.type("<down>" * (screen.place_of(" head doubling ")[1] - screen.place_of(" dice      ")[1]))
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


async def test_enter_at_an_unset_choice_takes_the_first(tmp_path):
    async with playing(catalog.start(prep_files.load(prep_files.example("shadowrun")).encounter)) as screen:
        await screen.type("esystem<enter>Vault<enter>")
        await screen.click(" color ")
        assert "Vault" in screen
        assert "blue" in screen.lines[screen.place_of(" color ")[1]]
