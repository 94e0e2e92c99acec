"""The recipe in docs/architecture.md is enough: its tiny game is played, saved and drawn by the real program."""

import pytest

from firefight.app.session.session import Session
from firefight.app.web.players import Players
from firefight.rules import Refusal, from_document
from firefight.rules.engine import rule_set
from firefight.saves.campaigns.seating import Seating
from firefight.saves.store.fight import Fight
from support.fights import cli, shown
from support.screen import playing

PREP = """
rules = "brawl-d6"
settings = { punch = 2 }
combatant = [
    { name = "Ana", side = "crew", stats = { speed = 9 } },
    { name = "Bo", stats = { speed = 1 }, guard = 2 },
]
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(rule_set, "_HOMES", dict(rule_set._HOMES))
    rule_set.offer("brawl-d6", "support.brawl")
    (tmp_path / "prep.toml").write_text(PREP)
    assert cli("new", tmp_path / "fight.toml", "--from", tmp_path / "prep.toml").status == 0
    yield tmp_path / "fight.toml"
    rule_set.rule_set_named.cache_clear()


def test_it_is_played_from_the_command_line(path):
    assert "success 66.67%" in cli("odds", path, "attack ana bo").out
    ran = cli("do", path, "init", "attack ana bo @attack=3", "set bo guard 5", "add Cy speed=2", "undo")
    assert "To hit: [3] vs guard 2" in ran.out
    state = shown(path)
    assert (state["rules"], [who["wounds"] for who in state["combatants"]]) == ("brawl-d6", [0, 2])
    assert "Ana punches: HIT" in cli("log", path, "--markdown").out


async def test_it_is_played_on_the_screen_and_every_key_works(path):
    async with playing(Fight.open(path)) as screen:
        await screen.type("nab<enter>")
        assert "Ana punches" in screen
        assert "Brawl on one die" in screen
        for key in [key for key in screen.app.stack.view.keymap.by_key if len(key) == 1 and key not in "qQ"]:
            await screen.type(f"{key}<enter><escape><escape><escape>")


def test_a_folder_of_the_rules_is_no_game():
    with pytest.raises(Refusal, match='no game "engine"'):
        from_document({"rules": "engine"})


async def test_its_own_verb_has_a_key_a_form_and_a_section_in_the_help(path):
    async with playing(Fight.open(path), (120, 60)) as screen:
        await screen.type("nk")
        assert "› B Bo" in screen
        await screen.type("<enter>")
        assert "Ana taunts Bo" in screen
        await screen.type("?")
        assert "Mind games" in screen
        assert "Lower someone's guard" in screen


def test_its_own_verb_and_its_own_roll_reach_a_phone(path, tmp_path):
    assert "RATTLED" in cli("do", path, "init", "taunt ana bo @nerve=6", "undo", "set fight dice players").out
    with Fight.open(path) as fight:
        session, players = Session(fight), Players(Seating(tmp_path, "brawl"), lambda: None)
        players.follow(session)
        seat = players.take("Ana")
        own = players.page(seat).own
        assert [offer.label for offer in own.offers][:2] == ["Attack", "Taunt"]
        players.propose(seat, {"ticket": [own.ticket], "offer": ["Taunt"], "targets": ["Bo"]})
        assert session.attempt(session.proposals["Ana"].action) is None
        assert players.page(seat).own.question.text == "Your nerve"
