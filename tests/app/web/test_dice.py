"""Players answer their own questions and propose their own actions, and the GM can always step in."""

import pytest

from firefight.rules import line_text
from firefight.saves.prep import prep_files
from support.fights import OFFICE, start
from support.sharing import CREW, IN_ORDER, Phone, shared

CLOSED = (409, "That question is closed: it has been answered already, or the GM took it back.")


def last_step(screen):
    return "\n".join(map(line_text, next(screen.fight.story()).report.lines))


async def seated(table, *names):
    return [await table.take(name) for name in names]


async def test_four_players_shoot_with_real_dice_for_two_keys_each(tmp_path):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        phones, screen.pressed = await seated(table, "Rook", "Vex", "Mako", "Stitch"), 0
        for number, phone in enumerate(phones, 1):
            assert await phone.propose("attack", targets=f"Ganger {number}", luck=1) == (200, "")
            assert f"Ganger {number} weapon SMG range close luck 1" in screen
            assert screen[f"Ganger {number}"].wounds == 0
            await screen.type("<enter>")
            await phone.roll(6, 4)
            assert await phone.answer("total", number=number + 1) == (200, "")
            await screen.type("n")
        assert screen.pressed == 8
        assert [screen[f"Ganger {number}"].wounds for number in (1, 2, 3, 4)] == [3, 4, 5, 6]  # + 3 - BTM 2
        assert screen["Stitch"].luck == 4
        assert (await table.view())["acting"] == "Ganger 1"


async def test_the_log_says_whose_dice_they_were_and_an_amendment_keeps_it(tmp_path):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        (rook,) = await seated(table, "Rook")
        await screen.command('attack rook "ganger 1"')
        assert "Asked on the phone: Rook. You may answer instead." in screen
        await rook.roll(6, 4)
        await screen.type("33<enter>")
        said = ("Rook's own dice, from the phone: attack", "The GM gave Rook's dice: damage")
        assert all(line in last_step(screen) for line in said)
        await screen.command("amend 2 mod=1")
        await screen.type("<enter>")
        told = [line_text(line) for step in screen.fight.story() for line in step.report.lines]
        assert any("GM 1" in line for line in told)
        assert set(said) <= set(told)
        await screen.command("check rook dodge vs 10")
        await rook.answer("app")
        assert "The app rolled for Rook: check" in last_step(screen)


async def test_initiative_is_asked_of_everyone_at_once(tmp_path):
    async with shared(start(tmp_path, text=CREW)) as (screen, table):
        rook, vex, mako = await seated(table, "Rook", "Vex", "Mako")
        await screen.type("i<enter>")
        tickets = [(await phone.you())["ticket"] for phone in (rook, vex, mako)]
        assert "Asked on the phone: Rook, Vex and Mako." in screen
        await vex.post("answer", ticket=tickets[1], way="faces", face=7)
        assert "Vex 1d10 ✓ 7" in screen
        await screen.type("2<enter>3<enter>")  # Stitch, who has no phone, and then Rook
        assert (await table.view())["awaited"] == ["Mako"]
        assert await rook.post("answer", ticket=tickets[0], way="faces", face=10) == CLOSED
        await mako.post("answer", ticket=tickets[2], way="faces", face=1)
        assert [screen[name].initiative for name in ("Rook", "Vex", "Mako", "Stitch")] == [12, 16, 10, 11]


async def test_the_gm_may_type_over_a_players_initiative_and_let_the_app_roll_the_rest(tmp_path):
    async with shared(start(tmp_path, text=CREW)) as (screen, table):
        rook, vex = await seated(table, "Rook", "Vex")
        await screen.type("i<enter>")
        await rook.roll(10)
        await vex.roll(9)
        await screen.type("<left>4r")
        assert [screen[name].initiative for name in ("Rook", "Vex")] == [19, 13]


async def test_dice_that_the_gm_is_beaten_to_do_not_land_on_the_next_roll(tmp_path):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        (rook,) = await seated(table, "Rook")
        await screen.command('attack rook "ganger 1"')
        await screen.type("1")
        await rook.roll(6, 4)
        assert "Rook answered first" in screen
        await screen.type("2<enter>")
        assert (await rook.you())["question"]["text"] == "Damage to Ganger 1, without the +3"
        await rook.roll(1, 1)
        assert screen["Ganger 1"].wounds == 3
        assert "a attack" in screen


@pytest.mark.parametrize(
    "keys", ["64<enter>", "<escape>", "<escape>a<enter>", "64<enter><backspace>", "64<enter>33<enter>ua<enter>"]
)
async def test_a_stale_answer_is_turned_away(tmp_path, keys):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        (rook,) = await seated(table, "Rook")
        await screen.type("a<enter>")
        ticket = (await rook.you())["ticket"]
        await screen.type(keys)
        before = screen.text
        assert await rook.post("answer", ticket=ticket, way="faces", face=[6, 6]) == CLOSED
        assert screen.text == before


