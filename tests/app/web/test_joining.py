"""Starting to share, taking seats, and how long a seat lasts."""

import json
import os
import socket
import stat
import subprocess
import sys
from base64 import urlsafe_b64decode
from types import SimpleNamespace

import pytest
import segno
from aiohttp import ClientConnectionError

from firefight.app.screen.gm import GmScreen
from firefight.app.screen.prep.opening import Opener
from firefight.app.web import addresses
from firefight.app.web.addresses import Address
from firefight.app.web.share_address import share_address_of
from firefight.saves.store.fight import Fight
from support.fights import OFFICE, cli, saved, shown, start
from support.screen import playing
from support.sharing import CREW, IN_ORDER, Phone, shared


def modules_drawn(screen):
    """The code on the screen, read back, without its margin. 1 is dark."""
    rows = [line[1:] for line in screen.lines if line.startswith(" █")]
    width = len(rows[0]) - len(rows[0].lstrip("█▀"))
    drawn = [[int(char not in light) for char in row[:width]] for row in rows for light in ("█▀", "█▄")]
    drawn = [row for row in drawn if any(row)]
    margin = drawn[0].index(1)
    return [row[margin : margin + len(drawn)] for row in drawn]


@pytest.mark.parametrize("tunnel", ["", "https://a-rather-long-name-of-four-words.tunnel.example.com"])
async def test_the_code_and_its_link_fit_80_by_24_and_no_secret_of_the_gms_shows_beside_them(tmp_path, tunnel):
    async with shared(start(tmp_path), tunnel) as (screen, table):
        assert "Annex" in screen
        await screen.type("P")
        link = json.loads(cli("links", screen.fight.path, "--json").out)["table"]
        assert link == (f"{tunnel}/{table.link.rpartition('/')[2]}" if tunnel else table.link)
        assert link in "".join(line.strip() for line in screen.lines)
        assert modules_drawn(screen) == [list(row) for row in segno.make_qr(link, error="L").matrix]
        assert "Annex" not in screen
        assert "Ganger" not in screen


async def test_a_window_too_small_for_the_code_says_so(tmp_path):
    async with shared(start(tmp_path), size=(60, 16)) as (screen, table):
        await screen.type("P")
        assert "No room for the code here" in screen
        assert table.link in screen


async def test_nothing_listens_before_sharing_starts_or_after_it_stops(tmp_path, monkeypatch):
    listened, listen = [], addresses.listen
    monkeypatch.setattr(addresses, "listen", lambda *where, **how: listened.append(where) or listen(*where, **how))
    async with playing(start(tmp_path)) as screen:
        await screen.type("i<enter>n")
    assert listened == []
    async with shared(Fight.open(tmp_path / "fight.toml")) as (screen, table):
        assert (await table.get()).status == 200
        await screen.type("PP")
        assert "Sharing has stopped" in screen
        with pytest.raises(ClientConnectionError):
            await table.get()
        assert "is not being shared" in cli("links", screen.fight.path).err


def test_a_launch_without_sharing_loads_no_web_library():
    code = "import sys, firefight.app.cli, firefight.app.screen.launch, firefight.app.screen.gm; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "textual" in loaded
    assert {"aiohttp", "jinja2", "segno", "ifaddr"}.isdisjoint(loaded)


async def test_the_table_sees_what_show_players_gives_and_a_seat_sees_its_own_sheet_too(tmp_path):
    async with shared(start(tmp_path, IN_ORDER, "wound rook 3", text=CREW)) as (screen, table):
        seen = await table.view()
        assert shown(screen.fight.path, "--players").items() <= seen.items()
        assert "you" not in seen
        (sheet,) = (await (await table.take("Rook")).you())["sheets"]
        assert sheet["member"]["wounds"] == 3
        assert {"name": "Left arm", "value": "14"} in sheet["sections"]["Armor"]
        assert sheet["sections"]["Weapons"] == [{"name": "SMG 2d6+3", "value": "30/30"}]


async def test_a_seat_is_taken_once_until_the_gm_frees_it(tmp_path):
    async with shared(start(tmp_path, text=CREW)) as (screen, table):
        rook = await table.take("Rook")
        assert await table.post("take", name="Rook") == (
            409,
            "Rook is taken. If that is you, ask the GM to free the seat.",
        )
        assert (await table.post("take", name="Ganger 1"))[0] == 409
        await screen.type("P")
        assert "Rook taken, away" in screen
        await rook.listen()
        assert "Rook ✓ connected" in screen
        assert "phones 1/4" in screen
        await screen.type("<down>")
        assert rook.link in screen
        await screen.type("f")
        assert await rook.news() is None
        assert (await rook.get()).status == 404
        assert (await table.take("Rook")).link != rook.link


