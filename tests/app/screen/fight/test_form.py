"""Forms offer what fits, and do what they show."""

import pytest

from firefight.app.session import starting
from support.fights import INIT, OFFICE, play, shown, start
from support.screen import playing


def last_command(screen):
    return next(step for step in screen.fight.story() if step.follows is None).command


@pytest.mark.parametrize(
    ("game", "keys", "command"),
    [
        ("cyberpunk", "aeh1d2c10l2", "attack Rook Brick defense=active cover=10 called=head luck=2"),
        ("cyberpunk", "aer40i14", "attack Rook Brick range=40 with=smartgun,ambush"),
        ("cyberpunk", "aew5", "attack Rook Brick weapon=Kick"),
        ("cyberpunk", "de3d6h5", 'damage Brick 3d6 at="left leg"'),
        ("cyberpunk", "bfG", 'blast Rook "Ganger 1" "Ganger 2"'),
        ("cyberpunk", "kathletics<tab>20", "check Rook athletics vs 20"),
        ("cyberpunk", "Ra2", "reload Rook ammo=ap"),
        ("cyberpunk", "cf1-2r3", 'condition "Ganger 1" prone mod=-2 rounds=3'),
        ("cyberpunk", "s/tally<tab>2", "set Annex tally 2"),
        ("cyberpunk", "E<tab>", 'enter "Guard 1"'),
        ("cyberpunk", "+boster<enter>2r", "add Booster count=2 reserve=yes"),
        ("cyberpunk", "Y9<enter>", "system 9"),
        ("shadowrun", "bdE1,4", 'blast Sable "Guard 1" "Guard 2" distance=1,4'),
        ("shadowrun", "ad3be2k1", 'attack Sable "Guard 1" pool=3 bullets=3 resist-pool=2 karma=1'),
        ("shadowrun", "<down>Sd2s3", 'cast Wren "Guard 1" pool=2 spell="Lights out"'),
        ("shadowrun", "h1", 'hack Glitch "Freight host" access program=deception'),
    ],
)
async def test_a_rule_is_reached_by_keys_alone(game, keys, command):
    fight = starting.demo(game)
    async with playing(fight) as screen:
        await screen.command("init #A=60")
        await screen.type(f"{keys}<enter>")
        for _ in range(3):  # any offer after a failure is declined
            await screen.type("<enter>" * ("let it fail" in screen))
        assert last_command(screen) == command


async def test_melee_and_ice_have_no_gun_fields(tmp_path):
    async with playing(start(tmp_path, INIT, "hack rook annex @hack=3,4", "set annex tally 2")) as screen:
        await screen.type("ab")
        assert "full auto" in screen
        await screen.type("w3")
        assert "full auto" not in screen
        assert "range" not in screen
        await screen.type("te")
        assert "weapon" not in screen


async def test_the_second_of_two_attacks_uses_and_previews_what_its_form_shows(tmp_path):
    async with playing(start(tmp_path, INIT, "set g2 ref 2")) as screen:
        await screen.type("abw&<enter>c")
        assert "SMG 5 - two at once 3 = 11 vs REF 2" in screen
        await screen.type("<enter>")
        assert [weapon.shots_left for weapon in screen["Rook"].weapons] == [29, 7]


async def test_stabilizing_starts_on_whoever_is_dying(tmp_path):
    async with playing(start(tmp_path, INIT, "wound g2 14", "set rook tech 5")) as screen:
        await screen.type("S")
        assert "› C Ganger 2" in screen


async def test_two_at_once_in_an_empty_fight_asks_who(tmp_path):
    async with playing(start(tmp_path, "remove ganger", "remove rook")) as screen:
        await screen.type("A&<enter><enter>")
        assert "press a letter" in screen


