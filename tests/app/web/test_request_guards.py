"""Wrong secrets, other sites, and the limits."""

import asyncio
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from aiohttp import ClientError

from firefight.app.web import request_guards
from support.fights import start
from support.sharing import CREW, IN_ORDER, Phone, shared


async def connection(phone, words=""):
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(phone.link).port)
    writer.write(words.replace("LINK", urlsplit(phone.link).path).encode())
    return reader, writer


async def last_words(reader, writer):
    """All that is said before the server hangs up."""
    try:
        return await asyncio.wait_for(reader.read(), 30)
    except ConnectionError:
        return b""
    finally:
        writer.close()


async def test_a_wrong_secret_gets_404_and_nothing_else(tmp_path):
    async with shared(start(tmp_path)) as (screen, table):
        base = table.link.rpartition("/")[0]
        for link in (base, table.link[:-1], f"{table.link}x", f"{base}/é"):
            stranger = Phone(screen, table.http, link)
            replies = [await stranger.get(what) for what in ("events", "view.json", "page.js")]
            assert {reply.status for reply in replies} == {404}
            assert (await stranger.post("take", name="Rook"))[0] == 404
        assert (await table.get("templates/page.html")).status == 404
        assert (await (await table.take("Rook")).get("join.svg")).status == 404


async def test_every_reply_has_the_policy_and_no_referrer(tmp_path):
    async with shared(start(tmp_path)) as (_, table):
        await table.listen()
        for reply in (
            table.stream,
            *[await table.get(what) for what in ("", "view.json", "page.js", "join.svg", "no")],
        ):
            assert reply.headers["Referrer-Policy"] == "no-referrer"
            assert reply.headers["Content-Security-Policy"].startswith("default-src 'none';")
            assert "unsafe" not in reply.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Host": "elsewhere.example"}, 403),
        ({"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}, 403),
        ({"Host": "gm.example.net", "Origin": "https://gm.example.net"}, 200),
        ({"Origin": "https://gm.example.net"}, 200),
    ],
)
async def test_other_sites_are_refused_and_the_tunnel_is_not(tmp_path, headers, status):
    async with shared(start(tmp_path), "https://gm.example.net/game") as (_, table):
        assert (await table.get(**headers)).status == status
        assert (await table.post("take", headers, name="Rook"))[0] == status
        assert (await table.view())["seats"] == [{"name": "Rook", "taken": status == 200}]


async def test_a_link_may_be_followed_from_a_chat(tmp_path):
    async with shared(start(tmp_path)) as (_, table):
        assert (await table.get("", **{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})).status == 200


async def test_too_much_is_refused_before_it_is_read_and_nonsense_is_no_bug(tmp_path, capfd):
    async with shared(start(tmp_path)) as (_, table):
        head = "POST LINK/take HTTP/1.1\r\nHost: localhost\r\n"
        for words, status in (
            (f"{head}Content-Length: {request_guards.BODY_BYTES + 1}\r\n\r\n", b" 413 "),
            (f"{head}Transfer-Encoding: chunked\r\n\r\n", b" 413 "),
            (f"{head}Content-Length: 7\r\n\r\n%ff=%é", b" 409 "),
            ("DELETE LINK HTTP/1.1\r\nHost: localhost\r\n\r\n", b" 405 "),
            ("hello there\r\n\r\n", b" 400 "),
        ):
            reader, writer = await connection(table, words)
            assert status in await reader.readline()
            writer.close()
    assert capfd.readouterr() == ("", "")


async def test_one_wild_phone_is_slowed_and_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(request_guards, "REQUESTS_A_SECOND", 0)
    async with shared(start(tmp_path, text=CREW)) as (_, table):
        rook, vex = await table.take("Rook"), await table.take("Vex")
        allowed = request_guards.BURST // request_guards.COST_OF_A_POST
        statuses = [(await rook.post("answer", way="app"))[0] for _ in range(allowed + 1)]
        assert statuses == [409] * allowed + [429]
        assert (await vex.get()).status == 200


async def test_connections_are_limited_and_a_silent_one_is_cut_off(tmp_path, monkeypatch):
    monkeypatch.setattr(request_guards, "CONNECTIONS_FROM_ONE_ADDRESS", 3)
    async with shared(start(tmp_path)) as (_, table):
        silent = [await connection(table) for _ in range(3)]
        with pytest.raises(ClientError):
            await table.get()
        for _, writer in silent:
            writer.close()
    monkeypatch.setattr(request_guards, "SECONDS_TO_ASK", 0.05)
    async with shared(start(tmp_path / "again")) as (_, table):
        assert await last_words(*await connection(table, "GET LINK HTTP/1.1\r\n")) == b""


async def test_the_oldest_page_of_a_seat_makes_room(tmp_path):
    async with shared(start(tmp_path)) as (screen, table):
        link = (await table.take("Rook")).link
        pages = [Phone(screen, table.http, link) for _ in range(request_guards.SEAT_PAGES + 1)]
        for page in pages:
            await page.listen()
        with pytest.raises(ClientError):
            await pages[0].news()
        assert screen.app.stack.phones.sharing.pages_open("Rook") == request_guards.SEAT_PAGES


async def test_a_phone_that_stops_reading_holds_up_nobody_and_is_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr(request_guards, "SECONDS_TO_LISTEN", 0.05)
    async with shared(start(tmp_path, IN_ORDER, text=CREW)) as (screen, table):
        _, dead = await connection(await table.take("Rook"), "GET LINK/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        dead.transport.pause_reading()
        await table.listen()
        for told in range(500):  # until the buffers on the way to it are full
            await screen.type(":announce ")
            await screen.paste(f"{told} {'<' * 9_000}")
            await screen.type("<enter>")
            assert f"GM: {told} " in (await table.news())["log"]
            if not screen.app.stack.phones.sharing.pages_open("Rook"):
                break
        assert "phones 0/4" in screen
        dead.close()


def test_the_limits_in_the_manual_are_those_in_the_code():
    table = (Path(__file__).parents[3] / "docs/players.md").read_text("utf-8").partition("| Limit")[2]
    stated = [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*\d|\d", table.partition("\n\n")[0])]
    assert stated == [
        value for name, value in vars(request_guards).items() if name.isupper() and isinstance(value, int)
    ]
