"""Chromium as the players' phones, against the real program in a real terminal."""

import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from firefight.saves.files.reading import read_shipped
from firefight.saves.prep import prep_files
from firefight.themes import loader
from support.fights import cli, saved, shown, write
from support.phones import TV, Gm, asked, joined, opened, roll, tap
from support.sharing import CREW, IN_ORDER

AUDIT = (Path(__file__).parents[2] / "support/audit.js").read_text("utf-8").partition("\n")[2]
TAP_ANYTHING = """async (luck) => {
  const seen = [...document.querySelectorAll("footer button, footer label")].filter((one) => one.offsetParent);
  seen[Math.floor(luck * seen.length)]?.click();
  await new Promise((done) => setTimeout(done, 60));
  document.body.classList.remove("settling");
}"""


def banner(page):
    return expect(page.get_by_role("heading", level=1))


def shoot(gm, phone, name, target, damage):
    phone.get_by_role("radio", name=target).tap()
    tap(phone, "Propose it")
    gm.wait_for(f"{name} proposes")
    gm.press("\r")
    roll(phone, "Attack", 6, 4)
    asked(phone, "Damage")
    phone.get_by_role("radio", name="Total").tap()
    phone.get_by_role("radio", name=str(damage), exact=True).tap()
    tap(phone, "Send")
    expect(phone.locator(".log")).to_contain_text(f"{name} hits {target}")
    gm.press("n")


def test_two_phones_play_a_round_reload_lose_the_server_and_recover(browser, tmp_path):
    path = saved(tmp_path, "remove mako", "remove stitch", text=CREW)
    with Gm(path, "--port", "0") as gm:
        rook, vex, tv = joined(browser, gm, "Rook"), joined(browser, gm, "Vex"), opened(browser, gm.links["table"], TV)
        gm.wait_for("phones 2/2")
        gm.send(":init ganger=1\r")
        asked(rook, "Initiative")
        roll(vex, "Initiative", 1)
        banner(tv).to_have_text("Before initiative")
        roll(rook, "Initiative", 2)
        banner(rook).to_have_text("You are up")
        banner(vex).to_have_text("You are next")
        banner(tv).to_have_text("Rook is up")
        shoot(gm, rook, "Rook", "Ganger 2", 4)

        vex.reload()
        shoot(gm, vex, "Vex", "Ganger 3", 2)
        assert gm.pressed == 4
        expect(tv.locator(".opponents")).to_contain_text("Ganger 2 hurt")
        expect(rook.locator(".weapons")).to_contain_text("29/30")
        banner(rook).to_have_text("You are up")
        gm.send("a\r")
        asked(rook, "Attack")
        gm.kill()
        expect(rook.get_by_role("alert").first).to_contain_text("out of reach")
        expect(rook.locator(".asked")).to_be_hidden()
        assert "is not being shared" in cli("links", path).err

    with Gm(path) as gm:
        gm.wait_for("phones 2/2")
        expect(rook.locator("#line")).to_be_hidden()
        shoot(gm, rook, "Rook", "Ganger 1", 3)
        expect(tv.locator(".log")).to_contain_text("Rook hits Ganger 1")
    assert [one["wounds"] for one in shown(path)["combatants"][:3]] == [4, 5, 3]


def test_a_phone_finds_its_own_seat_again_and_loses_it_when_it_is_freed(browser, tmp_path):
    with Gm(saved(tmp_path, text=CREW), "--port", "0") as gm:
        rook, stranger = joined(browser, gm, "Rook"), opened(browser, gm.links["table"])
        expect(stranger.get_by_role("button", name="Rook taken")).to_be_disabled()
        rook.goto(gm.links["table"])
        tap(rook, "Rook yours")
        rook.wait_for_url(gm.links["players"]["Rook"])
        gm.wait_for("phones 1/4")
        gm.send("P\x1b[Bf")
        expect(rook.locator("#line")).to_contain_text("This link is not in use")
        expect(rook.locator(".sheet")).to_be_hidden()
        tap(stranger, "Rook")
        expect(stranger.locator(".sheet")).to_contain_text("Rook")


def test_what_is_half_filled_in_outlives_a_change_to_the_fight(browser, tmp_path):
    with Gm(saved(tmp_path, IN_ORDER, text=CREW), "--port", "0") as gm:
        rook = joined(browser, gm, "Rook")
        rook.get_by_role("checkbox", name="Several").tap()
        rook.get_by_role("checkbox", name="Ganger 3").tap()
        rook.get_by_label("Bullets").first.select_option("10")
        gm.send(':remove "ganger 4"\r')
        expect(rook.get_by_role("checkbox", name="Ganger 4")).to_have_count(0)
        tap(rook, "Propose it")
        expect(rook.locator(".hand")).to_contain_text("Attack: SMG · Ganger 1, Ganger 3 · bullets 10")