async def test_a_link_that_the_gm_hands_over_takes_its_seat(tmp_path):
    async with shared(start(tmp_path, text=CREW)) as (screen, table):
        vex = Phone(screen, table.http, json.loads(cli("links", screen.fight.path, "--json").out)["players"]["Vex"])
        await vex.listen()
        assert (await table.post("take", name="Vex"))[0] == 409


async def test_renewing_shuts_everyone_out(tmp_path):
    async with shared(start(tmp_path, text=CREW)) as (screen, table):
        rook = await table.take("Rook")
        await table.listen()
        await screen.type("Prr")
        assert await table.news() is None
        assert [(await phone.get()).status for phone in (table, rook)] == [404, 404]
        assert "Rook free" in screen


async def test_a_seat_lasts_across_a_new_name_a_restart_and_the_crews_next_fight(tmp_path):
    async with shared(start(tmp_path, text=CREW)) as (screen, table):
        secret = (await table.take("Rook")).link.rpartition("/")[2]
        await screen.command("set rook name Raven")
        first = screen.fight.path
        assert json.loads(cli("links", first, "--json").out)["players"]["Raven"].endswith(secret)
        assert (await table.view())["seats"][0] == {"name": "Raven", "taken": True}
    cli("new", tmp_path / "next.toml", "--crew", first)
    for path in (first, tmp_path / "next.toml"):
        async with shared(Fight.open(path)) as (screen, again):
            assert again.link.rpartition("/")[2] == table.link.rpartition("/")[2]
            assert (await Phone(screen, again.http, f"{again.link.rpartition('/')[0]}/{secret}").you())[
                "name"
            ] == "Raven"
            assert (await again.post("take", name="Raven"))[0] == 409


async def test_phones_follow_their_crew_from_fight_to_fight_and_no_other(tmp_path):
    async with shared(start(tmp_path, text=CREW)) as (screen, table):
        rook = await table.take("Rook")
        await screen.type("Q")
        assert "Between fights" in await (await rook.get("")).text()
        await screen.type("c<enter><enter>")
        assert screen.fight.path != tmp_path / "fight.toml"
        assert (await rook.view())["name"] == screen.fight.encounter.name
        assert (await rook.you())["sheets"]
        Opener(screen.app.stack, GmScreen).open(saved(tmp_path / "theirs", text=OFFICE))
        await screen.type("i<enter>")
        assert ((await rook.view())["name"], (await table.view())["seats"]) == (None, [])


async def test_another_crew_has_other_links(tmp_path):
    strangers = CREW.replace("Vex", "Ash").replace("Mako", "Birch").replace("Stitch", "Cedar")
    secrets = set()
    for folder, text in (("a", CREW), ("b", strangers), ("c", OFFICE.replace("Sam", "Rook"))):
        async with shared(start(tmp_path / folder, text=text)) as (_, table):
            secrets |= {link.rpartition("/")[2] for link in (table.link, (await table.take("Rook")).link)}
    assert len(secrets) == 6


async def test_secrets_have_128_bits_and_are_in_one_file_that_only_its_owner_reads(tmp_path, home):
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        rook = await table.take("Rook")
        await rook.propose("aim")
        await screen.type("<enter>")
        await screen.command(f"export {tmp_path / 'out.toml'}")
    for link in (table.link, rook.link):
        secret = link.rpartition("/")[2]
        assert len(urlsafe_b64decode(f"{secret}==")) == 16
        (kept,) = (path for path in tmp_path.rglob("*") if path.is_file() and secret.encode() in path.read_bytes())
        assert kept.parent == home / "seats"
        assert os.name == "nt" or [stat.S_IMODE(one.stat().st_mode) for one in (kept, kept.parent)] == [0o600, 0o700]


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\xff\xfe",
        b'game = "cyberpunk"\nsecret = ""\nseats = [{ name = "Rook" }]',
        b'game = "cyberpunk"\nseats = [{ name = 5 }]',
    ],
)
async def test_a_damaged_file_of_seats_costs_only_the_links(tmp_path, home, damage):
    async with shared(start(tmp_path, text=CREW)) as (_, old):
        pass
    next((home / "seats").glob("*.toml")).write_bytes(damage)
    async with shared(Fight.open(tmp_path / "fight.toml")) as (_, table):
        assert table.link.rpartition("/")[2] != old.link.rpartition("/")[2]
        assert (await table.get()).status == 200


