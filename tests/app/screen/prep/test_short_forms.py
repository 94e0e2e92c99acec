"""The editor shows what fits, and a newcomer gets to a first shot in few keys."""

import pytest

from firefight.rules.schema.annotations import fields, shape
from support.fights import start
from support.screen import playing

CHARACTER = {
    "cyberpunk": "ref 8, body 7, int 6, cool 7<enter>handgun 5<enter>heavy pistol<enter>jacket<ctrl+s>",
    "shadowrun": "B5 Q6 S4 C3 I4 W5<enter>firearms 6<enter>heavy pistol<enter>jacket<ctrl+s>",
}
SAMURAI = "e<enter>Tank<enter>B5 Q6 S4 I4 W5<enter>"
BOTH = pytest.mark.parametrize("rules", CHARACTER)


def empty(folder, rules, *commands):
    return playing(start(folder, *commands, text=f'rules = "{rules}"'))


def rows(screen):
    return [name for name, _ in screen.app.stack.modes[-1].entries()]


def listed(screen):
    return {pick.name for pick in screen.app.stack.modes[-1].shown()}


@BOTH
async def test_a_character_with_a_gun_and_armor_takes_at_most_100_keys(tmp_path, rules):
    async with empty(tmp_path, rules) as screen:
        await screen.type(f"e<enter>Rook<enter>{CHARACTER[rules]}")
        rook = screen["Rook"]
        assert (rook.crew, len(rook.skills), rook.stats["body"] > 4) == (True, 1, True)
        assert [one.name for one in (*rook.weapons, *rook.armor)] == ["Heavy pistol", "Jacket"]
        assert screen.pressed <= 100


@BOTH
async def test_the_screen_leads_from_an_empty_fight_to_a_first_shot(tmp_path, rules):
    async with empty(tmp_path, rules) as screen:
        assert "e make the players' characters" in screen
        for name in ("Rook", "Vex", "Moth", "Tank"):
            assert "e new character" in screen
            await screen.type("e")
            assert "New crew member" in screen
            await screen.type(f"{'' if name == 'Rook' else '<down>'}<enter>{name}<enter>{CHARACTER[rules]}")
        assert "+ add opponents" in screen
        assert "roll initiative" not in screen
        await screen.type("+ganger<enter>6")
        assert "n name" in screen
        await screen.type("nRazor<enter>")
        assert [who.name for who in screen.fight.encounter.combatants if who.group == "Razor"][-1] == "Razor 6"
        assert "n roll initiative" in screen
        await screen.type("n")
        while "Esc cancel" in screen:
            await screen.type("r" if "app rolls the rest" in screen else "<enter>")
        assert "a attack" in screen
        await screen.type("a<enter>")
        while "Esc cancel" in screen:
            await screen.type("r" if "app rolls the rest" in screen else "<enter>")
        assert next(screen.fight.story()).command.startswith("attack")
        assert screen.pressed <= 300


async def test_magic_rows_come_with_the_skills_for_them(tmp_path):
    async with empty(tmp_path, "shadowrun") as screen:
        await screen.type(SAMURAI)
        assert " ".join(rows(screen)) == "name stats skills weapons armor items initiative_dice side more…"
        await screen.type("<pagedown><enter>")
        assert {"vehicle", "karma", "spells"} <= listed(screen)
        assert not {"totem", "tradition", "foci", "heading", "hacking pool"} & listed(screen)
        await screen.type("<escape><down><down><down>sorcery 5<enter>")
        assert {"spells", "tradition"} <= {*rows(screen)}
        assert "totem" not in rows(screen)
        await screen.click(" tradition ")
        assert "totem" in rows(screen)


async def test_a_row_is_found_by_typing_and_stays_once_it_has_a_value(tmp_path):
    async with empty(tmp_path, "shadowrun") as screen:
        await screen.type(SAMURAI + "<pagedown>karma<enter>3<enter><pagedown>totem<enter>combat 2<ctrl+s>")
        assert (screen["Tank"].karma, screen["Tank"].totem) == (3, {"combat": 2})
        await screen.type("e<enter>")
        assert {"karma", "totem"} <= {*rows(screen)}


