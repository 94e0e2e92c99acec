"""Hasty thumbs, tunnels, many tabs, small phones and TVs."""

import re
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

from firefight.app.web import pages
from firefight.saves.prep import prep_files
from support.fights import saved, shown
from support.phones import PHONE, SMALL_PHONE, TV, Gm, asked, joined, opened, roll, tap
from support.sharing import CREW, IN_ORDER
from support.tunnel import Tunnel

STATIC = Path(pages.__file__).parent / "static"
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
CUT_OFF = """() => [...document.querySelectorAll(".crew article, .opponents li, .timeline li, .site p, .name span")]
  .map((one) => [one, one.closest("li, h1, h3, p, article")])
  .map((pair) => [pair[0].textContent, ...pair.map((one) => one.getBoundingClientRect())])
  .filter(([, own, outer]) => own.bottom > innerHeight || own.right > Math.min(innerWidth, outer.right + 1))
  .map(([text]) => text)"""


def stop_the_clock(page):
    page.wait_for_selector("body:not(.settling)")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)


def test_a_second_tap_does_not_land_on_the_next_screen(browser, tmp_path):
    with Gm(saved(tmp_path, IN_ORDER, text=CREW), "--port", "0") as gm:
        rook = opened(browser, "about:blank")
        rook.clock.install()
        rook.goto(gm.links["players"]["Rook"])
        posts = []
        rook.on("request", lambda request: request.method == "POST" and posts.append(request.post_data))
        stop_the_clock(rook)

        def tap_twice(first, second):
            """The second tap comes 250 ms later, squarely on a button of the screen that has come up."""
            tap(rook, first)
            box = rook.get_by_role("button", name=second, exact=True).bounding_box()
            rook.clock.run_for(250)
            rook.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            wait_out()

        def wait_out():
            while rook.locator("body.settling").count():
                rook.clock.run_for(100)

        tap_twice("Propose it", "Take it back")
        gm.wait_for("Rook proposes")
        gm.send(":attack ganger1 rook\r")
        asked(rook, "defend")
        wait_out()
        tap_twice("Defend actively, for an action", "Send")
        tap_twice("Send", "Roll for me")
        asked(rook, "Defense")
        assert len(posts) == 3


def test_through_a_tunnel_that_buffers_and_loses_replies_a_player_sits_and_shoots(browser, tmp_path):
    path = saved(tmp_path, IN_ORDER, text=CREW)
    with Gm(path, "--port", "0") as gm, Tunnel(gm.links["table"]) as tunnel:
        rook, tunnel.loses_replies = opened(browser, tunnel.link), True
        tap(rook, "Rook")
        expect(rook.locator("#refusal")).to_contain_text("safe to tap again")
        tunnel.loses_replies = False
        tap(rook, "Rook yours")
        tap(rook, "Propose it")
        gm.wait_for("Rook proposes")
        gm.send("\r")
        tunnel.loses_replies = True
        roll(rook, "Attack", 6, 4)
        roll(rook, "Damage", 1, 1)
        expect(rook.locator(".log")).to_contain_text("Rook hits Ganger 1")
        expect(rook.locator("#line")).to_be_hidden()
        expect(rook.locator("#refusal")).to_be_hidden()
        gm.wait_for("phones 1/4")
    assert shown(path)["combatants"][0]["wounds"] == 3


@pytest.mark.parametrize("status", [404, 502])
def test_a_tunnels_own_page_is_not_believed_and_is_asked_less_and_less(browser, tmp_path, status):
    with Gm(saved(tmp_path, IN_ORDER, text=CREW), "--port", "0") as gm, Tunnel(gm.links["players"]["Rook"]) as tunnel:
        rook = opened(browser, tunnel.link)
        rook.evaluate("() => { window.pauses = []; const set = setTimeout; window.setTimeout = (f, ms, ...more) =>"
                      " ms % 1000 || ms > 10000 ? set(f, ms, ...more) : (pauses.push(ms), set(f, 20)); }")  # fmt: skip
        tunnel.own_status = status
        expect(rook.locator("#line")).to_contain_text("out of reach")
        while len(pauses := rook.evaluate("pauses")) < 5:
            pass
        assert all(later > earlier for earlier, later in pairwise(pauses[:5]))
        expect(rook.locator(".sheet")).to_be_visible()
        tunnel.own_status = 0
        expect(rook.locator("#line")).to_be_hidden()


