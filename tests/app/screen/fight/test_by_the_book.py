"""The book's rules on the screen, and a crew that moves between the two rule sets."""

import pytest

from firefight.app.screen.gm import start_view
from firefight.app.session import starting
from firefight.saves.campaigns import catalog
from firefight.saves.campaigns.crews import Passage, with_crew
from firefight.saves.library import own_folder
from firefight.saves.prep import prep_files
from support.fights import play
from support.screen import playing, showing
from support.street import by_the_book, street


async def test_an_attack_is_three_keys():
    async with playing(starting.demo("cyberpunk-2020")) as screen:
        await screen.command("init sloe=30")
        assert "Initiative 30" in screen.lines[0]
        await screen.type("ae<enter>")
        assert "Sloe > Collector, SMG" in screen


async def test_a_shot_that_wounds_is_at_most_14_keys_with_real_dice():
    fight = catalog.start(by_the_book(dice="table").encounter)
    play(fight, "init ace=19 thug=12")
    async with playing(fight) as screen:
        await screen.type("ab<enter>8<enter>3<enter>=11<enter>2<enter>")
        assert (screen["Thug 1"].wounds, screen.pressed) == (10, 13)


async def test_the_start_screen_takes_a_crew_on_to_the_other_rules_and_says_what_is_left():
    catalog.start(street(ace={"stun": 3}, boxcars="plain").encounter).close()
    async with showing(start_view, (120, 40)) as screen:
        await screen.type("cr<enter>")
        assert screen.fight.encounter.rules == "cyberpunk-2020"
        assert "3 stun boxes are gone" in screen
        assert "The setting boxcars is no part of Cyberpunk 2020" in screen


def test_a_sight_that_only_the_book_names_comes_along():
    earlier = by_the_book(
        ace={"weapons": [{"template": "SMG", "modifiers": ["smartgoggles"], "reliability": "unreliable"}]}
    )
    moved = with_crew(prep_files.blank("cyberpunk", "Next"), earlier.encounter, Passage())
    assert moved.encounter.settings.modifiers == {"smartgoggles": 2}
    assert moved.warnings == ["The reliability of Ace's SMG does not count on 2d6"]


def test_the_librarys_settings_serve_both_rule_sets():
    own_folder("cyberpunk").mkdir(parents=True)
    (own_folder("cyberpunk") / "mine.toml").write_text('[settings]\nboxcars = "plain"\ntens = "once"\n')
    assert prep_files.blank("cyberpunk", "A").encounter.settings.boxcars == "plain"
    assert prep_files.blank("cyberpunk-2020", "B").encounter.settings.tens == "once"


@pytest.mark.parametrize("word", ["c", "cyber", "Cyberpunk"])
def test_the_start_of_the_games_name_still_means_the_house_rules(word):
    assert (
        prep_files.blank(word, "A").encounter.rules
        == prep_files.load(prep_files.example(word)).encounter.rules
        == "cyberpunk"
    )