async def test_a_seat_answers_only_its_own_question_and_only_once(tmp_path):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        rook, vex = await seated(table, "Rook", "Vex")
        await screen.type("a<enter>")
        dice = {"ticket": (await rook.you())["ticket"], "way": "faces", "face": [6, 4]}
        assert (await vex.you())["question"] is None
        assert await vex.post("answer", **dice) == CLOSED
        assert (await table.post("answer", **dice))[0] == 404
        assert [await rook.post("answer", **dice) for _ in range(2)] == [(200, ""), CLOSED]
        assert (await rook.you())["question"]["text"] == "Damage to Ganger 1, without the +3"


@pytest.mark.parametrize(
    ("way", "filled", "words"),
    [
        ("faces", {"face": [7, 1]}, "A d6 cannot show 7"),
        ("faces", {"face": [3]}, "Give every die"),
        ("faces", {"face": ["x", 1]}, "whole number"),
        ("total", {"number": 9}, "The faces matter"),
        ("total", {}, "Pick a number first"),
        *((way, {"number": 1}, "does not answer") for way in ("successes", "decline", "rest", "number", "")),
    ],
)
async def test_a_bad_answer_leaves_the_question_open(tmp_path, way, filled, words):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        (rook,) = await seated(table, "Rook")
        await screen.type("a<enter>")
        status, said = await rook.answer(way, **filled)
        assert (status, words in said) == (409, True), said
        await rook.roll(6, 4)


async def test_a_seated_player_chooses_their_defense_and_their_luck(tmp_path):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        (vex,) = await seated(table, "Vex")
        await screen.command('attack "ganger 1" vex @attack=3,2')
        await vex.answer("active")
        assert (await vex.you())["question"]["numbers"] == [0, 1, 2, 3, 4, 5]
        await vex.answer("number", number=2)
        await vex.roll(2, 3)
        assert "vs REF 9 + Dodge 3 + Luck 2 + [2 3] = 19" in last_step(screen)
        await screen.command("amend 2 mod=1")
        await screen.type("<enter>")
        assert screen["Vex"].luck == 3
        await screen.command('attack "ganger 1" mako @attack=1,2')
        await screen.type("<enter>")
        assert "Ganger 1 > Mako" in last_step(screen)


async def test_a_shadowrunner_gives_their_pool_their_karma_and_their_successes(tmp_path):
    async with shared(start(tmp_path, "init sam=9 kid=8", text=OFFICE)) as (screen, table):
        (sam,) = await seated(table, "Sam")
        await screen.command("attack kid sam")
        assert (await sam.you())["question"]["text"] == "Combat Pool for the resistance (Body)"
        await sam.answer("number", number=3)
        assert screen["Sam"].spent == {"combat": 3}
        for setting in ("tests dice", "dice players"):
            await screen.command(f"set fight {setting}")
        await screen.command("check sam computer vs 5")
        await sam.answer("successes", number=0)
        assert (await sam.you())["question"]["options"] == {"none": "let it fail", "reroll": "reroll for 1 Karma"}
        await sam.answer("reroll")
        await sam.answer("successes", number=2)
        assert (screen["Sam"].karma, "2 successes" in last_step(screen)) == (2, True)


async def test_a_proposal_changes_nothing_until_it_is_accepted(tmp_path):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        (rook,) = await seated(table, "Rook")
        before = screen.fight.encounter
        await rook.propose("act", text="[b]kicks[/] the door")
        assert "Rook proposes Act E Rook text [b]kicks[/] the door" in screen
        await screen.type("<backspace>")
        assert (await rook.you())["turned_down"]
        await rook.propose("aim")
        await rook.propose("")
        assert "proposes" not in screen
        assert screen.fight.encounter is before
        await rook.propose("attack", targets=["Ganger 1", "Ganger 2"], bullets=10)
        await screen.type("<tab><tab>ACm2<enter>")
        changed = {"targets": ("#B", "#C"), "mod": "2", "bullets": "10"}
        assert screen.app.stack.view.session.pending.intent.args.items() >= changed.items()


async def test_the_gms_own_keys_work_under_a_proposal_which_lapses_with_its_turn(tmp_path):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        rook, vex = await seated(table, "Rook", "Vex")
        await rook.propose("aim")
        await screen.command("note rain")
        assert "Rook proposes" in screen
        await screen.type("n")
        assert "proposes" not in screen
        await vex.propose("hold")
        await screen.type("<enter>")
        await vex.propose("step-in")
        await screen.type("<enter>")
        assert (await table.view())["acting"] == "Vex"
        await vex.propose("next")
        await screen.type("<enter>")
        assert (await table.view())["acting"] == "Mako"