def test_hidden_tabs_let_go_so_that_an_eighth_still_works(browser, tmp_path):
    with Gm(saved(tmp_path, IN_ORDER, text=CREW), "--port", "0") as gm:
        device, tabs = browser.new_context(**PHONE), []
        for link in [gm.links["players"]["Rook"], gm.links["table"]] * 4:
            if tabs:
                tabs[-1].evaluate(HIDE, True)
            tabs.append(device.new_page())
            tabs[-1].errors = []
            tabs[-1].goto(link)
        gm.send(":announce Sirens\r")
        expect(tabs[-1].locator(".log")).to_contain_text("Sirens")
        gm.wait_for("phones 0/4")
        tabs[0].evaluate(HIDE, False)
        expect(tabs[0].locator(".log")).to_contain_text("Sirens")


def test_a_wrong_seat_is_given_back_and_the_dead_pick_again(browser, tmp_path):
    with Gm(saved(tmp_path, IN_ORDER, text=CREW), "--port", "0") as gm:
        phone = joined(browser, gm, "Vex")
        tap(phone, "Not Vex?")
        expect(phone.get_by_role("button", name="Vex", exact=True)).to_be_enabled()
        tap(phone, "Mako")
        phone.wait_for_selector(".sheet")
        gm.send(":set mako dead yes\r")
        expect(phone.get_by_role("heading", level=1)).to_have_text("Mako is dead")
        tap(phone, "Pick your next character")
        tap(phone, "Stitch")
        expect(phone.locator(".sheet")).to_contain_text("Stitch")


def test_on_a_small_phone_a_decker_sees_their_console_and_the_form_folds(browser, tmp_path):
    path = saved(tmp_path, "init glitch=40", text=prep_files.example("laboratory").read_text("utf-8"))
    with Gm(path, "--port", "0") as gm:
        glitch = joined(browser, gm, "Glitch", SMALL_PHONE)
        expect(glitch.locator(".console")).to_be_in_viewport(ratio=1)
        expect(glitch.get_by_role("button", name="Propose it")).to_be_in_viewport(ratio=1)
        tap(glitch, "Fold or unfold the form")
        assert glitch.locator("main").bounding_box()["height"] > 400


def test_a_proposal_that_is_turned_down_comes_back_as_it_was_filled_in(browser, tmp_path):
    with Gm(saved(tmp_path, IN_ORDER, text=CREW), "--port", "0") as gm:
        rook = joined(browser, gm, "Rook")
        luck = rook.locator("form:not([hidden]) select[name=luck]")
        luck.select_option("2")
        tap(rook, "Propose it")
        gm.wait_for("Rook proposes")
        gm.send("\x7f")
        expect(rook.get_by_text("The GM turned that down")).to_be_visible()
        expect(luck).to_have_value("2")


@pytest.mark.parametrize("device", [TV, {"viewport": {"width": 960, "height": 540}}], ids=["1080", "540"])
def test_a_tv_shows_six_wounded_crew_among_17_and_the_zones(browser, tmp_path, device):
    more = ("add Trooper side=crew count=2", "add Ganger count=10", "place crew lobby", "place ganger lobby")
    long_name = 'set "ganger 3" name "Maelstrom heavy weapons ganger 3"'
    harm = ("wound crew 9", "condition crew prone", "init")
    path = saved(tmp_path, *more, long_name, *harm, text=prep_files.example("tower").read_text("utf-8"))
    with Gm(path, "--port", "0") as gm:
        tv = opened(browser, gm.links["table"], device)
        assert [tv.locator(one).count() for one in (".crew article", ".opponents li")] == [6, 11]
        expect(tv.locator(".site")).to_contain_text("Lobby")
        expect(tv.locator(".site")).to_be_in_viewport(ratio=1)
        assert tv.evaluate(CUT_OFF) == []
        expect(tv.locator(".banner")).to_contain_text("then")


def test_the_page_uses_nothing_that_chromium_68_lacks():
    script, style = ((STATIC / name).read_text("utf-8") for name in ("page.js", "page.css"))
    assert not re.findall(r"\?\.\w|\?\?|\|\|=|\.at\(|\.flat|fromEntries|replaceAll|submitter|:is\(|:has\(", script)
    assert not re.findall(r":is\(|:has\(|:where\(|\binset:|-inline:|[ (](?:min|max|clamp)\(", style)
    flex_gaps = [rule for rule in style.splitlines() if "display: flex" in rule and "gap:" in rule]
    assert [rule for rule in flex_gaps if not rule.startswith((".hand", ".tabs"))] == []
    assert all(f"safe-area-inset-{side}" in style for side in ("top", "right", "bottom", "left"))