async def test_a_busy_port_is_passed_over_unless_it_was_asked_for(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setattr("firefight.app.web.sharing.USUAL_PORT", port)
        async with shared(start(tmp_path), port=None) as (screen, table):
            await screen.type("P")
            assert f"Port {port} was busy" in screen
            assert (await table.get()).status == 200
        refused = cli("open", tmp_path / "fight.toml", "--share", "--port", port)
        assert f"Port {port} is in use by another program. Give another with --port" in refused.err


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--host", "203.0.113.9"), "is not an address of this computer. --host takes"),
        (("--public-url", "gm.example.net"), "is no web address"),
        (("--public-url", "https://gm.example.net/?a=1"), "is no web address"),
        (("--public-url", "https://[oops"), "is no web address"),
    ],
)
def test_a_bad_address_is_refused_in_plain_text(tmp_path, flags, words):
    assert words in cli("open", saved(tmp_path), "--share", *flags).err


async def test_with_no_network_the_gm_is_told_and_can_try_again(tmp_path, monkeypatch):
    found, listen = [], addresses.listen
    monkeypatch.delenv("FIREFIGHT_HOST")
    monkeypatch.setattr(addresses, "networks", lambda: found)
    monkeypatch.setattr(addresses, "listen", lambda host, port, **how: listen("127.0.0.1", port, **how))
    async with shared(start(tmp_path), size=(120, 30)) as (screen, _):
        await screen.type("P")
        assert "no network was found" in screen
        await screen.type("<tab>")
        assert "There is no other address" in screen
        found += [Address("192.168.1.7", "wlan0"), Address("10.0.0.4", "eth0")]
        for link in ("http://192.168.1.7:", "http://10.0.0.4:", "http://192.168.1.7:"):
            await screen.type("<tab>")
            assert link in screen
        assert "Tab if phones cannot reach wlan0: there are 2 addresses" in screen


@pytest.mark.parametrize("wifi", ["10.1.1.5", "100.64.3.9", "172.20.10.2"])
def test_the_rooms_network_comes_before_public_and_virtual_ones(monkeypatch, wifi):
    adapters = {
        "lo": "127.0.0.1",
        "eth1": "8.8.4.4",
        "docker0": "172.17.0.1",
        "en5": "169.254.3.3",
        "bridge100": "192.168.64.1",
        "wlan0": wifi,
    }
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip), SimpleNamespace(ip=("::1", 0, 0))])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    assert [address.adapter for address in addresses.networks()] == ["wlan0", "eth1", "bridge100", "docker0"]


async def test_the_terminal_for_players_is_still_explained(tmp_path):
    async with shared(start(tmp_path)) as (screen, _):
        await screen.type("Pw")
        assert "firefight watch" in screen
    async with playing(Fight.open(tmp_path / "fight.toml", read_only=True)) as screen:
        await screen.type("P")
        assert "firefight watch" in screen
        assert "open read-only" in screen
        assert screen.app.stack.phones.sharing is None


async def test_a_crew_that_comes_in_after_sharing_has_started_finds_its_seats(tmp_path):
    async with shared(start(tmp_path / "a", "add Trooper side=crew")) as (_, table):
        secret = (await table.take("Trooper")).link.rpartition("/")[2]
    async with shared(start(tmp_path / "b", "remove rook")) as (screen, table):
        await screen.command("add Trooper side=crew")
        phone = Phone(screen, table.http, f"{table.link.rpartition('/')[0]}/{secret}")
        assert (await phone.you())["sheets"]


async def test_strangers_in_an_old_fights_file_or_with_one_namesake_have_links_of_their_own(tmp_path):
    secrets = set()
    for text, gone in ((CREW, ("remove mako", "remove stitch")), (CREW.replace("Vex", "Ash"), ()), (OFFICE, ())):
        folder = tmp_path / ("fights" if text is OFFICE or gone else "other")
        for old in folder.glob("*.toml"):
            old.unlink()
        async with shared(start(folder, *gone, text=text)) as (_, table):
            secrets.add(table.link.rpartition("/")[2])
    assert len(secrets) == 3


def test_a_tunnels_usual_port_is_left_out_as_browsers_leave_it_out():
    assert (
        share_address_of(True, "", None, "HTTPS://gm.example.net:443/game/").public_url == "https://gm.example.net/game"
    )
