"""The field, effects and quick real dice, by keys."""

from firefight.app.session import starting
from firefight.saves.campaigns import catalog
from support.fights import play
from support.screen import playing
from support.street import street


def fight_of(*commands, **changes):
    fight = catalog.start(street(**changes).encounter)
    play(fight, "init ace=19 thug=12", *commands)
    return fight


def last_command(screen):
    return next(screen.fight.story()).command


async def test_nothing_new_shows_until_the_field_is_used():
    async with playing(fight_of()) as screen:
        assert "z move" not in screen
        await screen.type("pa0<enter>pb=20<enter>")
        await screen.command("place gang 20")
        letters, metres = screen.lines[3:5]
        assert (letters.index("A"), letters.index("BC")) == (metres.index("0"), metres.index("20 m"))
        assert "z move" in screen
        await screen.type("ab")
        assert "20 m, medium range" in screen
        await screen.type("<enter>")
        assert last_command(screen) == 'attack Ace "Thug 1"'


async def test_a_range_given_in_the_form_overrules_the_field():
    async with playing(fight_of("place ace 0", "place gang 20")) as screen:
        await screen.type("abr<enter>")
        assert last_command(screen) == 'attack Ace "Thug 1" range=close'


async def test_the_form_remembers_range_for_each_pair():
    fight = fight_of(
        "add Far ref=5 body=5", "attack ace t1 range=20 @attack=1,2", "attack ace far range=long @attack=1,2"
    )
    async with playing(fight) as screen:
        await screen.type("ab")
        assert "range 20" in screen
        await screen.type("<escape>ad")
        assert "range long" in screen


async def test_a_blast_offers_everyone_in_its_radius_and_a_capital_spares_one():
    async with playing(fight_of("place ace 16", "place gang 20")) as screen:
        await screen.type("bb")
        assert "B Thug 1, C Thug 2, A Ace" in screen
        await screen.type("A<enter>")
        assert last_command(screen) == 'blast Ace "Thug 1" "Thug 2" only=yes'


async def test_n_settles_an_opponent_who_can_do_nothing():
    async with playing(fight_of("set t1 stunned yes")) as screen:
        await screen.type("n")
        assert "Thug 1 can do nothing: stunned" in screen
        assert "▶ Thug 2" in screen


async def test_the_menu_starts_with_what_fits():
    async with playing(fight_of("condition ace on fire")) as screen:
        await screen.type("m")
        assert [line.split()[0] for line in screen.lines[2:4]] == ["attack", "shake-off"]


async def test_seven_hits_with_real_damage_dice_take_under_30_keys_and_show_their_count():
    fight = fight_of(
        ace={"weapons": [{"template": "SMG", "compensation": 30}]},
        thug={"armor": ["Combat plate"]},
        dice="players",
        real_rolls=["hits", "damage"],
    )
    async with playing(fight) as screen:
        await screen.type("ab16<enter>")
        await screen.type("3 4<enter>")
        assert "Ace > Thug 1, SMG, 16 rounds" in screen
        assert "hit 1 of 7" in screen
        await screen.type("=9 7 11 8 6 5 4<enter>")
        damage = [answer.faces for answer in next(fight.story()).answers if answer.kind == "damage"]
        assert damage == [(9,), (7,), (11,), (8,), (6,), (5,), (4,)]
        assert screen.pressed <= 30


async def test_the_app_rolls_the_rest_of_these_and_still_asks_for_the_others():
    fight = fight_of(
        ace={"weapons": [{"template": "SMG", "compensation": 30}]},
        thug={"armor": ["Combat plate"]},
        dice="players",
        real_rolls=["hits", "damage", "location"],
    )
    async with playing(fight) as screen:
        await screen.type("ab16<enter>3 4<enter>12<enter>")
        assert "Bullet 1: [1 2]" in screen
        assert "hit 2 of 7" in screen
        await screen.type("t")
        assert "location on Thug 1" in screen
        await screen.type("43<enter>")
        assert sum(answer.kind == "damage" for answer in next(fight.story()).answers) == 7


async def test_a_defending_player_is_asked_for_their_pool_and_gives_successes():
    fight = starting.demo("shadowrun")
    play(fight, "init #D=60", "set fight tests dice", "set fight dice table")
    async with playing(fight) as screen:
        await screen.type("aa<enter>=3<enter>")
        assert "Combat Pool for the resistance" in screen
        await screen.type("2<enter>=1<enter>0<enter>")
        assert "Body 6 + pool 2" in screen
        assert (screen["Sable"].spent, screen["Sable"].wounds) == ({"combat": 2}, 6)
        await screen.command("amend -1 mod=-1")
        await screen.type("<enter>")
        assert (screen["Sable"].spent, screen["Sable"].wounds) == ({"combat": 2}, 6)


async def test_with_17_combatants_rows_use_the_room_and_tell_the_dying_from_the_knocked_out():
    fight = starting.demo("shadowrun")
    play(
        fight,
        "add guard count=6",
        "wound #D 12",
        "stun #E 10",
        "wound #F 3",
        "condition #F prone",
        "condition #F dazed",
    )
    async with playing(fight, (140, 45)) as screen:
        for words in ("DYING", "overflow 2/4", "UNCONSCIOUS", "Moderate, TN +2  prone  dazed (1 turn)"):
            assert words in screen
        assert screen.text.count("Combat 5/5") >= 8
        await screen.resize(80, 24)
        assert "prone  ▸1" in screen


async def test_the_editor_takes_a_stat_line_and_gear_by_name():
    async with playing(starting.demo("shadowrun")) as screen:
        await screen.type("enew crew<enter>Tank<enter>B6(8) Q6 S5 I4 W5<enter>firearms 6<enter>")
        await screen.type("smg, sword<enter>jacket<enter><ctrl+s>")
        tank = screen["Tank"]
        assert tank.stats == {"body": 8, "quickness": 6, "strength": 5, "intelligence": 4, "willpower": 5}
        assert [one.name for one in (*tank.weapons, *tank.armor)] == ["SMG", "Sword", "Jacket"]


async def test_the_editor_takes_a_cyberlimb_by_its_name():
    async with playing(fight_of()) as screen:
        await screen.type("eace<enter><up>cyberl<enter>")
        await screen.type("right arm<enter><ctrl+s>")
        assert screen["Ace"].cyberlimbs == {"right arm": 0}


async def test_a_crew_that_has_fled_is_out_and_not_down():
    async with playing(fight_of("flee ace", "next"), (120, 40)) as screen:
        assert "The crew is out" in screen