@pytest.mark.parametrize(
    ("name", "verb", "filled", "words"),
    [
        ("Vex", "aim", {}, "propose when you are up"),
        ("Rook", "aim", {"ticket": "0/1/Rook/0"}, "moved on"),
        ("Rook", "heal", {}, "not on offer"),
        ("Rook", "attack", {}, "Fill in targets"),
        ("Rook", "attack", {"targets": "Ganger 4"}, "not on offer for targets"),
        ("Rook", "attack", {"targets": "Nobody"}, "not on offer for targets"),
        ("Rook", "attack", {"targets": "Ganger 1", "luck": 6}, "not on offer for luck"),
        ("Rook", "act", {"text": "a" * 201}, "too long"),
    ],
)
async def test_only_what_is_on_offer_can_be_proposed(tmp_path, name, verb, filled, words):
    async with shared(start(tmp_path, IN_ORDER, 'hide "ganger 4"', text=CREW)) as (screen, table):
        status, said = await (await table.take(name)).propose(verb, **filled)
        assert (status, words in said) == (409, True), said
        assert "proposes" not in screen


async def test_what_is_the_gms_to_say_is_dropped_from_a_proposal(tmp_path):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        await (await table.take("Rook")).propose("attack", targets="Ganger 1", mod=20, range="point-blank")
        await screen.type("<enter>")
        assert screen.app.stack.view.session.pending.intent.args.keys() == {"who", "targets"}


async def test_a_proposal_that_is_cancelled_midway_comes_back_and_a_refused_one_opens_its_form(tmp_path):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        rook = await table.take("Rook")
        await rook.propose("attack", targets="Ganger 1", bullets=30)
        for keys in ("<tab><escape>", "<enter><escape>"):
            await screen.type(keys)
            assert "Rook proposes" in screen
        await screen.command("set rook shots 5")
        await screen.type("<enter>")
        assert "has 5 shots left" in screen
        await screen.type("<tab>2<enter>r")
        assert (screen["Rook"].weapons[0].shots_left, "proposes" in screen) == (3, False)
        assert (await rook.you())["next_action"] == "next action -3"


async def test_a_player_cannot_end_the_turn_of_someone_hidden_and_is_told_of_their_own(tmp_path):
    async with shared(start(tmp_path, IN_ORDER, "hide rook", text=CREW)) as (screen, table):
        rook = Phone(screen, table.http, screen.app.stack.phones.sharing.seating.link("Rook"))
        vex = await table.take("Vex")
        await screen.type("P")
        assert ("Rook" in screen, "phones 0/3" in screen) == (False, True)
        await screen.type("<escape>")
        assert [(await phone.view())["acting"] for phone in (rook, vex, table)] == ["Rook", None, None]
        assert (await vex.you())["offers"] == []
        await rook.propose("next")
        await screen.type("<enter>")
        assert screen.fight.encounter.acting == screen["Vex"].id


async def test_a_correction_that_the_gm_is_typing_outlasts_the_last_phones_answer(tmp_path):
    async with shared(start(tmp_path, "remove mako", "remove stitch", text=CREW)) as (screen, table):
        rook, vex = await seated(table, "Rook", "Vex")
        await screen.type("i<enter>")
        await rook.roll(10)
        await screen.type("<left>4")
        await vex.roll(9)
        await screen.type("<enter>")
        assert [screen[name].initiative for name in ("Rook", "Vex")] == [13, 18]


async def test_a_player_rolls_again_when_the_gm_goes_back_or_rerolls(tmp_path):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        (rook,) = await seated(table, "Rook")
        await screen.type("a<enter>")
        await rook.roll(6, 4)
        await screen.type("<backspace>")
        await rook.roll(6, 4)
        assert "answered first" not in screen
        await rook.roll(1, 1)
        await screen.command("amend 2 who=vex")
        await screen.type("<enter>")
        assert not any("phone" in line_text(line) for step in screen.fight.story() for line in step.report.lines)
        await screen.type("u")
        await screen.command("check rook dodge vs 10 @check=2,3")
        await screen.command("reroll")
        await rook.answer("app")
        assert "The app rolled for Rook: check" in screen


async def test_each_weapon_and_spell_is_offered_with_its_own_limits_and_its_likely_target(tmp_path):
    text = prep_files.example("warehouse").read_text("utf-8")
    async with shared(start(tmp_path, "init heron=40 null=39", "wound flint 2", text=text)) as (screen, table):
        heron, null = await seated(table, "Heron", "Null")
        offered = {one["label"]: {b["name"]: b for b in one["blanks"]} for one in (await heron.you())["offers"]}
        assert [offered[f"Cast: {spell}"]["targets"]["usual"] for spell in ("Mind spike", "Knit")] == [
            "Watchman 1",
            "Flint",
        ]
        assert [offered["Cast: Mind spike"][name]["numbers"][-1] for name in ("force", "pool")] == [5, 4]
        assert "bullets" not in offered["Attack: Light pistol"]
        await screen.command("set heron name Crane")
        await screen.command("conjure crane fire force=2")
        await screen.command("set crane name Heron")
        assert len((await heron.you())["sheets"]) == 2
        await screen.type("n")
        assert (await null.you())["offers"][0]["label"] == "Hack"