def test_names_stay_text(browser, tmp_path):
    name = "<img src=x onerror=\"document.title='x'\">&amp;{{7*7}}"
    text = CREW.replace('"Rook"', f"'''{name}'''").replace("Ganger", "</script><u>G").replace('"SMG"', '"<u>gun"')
    with Gm(saved(tmp_path, "init #E=30 #F=9 #G=8 #H=7", "announce <u>hello", text=text), "--port", "0") as gm:
        phone = opened(browser, gm.links["table"])
        tap(phone, name)
        expect(phone.locator(".sheet h2 bdi")).to_have_text(name)
        tap(phone, "Propose it")
        expect(phone.locator(".hand")).to_contain_text("<u>gun · </script><u>G 1")
        expect(phone.locator(".log")).to_contain_text("GM: <u>hello")
        assert (phone.locator("u, img").count(), phone.title()) == (0, f"{name} · Firefight")
        assert phone.evaluate(AUDIT) == []


def audit_each_offer(phone):
    for offer in phone.get_by_label("What to do").locator("option").all_inner_texts():
        phone.get_by_label("What to do").select_option(label=offer)
        expect(phone.get_by_role("button", name="Propose it")).to_be_in_viewport(ratio=1)
        assert phone.evaluate(AUDIT) == [], offer


@pytest.mark.parametrize("theme", loader.theme_files(Path("nowhere")))
def test_every_state_is_readable_labelled_and_large_enough_to_tap(browser, tmp_path, home, theme):
    write(home / "config.toml", f'theme = "{theme}"')
    setting = ("set fight dice players", "wound rook 9", "stun rook 3", "condition rook prone", "reveal annex")
    text = prep_files.example("heist").read_text("utf-8")
    path = saved(tmp_path, "init rook=40 vex=35", *setting, 'wound "ganger 1" 2', text=text)
    with Gm(path, "--port", "0") as gm:
        rook, vex = joined(browser, gm, "Rook"), joined(browser, gm, "Vex")
        others = (vex, opened(browser, gm.links["table"]), opened(browser, gm.links["table"], TV))
        background = loader.load(loader.SHIPPED / f"{theme}.toml", read_shipped).colors["background"]
        expect(rook.locator("body")).to_have_css("background-color", f"rgb{tuple(bytes.fromhex(background[1:]))}")
        assert [page.evaluate(AUDIT) for page in others] == [[], [], []]
        audit_each_offer(rook)
        gm.send(":attack brick rook @attack=1,2\r")
        for question, button in (("defend", "Defend actively, for an action"), ("Luck", "Send"), ("Defense", "6")):
            asked(rook, question)
            assert rook.evaluate(AUDIT) == [], question
            tap(rook, button)
        assert rook.evaluate(AUDIT) == []
        gm.kill()
        expect(rook.locator("#line")).to_be_visible()
        assert rook.evaluate(AUDIT) == []


def test_a_mage_casts_and_counts_successes(browser, tmp_path):
    text = prep_files.example("warehouse").read_text("utf-8")
    path = saved(tmp_path, "init heron=40", "set fight tests dice", "set fight dice players", text=text)
    with Gm(path, "--port", "0") as gm:
        heron = joined(browser, gm, "Heron")
        audit_each_offer(heron)
        heron.get_by_label("What to do").select_option(label="Cast: Mind spike")
        tap(heron, "Propose it")
        gm.wait_for("Heron proposes")
        gm.send("\r")
        for question in ("Attack", "Drain"):
            asked(heron, question)
            heron.get_by_role("radio", name="Successes").tap()
            heron.get_by_role("radio", name="3", exact=True).tap()
            assert heron.evaluate(AUDIT) == []
            tap(heron, "Send")
        gm.wait_for("; drain")
    assert "Heron's own dice, from the phone: attack, drain" in cli("log", path).out


def test_whatever_is_tapped_on_a_page_nothing_meets_a_bug(browser, tmp_path):
    chance = random.Random(1)
    with Gm(saved(tmp_path, IN_ORDER, text=CREW), "--port", "0") as gm:
        phone = joined(browser, gm, "Rook")
        for turn in range(90):
            if turn % 6 == 5:
                gm.send(chance.choice(("\r", "\r", "r", "\t\r", ":attack ganger1 rook\r", "\x1b")))
            phone.evaluate(TAP_ANYTHING, chance.random())
        phone.reload()
        expect(phone.get_by_role("heading", level=1)).to_be_visible()
        assert gm.child.isalive()


def test_a_phone_says_when_no_enemy_is_left(browser, tmp_path):
    with Gm(saved(tmp_path, IN_ORDER, "set ganger dead yes", text=CREW), "--port", "0") as gm:
        rook = joined(browser, gm, "Rook")
        expect(rook.get_by_text("No enemy is left standing")).to_be_visible()
        gm.send(":downtime 1\r")
        banner(rook).to_have_text("The fighting is over")