@pytest.mark.parametrize(("rules", "own", "foreign"), [("cyberpunk", "save", "patch"), ("shadowrun", "patch", "save")])
async def test_an_item_has_no_rows_of_the_other_game(tmp_path, rules, own, foreign):
    async with empty(tmp_path, rules) as screen:
        await screen.type("e<enter>" + "<down>" * 5 + "<enter>Zing<enter><pagedown><enter>")
        assert own in listed(screen)
        await screen.type(foreign)
        assert foreign not in listed(screen)


@pytest.mark.parametrize(("rules", "modifier"), [("cyberpunk", "smartgun"), ("shadowrun", "smartlink")])
@pytest.mark.parametrize(
    ("keys", "fitted"),
    [
        ("smg, smartlink, sword, taser<enter>", ["SMG"]),
        ("smg, taser<enter><up>smg, smartlink<enter>", ["SMG"]),
        ("smg, smartlink, nonesuch<enter><ctrl+u>taser<enter>", []),
        ("smg, sword, grenade, taser<enter><down>smartgun<enter>", ["SMG", "Taser"]),
        ("smg, sword<enter><down><enter>smartlink<enter>", ["SMG"]),
        ("smg<enter><up><enter>smartlink<enter><escape>", ["SMG"]),
        ("smg<enter><up><enter><enter>" + "<down>" * 6 + "{}smartlink<enter>", ["SMG"]),
    ],
)
async def test_a_smartlink_is_taken_wherever_it_is_typed(tmp_path, rules, modifier, keys, fitted):
    async with empty(tmp_path, rules) as screen:
        stats = CHARACTER[rules].partition("heavy")[0]
        await screen.type(f"e<enter>Rook<enter>{stats}{keys.format('<down>' * (rules == 'cyberpunk'))}<ctrl+s>")
        assert [one.name for one in screen["Rook"].weapons if one.modifiers == (modifier,)] == fitted
        assert not screen["Rook"].items


async def test_a_rigger_gets_and_gives_up_drones_on_the_sheet(tmp_path):
    async with empty(tmp_path, "shadowrun", "add crawler name=Tick") as screen:
        await screen.type("e<down><enter>Jax<enter>B3 Q4 I5 W4<enter>rotorcraft 5<enter><pagedown><up>hover<ctrl+s>")
        assert (screen["Hover drone"].driver, screen["Hover drone"].crew) == (screen["Jax"].id, True)
        await screen.type("ejax<enter><up><up>tick, crawler<ctrl+s>")
        assert [one.name for one in screen.fight.encounter.driven_by(screen["Jax"])] == ["Tick", "Crawler drone"]


async def test_a_drone_from_the_library_asks_who_drives_it(tmp_path):
    async with empty(tmp_path, "shadowrun", 'add guard name="Jax Two" side=crew') as screen:
        await screen.type("+drone<enter>")
        assert "Who drives the" in screen
        await screen.type("<enter>nWasp<enter>")
        assert (screen["Wasp"].driver, screen["Wasp"].crew) == (screen["Jax Two"].id, True)


@BOTH
async def test_a_new_name_makes_an_ordinary_person_at_once(tmp_path, rules):
    async with empty(tmp_path, rules, "add ganger side=crew") as screen:
        await screen.type("+Bartender<enter>")
        assert screen["Bartender"].stats["body"] == {"cyberpunk": 5, "shadowrun": 3}[rules]
        assert not [*screen.app.stack.view.game.warnings(screen["Bartender"])]


@BOTH
async def test_every_setting_is_on_show(tmp_path, rules):
    async with empty(tmp_path, rules) as screen:
        await screen.type(",")
        settings = fields(type(screen.fight.encounter.settings))
        assert {*rows(screen)} == {name for name, kind in settings.items() if shape(kind).about}


async def test_a_spell_may_be_named_by_its_kind(tmp_path):
    async with empty(tmp_path, "shadowrun") as screen:
        await screen.type(SAMURAI + "<pagedown>spells<enter>mind, heal<ctrl+s>")
        assert [spell.name for spell in screen["Tank"].spells] == ["Mind spike", "Knit"]
