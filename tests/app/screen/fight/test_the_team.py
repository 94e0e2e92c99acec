"""Shadowrun's whole team, by keys."""

from firefight.app.session import starting
from support.screen import playing


async def test_a_new_spell_is_five_keys_and_the_same_again_is_one():
    async with playing(starting.demo("warehouse"), (120, 40)) as screen:
        await screen.command("init heron=30")
        before = screen.pressed
        await screen.type("Sgs2<enter>")
        assert "Heron > Watchman 1, Flame jet" in screen
        assert screen.pressed - before == 5
        await screen.type("n")
        await screen.command("rest heron")
        await screen.type(".")
        assert next(screen.fight.story()).command == 'cast Heron "Watchman 1" spell="Flame jet"'


async def test_an_area_spell_offers_everyone_in_its_radius():
    async with playing(starting.demo("warehouse"), (120, 40)) as screen:
        await screen.command("init heron=30")
        await screen.type("Sgs3")
        assert "G Watchman 1, H Watchman 2, I Watchman 3, K Cinder" in screen


async def test_a_panel_shows_what_is_sustained_and_owed_and_the_meter_what_ic_has_done():
    async with playing(starting.demo("warehouse"), (160, 50)) as screen:
        for line in (
            "init heron=30",
            "cast heron flint spell=stoneskin",
            "set depot tally 10",
            "attack unmasker null mod=-2 resist-pool=2",
        ):
            await screen.command(line)
        for words in ("sustains Stoneskin", "owes 2 services", "Magic 2/6", "Masking 5"):
            assert words in screen


async def test_logging_off_asks_first_for_the_utility():
    async with playing(starting.demo("warehouse"), (120, 40)) as screen:
        await screen.command("init null=30")
        await screen.type("mlogoff<enter>2")
        assert "access 9 - deception 5" in screen


async def test_a_rigger_takes_a_drone_and_then_shoots_with_it_in_three_keys():
    async with playing(starting.demo("warehouse"), (120, 40)) as screen:
        await screen.command("init gimbal=40")
        await screen.type("mdrive<enter>e<enter>")
        assert screen["Wasp"].driver == screen["Gimbal"].id
        await screen.type("ag<enter>")
        assert next(screen.fight.story()).command.startswith('attack Wasp "Watchman 1"')
