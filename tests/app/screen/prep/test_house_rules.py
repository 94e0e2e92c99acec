import tomllib

from support.fights import ALLEY, play, start, write
from support.screen import playing
from support.sharing import shared

OURS = '[settings]\nmaim_at = 12\n[settings.formulas]\nwounds = "usual + 6"\n'


async def test_a_formula_is_edited_beside_its_names_and_an_example(tmp_path):
    async with playing(start(tmp_path), (100, 30)) as screen:
        await screen.type(",")
        await screen.click("formulas")
        await screen.type("wounds<enter>usual + reff")
        assert "what got past that" in screen
        assert "Did you mean ref?" in screen
        await screen.type("<backspace> // 2")
        assert "For Rook, with usual 6, ref 9, it gives 10." in screen
        await screen.type("<enter><ctrl+s>")
        assert screen.fight.encounter.settings.formulas == {"wounds": "usual + ref // 2"}
        await screen.type(",")
        assert "1 differs from the rule set" in screen
        assert "formulas" in screen.lines[next(n for n, line in enumerate(screen.lines) if "differs" in line) + 1]


async def test_a_file_is_loaded_and_written(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "rules/ours.toml", OURS).parent)
    async with playing(start(tmp_path)) as screen:
        await screen.type(",<ctrl+o>ours<enter><ctrl+w><enter><ctrl+w><enter>")
        assert "exists already" in screen
        await screen.type("<escape><ctrl+s>?3")
        assert screen.fight.encounter.settings.maim_at == 12
        assert ("wounds  usual + 6" in screen, "maim at  12" in screen) == (True, True)
    written = tomllib.loads((tmp_path / "rules/house-rules.toml").read_text("utf-8"))
    assert written["settings"] == tomllib.loads(OURS)["settings"]


async def test_the_help_shows_the_tables_that_are_rolled_on(tmp_path):
    fight = start(tmp_path, text='rules = "cyberpunk-2020"')
    play(fight, "set fight locations rows 1 damage 3")
    async with playing(fight, (120, 150)) as screen:
        await screen.type("?3")
        assert "head, x3" in screen
        assert "drops the weapon" in screen


async def test_house_rules_are_tried_in_the_simulation_and_kept(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "rules/ours.toml", OURS).parent)
    monkeypatch.setattr("firefight.app.screen.fight.simulation.FIGHTS", 20)
    monkeypatch.setattr("firefight.app.screen.fight.simulation._ENOUGH_TO_COMPARE", 20)
    async with playing(start(tmp_path)) as screen:
        await screen.type("%rours<enter>")
        await screen.odds()
        assert next(line for line in screen.lines if "crew wins" in line and "→" in line).count("±") == 2
        await screen.type("k")
        assert screen.fight.encounter.settings.maim_at == 12


async def test_the_players_page_lists_the_rules_but_not_a_systems_events(tmp_path):
    own = 'rules = "cyberpunk"\nsettings = { maim_at = 12, system_events = [{ at = 1, text = "Hounds" }] }'
    async with shared(start(tmp_path, text=ALLEY.replace('rules = "cyberpunk"', own))) as (_, table):
        assert (await (await table.take("Rook")).view())["house_rules"] == ["maim at: 12"]
