"""A seat belongs to one character and one phone, whatever anything is called."""

import shutil
from pathlib import Path

import pytest
import tomli

from firefight.saves.campaigns import seating
from firefight.saves.store.fight import Fight
from support.fights import cli, saved, start
from support.screen import playing
from support.sharing import CREW, IN_ORDER, Phone, shared

RELEASED = Path(__file__).parents[2] / "fixtures/seats/released.toml"


def again(phone, table):
    """The same link, at the port that sharing now has."""
    return Phone(table.screen, table.http, f"{table.link.rpartition('/')[0]}/{phone.link.rpartition('/')[2]}")


async def taken(table):
    return [seat["name"] for seat in (await table.view())["seats"] if seat["taken"]]


async def test_a_phone_can_ask_again_for_its_seat_and_holds_one_unless_it_wants_more(tmp_path):
    async with shared(start(tmp_path, text=CREW)) as (_, table):
        first = await table.post("take", name="Rook", phone="mine")
        assert await table.post("take", name="Rook", phone="mine") == first
        assert (await table.post("take", name="Rook", phone="another"))[0] == 409
        await table.post("take", name="Vex", phone="mine")
        assert await taken(table) == ["Vex"]
        await table.post("take", name="Mako", phone="mine", **{"as-well": "on"})
        await table.post("take", name="Vex", phone="mine")
        assert await taken(table) == ["Vex", "Mako"]


async def test_a_seat_is_given_back_and_its_link_gets_a_page_that_says_what_to_do(tmp_path):
    async with shared(start(tmp_path, text=CREW)) as (_, table):
        vex = await table.take("Vex")
        assert await vex.post("leave") == (200, table.link.rpartition("/")[2])
        assert await taken(table) == []
        dead = await vex.get("")
        assert (dead.status, dead.content_type) == (404, "text/html")
        assert "Scan it, and tap your character" in await dead.text()


@pytest.mark.parametrize("keys", ["f", "rr"])
async def test_after_shutting_someone_out_the_screen_shows_the_tables_code(tmp_path, keys):
    async with shared(start(tmp_path, text=CREW)) as (screen, _):
        await screen.type(f"P<down>{keys}")
        assert seating.links(screen.fight.path)["table"] in screen


async def test_seats_outlast_new_names_for_the_campaign_and_the_whole_crew(tmp_path):
    async with shared(start(tmp_path, "set fight campaign Nights", text=CREW)) as (screen, table):
        rook, first = await table.take("Rook"), screen.fight.path
    for line in ("set fight campaign Days", "set vex name Ash", "set rook name Vex", "set mako name Rook"):
        assert cli("do", first, line).status == 0
    assert cli("new", tmp_path / "next.toml", "--crew", first).status == 0
    async with shared(Fight.open(tmp_path / "next.toml")) as (_, table):
        assert (await again(rook, table).you())["name"] == "Vex"
        assert await taken(table) == ["Vex"]


async def test_a_newcomer_does_not_get_the_seat_of_someone_who_had_their_name(tmp_path):
    async with shared(start(tmp_path, text=CREW)) as (screen, table):
        rook = await table.take("Rook")
        await screen.command("remove rook")
        await screen.command("add Trooper side=crew name=Rook")
        assert ((await rook.you())["sheets"], await taken(table)) == ([], [])
        await screen.type("uu")
        assert (await rook.you())["sheets"]


async def test_a_renewed_link_is_not_swapped_for_an_older_one_of_the_same_names(tmp_path):
    with start(tmp_path / "old", text=CREW) as fight:
        older, lock = seating.take_up(fight)
        older.show(fight)
        older.used = older.seat("Rook").taken = True
        older.save()
    async with shared(start(tmp_path / "new", text=CREW)) as (screen, table):
        lock.release()
        await screen.type("Prr<escape>")
        renewed = seating.links(screen.fight.path)["table"]
        await screen.command("add Trooper side=crew")
        assert seating.links(screen.fight.path)["table"] == renewed
        assert (await Phone(screen, table.http, f"{renewed.rpartition('/')[0]}/{older.secret}").get()).status == 404
    async with shared(Fight.open(tmp_path / "new/fight.toml")) as (_, table):
        assert table.link.rpartition("/")[2] == renewed.rpartition("/")[2]


async def test_seats_of_the_last_release_open_whole_and_then_go_by_id(tmp_path, home):
    (home / "seats").mkdir(parents=True)
    shutil.copy(RELEASED, home / "seats")
    before, path = tomli.loads(RELEASED.read_text("utf-8")), saved(tmp_path, text=CREW)
    for names in (["Rook", "Vex", "Mako", "Stitch"], ["Raven", "Vex", "Mako", "Stitch"]):
        async with shared(Fight.open(path)) as (_, table):
            links = seating.links(path)
            assert links["table"].endswith(before["secret"])
            assert [links["players"][name][-22:] for name in names] == [seat["secret"] for seat in before["seats"]]
            assert await taken(table) == names[:1]
        cli("do", path, "set rook name Raven")


async def test_a_fight_that_was_shared_offers_to_share_again(tmp_path):
    async with shared(start(tmp_path, text=CREW)) as (screen, table):
        assert "shares it again" not in screen
        await table.take("Rook")
    async with playing(Fight.open(tmp_path / "fight.toml")) as screen:
        assert "P shares it again, with the same links" in screen


@pytest.mark.parametrize("instead", ["", "aim"])
async def test_a_proposal_that_is_taken_back_while_the_gm_has_it_open_is_not_carried_out(tmp_path, instead):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        rook, before = await table.take("Rook"), screen.fight.encounter
        await rook.propose("attack", targets="Ganger 1")
        await screen.type("<tab>")
        await rook.propose(instead)
        assert "Rook took that proposal back" in screen
        await screen.type("m2<enter>")
        assert (screen.fight.encounter, screen.app.stack.view.session.pending) == (before, None)
        assert ("Rook proposes" in screen) == bool(instead)


async def test_a_player_hears_why_a_proposal_is_refused_or_turned_down(tmp_path):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        rook = await table.take("Rook")
        await rook.propose("attack", targets="Ganger 1", bullets=30)
        await screen.command("set rook shots 5")
        assert "has 5 shots left" in (await rook.you())["why_not"]
        await screen.type("<backspace>")
        assert "has 5 shots left" in await (await rook.get("")).text()
        await rook.propose("aim")
        await screen.type("<delete>Too dark<enter>")
        assert "The GM turned that down. Too dark" in await (await rook.get("")).text()