async def test_an_attack_takes_three_keys_and_is_saved(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("ac")
        assert "REF 9 + SMG 5 = 14 vs REF 7" in screen
        await screen.type("<enter>")
        assert "Rook > Ganger 2, SMG" in screen
        assert shown(screen.fight.path)["combatants"][0]["weapons"][0]["loaded"] == 29


async def test_the_odds_follow_the_modifiers(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("ab")
        await screen.odds()
        assert "hit 97%" in screen
        await screen.type("-14")  # 2d6 must reach 7: 21 of 36, and no roll with a six is short
        await screen.odds()
        assert "hit 58%" in screen
        assert "wound " in screen


async def test_weapon_range_and_target_are_remembered(tmp_path):
    async with playing(start(tmp_path, INIT, "set g3 sp all 40")) as screen:
        await screen.type("adwr<enter>a")
        assert "› D Ganger 3 weapon Holdout range medium" in screen


async def test_capitals_add_targets_for_a_spray(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("abCD9<enter>")
        assert next(screen.fight.story()).command == 'attack Rook "Ganger 1" "Ganger 2" "Ganger 3" bullets=9'


async def test_letters_past_z_pick_targets_too(tmp_path):
    async with playing(start(tmp_path, INIT, "add guard count=30")) as screen:
        await screen.type("aac")
        assert "› AC Guard 25" in screen
        await screen.type("<escape>da4<enter>")
        assert next(screen.fight.story()).command == "damage Rook 4"


async def test_two_actions_at_once_by_keys(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("ab&act<enter>dives<enter>")
        assert next(screen.fight.story()).command == 'attack Rook "Ganger 1" & act Rook dives'


async def test_a_diceless_preview_gives_the_outcome_and_what_would_change_it(tmp_path):
    async with playing(start(tmp_path, "init sam=12 kid=8", text=OFFICE)) as screen:
        await screen.type("ab4")
        assert "Serious;" in screen
        assert "Kid: 1 more pool die makes it Moderate" in screen
        await screen.type("<enter>")
        assert (screen.pressed, screen["Kid"].wounds) == (4, 6)


@pytest.mark.parametrize(
    ("typed", "location"), [("left leg", "left leg"), ("Right Arm", "right arm"), ("head", "head")]
)
async def test_a_called_location_is_spelled_out_and_fires_no_hotkeys(typed, location):
    async with playing(starting.demo("cyberpunk")) as screen:
        await screen.type(f":init #A=60<enter>aeh{typed}<enter>")
        assert last_command(screen).casefold().replace('"', "") == f"attack rook brick called={location}"


@pytest.mark.parametrize(
    ("demo", "system", "gunner", "decker"),
    [("alley", "annex", "Ganger 1", "Rook"), ("warehouse", "depot", "Flint", "Null")],
)
async def test_ice_is_a_target_only_in_cybercombat_which_has_no_fields_of_a_gun(tmp_path, demo, system, gunner, decker):
    fight = start(tmp_path) if demo == "alley" else starting.demo(demo)
    play(fight, "init", f"set {decker} jacked_in {system}", f"set {system} tally 10", f'wound "{gunner}" 1')
    ice = next(who for who in fight.encounter.combatants if who.ice and not who.reserve)
    if ice.hidden:
        play(fight, f"set {ice.tag} hidden no")
    async with playing(fight, (120, 40)) as screen:
        view = screen.app.stack.view
        for who, keys in ((gunner, "a"), (decker, "mfirst<enter>")):
            view.picked = screen[who].id
            await screen.type(keys)
            assert ice.tag not in screen.app.stack.modes[-1].focus.options()
            await screen.type(ice.letter.lower())
            assert f"{ice.name} is ICE, and no target for this" in screen
            await screen.type("<escape>")
        await screen.type(f"a{ice.letter.lower()}")
        form = screen.app.stack.modes[-1]
        assert [one.id for one in form.draft.combatants()] == [ice.id]
        physical = {"called", "range", "bullets", "weapon", "cover", "defense-pool"}
        assert not physical & {field.param.name for field in form.offered()}


async def test_a_fields_letter_that_is_nobodys_goes_to_that_field(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("aw<enter>")
        assert "Rook > Ganger 1, Holdout" in screen
